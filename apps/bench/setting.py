"""Where the programs and the data are, and how each program is called."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from catalogue import CIRCLES, LIKES
from contenders import Contender, Measurement, Program, call_by_name, execute, new_process


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "circlet-bench"


@dataclass(frozen=True)
class Setting:
    data: Path
    cache: Path
    build: Path
    threads: int
    igraph_iterations: int
    gve_louvain: Path | None
    gve_leiden: Path | None
    boost_louvain: Path | None

    def circles(self, name: str) -> Path:
        return self.data / CIRCLES[name][0]

    def circle_arguments(self, name: str) -> list[object]:
        return [self.circles(name), *CIRCLES[name][1]]

    def graph(self, name: str) -> Path:
        """The graph as a plain edge list, which is made if the cache lacks it."""
        path = self.cache / f"{name}.edges"
        if not path.exists():
            with new_process() as process:
                process.submit(call_by_name, "graph_files.write", name, self.data, path).result()
        return path

    def likes(self, name: str) -> Path:
        """A generated table of memberships, which is made if the cache lacks it."""
        path = self.cache / f"{name}.csv"
        if not path.exists():
            with new_process() as process:
                process.submit(call_by_name, "likes.write", LIKES[name], path).result()
        return path

    def matrix(self) -> Path:
        """A generated incidence matrix, which is made if the cache lacks it."""
        path = self.cache / "matrix.csv"
        if not path.exists():
            with new_process() as process:
                process.submit(call_by_name, "wide_table.write", path).result()
        return path

    def partition(self, name: str, seed: int) -> Path:
        """The communities that circlet finds in the graph."""
        path = self.cache / f"{name}-{seed}.tsv"
        program = self.build / "bin" / "circlet"
        execute([program, "cluster", self.graph(name), "--seed", seed, "--quiet", "-o", path])
        return path

    def launcher(self, ranks: int | None) -> list[object]:
        if ranks is None:
            return [self.build / "bin" / "circlet"]
        as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        return ["mpirun", *as_root, "-n", ranks, self.build / "bin" / "circlet-mpi"]

    def circlet(
        self,
        arguments: Sequence[object],
        phases: Sequence[str],
        threads: int | None = None,
        ranks: int | None = None,
    ) -> Contender:
        """The command. A phase is one of its summary's, or "all" for the whole process."""
        summary_path = self.cache / "summary.json"
        command = [
            *(*self.launcher(ranks), *arguments, "--quiet"),
            *("--threads", threads or self.threads),
            *("-o", self.cache / "output.tsv", "--summary", summary_path),
        ]

        def parse(_output: str, wall: float) -> Measurement:
            summary = json.loads(summary_path.read_text())
            seconds = {**summary["seconds"], "all": wall}
            quality = summary.get("modularity")
            return Measurement(
                {phase: seconds[phase] for phase in phases},
                quality if isinstance(quality, float) else None,
            )

        name = "circlet" if threads is None else f"circlet --threads {threads}"
        if ranks is not None:
            name = f"circlet-mpi, -n {ranks}"
        if arguments[0] == "induce":  # nothing in it is random
            return Program(name, lambda _seed: command, parse)
        return Program(name, lambda seed: [*command, "--seed", seed], parse)

    def library(self, job: str, path: Path, phase: str, program: Path | None = None) -> Contender:
        """A job of library_calls.cpp."""
        command = [program or self.build / "bin" / "library_calls", job, path, self.threads]

        def parse(output: str, _wall: float) -> Measurement:
            seconds, *quality = (float(word) for word in output.split())
            return Measurement({phase: seconds}, *quality)

        return Program(job, lambda seed: [*command, seed], parse)

    def gve(self, algorithm: str, program: Path, graph: str) -> Contender:
        """The time that GVE itself reports, which leaves out the allocation of its buffers."""
        path = self.graph(graph).with_suffix(".mtx")
        with path.open() as file:
            weighted = "real" in file.readline()

        def parse(output: str, _wall: float) -> Measurement:
            pattern = rf"\{{([\d.]+)ms,.* (-?[\d.]+) modularity.*\}} {algorithm.lower()}StaticOmp"
            ((milliseconds, quality),) = re.findall(pattern, output)
            return Measurement({"cluster": float(milliseconds) / 1000}, float(quality))

        return Program(f"GVE-{algorithm}", lambda _seed: [program, path, 1, int(weighted)], parse)
