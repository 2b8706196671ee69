"""Builds meshes in Unity's axes and writes them as binary glTF."""

import json
import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
UNIT_SQUARE = [(0, 0), (0, 1), (1, 1), (1, 0)]


def parse_color(hex_color: str) -> Array:
    """Converts "#rrggbb" to linear RGB, the encoding of vertex colors."""
    encoded = np.array([int(hex_color[i:i + 2], 16) / 255 for i in (1, 3, 5)])
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def normalize(vector: ArrayLike) -> Array:
    return np.asarray(np.asarray(vector) / np.linalg.norm(np.asarray(vector)))


def make_transform(position: ArrayLike = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0,
                   scale: float = 1) -> Array:
    """Returns the matrix of a Unity transform. Angles are in degrees."""
    matrix = np.eye(4)
    for (i, j), degrees in (((2, 0), yaw), ((1, 2), pitch), ((0, 1), roll)):
        rotation = np.eye(4)
        rotation[i, i] = rotation[j, j] = math.cos(math.radians(degrees))
        rotation[j, i] = math.sin(math.radians(degrees))
        rotation[i, j] = -rotation[j, i]
        matrix = matrix @ rotation
    matrix[:3, :3] *= scale
    matrix[:3, 3] = position
    return matrix


@dataclass(frozen=True)
class Material:
    texture: str | None = None
    meters_per_tile: float = 1
    is_cutout: bool = False


PLAIN = Material()


@dataclass
class Primitive:
    vertices: list[Array] = field(default_factory=list)  # Position, normal, uv and color.
    indices: list[int] = field(default_factory=list)


class Mesh:
    def __init__(self) -> None:
        self.primitives: dict[Material, Primitive] = {}
        self.matrix = np.eye(4)

    @contextmanager
    def push_transform(self, matrix: Array) -> Iterator[None]:
        parent_matrix = self.matrix
        self.matrix = parent_matrix @ matrix
        yield
        self.matrix = parent_matrix

    def add_polygon(self, corners: ArrayLike, colors: ArrayLike, material: Material = PLAIN,
                    uvs: ArrayLike | None = None, normals: ArrayLike | None = None) -> None:
        """Adds a convex polygon that is clockwise from the front. It has one color, or one for each corner."""
        points = np.asarray(corners, dtype=float) @ self.matrix[:3, :3].T + self.matrix[:3, 3]
        count = len(points)
        normal = normalize(np.cross(points[2] - points[0], points[-1] - points[1]))
        if uvs is None:
            tangent = normalize(np.cross(normal, (0, 1, 0))) if abs(normal[1]) < 0.99 else np.array([1.0, 0, 0])
            uvs = points @ np.array([tangent, np.cross(tangent, normal)]).T / material.meters_per_tile
        world_normals = normal if normals is None else np.asarray(normals) @ self.matrix[:3, :3].T

        primitive = self.primitives.setdefault(material, Primitive())
        first = len(primitive.vertices)
        primitive.vertices.extend(np.hstack([points, np.broadcast_to(world_normals, (count, 3)), np.asarray(uvs),
                                             np.broadcast_to(np.asarray(colors), (count, 3))]))
        for corner in range(2, count):
            primitive.indices += [first, first + corner - 1, first + corner]

    def add_card(self, center: ArrayLike, width: float, height: float, colors: ArrayLike, material: Material = PLAIN,
                 normals: ArrayLike | None = None) -> None:
        """Adds a rectangle that faces -Z and has UVs from 0 to 1."""
        corners = [np.add(center, ((u - 0.5) * width, (v - 0.5) * height, 0)) for u, v in UNIT_SQUARE]
        self.add_polygon(corners, colors, material, UNIT_SQUARE, normals)

    def add_box(self, center: ArrayLike, size: ArrayLike, color: Array, material: Material = PLAIN,
                shade: tuple[float, float] = (1, 1), omitted_faces: str = "") -> None:
        """`shade` scales the color at the bottom and at the top. `omitted_faces` holds the initials of Front,
        Back, Left, Right, Up and Down."""
        faces = {"F": (0, 2, 3, 1), "B": (5, 7, 6, 4), "L": (4, 6, 2, 0), "R": (1, 3, 7, 5),
                 "U": (2, 6, 7, 3), "D": (4, 0, 1, 5)}
        corners = np.array([(i & 1, i >> 1 & 1, i >> 2) for i in range(8)]) - 0.5
        for name, indices in faces.items():
            if name not in omitted_faces:
                self.add_polygon(np.add(center, corners[list(indices)] * np.asarray(size)),
                                 [color * shade[i >> 1 & 1] for i in indices], material)

    def add_grid(self, points: Array, colors: ArrayLike, material: Material = PLAIN) -> None:
        """Adds a smooth grid of points. From the front, its rows run upward and its columns to the right."""
        rows, columns = points.shape[:2]
        points = points @ self.matrix[:3, :3].T + self.matrix[:3, 3]
        normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1)) + (0, 1e-9, 0)
        uvs = points[..., ::2] / material.meters_per_tile
        primitive = self.primitives.setdefault(material, Primitive())
        index = len(primitive.vertices) + np.arange(rows * columns).reshape(rows, columns)
        tints = np.broadcast_to(np.asarray(colors), points.shape)
        primitive.vertices.extend(np.dstack([points, normals, uvs, tints]).reshape(-1, 11))
        corners = [index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, :-1], index[1:, 1:], index[:-1, 1:]]
        primitive.indices += np.dstack(corners).ravel().tolist()

    def add_ellipsoid(self, radii: ArrayLike, color: Array, longitude_range: tuple[float, float] = (0, 1),
                      columns: int = 12) -> None:
        """`longitude_range` selects a wedge, in fractions of a full rotation."""
        up, around = np.meshgrid(np.linspace(-1.57, 1.57, 13), np.linspace(*longitude_range, columns + 1) * 2 * math.pi,
                                 indexing="ij")
        sphere = np.dstack([np.cos(up) * np.cos(around), np.sin(up), np.cos(up) * np.sin(around)])
        self.add_grid(sphere * np.asarray(radii), color)

    def add_two_sided_polygon(self, corners: ArrayLike, colors: ArrayLike, normal: ArrayLike = (0, 1, 0)) -> None:
        """Adds a polygon in both winding orders, with the same `normal`."""
        points = np.asarray(corners)
        tints = np.broadcast_to(np.asarray(colors), points.shape)
        for order in (1, -1):
            self.add_polygon(points[::order], tints[::order], normals=normal)

    def add_lathe(self, profile: Sequence[tuple[float, float]], color: Array, material: Material = PLAIN,
                  sides: int = 8) -> None:
        """Revolves `profile`, (radius, height) points from bottom to top, around the Y axis."""
        angles = (np.arange(sides + 1) + 0.5) * 2 * math.pi / sides
        rings = [np.stack([radius * np.cos(angles), np.full(sides + 1, y), radius * np.sin(angles)], axis=1)
                 for radius, y in profile]
        for lower, upper in zip(rings, rings[1:]):
            for side in range(sides):
                self.add_polygon([lower[side], upper[side], upper[side + 1], lower[side + 1]], color, material)


