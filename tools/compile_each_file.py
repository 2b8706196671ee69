"""Checks that each source file of a unity build also compiles alone, with only its own includes.

Usage: compile_each_file.py BUILD_DIRECTORY
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def list_commands(build_directory: Path) -> list[list[str]]:
    """Returns a syntax-only command for each file that a unity source includes."""
    commands = []
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        unity_source = Path(entry["file"])
        if unity_source.parent.name != "Unity":
            continue
        arguments = shlex.split(entry["command"])
        flags = arguments[:arguments.index("-o")]
        sources = re.findall(r'#include "(.+)"', unity_source.read_text())
        # The build has already compiled a directory's only file alone.
        commands += [[*flags, "-fsyntax-only", "-w", source] for source in sources if len(sources) > 1]
    return commands


def main() -> int:
    build_directory = Path(sys.argv[1])
    commands = list_commands(build_directory)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda command: subprocess.run(command, cwd=build_directory), commands))
    failure_count = sum(result.returncode != 0 for result in results)
    print(f"{len(commands) - failure_count} of {len(commands)} files compile alone.")
    return 0 if commands and failure_count == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
