"""Trees of alpha-tested cards."""

import math
import random

import numpy as np

from model import UNIT_SQUARE, Array, Material, Mesh, make_transform, parse_color, normalize

LEAVES = Material("leaves.png", is_cutout=True)
NEEDLES = Material("fir.png", is_cutout=True)
BARK = parse_color("#5a4636")


def make_broadleaf(seed: int) -> Mesh:
    rng = random.Random(seed)
    mesh = Mesh()
    mesh.add_lathe([(0.3, 0), (0.19, 0.6), (0.15, 3), (0.04, 5.5)], BARK)
    for bough in range(9):
        matrix = make_transform((0, 2.2 + 0.25 * bough, 0), yaw=137 * bough, pitch=68 - 7 * bough)
        with mesh.push_transform(matrix):
            mesh.add_lathe([(0.08, 0), (0.02, 2.2)], BARK, sides=4)
        for _ in range(40):
            center = (matrix @ (0, 2, 0, 1))[:3] + 0.8 * normalize([rng.gauss(0, 1) for _ in range(3)])
            card = make_transform(center, rng.uniform(0, 360), rng.uniform(-50, 50), rng.uniform(0, 360))
            # Normals point out of the crown, so that it is shaded as one smooth volume.
            outward = card[:3, :3].T @ normalize(center - (0, 3.4, 0))
            color = parse_color("#6f9a48") * np.interp(center[1], (2.4, 6), (0.35, 1)) * rng.uniform(0.8, 1.1)
            with mesh.push_transform(card):
                mesh.add_card((0, 0, 0), 0.8, 0.8, color, LEAVES, outward)
    return mesh


def make_fir_boughs() -> Mesh:
    """Omits the trunk, which needs a different material."""
    rng = random.Random(2)
    mesh = Mesh()
    for bough in range(90):
        height = bough / 90
        length = 2.5 * (1 - height) + 0.35
        color = parse_color("#3c6848") * (0.55 + 0.6 * height) * rng.uniform(0.8, 1.1)
        with mesh.push_transform(
                make_transform((0, 1.3 + 6.6 * height, 0), 137.5 * bough, rng.uniform(24, 42), rng.uniform(-15, 15))):
            corners = [((u - 0.5) * 0.8 * length, 0, v * length) for u, v in UNIT_SQUARE]
            # Only the tips have upward normals, so only they receive snow.
            normals = [(0, -0.5, 1), (0, 1, -0.1), (0, 1, -0.1), (0, -0.5, 1)]
            mesh.add_polygon(corners, color, NEEDLES, UNIT_SQUARE, normals)
    return mesh


def add_blade(mesh: Mesh, length: float, width: float, droop: float, color: Array, steps: int = 5) -> None:
    """Adds a leaf that rises along +Y and bends toward +Z by `droop` radians."""
    point, edges = np.zeros(3), []
    for step in range(steps + 1):
        along = step / steps
        half = np.array([width * (math.sin(math.pi * (0.12 + 0.87 * along)) / 2), 0, 0])
        edges.append((point - half, point + half, color * (0.45 + 0.65 * along)))
        point = point + np.array([0, math.cos(droop * along), math.sin(droop * along)]) * length / steps
    for (left, right, tint), (next_left, next_right, next_tint) in zip(edges, edges[1:]):
        mesh.add_two_sided_polygon([left, next_left, next_right, right], [tint, next_tint, next_tint, tint],
                                   (0, 1, -0.6))


def make_tuft(seed: int, color: str, height: float, width: float, droop: float, blades: int = 14) -> Mesh:
    """Returns a cluster of blades, for grass, reeds or seaweed."""
    rng = random.Random(seed)
    mesh = Mesh()
    for index in range(blades):
        with mesh.push_transform(
                make_transform(yaw=137.5 * index) @ make_transform(
                    (0, 0, rng.uniform(0, 0.2 * height)), pitch=rng.uniform(0, 14))):
            add_blade(mesh, height * rng.uniform(0.6, 1), width, droop * rng.uniform(0.3, 1), parse_color(color))
    return mesh


def make_palm() -> Mesh:
    mesh = Mesh()
    top = make_transform()
    for _ in range(9):
        with mesh.push_transform(top):
            mesh.add_lathe([(0.13, 0), (0.18, 0.46), (0.13, 0.5)], parse_color("#a87c50"), sides=7)
        top = top @ make_transform((0, 0.47, 0), pitch=3)
    for frond in range(13):
        with mesh.push_transform(top @ make_transform(yaw=137.5 * frond, pitch=15 + 5 * frond)):
            add_blade(mesh, 2.5, 0.6, 1.7, parse_color("#58b848") * (1.1 - 0.04 * frond), 7)
    for yaw in (0, 120, 240):
        with mesh.push_transform(top @ make_transform(yaw=yaw) @ make_transform((0, -0.15, 0.2))):
            mesh.add_ellipsoid((0.15, 0.17, 0.15), BARK, columns=6)
    return mesh
