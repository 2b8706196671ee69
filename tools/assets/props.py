"""Props for the water scenes."""

import math
import random

import numpy as np

from model import Array, Mesh, make_transform, parse_color

WOOD = parse_color("#b08050")
WHITE = parse_color("#f4f0e8")
RED = parse_color("#e04838")


def make_rock(seed: int, color: str = "#98949c") -> Mesh:
    """Returns a faceted boulder about two meters wide, half of it below the origin."""
    rng = random.Random(seed)
    mesh = Mesh()
    sides = 7
    rings = [[np.array([radius * math.cos(angle), y, radius * math.sin(angle)]) * rng.uniform(0.85, 1.12)
              for angle in (np.arange(sides) + row / 2) * math.tau / sides]
             for row, (radius, y) in enumerate([(0.9, -1.2), (1.1, -0.1), (0.85, 0.55), (0.4, 0.9)])]
    rings.append([np.array([0, 1, 0])] * sides)
    for lower, upper in zip(rings, rings[1:]):
        for side in range(sides):
            after = (side + 1) % sides
            for corners in ([lower[side], upper[side], lower[after]], [lower[after], upper[side], upper[after]]):
                if corners[1] is not corners[2]:
                    mesh.add_polygon(corners, [parse_color(color) * (0.8 + 0.25 * corner[1]) for corner in corners])
    return mesh


def make_boat() -> Mesh:
    """Returns a dinghy four meters long that points along +Z, with its waterline at the origin."""
    mesh = Mesh()
    position = np.linspace(-1, 1, 15)
    beam = 0.75 * np.sqrt(np.clip(1 - np.where(position > 0, position ** 2, 0.35 * position ** 2), 1e-4, 1))
    sheer = 0.42 + 0.2 * np.maximum(position, 0) ** 2

    def compute_strake(fraction: float, side: int) -> Array:
        return np.stack([side * beam * fraction ** 0.45, (sheer + 0.3) * fraction - 0.3, 2 * position], axis=1)

    for side in (-1, 1):
        for bottom, top, color in ((0, 0.55, RED), (0.55, 0.88, WHITE), (0.88, 1, WOOD * 0.5)):
            mesh.add_grid(
                np.stack([compute_strake(fraction, side)[::side] for fraction in np.linspace(bottom, top, 3)]), color)
    mesh.add_grid(np.stack([compute_strake(0.93, -1), compute_strake(0.93, 1)], axis=1), WOOD)
    mesh.add_polygon([compute_strake(fraction, side)[0] for fraction, side in ((0.2, -1), (1, -1), (1, 1), (0.2, 1))],
                     WHITE)
    mesh.add_box((0, 0.5, -0.7), (0.7, 0.3, 0.9), WHITE)
    with mesh.push_transform(make_transform((0, 0.3, 0.4))):
        mesh.add_lathe([(0.05, 0), (0.03, 4)], WOOD * 0.6, sides=6)
        mesh.add_two_sided_polygon([(0, 0.7, 0), (0, 3.8, 0), (0.35, 2, -1.3), (0.5, 0.7, -2)], WHITE, (0, 1, -0.4))
        mesh.add_two_sided_polygon([(0, 0.4, 1.55), (0, 3.3, 0.05), (0.35, 0.55, 0.1)], parse_color("#ffc848"),
                                   (0, 1, -0.4))
        mesh.add_two_sided_polygon([(0, 3.8, 0), (0, 4.05, 0), (0.1, 3.92, -0.5)], RED)
    return mesh


def make_beach_ball() -> Mesh:
    mesh = Mesh()
    for index, color in enumerate([RED, WHITE, parse_color("#ffc830"), WHITE, parse_color("#2878e0"), WHITE]):
        mesh.add_ellipsoid((0.5, 0.5, 0.5), color, (index / 6, (index + 1) / 6), 5)
    return mesh


def make_lighthouse() -> Mesh:
    mesh = Mesh()
    for band in range(5):
        profile = [(1.7 - 0.13 * level, 2.0 * level) for level in (band, band + 1)]
        mesh.add_lathe(profile, RED if band % 2 else WHITE, sides=20)
    mesh.add_lathe([(1.05, 9.6), (1.6, 10), (1.6, 10.25), (0, 10.25)], parse_color("#384048"), sides=20)
    mesh.add_lathe([(0.8, 10.25), (0.8, 11.5)], parse_color("#ffe8a0"), sides=10)
    mesh.add_lathe([(0, 11.5), (1.15, 11.5), (0.1, 12.5), (0, 13.1)], RED, sides=10)
    return mesh


