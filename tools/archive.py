#!/usr/bin/env python3
"""Builds a Linux archive of squall that needs no compiler, root or packages, from conda-forge's libraries."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

# The archive runs wherever glibc is at least this version, as on RHEL 8, Debian 10 and Ubuntu 20.04.
MIN_GLIBC_VERSION = "2.28"
ARCHIVE_PACKAGES = [
    f"sysroot_linux-64={MIN_GLIBC_VERSION}", "libvulkan-headers", "libvulkan-loader", "mesa-lavapipe", "patchelf"]

# These are opened at run time, so ldd does not list them.
VULKAN_LOADER = "libvulkan.so.1"
VULKAN_DRIVER = "libvulkan_lvp.so"

# Packages that are compiled into the executable, or whose files are installed by CMake.
EMBEDDED_PACKAGES = {
    "cli11", "font-ttf-dejavu-sans-mono", "glm", "libhwy", "libvulkan-headers", "nlohmann_json", "spirv-headers"}

# Maps a package without a license text to the package of the same project that has it.
LICENSE_PROVIDERS = {"libfreetype6": "freetype"}

LAUNCHER = """#!/bin/sh
# Adds the bundled lavapipe to the system's Vulkan drivers.
directory=$(dirname "$(dirname "$(readlink -f "$0")")")/lib/squall
export VK_ADD_DRIVER_FILES="${VK_ADD_DRIVER_FILES:+$VK_ADD_DRIVER_FILES:}$directory/lavapipe.json"
exec "$directory/squall" "$@"
"""

PackageRecord = dict[str, Any]


def install_packages(environment: Path) -> None:
    """Creates `environment`, or adds the packages that it lacks."""
    subcommand = "install" if (environment / "conda-meta").is_dir() else "create"
    # The solver otherwise accepts any package that runs on this machine's glibc.
    subprocess.run(
        ["micromamba", subcommand, "--yes", "--quiet", "--prefix", environment, "--override-channels", "--channel",
         "conda-forge", "--file", ROOT / "environment.yml", *ARCHIVE_PACKAGES],
        env={**os.environ, "CONDA_OVERRIDE_GLIBC": MIN_GLIBC_VERSION}, check=True)


def run_in_environment(environment: Path, *command: str | Path) -> None:
    subprocess.run(["micromamba", "run", "--prefix", environment, *command], cwd=ROOT, check=True)


def find_dependencies(binaries: list[Path], environment: Path) -> set[Path]:
    """Returns the libraries of `environment` that `binaries` load, directly or indirectly."""
    listing = subprocess.check_output(
        ["ldd", *binaries], text=True, env={**os.environ, "LD_LIBRARY_PATH": str(environment / "lib")})
    dependencies = set()
    for name in set(re.findall(r"^\t(\S+) => ", listing, re.MULTILINE)):
        if (environment / "lib" / name).exists():
            dependencies.add(environment / "lib" / name)
        elif not any(environment.glob(f"*/sysroot/lib64/{name}")):
            sys.exit(f"{name} is neither in {environment} nor part of glibc, so the archive would depend on the system")
    return dependencies


def bundle_libraries(prefix: Path, environment: Path) -> set[Path]:
    """Copies every library but glibc beside the executable, and returns their paths in `environment`."""
    program_directory = prefix / "lib/squall"
    own_binaries = [program_directory / "squall", program_directory / "libsquall_codec.so"]
    vulkan_libraries = [environment / "lib" / VULKAN_LOADER, environment / "lib" / VULKAN_DRIVER]
    libraries = find_dependencies(own_binaries + vulkan_libraries, environment).union(vulkan_libraries)
    copies = [shutil.copy(library, program_directory) for library in sorted(libraries)]
    # Debug information is most of this library.
    run_in_environment(environment, "strip", "--strip-debug", program_directory / "libstdc++.so.6")
    # Unlike RUNPATH, RPATH takes precedence over the user's LD_LIBRARY_PATH.
    run_in_environment(environment, "patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", *own_binaries, *copies)
    return libraries


def write_launcher(prefix: Path, environment: Path) -> None:
    manifest = json.loads(next((environment / "share/vulkan/icd.d").glob("lvp_icd*.json")).read_text())
    manifest["ICD"]["library_path"] = f"./{VULKAN_DRIVER}"
    (prefix / "lib/squall/lavapipe.json").write_text(json.dumps(manifest))

    launcher = prefix / "bin/squall"
    launcher.unlink()
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)


def find_license_files(record: PackageRecord, environment: Path) -> dict[Path, Path]:
    """Returns the license texts of a package, by their relative paths."""
    directory = Path(record["extracted_package_dir"]) / "info/licenses"
    files = {file.relative_to(directory): file for file in directory.rglob("*") if file.is_file()}
    # GCC's run-time libraries install theirs.
    for name in record["files"]:
        if name.startswith("share/licenses/"):
            files[Path(name).relative_to("share/licenses")] = environment / name
    if not files:
        sys.exit(f"the package {record['name']} has no license text in {directory}")
    return files


def copy_licenses(libraries: set[Path], environment: Path, output_directory: Path) -> None:
    """Copies the license texts of the bundled packages, and lists those packages in packages.tsv."""
    # A symbolic link and its target may belong to different packages.
    library_paths = {str(library.resolve().relative_to(environment)) for library in libraries}
    records: dict[str, PackageRecord] = {}
    for file in sorted((environment / "conda-meta").glob("*.json")):
        record = json.loads(file.read_text())
        records[record["name"]] = record

    rows = ["package\tversion\tbuild\tlicense\n"]
    for name, record in records.items():
        if name not in EMBEDDED_PACKAGES and library_paths.isdisjoint(record["files"]):
            continue
        rows.append(f"{name}\t{record['version']}\t{record['build']}\t{record['license']}\n")
        for relative_path, file in find_license_files(records[LICENSE_PROVIDERS.get(name, name)], environment).items():
            destination = output_directory / name / relative_path
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, destination)
    (output_directory / "packages.tsv").write_text("".join(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default="squall-linux-x86_64.tar.gz",
                        help="its suffix selects the compression (default: %(default)s)")
    parser.add_argument("--build-directory", type=Path, default=ROOT / "build-archive", help="default: build-archive")
    parser.add_argument("--environment", type=Path,
                        help="the conda environment to create or reuse (default: one in the build directory)")
    arguments = parser.parse_args()
    output = arguments.output.resolve()
    build_directory = arguments.build_directory.resolve()
    environment = (arguments.environment or build_directory / "environment").resolve()
    if not shutil.which("micromamba"):
        parser.error("micromamba is not on the path; see docs/installing.md")
    if not output.parent.is_dir():
        parser.error(f"--output: the directory {output.parent} does not exist")

    install_packages(environment)
    run_in_environment(
        environment, "cmake", "--preset", "conda", "-B", build_directory, "-DSQUALL_GPU=ON", "-DSQUALL_TESTS=OFF")
    run_in_environment(environment, "cmake", "--build", build_directory)
    # The archive is renamed when it is complete, so that a failure preserves the previous one.
    with tempfile.TemporaryDirectory(dir=output.parent) as staging_directory:
        prefix = Path(staging_directory) / "squall"
        run_in_environment(environment, "cmake", "--install", build_directory, "--prefix", prefix, "--strip")
        libraries = bundle_libraries(prefix, environment)
        write_launcher(prefix, environment)
        copy_licenses(libraries, environment, prefix / "share/doc/squall/licenses")
        staged_archive = Path(staging_directory) / f"staged-{output.name}"
        subprocess.run(["tar", "--create", "--auto-compress", "--owner=0", "--group=0", "--file", staged_archive,
                        "--directory", staging_directory, prefix.name], check=True)
        staged_archive.replace(output)
    print(f"Wrote {output}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"exit status {error.returncode} from: {' '.join(map(str, error.cmd))}")
