"""Terrain and props of the snow and water scenes. The water level is y = 0."""

import math
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

import props
from buildings import make_house
from model import Array, Instances, Material, Mesh, make_transform, parse_color, write_glb
from plants import BARK, make_broadleaf, make_fir_boughs, make_palm, make_tuft
from textures import smoothstep
from town import Lights, make_lamp_post

HeightFunction = Callable[[ArrayLike, ArrayLike], Array]
GRAIN = Material("plaster.png", 3)


def sample_bumps(x: ArrayLike, z: ArrayLike, size: float) -> Array:
    """Returns smooth height noise from -1 to 1. `size` scales its wavelength."""
    u, v = np.asarray(x) / size, np.asarray(z) / size
    return np.asarray(np.sin(u + 1.3 * np.sin(0.7 * v)) * np.cos(1.1 * v + 0.5) * 0.7 + 0.3 * np.sin(2.3 * u - 1.7 * v))


def make_terrain(get_height: HeightFunction, half_extent: float, bands: list[tuple[float, str]]) -> Mesh:
    """Returns a grid that is densest near the origin. `bands` maps heights to colors."""
    spacing = np.sinh(np.linspace(-3, 3, 111)) * half_extent / math.sinh(3)
    x, z = np.meshgrid(spacing, spacing)
    y = get_height(x, z)
    stops = np.array([parse_color(color) for _, color in bands])
    mesh = Mesh()
    colors = [
        np.interp(y + 0.08 * sample_bumps(x, z, 0.5), [level for level, _ in bands], channel) for channel in stops.T
    ]
    mesh.add_grid(np.dstack([x, y, z]), np.dstack(colors), GRAIN)
    return mesh


def place_on_terrain(mesh: Mesh, get_height: HeightFunction, positions: list[tuple[float, float, float]]) -> Instances:
    """Returns an instance of `mesh` on the terrain for each (x, z, scale) of `positions`."""
    return [(mesh, make_transform((x, float(get_height(x, z)), z), 97 * x + 53 * z, scale=scale))
            for x, z, scale in positions]


def sample_positions(seed: int, count: int, half_extent: float, scale: float,
                     accepts: Callable[[float, float], object]) -> list[tuple[float, float, float]]:
    rng = random.Random(seed)
    positions: list[tuple[float, float, float]] = []
    while len(positions) < count:
        x, z = rng.uniform(-half_extent, half_extent), rng.uniform(-half_extent, half_extent)
        if accepts(x, z):
            positions.append((x, z, scale * rng.uniform(0.65, 1.3)))
    return positions


def write_hamlet(output_directory: Path) -> None:
    def get_height(x: ArrayLike, z: ArrayLike) -> Array:
        rise = smoothstep(13, 60, np.hypot(x, np.asarray(z) - 6))
        return 1 + 0.25 * sample_bumps(x, z, 2.5) + rise * (11 + 6 * sample_bumps(x, z, 9))

    # The scene scales the height map to 140 m per side and 20 m in height.
    x, z = np.meshgrid(np.linspace(-70, 70, 193), np.linspace(70, -70, 193))
    Image.fromarray(np.round(get_height(x, z) / 20 * 65535).astype(np.uint16)).save(output_directory / "valley.png",
                                                                                    optimize=True)

    lights = Lights(5)
    cottage = make_house(6.4, 6.4, 2, "#f0dcb4", "#9c3a32", "#94503c", has_flowers=False)
    solid: Instances = []
    lots = [(-6.5, 8, -38), (6.5, 13, 28), (-2, 23, -8)]
    for lot_x, lot_z, yaw in lots:
        solid.append((cottage.mesh, make_transform((lot_x, 0.9, lot_z), yaw)))
        lights.add_building(cottage, solid[-1][1])
    solid.append((make_lamp_post(), make_transform((2.2, 0.9, 3.5))))
    lights.add_lamp(np.array([2.2, 0.9, 3.5]))

    trunk, fence = Mesh(), Mesh()
    trunk.add_lathe([(0.22, -0.5), (0.02, 7.6)], BARK, sides=6)
    fence.add_box((0, 0.4, 0), (0.14, 1.4, 0.14), BARK)
    for y in (0.45, 0.85):
        fence.add_box((0.8, y, 0), (1.6, 0.1, 0.1), BARK * 1.5)
    solid += [(fence, make_transform((3.2 + 1.45 * post, 1, 2.6 - 0.7 * post), 26)) for post in range(5)]
    firs = [(9.5, 5.5, 1.1), (-8.5, 1.5, 0.8), (1.8, 18, 1.2)] + sample_positions(
        1, 150, 50, 1.3, lambda x, z: z > 0 and math.hypot(x, z - 12) > 17)
    solid += place_on_terrain(trunk, get_height, firs)
    solid += place_on_terrain(props.make_rock(1), get_height, [(-2.6, 0.5, 0.5), (-3.4, 1, 0.3), (5, 7, 0.6)])
    write_glb(output_directory / "hamlet.glb", solid)
    write_glb(output_directory / "firs.glb", place_on_terrain(make_fir_boughs(), get_height, firs))
    lights.write(output_directory, "hamlet")