def make_buoy() -> Mesh:
    mesh = Mesh()
    mesh.add_lathe([(0.4, -0.6), (0.75, -0.1), (0.75, 0.25), (0.4, 0.4), (0.3, 1)], RED, sides=14)
    mesh.add_lathe([(0.3, 1), (0.22, 1.5)], WHITE, sides=14)
    mesh.add_lathe([(0.22, 1.5), (0.15, 1.95), (0.3, 2), (0, 2.4)], RED, sides=14)
    return mesh


def make_jetty(length: float) -> Mesh:
    """Returns a jetty that extends `length` meters along +Z from the origin."""
    rng = random.Random(4)
    mesh = Mesh()
    for z in np.arange(0, length, 0.3):
        mesh.add_box((rng.uniform(-0.03, 0.03), 0.6, z), (1.4, 0.06, 0.27), WOOD * rng.uniform(0.7, 1.1))
    for z in np.arange(length - 0.4, 0, -1.6):
        for x in (-0.65, 0.65):
            with mesh.push_transform(make_transform((x, 0, z))):
                mesh.add_lathe([(0.09, -3), (0.09, 0.95), (0, 0.97)], WOOD * 0.45)
    return mesh


def make_lily(has_flower: bool) -> Mesh:
    mesh = Mesh()
    rim = [(0.33 * math.sin(angle), 0.01, 0.33 * math.cos(angle)) for angle in np.linspace(0.2, math.tau - 0.2, 16)]
    mesh.add_polygon([(0, 0, 0), *rim], [parse_color("#9cd060")] + [parse_color("#58a040")] * 16, normals=(0, 1, 0))
    for petal in range(14 if has_flower else 0):
        with mesh.push_transform(make_transform((0, 0.02, 0), 137.5 * petal, -15 - 4 * petal)):
            mesh.add_two_sided_polygon(
                [(0, 0, 0), (-0.05, 0, 0.1), (0, 0.02, 0.21), (0.05, 0, 0.1)],
                [parse_color("#ffe890"), WHITE, parse_color("#ff88b8"), WHITE])
    return mesh


def make_fish(color: str) -> Mesh:
    """Returns a fish that faces +Z."""
    mesh = Mesh()
    mesh.add_ellipsoid((0.06, 0.12, 0.28), parse_color(color), columns=10)
    mesh.add_two_sided_polygon([(0, 0, -0.22), (0.03, 0.15, -0.45), (0.03, -0.15, -0.45)], parse_color(color))
    mesh.add_two_sided_polygon([(0, 0.1, 0.1), (0, 0.2, -0.08), (0, 0.08, -0.16)], parse_color(color) * 0.6)
    return mesh


def make_crystals(seed: int, color: str) -> Mesh:
    """Returns crystals with shading baked into the vertex colors, for an unlit material."""
    rng = random.Random(seed)
    mesh = Mesh()
    for shard in range(7):
        height = 2.6 if shard == 0 else rng.uniform(0.9, 1.8)
        ring = [np.array([math.cos(angle), 0, math.sin(angle)]) * height / 8 for angle in np.arange(7) * math.tau / 6]
        with mesh.push_transform(make_transform(yaw=60 * shard, pitch=5 if shard == 0 else rng.uniform(18, 42))):
            for a, b in zip(ring, ring[1:]):
                tint, up = parse_color(color) * rng.uniform(0.4, 1), np.array([0, 0.78 * height, 0])
                mesh.add_polygon([0.6 * a, a + up, b + up, 0.6 * b], [tint * shade for shade in (0.1, 1, 1, 0.1)])
                mesh.add_polygon([a + up, (0, height, 0), b + up], [tint + 0.1, tint + 0.6, tint + 0.1])
    return mesh


def make_column(height: float) -> Mesh:
    mesh = Mesh()
    marble = parse_color("#d8d4c4")
    mesh.add_box((0, 0, 0), (1.2, 0.7, 1.2), marble * 0.8)
    mesh.add_lathe([(0.55, 0.35), (0.55, 0.5), (0.42, 0.6), (0.36, height), (0.55, height + 0.25)], marble, sides=14)
    mesh.add_box((0, height + 0.35, 0), (1.15, 0.2, 1.15), marble)
    return mesh
