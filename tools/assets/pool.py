"""A pool 8 m by 6 m and 1.5 m deep, with its water at y = 0."""

from pathlib import Path

import numpy as np

from buildings import MASONRY, PLASTER
from model import Instances, Material, Mesh, make_transform, parse_color, write_glb
from plants import make_tuft
from props import WHITE, WOOD

TILES = Material("tiles.png", 2)
GLAZE = parse_color("#b8e4f0")


def make_basin() -> Mesh:
    """Returns the walls and the steps. The floor is a plane in the scene."""
    mesh = Mesh()
    for yaw, width, distance in ((0, 8, 3), (90, 6, 4), (180, 8, 3), (270, 6, 4)):
        with mesh.push_transform(make_transform(yaw=yaw)):
            for bottom_y, top_y, color in ((-1.5, -0.25, GLAZE), (-0.25, 0.25, parse_color("#4888c8"))):
                mesh.add_box((0, (bottom_y + top_y) / 2, distance + 0.5), (width, top_y - bottom_y, 1), color, TILES,
                             omitted_faces="BLRUD")
    for step in range(4):
        top = -0.25 - 0.3 * step
        mesh.add_box((-4 + (1 + 0.5 * step) / 2, (top - 1.5) / 2, 3 - (1 + 0.5 * step) / 2),
                     (1 + 0.5 * step, top + 1.5, 1 + 0.5 * step), parse_color("#e0f4f8"), TILES, omitted_faces="BLD")
    return mesh


def make_lounger() -> Mesh:
    mesh = Mesh()
    mesh.add_box((0, 0.28, 0), (0.7, 0.07, 1.4), WOOD)
    mesh.add_box((0, 0.35, 0), (0.62, 0.08, 1.36), WHITE)
    with mesh.push_transform(make_transform((0, 0.3, 0.7), pitch=-38)):
        mesh.add_box((0, 0, 0.35), (0.7, 0.07, 0.75), WOOD)
        mesh.add_box((0, 0.07, 0.35), (0.62, 0.08, 0.7), parse_color("#f08860"))
    for x, z in np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) * (0.3, 0.6):
        mesh.add_box((x, 0.13, z), (0.06, 0.26, 0.06), WOOD * 0.6)
    return mesh


def make_terrace() -> Instances:
    mesh = Mesh()
    for yaw, width, distance in ((0, 8, 3), (90, 6, 4), (180, 8, 3), (270, 6, 4)):
        with mesh.push_transform(make_transform(yaw=yaw)):
            mesh.add_box((0.23, 0.25, distance + 0.17), (width + 0.34, 0.08, 0.46), parse_color("#f4ecdc"), PLASTER)
            mesh.add_box((10, 0.2, distance + 10.2), (width + 20.4, 0.1, 20), parse_color("#e0c4a0"), MASONRY,
                         omitted_faces="FBLRD")
    mesh.add_box((0, 1.5, 6.6), (40, 3, 0.4), parse_color("#f4e0c8"), PLASTER, (0.75, 1))
    for x in (2.3, 2.9):
        with mesh.push_transform(make_transform((x, 0, 2.85))):
            mesh.add_lathe([(0.025, -1.2), (0.025, 0.85)], WHITE)
            with mesh.push_transform(make_transform((0, 0.85, 0), pitch=90)):
                mesh.add_lathe([(0.025, -0.02), (0.025, 0.62)], WHITE)
            with mesh.push_transform(make_transform((0, 0.25, 0.6))):
                mesh.add_lathe([(0.025, 0), (0.025, 0.6)], WHITE)
    for y in (-1, -0.7, -0.4, -0.1):
        mesh.add_box((2.6, y, 2.85), (0.6, 0.03, 0.1), WHITE)

    pot = Mesh()
    pot.add_lathe([(0.22, 0), (0.34, 0.5), (0.38, 0.5), (0.38, 0.58), (0, 0.55)], parse_color("#c86c48"), sides=14)
    plant, chair = make_tuft(7, "#48a050", 1.2, 0.18, 1.8, 26), make_lounger()
    instances: Instances = [(mesh, make_transform())] + [(chair, make_transform((x, 0.25, 4.9)))
                                                         for x in (-1.6, -0.3, 1)]
    for x, z in ((-4.9, 3.9), (-3.2, 5.7), (3.4, 5.6), (5, 3.9), (-5, 0)):
        instances += [(pot, make_transform((x, 0.25, z))), (plant, make_transform((x, 0.75, z), 40 * x))]
    return instances


def write_pool(output_directory: Path) -> None:
    write_glb(output_directory / "basin.glb", make_basin())
    write_glb(output_directory / "terrace.glb", make_terrace())
