#!/usr/bin/env python3
"""Times the Python package, conversions included, against its peers, C++ and the command.

`neighbours` clusters the 15-nearest-neighbour graph of points in a mixture of Gaussians, with
Leiden. `frames` detects communities in memberships of many small circles, where the conversions
weigh most. The contenders take turns, with seeds 0, 1, 2 and so on, and the table gives medians.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import circlet
import numpy as np
from scipy import sparse

# From a seed to the seconds and the modularity.
Contender = Callable[[int], tuple[float, float]]


def neighbour_graph(count: int, cache: Path) -> Any:
    """Symmetric, with weights that fall with distance, in single precision: as scanpy's are."""
    path = cache / f"neighbours{count}.npz"
    if not path.exists():
        from scipy.spatial import KDTree

        generator = np.random.default_rng(0)
        centres = generator.normal(scale=3, size=(30, 5))
        points = centres[generator.integers(30, size=count)] + generator.normal(size=(count, 5))
        distances, nearest = (each[:, 1:] for each in KDTree(points).query(points, 16, workers=-1))
        weights = np.exp(-distances / distances.mean(axis=1, keepdims=True)).astype(np.float32)
        offsets = np.arange(0, weights.size + 1, 15, dtype=np.int32)
        arcs = sparse.csr_array((weights.ravel(), nearest.ravel().astype(np.int32), offsets))
        sparse.save_npz(path, arcs.maximum(arcs.T).sorted_indices(), compressed=False)
    return sparse.load_npz(path)


def in_python(job: Any, data: Any, seed: int, **options: Any) -> tuple[float, float]:
    start = time.perf_counter()
    found = job(data, seed=seed, **options)
    return time.perf_counter() - start, found.modularity


def in_cpp(command: list[str], building: bool, seed: int) -> tuple[float, float]:
    build, job, modularity = map(float, subprocess.check_output([*command, str(seed)]).split())
    return build * building + job, modularity


def networkit_leiden(matrix: Any, threads: int, seed: int) -> tuple[float, float]:
    import networkit as nk

    nk.setNumberOfThreads(threads)
    nk.setSeed(seed, True)
    start = time.perf_counter()
    half = sparse.triu(matrix, format="coo")
    ends = (half.row.astype(np.uint64), half.col.astype(np.uint64))
    graph = nk.GraphFromCoo((half.data.astype(float), ends), n=matrix.shape[0], weighted=True)
    found = nk.community.ParallelLeiden(graph).run().getPartition()
    return time.perf_counter() - start, nk.community.Modularity().getQuality(found, graph)


def igraph_leiden(matrix: Any, seed: int) -> tuple[float, float]:
    import igraph

    random.seed(seed)
    start = time.perf_counter()
    half = sparse.triu(matrix, format="coo")
    graph = igraph.Graph(matrix.shape[0], zip(half.row.tolist(), half.col.tolist(), strict=True))
    found = graph.community_leiden("modularity", weights=half.data.tolist())
    return time.perf_counter() - start, found.modularity


def neighbours(arguments: argparse.Namespace) -> dict[str, Contender]:
    matrix = neighbour_graph(arguments.size, arguments.cache)
    matrix.indptr.astype(np.uint64).tofile(arguments.cache / "offsets")
    matrix.indices.astype(np.uint32).tofile(arguments.cache / "columns")
    matrix.data.tofile(arguments.cache / "values")
    threads = arguments.threads
    program = [f"{arguments.build}/bin/array_calls", "cluster", arguments.cache, str(threads)]
    return {
        "circlet": partial(in_python, circlet.cluster, matrix, algorithm="leiden", threads=threads),
        "c++": partial(in_cpp, program, True),
        "c++-prebuilt": partial(in_cpp, program, False),
        "networkit": partial(networkit_leiden, matrix, threads),
        "igraph": partial(igraph_leiden, matrix),
    }


def the_command(arguments: argparse.Namespace, path: Path, seed: int) -> tuple[float, float]:
    summary = arguments.cache / "summary.json"
    options = [
        f"--seed={seed}",
        f"--threads={arguments.threads}",
        f"--summary={summary}",
        "--quiet",
    ]
    start = time.perf_counter()
    command = [f"{arguments.build}/bin/circlet", "detect", str(path), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, json.loads(summary.read_text())["modularity"]


def frames(arguments: argparse.Namespace) -> Mapping[str, Contender]:
    import pandas as pd
    import polars as pl

    # Each member is in five circles of about ten, mostly in their own block of a thousand members.
    generator = np.random.default_rng(0)
    members = generator.permutation(np.arange(arguments.size).repeat(5))
    near = members // 1000 * 500 + generator.integers(500, size=len(members))
    far = generator.integers(arguments.size // 2, size=len(members))
    circles = np.where(generator.random(len(members)) < 0.9, near, far)
    numbers = pd.DataFrame({"member": members, "circle": circles}).drop_duplicates()
    for name in numbers:
        numbers[name].to_numpy().tofile(arguments.cache / name)
    path = arguments.cache / f"memberships{arguments.size}.csv"
    if not path.exists():
        pd.DataFrame({n: n[0] + numbers[n].astype(str) for n in numbers}).to_csv(path, index=False)
    text = pd.read_csv(path, dtype="string[pyarrow]")
    forms = {
        "integers": numbers,
        "matrix": sparse.csr_array((np.ones(len(numbers)), (numbers.member, numbers.circle))),
        "categorical": text.astype("category"),
        "arrow-strings": text,
        "object-strings": text.astype(object),
        "polars-strings": pl.read_csv(path),
    }
    threads = arguments.threads
    program = [f"{arguments.build}/bin/array_calls", "detect", arguments.cache, str(threads)]
    return {
        "c++": partial(in_cpp, program, True),
        "command": partial(the_command, arguments, path),
        **{
            name: partial(in_python, circlet.detect, forms[name], threads=threads) for name in forms
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=["neighbours", "frames"])
    parser.add_argument("--size", type=int, default=300_000, help="points or members")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", nargs="+", metavar="CONTENDER")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build")
    parser.add_argument(
        "--cache", type=Path, default=Path(tempfile.gettempdir()) / "circlet-arrays"
    )
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)

    contenders = (neighbours if arguments.case == "neighbours" else frames)(arguments)
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in arguments.only or contenders}
    for seed in range(arguments.runs):
        for name, results in runs.items():
            results.append(contenders[name](seed))
    print("| Contender | Seconds | Modularity |\n|---|---|---|")
    for name, results in runs.items():
        seconds, modularity = map(statistics.median, zip(*results, strict=True))
        print(f"| {name} | {seconds:.3f} | {modularity:.4f} |")


if __name__ == "__main__":
    main()