class GltfWriter:
    """glTF is right-handed, so X is negated and the winding reversed on export."""

    MIRROR = np.diag([-1.0, 1, 1, 1])
    COMPONENT_TYPES = {"float32": 5126, "uint16": 5123}

    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}
        self.binary = b""
        self.indices_by_object: dict[Mesh | Material, int] = {}

    def append(self, kind: str, item: dict[str, Any]) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def add_accessor(self, values: NDArray[Any], **extra: Any) -> int:
        view = self.append("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": values.nbytes})
        self.binary += values.tobytes() + bytes(-values.nbytes % 4)
        return self.append("accessors", {
            "bufferView": view, "count": len(values), "componentType": self.COMPONENT_TYPES[values.dtype.name],
            "type": "SCALAR" if values.ndim == 1 else f"VEC{values.shape[1]}", **extra})

    def add_material(self, material: Material) -> int:
        if material not in self.indices_by_object:
            surface: dict[str, Any] = {"metallicFactor": 0}
            if material.texture:
                image = self.append("images", {"uri": material.texture})
                surface["baseColorTexture"] = {"index": self.append("textures", {"source": image})}
            cutout = {"alphaMode": "MASK", "alphaCutoff": 0.4, "doubleSided": True} if material.is_cutout else {}
            self.indices_by_object[material] = self.append("materials", {"pbrMetallicRoughness": surface, **cutout})
        return self.indices_by_object[material]

    def make_primitive(self, material: Material, primitive: Primitive) -> dict[str, Any]:
        rows = np.array(primitive.vertices)
        assert len(rows) < 2 ** 16
        positions = (rows[:, 0:3] * (-1, 1, 1)).astype(np.float32)
        normals = rows[:, 3:6] * (-1, 1, 1) / np.linalg.norm(rows[:, 3:6], axis=1, keepdims=True)
        colors = np.hstack([np.clip(rows[:, 8:11], 0, 1), np.ones((len(rows), 1))])
        return {
            "material": self.add_material(material),
            "indices": self.add_accessor(np.array(primitive.indices, np.uint16).reshape(-1, 3)[:, ::-1].ravel()),
            "attributes": {
                "POSITION": self.add_accessor(positions, min=positions.min(0).tolist(), max=positions.max(0).tolist()),
                "NORMAL": self.add_accessor(normals.astype(np.float32)),
                "TEXCOORD_0": self.add_accessor((rows[:, 6:8] * (1, -1) + (0, 1)).astype(np.float32)),
                "COLOR_0": self.add_accessor(np.round(colors * 65535).astype(np.uint16), normalized=True)}}

    def add(self, mesh: Mesh, matrix: Array) -> None:
        if mesh not in self.indices_by_object:
            primitives = [self.make_primitive(*entry) for entry in mesh.primitives.items()]
            self.indices_by_object[mesh] = self.append("meshes", {"primitives": primitives})
        mirrored = self.MIRROR @ matrix @ self.MIRROR
        self.append("nodes", {"mesh": self.indices_by_object[mesh], "matrix": np.round(mirrored.T.ravel(), 5).tolist()})

    def to_bytes(self) -> bytes:
        text = json.dumps({"asset": {"version": "2.0"}, "buffers": [{"byteLength": len(self.binary)}], "scene": 0,
                           "scenes": [{"nodes": list(range(len(self.lists["nodes"])))}], **self.lists},
                          separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


Instances = list[tuple[Mesh, Array]]


def write_glb(path: Path, contents: Mesh | Instances) -> None:
    writer = GltfWriter()
    for mesh, matrix in [(contents, make_transform())] if isinstance(contents, Mesh) else contents:
        writer.add(mesh, matrix)
    path.write_bytes(writer.to_bytes())
