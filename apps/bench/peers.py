"""The Python peers, each used as efficiently as we know how. The last argument is the seed."""

import functools
import random
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

import igraph
import networkit as nk
import numpy as np
from contenders import Measurement
from numpy.typing import NDArray
from scipy import sparse

Integers: TypeAlias = NDArray[np.int64]
Edges: TypeAlias = tuple[Integers, Integers, NDArray[np.float64]]


def ego_files(path: Path, suffix: str) -> Iterator[tuple[str, bytes]]:
    """The stem and the bytes of each file with this suffix, in a folder or an archive."""
    if path.is_dir():
        yield from ((file.stem, file.read_bytes()) for file in sorted(path.glob(f"*{suffix}")))
        return
    with tarfile.open(path) as archive:
        for entry in archive:
            if entry.name.endswith(suffix) and (file := archive.extractfile(entry)):
                yield Path(entry.name).stem, file.read()


def read_memberships(path: Path) -> tuple[Integers, Integers]:
    """The member and the circle of each membership, as numbers."""
    if path.suffix == ".csv":
        with path.open() as file:
            headers = 0 if file.read(1).isdigit() else 1
        table = np.loadtxt(path, delimiter=",", dtype=np.int64, skiprows=headers)
        return np.unique(table[:, 0], return_inverse=True)[1], table[:, 1]
    if path.suffix == ".tsv":
        table = np.loadtxt(path, dtype=np.int64, skiprows=1, usecols=(0, 1))
        return np.unique(table[:, 0], return_inverse=True)[1], table[:, 1]
    if path.suffix == ".txt":
        text = path.read_bytes().replace(b",", b"\t")
        sizes = [line.count(b"\t") + 1 for line in text.splitlines()]
        members = np.unique(np.fromstring(text, dtype=np.int64, sep=" "), return_inverse=True)[1]
    else:
        # Google+ ids have 21 digits, and fit no integer.
        files = ego_files(path, ".circles")
        circles = [line.split()[1:] for _, content in files for line in content.splitlines()]
        sizes = [len(circle) for circle in circles]
        numbers: dict[bytes, int] = {}
        members = np.array([numbers.setdefault(m, len(numbers)) for c in circles for m in c])
    return members, np.repeat(np.arange(len(sizes)), sizes)


def jaccard_edges(members: Integers, circles: Integers) -> Edges:
    incidence = sparse.csr_matrix((np.ones(len(members), np.int32), (members, circles)))
    incidence.data[:] = 1
    counts = np.diff(incidence.indptr)
    shared = sparse.triu(incidence @ incidence.T, k=1)
    weights = shared.data / (counts[shared.row] + counts[shared.col] - shared.data)
    return shared.row.astype(np.int64), shared.col.astype(np.int64), weights


def networkit_from(edges: Edges, vertex_count: int) -> nk.Graph:
    sources, targets, weights = edges
    return nk.GraphFromCoo((weights, (sources, targets)), n=vertex_count, weighted=True)


def has_weights(path: Path) -> bool:
    with path.open() as file:
        return len(file.readline().split()) == 3


def read_with_networkit(path: Path) -> nk.Graph:
    return nk.graphio.EdgeListReader(" ", 0).read(str(path))


def read_with_igraph(path: Path) -> igraph.Graph:
    if has_weights(path):
        return igraph.Graph.Read_Ncol(str(path), names=False, weights=True, directed=False)
    return igraph.Graph.Read_Edgelist(str(path), directed=False)


networkit_graph = functools.cache(read_with_networkit)
igraph_graph = functools.cache(read_with_igraph)


def prepare_networkit(threads: int, seed: int) -> None:
    nk.setNumberOfThreads(threads)
    nk.setSeed(seed, True)


def networkit_quality(graph: nk.Graph, algorithm: nk.community.CommunityDetector) -> float:
    return float(nk.community.Modularity().getQuality(algorithm.getPartition(), graph))


def scipy_and_plm(path: Path, threads: int, seed: int) -> Measurement:
    """From the file of circles to labels in memory. Unlike circlet, it writes nothing."""
    prepare_networkit(threads, seed)
    start = time.perf_counter()
    members, circles = read_memberships(path)
    graph = networkit_from(jaccard_edges(members, circles), members.max() + 1)
    algorithm = nk.community.PLM(graph).run()
    seconds = time.perf_counter() - start
    return Measurement({"all": seconds}, networkit_quality(graph, algorithm))


def networkit_cluster(method: str, path: Path, threads: int, seed: int) -> Measurement:
    """Only the `run()` of a class of `networkit.community`, with its default parameters."""
    prepare_networkit(threads, seed)
    graph = networkit_graph(path)
    algorithm = getattr(nk.community, method)(graph)
    start = time.perf_counter()
    algorithm.run()
    seconds = time.perf_counter() - start
    return Measurement({"cluster": seconds}, networkit_quality(graph, algorithm))


def igraph_best_of_ten(path: Path, iterations: int, seed: int) -> Measurement:
    random.seed(seed)
    graph = igraph_graph(path)
    weights = "weight" if graph.is_weighted() else None
    start = time.perf_counter()
    runs = [
        graph.community_leiden("modularity", weights, n_iterations=iterations) for _ in range(10)
    ]
    seconds = time.perf_counter() - start
    best = max(graph.modularity(run.membership, weights) for run in runs)
    return Measurement({"cluster": seconds}, best)


def read_edge_list(library: str, path: Path, threads: int, seed: int) -> Measurement:
    prepare_networkit(threads, seed)
    read = {"networkit": read_with_networkit, "igraph": read_with_igraph}[library]
    start = time.perf_counter()
    graph = read(path)
    seconds = time.perf_counter() - start
    del graph
    return Measurement({"read": seconds})
