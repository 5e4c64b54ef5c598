"""The work of `compare` and `evaluate` with the Python peers, as efficiently as we know how."""

import tarfile
import time
from pathlib import Path

import igraph
import networkit as nk
import numpy as np
from contenders import Measurement
from numpy.typing import NDArray
from peers import Integers, jaccard_edges, networkit_from, prepare_networkit, read_with_igraph
from scipy import sparse
from sklearn import metrics


def agreement(first: Integers, second: Integers) -> list[float]:
    return [
        metrics.normalized_mutual_info_score(first, second),
        metrics.adjusted_mutual_info_score(first, second),
        metrics.adjusted_rand_score(first, second),
    ]


def read_ego_archive(path: Path) -> tuple[Integers, Integers, Integers]:
    """The egos; the owner, circle and member of each membership; and the ends of each tie.

    Ids must fit 64 bits.
    """
    egos, circles, ties = [], [], []
    with tarfile.open(path, "r|gz") as archive:
        for entry in archive:
            name = Path(entry.name)
            if name.suffix not in (".circles", ".edges") or not (
                file := archive.extractfile(entry)
            ):
                continue
            if name.suffix == ".edges":
                egos.append(int(name.stem))
                ties.append(np.fromstring(file.read(), np.int64, sep=" "))
            else:
                circles += [(int(name.stem), line.split()[1:]) for line in file.read().splitlines()]
    rows = [(o, c, int(m)) for c, (o, members) in enumerate(circles) for m in members]
    return np.array(egos), np.array(rows), np.concatenate(ties).reshape(-1, 2)


def plm(graph: nk.Graph) -> Integers:
    return np.array(nk.community.PLM(graph).run().getPartition().getVector())


def modularity(graph: nk.Graph, labels: Integers) -> float:
    size = graph.numberOfNodes()
    alone = labels.max() + 1 + np.arange(max(0, size - len(labels)))
    numbers = np.unique(np.concatenate((labels[:size], alone)), return_inverse=True)[1]
    partition = nk.Partition(size, numbers.tolist())
    return float(nk.community.Modularity().getQuality(partition, graph))


def compare(path: Path, threads: int, seed: int) -> Measurement:
    """Its shuffle is one permutation, which may put a member in a circle twice; ours may not."""
    prepare_networkit(threads, seed)
    start = time.perf_counter()
    egos, rows, ends = read_ego_archive(path)
    jaccard_edges(np.unique(rows[:, 2], return_inverse=True)[1], rows[:, 1])  # size with the egos
    owners, circles, ids = rows[~np.isin(rows[:, 2], egos)].T
    listed, members = np.unique(ids, return_inverse=True)

    # Number the members of circles first, and the others after them.
    people, ends = np.unique(ends, return_inverse=True)
    others = ~np.isin(people, listed)
    numbers = np.where(others, len(listed) + np.cumsum(others) - 1, np.searchsorted(listed, people))
    ends = numbers[ends[~np.isin(people, egos)[ends].any(axis=1)]]
    size = len(listed) + others.sum()
    pairs = (ends.min(axis=1), ends.max(axis=1))
    ties = sparse.csr_matrix((np.ones(len(ends), bool), pairs), (size, size))

    def unweighted(matrix: sparse.csr_matrix) -> nk.Graph:
        sources, targets = (each.astype(np.int64) for each in matrix.nonzero())
        return nk.GraphFromCoo((sources, targets), n=matrix.shape[0])

    induced = networkit_from(jaccard_edges(members, circles), len(listed))
    original, covered = unweighted(ties), unweighted(ties[: len(listed), : len(listed)])
    found, baseline = plm(induced), plm(original)
    table = [modularity(g, p) for p in (found, baseline) for g in (induced, original, covered)]
    tied = np.flatnonzero(np.bincount(ends.ravel())[: len(listed)])
    agreement(found[tied], baseline[tied])

    by_owner = np.cumsum(np.diff(owners, prepend=owners[0]) != 0)
    order = np.argsort(by_owner + np.random.default_rng(seed).random(len(owners)))
    shuffled = networkit_from(jaccard_edges(members[order], circles), len(listed))
    by_chance = plm(shuffled)
    table += [modularity(graph, by_chance) for graph in (shuffled, original)]
    return Measurement({"all": time.perf_counter() - start})


@np.errstate(invalid="ignore")  # a community of one has no density
def community_scores(graph: igraph.Graph, labels: Integers) -> dict[str, NDArray[np.float64]]:
    """For a graph with no weights, loops or isolated vertices."""
    degree = np.array(graph.degree())
    inner_graph = graph.copy()
    crossing = igraph.VertexClustering(graph, labels.tolist()).crossing()
    inner_graph.delete_edges(np.flatnonzero(crossing))
    inner = np.array(inner_graph.degree())
    in_triangle = np.array(inner_graph.transitivity_local_undirected(mode="zero")) > 0

    size = np.bincount(labels)
    inside, boundary = np.bincount(labels, inner), np.bincount(labels, degree - inner)
    outer_fraction = 1 - inner / degree
    max_odf = np.zeros(len(size))
    np.maximum.at(max_odf, labels, outer_fraction)
    conductance = boundary / (inside + boundary)
    return {
        "conductance": conductance,
        "cut_ratio": boundary / (size * (len(labels) - size)),
        "tpr": np.bincount(labels, in_triangle) / size,
        "flake_odf": np.bincount(labels, inner < degree / 2) / size,
        "avg_odf": np.bincount(labels, outer_fraction) / size,
        "max_odf": max_odf,
        "expansion": boundary / size,
        "normalized_cut": conductance + boundary / (degree.sum() - inside + boundary),
        "density": inside / (size * (size - 1)),
        "fomd": np.bincount(labels, inner > np.median(degree)) / size,
    }


def read_labels(path: Path) -> Integers:
    table = np.loadtxt(path, dtype=np.int64, skiprows=1)
    labels: Integers = table[np.argsort(table[:, 0]), 1]
    return labels


def evaluate(partition: Path, edges: Path, truth: Path | None, _seed: int) -> Measurement:
    start = time.perf_counter()
    graph, labels = read_with_igraph(edges), read_labels(partition)
    classes = read_labels(truth) if truth else None
    loaded = time.perf_counter()
    community_scores(graph, labels)
    quality = graph.modularity(labels.tolist())
    if classes is not None:
        agreement(labels, classes)
    end = time.perf_counter()
    return Measurement({"score": end - loaded, "all": end - start}, quality)
