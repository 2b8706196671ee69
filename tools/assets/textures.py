"""Tiling textures. Most are gray detail, which the meshes' vertex colors tint."""

import math
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from model import Array


def save_image(path: Path, values: Array) -> None:
    Image.fromarray(np.round(np.clip(values, 0, 1) * 255).astype(np.uint8)).save(path, optimize=True)


def smoothstep(edge0: float, edge1: float, x: Array) -> Array:
    t = np.clip((x - edge0) / (edge1 - edge0), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def generate_noise(size: int, seed: int, roughness: float = 1.5, min_frequency: float = 2) -> Array:
    """Returns tileable noise with mean 0 and standard deviation 1."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(size, 1 / size), np.fft.fftfreq(size, 1 / size)))
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(size, size)))
    field = np.fft.ifft2(spectrum * (frequency > 0) / np.maximum(frequency, min_frequency) ** roughness).real
    return np.asarray(field / field.std())


def generate_brick_coordinates(size: int, columns: int, rows: int, seed: int, wobble: float = 0,
                               stagger: float = 0.5) -> tuple[Array, Array, Array]:
    """Returns each texel's x and y within its brick, from -1 to 1, and a random number for that brick."""
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    y = y * rows + wobble * generate_noise(size, seed + 1, 2.2, 6)
    x = x * columns + wobble * generate_noise(size, seed + 2, 2.2, 6) + stagger * np.floor(y)
    tone = np.random.default_rng(seed).random((rows, columns))
    return 2 * (x % 1) - 1, 2 * (y % 1) - 1, tone[np.floor(y).astype(int) % rows, np.floor(x).astype(int) % columns]


def generate_masonry() -> Array:
    across, down, tone = generate_brick_coordinates(256, 4, 8, 1, 0.02)
    block = smoothstep(0.99, 0.92, np.abs(across)) * smoothstep(0.98, 0.84, np.abs(down))
    return 0.55 + block * (0.2 + 0.22 * tone) + 0.025 * generate_noise(256, 2, 1)


def generate_wet_cobbles() -> Array:
    """Returns gray and alpha. Alpha is low in puddles, so that mirrored geometry is visible through them."""
    across, down, tone = generate_brick_coordinates(512, 20, 30, 4, 0.045)
    dome = smoothstep(1.05, 0.35, np.abs(across) ** 5 + np.abs(down) ** 3)
    puddle = smoothstep(0.1, 0.9, generate_noise(512, 5, 2.3) - 0.6 * dome + 0.3)
    gray = 0.3 + dome * (0.38 + 0.3 * tone - 0.1 * down)
    return np.dstack([gray * (1 - 0.45 * puddle), (0.92 - 0.2 * dome * tone) * (1 - 0.5 * puddle)])


def generate_glow() -> Array:
    y, x = (np.mgrid[:128, :128] + 0.5) / 64 - 1
    radius = np.hypot(x, y)
    return np.asarray((smoothstep(1, 0, radius) / (1 + 30 * radius ** 2)) ** (1 / 2.2))


def generate_storm_sky() -> Array:
    """Returns a panorama of low clouds that blends to the fog color at the horizon."""
    row, column = np.mgrid[:512, :1024] + 0.5
    elevation = (0.5 - row / 512) * math.pi
    radial_extent = 34 * np.cos(elevation) / (np.maximum(np.sin(elevation), 0) + 0.22)
    u, v = radial_extent * np.cos(column * math.pi / 512), radial_extent * np.sin(column * math.pi / 512)
    field = generate_noise(2048, 12, 2.05, 9)
    cloud = field[(u * 4).astype(int) % 2048, (v * 4).astype(int) % 2048]
    light = smoothstep(-1.8, 2.2, cloud)[..., None]
    color = np.array([0.15, 0.18, 0.26]) * (1 - light) + np.array([0.42, 0.47, 0.57]) * light
    haze = smoothstep(0.5, 0.03, elevation)[..., None]
    return np.asarray(color * (1 - haze) + np.array([0x62, 0x70, 0x87]) / 255 * haze)


def to_cutout(drawing: Image.Image) -> Array:
    """Converts `drawing`, which has a black background, to gray and alpha at a quarter of its size."""
    alpha = np.asarray(drawing.point(lambda value: 255 * (value > 0)).reduce(4)) / 255
    return np.dstack([np.where(alpha > 0, np.asarray(drawing.reduce(4)) / 255 / np.maximum(alpha, 1e-3), 0.8), alpha])


def generate_leaves() -> Array:
    rng = random.Random(6)
    drawing = Image.new("L", (512, 512))
    for _ in range(85):
        angle, radius = rng.uniform(0, math.tau), 205 * math.sqrt(rng.random())
        center = complex(256, 256) + radius * complex(math.cos(angle), math.sin(angle))
        heading = angle + rng.uniform(-0.9, 0.9)
        outline = [center + 36 * complex(math.cos(heading), math.sin(heading)) * point
                   for point in (-1, -0.4 + 0.45j, 0.3 + 0.42j, 1, 0.3 - 0.42j, -0.4 - 0.45j)]
        ImageDraw.Draw(drawing).polygon([(p.real, p.imag) for p in outline], fill=rng.randint(170, 255))
    return to_cutout(drawing)


def generate_fir_bough() -> Array:
    """Returns a bough with a vertical stem at the center."""
    rng = random.Random(8)
    drawing = Image.new("L", (512, 512))
    pen = ImageDraw.Draw(drawing)
    for y in range(500, 30, -26):
        for side in (-1, 1):
            length = 235 * math.sin(math.pi * min(1, (y / 560) ** 1.2)) ** 0.8 * rng.uniform(0.75, 1)
            pen.polygon([(256, y + 10), (256 + side * length * 0.6, y - length * 0.2),
                         (256 + side * length, y - length * 0.6), (256 + side * length * 0.4, y - length * 0.42),
                         (256, y - 30)], fill=rng.randint(160, 255))
    return to_cutout(drawing)


def generate_pool_tiles() -> Array:
    across, down, tone = generate_brick_coordinates(512, 8, 8, 9, stagger=0)
    glaze = smoothstep(0.97, 0.9, np.maximum(np.abs(across), np.abs(down)))
    return 0.72 + glaze * (0.17 + 0.1 * tone)


def write_textures(output_directory: Path) -> None:
    save_image(output_directory / "plaster.png", 0.92 + 0.025 * generate_noise(128, 7, 1.2))
    save_image(output_directory / "masonry.png", generate_masonry())
    save_image(output_directory / "cobbles.png", generate_wet_cobbles())
    save_image(output_directory / "glow.png", generate_glow())
    save_image(output_directory / "leaves.png", generate_leaves())
    save_image(output_directory / "fir.png", generate_fir_bough())
    save_image(output_directory / "tiles.png", generate_pool_tiles())
    save_image(output_directory / "storm_sky.png", generate_storm_sky())