def make_island(seabed_drop: float, seabed_bands: list[tuple[float, str]]) -> Instances:
    """`seabed_drop` is how far the seabed descends beyond the shallows, in meters."""
    def get_height(x: ArrayLike, z: ArrayLike) -> Array:
        outward = np.hypot(np.asarray(x) / 1.25, z) + 0.8 * sample_bumps(x, z, 2)
        hill = 1.5 * smoothstep(4.2, 0, outward)
        shallows = hill + 0.75 - 4.5 * smoothstep(1, 14, outward) + 0.1 * sample_bumps(x, z, 0.9)
        return np.asarray(shallows - seabed_drop * smoothstep(9, 45, outward))

    bands = [*seabed_bands, (-0.1, "#e8d098"), (0.3, "#fce8b0"), (0.62, "#f8e0a0"), (0.75, "#80c850"), (2.2, "#58b048")]
    island: Instances = [(make_terrain(get_height, 300, bands), make_transform())]
    island += place_on_terrain(make_palm(), get_height, [(-1.8, 0.6, 1), (0.7, 1.2, 1.1), (2.2, -0.5, 0.8),
                                                         (-0.3, -1, 0.65)])
    island += place_on_terrain(make_tuft(1, "#48a840", 0.7, 0.2, 1.8), get_height,
                               sample_positions(2, 16, 4, 1, lambda x, z: get_height(x, z) > 0.7))
    island += [(props.make_rock(index), make_transform((x, -0.1, z), 50 * index, scale=scale))
               for index, (x, z, scale) in enumerate([(-6.4, -1.5,
                                                       1.2), (-7.6, -2.6,
                                                              0.6), (5.4, 2, 1.4), (6.9, 0.6,
                                                                                    0.7), (-12, 14,
                                                                                           2.6), (-14.5, 12.5, 1.2)])]
    island.append((props.make_jetty(4.5), make_transform((1.2, 0, -2.6), 160)))
    return island


def write_island(output_directory: Path) -> None:
    write_glb(output_directory / "island.glb", make_island(0, [(-3.7, "#3888a8"), (-1.5, "#98d0c0")]))
    # For previews of water shaders: deep enough for large troughs, and not blue, so that only the shader looks wet.
    write_glb(output_directory / "seamount.glb", make_island(30, [(-20, "#585048"), (-3, "#a89878")]))


def write_pond(output_directory: Path) -> None:
    def get_height(x: ArrayLike, z: ArrayLike) -> Array:
        outward = np.hypot(np.asarray(x) / 1.3, z) + 0.5 * sample_bumps(x, z, 1.5)
        return -0.9 + 1.3 * smoothstep(1.5, 5.2, outward) + smoothstep(5, 25, outward) * (2 + sample_bumps(x, z, 4))

    def is_reed_site(x: float, z: float) -> object:
        return z > -1 and -0.25 < get_height(x, z) < 0.1 and math.sin(1.3 * x) > -0.2

    bands = [(-0.9, "#38503c"), (-0.3, "#8c8858"), (0.02, "#786848"), (0.15, "#609840"), (1, "#78b048"), (3, "#88b858")]
    pond: Instances = [(make_terrain(get_height, 60, bands), make_transform())]
    pond += place_on_terrain(make_tuft(2, "#88b048", 1.3, 0.05, 0.8, 22), get_height,
                             sample_positions(3, 34, 7, 1, is_reed_site))
    pond += place_on_terrain(make_tuft(3, "#78b040", 0.35, 0.04, 1.4), get_height,
                             sample_positions(4, 220, 10, 1, lambda x, z: get_height(x, z) > 0.15))
    pond += place_on_terrain(props.make_rock(2), get_height,
                             sample_positions(5, 26, 7, 0.36, lambda x, z: -0.15 < get_height(x, z) < 0.2))
    pond += place_on_terrain(props.make_rock(3, "#b0a890"), get_height,
                             sample_positions(6, 60, 5, 0.12, lambda x, z: get_height(x, z) < -0.2))
    pond += place_on_terrain(make_broadleaf(2), get_height,
                             sample_positions(7, 16, 20, 1, lambda x, z: z > 5 and math.hypot(x, z) > 9))
    pads = [props.make_lily(False), props.make_lily(False), props.make_lily(True)]
    positions = [(-2.2, -0.8), (-1.5, -1.3), (-1.6, -0.4), (-2.8, 0), (2.4, 0.9), (1.8, 1.5), (3, 1.6), (0.3, 2.6),
                 (1.9, -2)]
    pond += [(pads[index % 3], make_transform((x, 0.045, z), 70 * index)) for index, (x, z) in enumerate(positions)]
    koi = [("#ff7020", 0.4, -1.4, 60), ("#fff0e0", -0.3, -0.6, 110), ("#ff9030", 1, -0.3, -40)]
    pond += [(props.make_fish(color), make_transform((x, -0.25, z), yaw)) for color, x, z, yaw in koi]
    write_glb(output_directory / "pond.glb", pond)


