#!/usr/bin/env python3
"""Runs clang-tidy on every C++ source of a configured build, or on those under the given folders.

Most of clang-tidy's time goes on Boost and the standard library, so the sources that share their
flags and a room, or a folder outside the library, are checked as one translation unit.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Assertions guide the analyser, one file's names would seem to shadow another's, Boost.MPI defines
# the third again, and only g++ knows the others.
DROPPED_FLAGS = {
    "-DNDEBUG",
    "-Wshadow",
    "-DOMPI_SKIP_MPICXX",
    "-Wno-maybe-uninitialized",
    "-Wno-restrict",
    "-Wno-subobject-linkage",
}


@dataclass
class Unit:
    flags: tuple[str, ...]
    sources: list[Path] = field(default_factory=list)


def sources_in(file: Path) -> list[Path]:
    if file.parent.name != "Unity":
        return [file]
    return [Path(name) for name in re.findall(r'#include "(.+)"', file.read_text())]


def group_of(source: Path) -> tuple[str, ...]:
    """Such as lib/src/io, apps/circlet or test/read."""
    parts = source.parent.relative_to(ROOT).parts
    return parts[: 3 if parts[:2] == ("lib", "src") else 2]


def units_of(build: Path, folders: list[Path]) -> list[Unit]:
    units: dict[object, Unit] = {}
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {
        source: entry["command"] for entry in entries for source in sources_in(Path(entry["file"]))
    }
    # Only clang builds the fuzzers, so they borrow the flags of the tests.
    for source in ROOT.glob("test/fuzz/*.cpp"):
        commands.setdefault(source, commands[ROOT / "test/support/main.cpp"])
    for source, command in commands.items():
        if source.is_relative_to(build) or not any(map(source.is_relative_to, folders)):
            continue
        words = shlex.split(command)
        flags = tuple(word for word in words[1 : words.index("-o")] if word not in DROPPED_FLAGS)
        text = source.read_text()
        is_program = "int main(" in text or "LLVMFuzzerTestOneInput" in text
        key = (source if is_program else group_of(source), flags)
        units.setdefault(key, Unit(flags)).sources.append(source)
    return sorted(units.values(), key=lambda unit: -sum(s.stat().st_size for s in unit.sources))


def check(unit: Unit, scratch: Path) -> bool:
    """Joins the sources' text, since some checks and the analyser skip included files."""
    origins: list[str] = []
    with scratch.open("w") as joined:
        for source in unit.sources:
            for number, line in enumerate(source.read_text().splitlines(), 1):
                origins.append(f"{source}:{number}")
                print(line, file=joined)

    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    # Each source includes its own headers.
    off = ["-readability-duplicate-include"]
    if unit.sources[0].is_relative_to(ROOT / "test"):
        off.append("-clang-analyzer-*")  # it spends minutes inside Boost.Test's macros
        off.append("-modernize-concat-nested-namespaces")  # a suite macro opens one
    command += [f"--checks={','.join(off)}", str(scratch), "--", *unit.flags]
    done = subprocess.run([*command, f"-iquote{unit.sources[0].parent}"], capture_output=True)

    place = re.compile(rf"{re.escape(str(scratch))}:(\d+)")
    report = done.stdout.decode() or (done.stderr.decode() if done.returncode else "")
    print(place.sub(lambda match: origins[int(match[1]) - 1], report), end="", flush=True)
    return done.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", default=[ROOT])
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    units = units_of(build, [folder.resolve() for folder in arguments.folders])
    scratch = [build / f"tidy-{number}.cpp" for number in range(len(units))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(check, units, scratch))
    print(f"clang-tidy checked {sum(len(unit.sources) for unit in units)} sources")
    sys.exit(0 if passed and all(passed) else 1)


if __name__ == "__main__":
    main()
