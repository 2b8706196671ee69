"""Half-timbered houses and a church. Each has its base at the origin, with its front at z = 0, facing -Z."""

import math
import random
from dataclasses import dataclass, field

import numpy as np

from model import Array, Material, Mesh, make_transform, parse_color
from plants import LEAVES

PLASTER = Material("plaster.png", 2.5)
MASONRY = Material("masonry.png", 2.2)
TIMBER = parse_color("#4a3226")
STONE = parse_color("#b4aca0")
STORY_HEIGHT = 2.7


@dataclass
class Building:
    mesh: Mesh = field(default_factory=Mesh)
    panes: list[tuple[Array, float, float]] = field(default_factory=list)  # Transform, width and height.
    has_flowers: bool = True

    def add_beam(self, start: tuple[float, float], end: tuple[float, float], width: float = 0.16, color: Array = TIMBER,
                 depth: float = 0.1) -> None:
        """Adds a beam from `start` to `end` on the wall at z = 0."""
        run, rise = end[0] - start[0], end[1] - start[1]
        middle = (start[0] + run / 2, start[1] + rise / 2, 0)
        with self.mesh.push_transform(make_transform(middle, roll=math.degrees(math.atan2(rise, run)))):
            self.mesh.add_box((0, 0, 0), (math.hypot(run, rise), width, depth), color, omitted_faces="BLR")

    def add_window(self, x: float, y: float, width: float, height: float, shutters: Array | None = None) -> None:
        with self.mesh.push_transform(make_transform((x, y, -0.03))):
            self.mesh.add_card(
                (0, 0, 0), width, height,
                [parse_color("#2a3444"),
                 parse_color("#66788c"),
                 parse_color("#52627a"),
                 parse_color("#222a38")])
            self.panes.append((self.mesh.matrix @ make_transform((0, 0, -0.01)), width, height))
            bars = round(width / 0.45)
            for bar in range(bars + 1):
                across = width * (bar / bars - 0.5)
                self.add_beam((across, -height / 2), (across, height / 2), 0.1 if bar in (0, bars) else 0.04,
                              depth=0.07)
            for up, thickness in ((height / 6, 0.04), (-height / 6, 0.04), (height / 2, 0.1)):
                self.add_beam((-width / 2, up), (width / 2, up), thickness, depth=0.06)
            self.mesh.add_box((0, -height / 2, -0.05), (width + 0.25, 0.09, 0.22), STONE, omitted_faces="B")
            if shutters is not None:
                for side in (-1, 1):
                    self.mesh.add_box((side * (width / 2 + 0.24), 0, -0.03), (0.36, height, 0.06), shutters,
                                      shade=(0.7, 1), omitted_faces="B")

    def add_framed_wall(self, width: float, shutters: Array | None) -> None:
        bays = round(width / 2.1)
        bay = width / bays
        # The sill extends below the wall so that their bottom faces do not z-fight.
        for y in (0.06, 0.8, STORY_HEIGHT - 0.08):
            self.add_beam((-width / 2, y), (width / 2, y), depth=0.12)
        for index in range(bays + 1):
            left = -width / 2 + index * bay
            self.add_beam((left, 0), (left, STORY_HEIGHT), 0.2)
            if index < bays:
                self.add_beam((left, 0.1), (left + bay / 2, 0.8), 0.12, depth=0.08)
                self.add_beam((left + bay / 2, 0.8), (left + bay, 0.1), 0.12, depth=0.08)
                self.add_window(left + bay / 2, 1.65, 0.9, 1.2, shutters)
                if shutters is not None and self.has_flowers:
                    self.add_flower_box(left + bay / 2, 0.92)

    def add_gable_roof(self, width: float, depth: float, rise: float, wall: Array, tiles: Array) -> None:
        """Adds a roof with its base at y = 0 and its ridge along Z."""
        for yaw, z in ((180, depth), (0, 0)):
            with self.mesh.push_transform(make_transform((0, 0, z), yaw)):
                self.mesh.add_polygon([(-width / 2, 0, 0), (0, rise, 0), (width / 2, 0, 0)], [wall, wall * 0.55, wall],
                                      PLASTER)
        slope = math.hypot(width / 2, rise) + 0.55
        rows = round(slope / 0.5)
        for yaw in (90, -90):
            with self.mesh.push_transform(
                    make_transform((0, rise + 0.1, depth / 2), yaw, -math.degrees(math.atan2(rise, width / 2)))):
                self.mesh.add_box((0, -0.1, -slope / 2), (depth + 0.9, 0.2, slope), TIMBER, omitted_faces="UB")
                for row in range(rows):
                    with self.mesh.push_transform(make_transform((0, 0.05, -slope * (row + 0.5) / rows), pitch=7)):
                        self.add_tile_row(depth + 1, 1.15 * slope / rows, tiles, row)

    def add_tile_row(self, length: float, height: float, color: Array, row: int) -> None:
        """Adds one row of curved tiles along X."""
        count = round(length / 0.4)
        rng = random.Random(row)
        for tile in range(count):
            left, right = length * (tile / count - 0.5), length * ((tile + 1) / count - 0.5)
            middle, tint = (left + right) / 2, color * rng.uniform(0.7, 1.15)
            corners = [(middle, 0.09, -height / 2), (left, 0, -height / 2), (left, 0, height / 2),
                       (right, 0, height / 2), (right, 0, -height / 2)]
            self.mesh.add_polygon(corners, [tint * shade for shade in (1.15, 0.7, 0.4, 0.4, 0.7)], PLASTER,
                                  normals=(0, 1, 0))

    def add_flower_box(self, x: float, y: float) -> None:
        self.mesh.add_box((x, y, -0.22), (1, 0.18, 0.2), TIMBER * 1.8, omitted_faces="B")
        rng = random.Random(x)
        for sprig in range(14):
            color = parse_color("#e8506c") if sprig % 2 else parse_color("#5c9040")
            center = (x + rng.uniform(-0.45, 0.45), y + rng.uniform(0.05, 0.22), rng.uniform(-0.36, -0.2))
            with self.mesh.push_transform(make_transform(center, rng.uniform(-70, 70))):
                self.mesh.add_card((0, 0, 0), 0.3, 0.3, color, LEAVES)

    def add_shop_front(self, width: float, paint: Array) -> None:
        door = -width / 2 + 1.1
        self.mesh.add_box((door, 1.15, 0), (1.3, 2.3, 0.12), TIMBER, omitted_faces="B")
        self.mesh.add_box((door, 1.1, -0.02), (1, 2.1, 0.14), paint, shade=(0.6, 1), omitted_faces="B")
        self.mesh.add_box((door, 0.12, -0.25), (1.5, 0.24, 0.5), STONE, omitted_faces="BD")
        span = width - 3
        self.add_window(0.9, 1.5, span, 1.35)
        stripes = round(span / 0.32) | 1
        for stripe in range(stripes):
            x = 0.9 + (span + 0.3) * ((stripe + 0.5) / stripes - 0.5)
            color = parse_color("#e8e0d0") if stripe % 2 else paint
            with self.mesh.push_transform(make_transform((x, 2.5, -0.5), pitch=-24)):
                self.mesh.add_box((0, 0, 0), ((span + 0.3) / stripes, 0.02, 1.1), color, omitted_faces="FBLR")
            self.mesh.add_card((x, 2.2, -1), (span + 0.3) / stripes, 0.16, color)


