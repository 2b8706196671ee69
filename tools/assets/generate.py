"""Writes scenes/assets. Run it with a Python that has NumPy and Pillow; then approve the goldens again."""

from pathlib import Path

from city import write_city
from landscapes import write_landscapes
from pool import write_pool
from textures import write_textures
from town import write_town

if __name__ == "__main__":
    output_directory = Path(__file__).resolve().parents[2] / "scenes" / "assets"
    for write in (write_textures, write_town, write_landscapes, write_pool, write_city):
        write(output_directory)
