"""The two kinds of thing that can be timed: a program, and a function of a Python library."""

import functools
import importlib
import multiprocessing
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol


@dataclass(frozen=True)
class Measurement:
    """One run: the seconds of each phase that it is compared on, and the modularity reached."""

    seconds: dict[str, float]
    modularity: float | None = None


class Contender(Protocol):
    name: str

    def warm_up(self) -> float:
        """Runs once, untimed, and returns the peak resident memory of the process in MB."""

    def run(self, seed: int) -> Measurement: ...

    def close(self) -> None: ...


@dataclass
class Program:
    """A new process for each run. `parse` gets its standard output and its wall time."""

    name: str
    command: Callable[[int], Sequence[object]]
    parse: Callable[[str, float], Measurement]

    def warm_up(self) -> float:
        # A child of this process would inherit its peak, so GNU time stands between them.
        with tempfile.NamedTemporaryFile("r") as report:
            execute(["time", "--format=%M", f"--output={report.name}", *self.command(0)])
            return int(report.read()) * 1024 / 1e6

    def run(self, seed: int) -> Measurement:
        start = time.perf_counter()
        output = execute(self.command(seed))
        return self.parse(output, time.perf_counter() - start)

    def close(self) -> None:
        pass


class Function:
    """`module.function(*arguments, seed)`, in a process of its own that lasts for all the runs.

    So neither Python's start-up nor a cold library counts against a peer.
    """

    def __init__(self, name: str, function: str, *arguments: object) -> None:
        self.name = name
        self._call = functools.partial(call_by_name, function, *arguments)
        self._process = new_process()

    def warm_up(self) -> float:
        self.run(0)
        return self._process.submit(own_peak_megabytes).result()

    def run(self, seed: int) -> Measurement:
        result: Measurement = self._process.submit(self._call, seed).result()
        return result

    def close(self) -> None:
        self._process.shutdown()


def execute(command: Sequence[object]) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def new_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def call_by_name(name: str, *arguments: object) -> Any:
    module, function = name.split(".")
    return getattr(importlib.import_module(module), function)(*arguments)


def own_peak_megabytes() -> float:
    (kibibytes,) = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 1e6
