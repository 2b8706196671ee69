"""Towers along a canal at night. Lighting is baked into the vertex colors, for an unlit material."""

import random
from pathlib import Path

import numpy as np

from model import Instances, Mesh, make_transform, parse_color, write_glb

NEON = ["#ff40c0", "#40e8ff", "#ffd060", "#a070ff"]


def make_tower(seed: int) -> Mesh:
    rng = random.Random(seed)
    mesh = Mesh()
    height = rng.uniform(11, 26)
    neon = parse_color(NEON[seed % len(NEON)])
    for yaw in (0, 90, 270):
        with mesh.push_transform(make_transform(yaw=yaw)):
            shade = 1 if yaw == 0 else 0.55
            wall = [parse_color(code) * shade for code in ("#58206c", "#100c28", "#100c28", "#58206c")]
            mesh.add_card((0, height / 2 - 2, -3), 6, height + 4, wall)
            for y in np.arange(2.5, height - 1, 1.1):
                for x in np.arange(-2.4, 2.5, 0.8):
                    if rng.random() < 0.4:
                        color = parse_color(rng.choice(["#ffe0a0", "#90d8ff", "#90d8ff"])) * rng.uniform(0.1, 0.8)
                        mesh.add_card((x, y, -3.02), 0.55, 0.4, color)
            for y in (1.2, height - 0.2):
                mesh.add_card((0, y, -3.05), 6.1, 0.14, neon)
    for side in (-1, 1):
        mesh.add_box((side * 3.6, 6, -2.6), (1.1, 4.4, 0.2), parse_color("#180c30"))
        for y in (4.5, 5.5, 6.5, 7.5):
            for _ in range(4):
                size = rng.choice([(0.7, 0.08), (0.08, 0.7), (0.4, 0.08)])
                across = rng.uniform(-0.2, 0.2) * (size[0] < 0.5)
                up = rng.uniform(-0.3, 0.3) * (size[1] < 0.5)
                mesh.add_card((side * 3.6 + across, y + up, -2.72), *size, neon)
    return mesh


def write_city(output_directory: Path) -> None:
    rng = random.Random(1)
    towers = [make_tower(seed) for seed in range(5)]
    city: Instances = [(rng.choice(towers), make_transform((side * rng.uniform(9, 12), 0, z + 3 * side)))
                       for z in range(8, 80, 9) for side in (-1, 1)]
    city += [(rng.choice(towers), make_transform((x, 0, rng.uniform(85, 100)), scale=1.4)) for x in range(-16, 17, 8)]
    city += [(rng.choice(towers), make_transform((side * 19, 0, z), scale=1.2)) for z in range(16, 60, 10)
             for side in (-1, 1)]
    write_glb(output_directory / "city.glb", city)
