"""A street that leads to a church. Lit panes and glows are separate files, so that a scene can dim them."""

import random
from pathlib import Path

import numpy as np

from buildings import MASONRY, STONE, TIMBER, Building, make_church, make_house
from model import Array, Instances, Mesh, make_transform, parse_color, write_glb
from plants import make_broadleaf

IRON = parse_color("#30343a")
LAMP_HEIGHT = 3.75
LAMPLIGHT = parse_color("#ffb860")
CURB_DISTANCE = 3.6


def make_lamp_post() -> Mesh:
    mesh = Mesh()
    mesh.add_lathe([(0.17, 0), (0.16, 0.5), (0.1, 0.6), (0.09, 1.1), (0.12, 1.15), (0.055, 1.25), (0.04, 3.25),
                    (0.09, 3.3), (0.04, 3.38), (0.16, 3.5)], IRON, sides=10)
    mesh.add_lathe([(0, 4), (0.36, 4), (0.1, 4.24), (0.03, 4.3), (0.06, 4.36), (0, 4.5)], IRON, sides=4)
    mesh.add_lathe([(0.14, 3.5), (0.26, 4)], parse_color("#9aa6b0"), sides=4)
    for yaw in (45, 135, 225, 315):
        with mesh.push_transform(make_transform(yaw=yaw) @ make_transform((0, LAMP_HEIGHT, 0.215), pitch=13.5)):
            mesh.add_box((0, 0, 0), (0.03, 0.53, 0.03), IRON)
    return mesh


def make_barrel() -> Mesh:
    mesh = Mesh()
    mesh.add_lathe([(0.28, 0), (0.36, 0.3), (0.36, 0.6), (0.28, 0.9), (0, 0.88)], parse_color("#8a6442"), sides=12)
    for y in (0.26, 0.58):
        mesh.add_lathe([(0.37, y), (0.37, y + 0.06)], IRON, sides=12)
    return mesh


def make_bench() -> Mesh:
    mesh = Mesh()
    for y, z in ((0.45, -0.15), (0.45, 0), (0.45, 0.15), (0.68, 0.26), (0.84, 0.28)):
        mesh.add_box((0, y, z), (1.6, 0.05, 0.12) if y < 0.5 else (1.6, 0.12, 0.04), TIMBER * 2.2)
    for x in (-0.65, 0.65):
        mesh.add_box((x, 0.22, 0), (0.06, 0.44, 0.42), IRON)
        mesh.add_box((x, 0.45, 0.3), (0.06, 0.9, 0.05), IRON)
    return mesh


def make_pavements() -> Mesh:
    mesh = Mesh()
    for side in (-1, 1):
        mesh.add_box((side * (CURB_DISTANCE + 0.12), 0.07, 40), (0.24, 0.14, 140), STONE * 0.8, MASONRY, (0.4, 1), "D")
        mesh.add_box((side * (CURB_DISTANCE + 100.24), 0.06, 90), (200, 0.12, 400), parse_color("#85868a"), MASONRY,
                     omitted_faces="D")
    mesh.add_box((0, 0.06, 200), (2 * CURB_DISTANCE + 1, 0.12, 280), parse_color("#85868a"), MASONRY, omitted_faces="D")
    return mesh


