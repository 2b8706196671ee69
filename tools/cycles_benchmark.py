"""Measures error and run time of Cycles and of squall, on the pool's waves over an open floor.

    blender --background --python tools/cycles_benchmark.py -- build/squall

The error is the RMS difference, divided by the mean, from a map that squall traces to 0.3%.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

IrradianceMap = NDArray[np.float64]

TEXELS_PER_SIDE = 512
IOR = 1.333
SUN = (0.4, -0.866, 0.3)
# Amplitude in millimeters, cycles over 4 m along x and z, and phase.
WAVES = [(14, 4, 1, 0.3), (10.5, -2, 5, 2.1), (9, 4, 5, 4.4), (7, -7, 3, 1.2),
         (5.4, 1, -9, 5.5), (4, -9, -5, 3.0), (2.8, 10, -7, 0.8), (1.6, 6, 14, 3.9)]


def read_map(file: Path) -> IrradianceMap:
    image = bpy.data.images.load(str(file))
    return np.array(image.pixels[:], dtype=np.float64).reshape(TEXELS_PER_SIDE, TEXELS_PER_SIDE, 4)[..., 1]


def run_squall(squall: str, directory: Path, error: float, seed: int) -> IrradianceMap:
    scene = {"seed": seed, "sun": {"direction": SUN},
             "materials": {"water": {"effect": "water", "preset": "pool"}},
             "objects": {"water": {"mesh": "plane", "material": "water"},
                         "floor": {"mesh": "plane", "position": [0, -1.5, 0]}}}
    (directory / "open.json").write_text(json.dumps(scene))
    subprocess.run([
        squall, "caustics", "trace", directory / "open.json", "-o", directory / "map.exr", "--error",
        str(error), "--region", "-2,-2,2,2", "--texels", f"{TEXELS_PER_SIDE}x{TEXELS_PER_SIDE}"
    ], check=True, capture_output=True)
    return read_map(directory / "map.exr")


def assign_material(shader: str, **inputs: object) -> None:
    material = bpy.data.materials.new(shader)
    material.use_nodes = True
    node = material.node_tree.nodes.new(shader)
    for name, value in inputs.items():
        node.inputs[name].default_value = value
    material.node_tree.links.new(node.outputs[0], material.node_tree.nodes["Material Output"].inputs[0])
    bpy.context.object.data.materials.append(material)


def build_scene() -> None:
    """Blender's y is the scene's z, and its z is up."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=700, y_subdivisions=700, size=7)
    water = bpy.context.object
    points = np.array([vertex.co for vertex in water.data.vertices])
    for amplitude, m, n, phase in WAVES:
        points[:, 2] += amplitude / 1000 * np.sin(np.pi / 2 * (m * points[:, 0] + n * points[:, 1]) + phase)
    water.data.vertices.foreach_set("co", points.ravel())
    bpy.ops.object.shade_smooth()
    assign_material("ShaderNodeBsdfGlass", IOR=IOR, Roughness=0, Color=(1, 1, 1, 1))
    water.cycles.is_caustics_caster = True

    bpy.ops.mesh.primitive_plane_add(size=7, location=(0, 0, -1.5))
    assign_material("ShaderNodeBsdfDiffuse", Color=(1, 1, 1, 1))
    bpy.context.object.cycles.is_caustics_receiver = True

    bpy.ops.object.light_add(type="SUN", rotation=Vector((SUN[0], SUN[2], SUN[1])).to_track_quat("-Z").to_euler())
    bpy.context.object.data.energy = 1
    bpy.context.object.data.angle = np.radians(0.53)

    bpy.ops.object.camera_add(location=(0, 0, -0.5))
    bpy.context.object.data.type = "ORTHO"
    bpy.context.object.data.ortho_scale = 4
    scene = bpy.context.scene
    scene.camera = bpy.context.object
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = TEXELS_PER_SIDE
    scene.render.image_settings.file_format = "OPEN_EXR"
    for name, value in {"use_denoising": False, "use_adaptive_sampling": False, "sample_clamp_indirect": 0,
                        "blur_glossy": 0, "pixel_filter_type": "BOX", "max_bounces": 2, "diffuse_bounces": 1}.items():
        setattr(scene.cycles, name, value)


def run_cycles(directory: Path, samples: int, uses_mnee: bool) -> IrradianceMap:
    bpy.data.lights[0].cycles.is_caustics_light = uses_mnee
    scene = bpy.context.scene
    scene.cycles.samples = samples
    scene.cycles.caustics_refractive = True
    scene.render.filepath = str(directory / "cycles.exr")
    bpy.ops.render.render(write_still=True)
    # Cycles does not scale radiance at a refraction.
    return read_map(directory / "cycles.exr") * np.pi * IOR**2


def main(squall: str, directory: Path) -> None:
    reference = run_squall(squall, directory, 0.003, seed=1)
    build_scene()

    def print_result(name: str, start: float, irradiance: IrradianceMap) -> None:
        error = np.sqrt(np.mean((irradiance - reference) ** 2)) / reference.mean()
        energy = irradiance.mean() / reference.mean()
        print(f"{name}: {time.time() - start:.1f} s, error {error:.1%}, energy {energy:.1%}", file=sys.stderr)

    for error in (0.1, 0.01):
        print_result("squall", time.time(), run_squall(squall, directory, error, seed=2))
    for name, uses_mnee, samples in (("path tracing", False, 16), ("path tracing", False, 128), ("MNEE", True, 2),
                                     ("MNEE", True, 16)):
        print_result(f"Cycles, {name}, {samples} samples", time.time(), run_cycles(directory, samples, uses_mnee))


with tempfile.TemporaryDirectory() as temporary:
    main(sys.argv[-1], Path(temporary))