def write_skerry(output_directory: Path) -> None:
    stones = [(0, 0, 4.2), (-4, 1, 2.8), (3.8, -1.5, 2.4), (-6.8, -1.5, 1.4), (7.5, -3, 1), (1, -4, 1.6)]
    skerry: Instances = [(props.make_rock(index, "#78747c"), make_transform((x, 0, z), 40 * index, scale=scale))
                         for index, (x, z, scale) in enumerate(stones)]
    write_glb(output_directory / "skerry.glb", skerry + [(props.make_lighthouse(), make_transform((0, 3.2, 0)))])


def write_grotto(output_directory: Path) -> None:
    stones = [(-5, 3, 1.6), (4.5, 5, 2), (0, 9, 1.3), (-9, 12, 4), (11, 14, 5), (-3, 22, 5), (5.5, -1.5, 0.8),
              (-2.5, -1, 0.6)]
    write_glb(output_directory / "grotto.glb",
              [(props.make_rock(index, "#706888"), make_transform((x, 0, z), scale=scale))
               for index, (x, z, scale) in enumerate(stones)])
    colors = ["#80f8ff", "#f090ff", "#a0ffd8"]
    crystals = [(props.make_crystals(index, colors[index % 3]), make_transform((x, 0.6 * scale, z), scale=scale ** 0.6))
                for index, (x, z, scale) in enumerate(stones)]
    write_glb(output_directory / "crystals.glb", crystals)


def write_reef(output_directory: Path) -> None:
    def get_height(x: ArrayLike, z: ArrayLike) -> Array:
        return -4.2 + 0.35 * sample_bumps(x, z, 2.2) + 0.05 * np.sin(3 * np.asarray(z) + 2 * sample_bumps(x, z, 1))

    def is_off_center(x: float, z: float) -> bool:
        return z > -4 and abs(x) > 1.6

    reef: Instances = [(make_terrain(get_height, 80, [(-4.6, "#d8c898"), (-3.8, "#f4e4b8")]), make_transform())]
    reef += place_on_terrain(props.make_rock(4), get_height, sample_positions(8, 24, 12, 0.7, is_off_center))
    reef += place_on_terrain(make_tuft(4, "#58a848", 2.6, 0.16, 0.7, 9), get_height,
                             sample_positions(9, 30, 12, 1, is_off_center))
    reef += place_on_terrain(make_tuft(5, "#ff7068", 0.7, 0.09, 1.2, 30), get_height,
                             sample_positions(10, 26, 7, 1, is_off_center))
    reef += place_on_terrain(make_tuft(6, "#ffc050", 0.5, 0.12, 1.8, 24), get_height,
                             sample_positions(11, 20, 7, 1, is_off_center))
    reef += [(props.make_column(height), make_transform((x, -4.2, z), 15, roll=roll))
             for x, z, height, roll in ((-2, 4, 3, 0), (1.8, 5, 3, -4), (-2.6, 9, 3, 3), (1.4, 10, 1.6, 9))]
    rng = random.Random(12)
    yellow = props.make_fish("#ffd030")
    for _ in range(16):
        position = (rng.gauss(1, 1.1), rng.gauss(-2.2, 0.4), rng.gauss(0.5, 0.8))
        reef.append((yellow, make_transform(position, rng.gauss(-75, 10), scale=0.6)))
    write_glb(output_directory / "reef.glb", reef)


def write_landscapes(output_directory: Path) -> None:
    for write in (write_hamlet, write_island, write_pond, write_skerry, write_grotto, write_reef):
        write(output_directory)
    for name, mesh in (("boat", props.make_boat()), ("buoy", props.make_buoy()), ("ball", props.make_beach_ball())):
        write_glb(output_directory / f"{name}.glb", mesh)