def make_house(width: float, depth: float, story_count: int, wall: str, paint: str, tiles: str,
               has_flowers: bool = True) -> Building:
    building = Building(has_flowers=has_flowers)
    mesh = building.mesh
    mesh.add_box((0, STORY_HEIGHT / 2, depth / 2), (width, STORY_HEIGHT, depth), STONE, MASONRY, (0.45, 0.9), "UD")
    building.add_shop_front(width, parse_color(paint))

    jetty = 0.0
    for story in range(1, story_count):
        jetty += 0.25
        with mesh.push_transform(make_transform((0, story * STORY_HEIGHT, -jetty))):
            length = depth + jetty
            mesh.add_box((0, STORY_HEIGHT / 2, length / 2), (width, STORY_HEIGHT, length), parse_color(wall), PLASTER,
                         (1, 0.7), "U")
            building.add_framed_wall(width, parse_color(paint))
            for side in (-1, 1):
                with mesh.push_transform(make_transform((side * width / 2, 0, length / 2), -90 * side)):
                    building.add_framed_wall(length, None)

    rise = 0.62 * width
    with mesh.push_transform(make_transform((0, story_count * STORY_HEIGHT, -jetty))):
        building.add_gable_roof(width, depth + jetty, rise, parse_color(wall), parse_color(tiles))
        building.add_window(0, 0.95, 0.9, 1)
        building.add_beam((-width / 4, rise / 2), (width / 4, rise / 2))
        building.add_beam((0, rise / 2), (0, rise))
        for side in (-1, 1):
            building.add_beam((side * width / 4, 0), (side * width / 4, rise / 2))
        mesh.add_box((width / 5, rise - 0.3, depth / 3), (0.7, 2.4, 0.9), parse_color("#a87460"), MASONRY, (0.6, 1),
                     "D")
        mesh.add_box((width / 5, rise + 0.95, depth / 3), (0.9, 0.14, 1.1), STONE)
    return building


def make_church() -> Building:
    building = Building()
    mesh = building.mesh
    slate = parse_color("#5c7a78")
    mesh.add_box((0, 4.5, 14), (11, 9, 18), STONE, MASONRY, (0.5, 1), "UD")
    with mesh.push_transform(make_transform((0, 9, 5))):
        building.add_gable_roof(11, 18, 6, STONE, slate)

    mesh.add_box((0, 10, 2.6), (5.2, 20, 5.2), STONE, MASONRY, (0.55, 1), "D")
    for y in (7, 13.5, 20):
        mesh.add_box((0, y, 2.6), (5.7, 0.35, 5.7), STONE)
    for yaw in (0, 90, 270):
        with mesh.push_transform(make_transform((0, 0, 2.6), yaw) @ make_transform((0, 0, -2.6))):
            building.add_window(0, 10, 1.1, 2.8)
            with mesh.push_transform(make_transform((0, 16.8, 0), pitch=-90)):
                mesh.add_lathe([(1.55, 0), (1.55, 0.1), (1.3, 0.1)], TIMBER, sides=20)
                mesh.add_lathe([(1.3, 0.1), (0, 0.1)], parse_color("#fff4d8"), sides=20)
            building.add_beam((0, 16.8), (0.1, 17.9), 0.13, depth=0.3)
            building.add_beam((0, 16.8), (-0.7, 16.4), 0.16, depth=0.3)
    with mesh.push_transform(make_transform((0, 20.1, 2.6))):
        mesh.add_lathe([(3.3, 0), (2, 1.6), (0.08, 11), (0.25, 11.3), (0.04, 11.6), (0.04, 13)], slate, MASONRY)
        for corner in np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, -1), (1, 0, 1)]):
            with mesh.push_transform(make_transform(2.4 * corner)):
                mesh.add_lathe([(0.45, 0), (0.45, 1), (0, 3)], STONE, sides=4)
    return building
