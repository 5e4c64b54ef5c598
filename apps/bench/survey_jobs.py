"""The things that the survey can time, and the place where they run."""

import importlib
import json
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import survey_inputs

OUTPUT = "output"
LIBRARY_INPUTS = ["circles.cmty.txt", "ties.edges", "cascades.csv", "groups.tsv", "egos"]


@dataclass
class Site:
    """The inputs of one size. `stand_ins` maps an input's name to one that takes its place."""

    programs: Path
    threads: int
    folder: Path
    draw: survey_inputs.Draw
    stand_ins: dict[str, str]
    processes: ExitStack

    def input(self, name: str) -> Path:
        return survey_inputs.make(self.stand_ins.get(name, name), self.draw, self.folder)

    @cached_property
    def library(self) -> subprocess.Popen[str]:
        command = [self.programs / "entry_points", *map(self.input, LIBRARY_INPUTS)]
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [*command, str(self.threads)], stdin=pipe, stdout=pipe, text=True
        )
        return self.processes.enter_context(process)


def seconds_of(action: Callable[[], object]) -> float:
    """The result outlives the timing, so that freeing it is not counted."""
    start = time.perf_counter()
    _result = action()
    return time.perf_counter() - start


class Job(Protocol):
    def seconds(self, site: Site) -> float: ...


@dataclass(frozen=True)
class Command:
    """The whole process, or one phase of its summary. `- <NAME` pipes an input in."""

    line: str
    phase: str | None = None

    def seconds(self, site: Site) -> float:
        line, _, piped = self.line.partition("<")
        feed = site.input(piped).read_bytes() if piped else b""
        words = [site.input(w) if w in survey_inputs.NAMES else w for w in line.split()]
        command = [site.programs / "circlet", *words, "-q", "-o", OUTPUT]
        command += ["--summary", "summary.json"]
        if "--threads" not in words:
            command += ["--threads", str(site.threads)]
        # Freeing the blocks of an older file is the file system's work.
        (site.folder / OUTPUT).unlink(missing_ok=True)
        wall = seconds_of(lambda: subprocess.run(command, input=feed, cwd=site.folder, check=True))
        phases = json.loads((site.folder / "summary.json").read_text())["seconds"]
        return float(phases[self.phase]) if self.phase else wall


@dataclass(frozen=True)
class Rewrite:
    """One write of the bytes that a command wrote."""

    command: Command

    def seconds(self, site: Site) -> float:
        self.command.seconds(site)
        path = site.folder / OUTPUT
        content = path.read_bytes()
        path.unlink()
        return seconds_of(lambda: path.write_bytes(content))


@dataclass(frozen=True)
class Call:
    """A call of entry_points.cpp."""

    name: str

    def seconds(self, site: Site) -> float:
        process = site.library
        print(self.name, file=process.stdin, flush=True)
        if process.stdout and (answer := process.stdout.readline()):
            return float(answer)
        raise subprocess.CalledProcessError(process.wait(), f"entry_points: {self.name}")


@dataclass(frozen=True)
class Reader:
    """A reader of survey_peers.py, which takes seconds to import and so waits until needed."""

    name: str
    input: str

    def seconds(self, site: Site) -> float:
        read = importlib.import_module("survey_peers").READERS[self.name]
        path = site.input(self.input)
        return seconds_of(lambda: read(path))