class Lights:
    def __init__(self, seed: int) -> None:
        self.panes = Mesh()
        self.glows = Mesh()
        self.rng = random.Random(seed)

    def add_building(self, building: Building, matrix: Array) -> None:
        for pane, width, height in building.panes:
            if self.rng.random() > (0.8 if max(width, height) > 1.5 else 0.42):
                continue
            color = parse_color(self.rng.choice(["#ffc470", "#ffd48c", "#ffb058"])) * self.rng.uniform(0.55, 1)
            with self.panes.push_transform(matrix @ pane):
                self.panes.add_card((0, 0, 0), width, height, [color * shade for shade in (1, 0.55, 0.45, 0.85)])
            with self.glows.push_transform(matrix @ pane):
                self.glows.add_card((0, 0, -0.12), width + 3, height + 3, color * 0.22)

    def add_lamp(self, position: Array) -> None:
        with self.panes.push_transform(make_transform(position)):
            self.panes.add_lathe([(0.15, 3.5), (0.27, 4)], parse_color("#fff0c8"), sides=4)
        with self.glows.push_transform(make_transform(position)):
            self.glows.add_card((0, LAMP_HEIGHT, -0.3), 4.4, 4.4, LAMPLIGHT * 0.8)
            with self.glows.push_transform(make_transform((0, 0.05, 0), pitch=90)):
                self.glows.add_card((0, 0, 0), 12, 12, LAMPLIGHT * 0.2)

    def write(self, output_directory: Path, name: str) -> None:
        write_glb(output_directory / f"{name}_lights.glb", self.panes)
        write_glb(output_directory / f"{name}_glows.glb", self.glows)


def write_town(output_directory: Path) -> None:
    houses = [
        make_house(6.4, 6.4, 2, "#f0dcb4", "#3c6e64", "#a85a40"),
        make_house(5.6, 6.4, 3, "#e8e4dc", "#9c3a32", "#70646a"),
        make_house(6.4, 6.4, 3, "#dca87c", "#38567c", "#94503c"),
        make_house(5.6, 6.4, 2, "#b8ccc8", "#b07a30", "#80504a")
    ]
    # Each entry is (house index, x and z of its front, yaw).
    lots = [(2, -7.4, 5.5, -84), (0, -6.6, 15.5, -76), (1, -6.2, 23, -80), (3, -6.4, 30, -84), (2, -6, 37.5, -72),
            (0, -6.5, 46, -80), (1, -7, 55, -60), (1, 7.6, 7, 82), (3, 8, 18.5, 62), (2, 6.6, 26.5, 74),
            (0, 6.6, 34.5, 84), (1, 6.2, 42, 76), (3, 7.5, 51, 60), (0, -4, 62, -12), (2, 10.5, 63, 20),
            (0, -7, -3, -90), (3, -6.8, -10, -90), (2, 7, -1.5, 90), (0, 7, -9, 90), (1, -15, 50, -20), (1, 17, 40, 10),
            (2, -17, 24, -70), (2, -16, 38, -80), (1, 19, 30, 50), (2, 18, 52, 30), (1, -11, 68, -10), (3, -3, 76, 0),
            (2, 18, 70, 15), (0, -18, 60, -40)]
    lights = Lights(3)
    town: Instances = [(make_pavements(), make_transform())]
    placed = [(houses[kind], make_transform((x, 0.1, z), yaw)) for kind, x, z, yaw in lots]
    for building, matrix in placed + [(make_church(), make_transform((3, 0.1, 61), 14))]:
        town.append((building.mesh, matrix))
        lights.add_building(building, matrix)

    post = make_lamp_post()
    for x, z in ((4.1, 6.2), (-4.1, 11.5), (4.1, 21), (-4.1, 28), (4.1, 37), (-4.1, 45), (1, 58)):
        town.append((post, make_transform((x, 0.12, z))))
        lights.add_lamp(np.array([x, 0.12, z]))

    tree, cask = make_broadleaf(1), make_barrel()
    town += [(tree, make_transform((x, 0.1, z), 70 * z, scale=scale))
             for x, z, scale in ((7, 13, 1.1), (-8.2, 10.4, 1), (-5, 51, 1.3), (6.5, 57, 1.2),
                                 (-14, 30, 2.2), (16, 22, 2), (-11.5, 43, 2.3), (12.5, 47, 2.2),
                                 (-8, 75, 2.6), (13, 76, 2.4), (-6, -15, 1.3))]
    town += [(cask, make_transform((x, 0.12, z), 40 * x))
             for x, z in ((-5.9, 12.4), (-5.4, 13), (5.6, 22.6), (6.4, 9.8))]
    town.append((make_bench(), make_transform((5.2, 0.12, 9), 90)))
    write_glb(output_directory / "town.glb", town)
    lights.write(output_directory, "town")
