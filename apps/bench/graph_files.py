"""Writes each graph of the catalogue as a plain edge list, and as Matrix Market for GVE.

Vertices are numbered from 0 as they first appear, each edge is listed once and there are no loops,
so that every program sees the same graph in the same order. A name that ends in "-arcs" keeps each
arc once, and the loops.
"""

import gzip
from collections.abc import Callable
from pathlib import Path

import igraph
import networkit as nk
import numpy as np
from catalogue import ARCS, CIRCLES, GRAPH_FILES, LFR
from peers import Edges, Integers, ego_files, jaccard_edges, read_memberships
from scipy.spatial import KDTree


def edges_of_pairs(ends: Integers) -> Edges:
    return ends[0::2], ends[1::2], np.ones(len(ends) // 2)


def edges_of_networkit(graph: nk.Graph) -> Edges:
    table = np.fromiter(graph.iterEdgesWeights(), np.dtype((np.float64, 3)))
    return table[:, 0].astype(np.int64), table[:, 1].astype(np.int64), table[:, 2]


def read_graph_file(path: Path) -> Edges:
    if path.suffix == ".graph":
        return edges_of_networkit(nk.readGraph(str(path), nk.Format.METIS))
    if path.suffix == ".gml":
        graph = igraph.Graph.Read_GML(str(path))
        sources, targets, ones = edges_of_pairs(np.ravel(graph.get_edgelist()))
        weighted = "value" in graph.es.attributes()
        return sources, targets, np.array(graph.es["value"]) if weighted else ones
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        table = np.loadtxt((line.replace(",", " ") for line in lines), dtype=np.int64)
    return edges_of_pairs(table.ravel())


def read_ties(path: Path) -> Edges:
    numbers: dict[bytes, int] = {}
    ids = (word for _, content in ego_files(path, ".edges") for word in content.split())
    return edges_of_pairs(np.fromiter((numbers.setdefault(i, len(numbers)) for i in ids), np.int64))


def generate_lfr(vertex_count: int) -> Edges:
    nk.setNumberOfThreads(1)
    nk.setSeed(1, False)
    generator = nk.generators.LFRGenerator(vertex_count)
    generator.generatePowerlawDegreeSequence(20, 200, -2)
    generator.generatePowerlawCommunitySizeSequence(20, 1000, -1)
    generator.setMu(0.3)
    return edges_of_networkit(generator.generate())


def generate_neighbours(count: int = 200_000) -> Edges:
    """The 15 nearest neighbours of points around 40 centres, in five dimensions."""
    random = np.random.default_rng(1)
    points = random.normal(size=(count, 5)) + 3 * random.normal(size=(40, 5))[np.arange(count) % 40]
    nearest = KDTree(random.permutation(points)).query(points, 15, eps=0.5)[1]
    return nearest[:, :1].repeat(14), nearest[:, 1:].ravel(), np.ones(14 * count)


def generate_retweets(count: int = 600_000, camps: int = 200) -> Edges:
    """Most accounts quote one other, a popular one of their own camp."""
    random = np.random.default_rng(1)
    sources = np.repeat(np.arange(count), random.zipf(2.7, count).clip(max=300))
    ranks = ((count // camps) ** (random.random(len(sources)) ** 2)).astype(np.int64) - 1
    camp = np.where(random.random(len(sources)) < 0.9, sources, random.permutation(sources)) % camps
    order = random.permutation(len(sources))
    return sources[order], (ranks * camps + camp)[order], np.ones(len(sources))


def generate_shuffled(count: int = 2_000_000, group: int = 200) -> Edges:
    """Planted groups with a mixing of 0.3, their ten edges for each vertex in random order."""
    random = np.random.default_rng(1)
    sources, anyone = random.integers(count, size=(2, 10 * count))
    inside = sources // group * group + anyone % group
    targets = np.where(random.random(len(sources)) < 0.3, anyone, inside)
    return sources, targets, np.ones(len(sources))


GENERATORS: dict[str, Callable[[], Edges]] = {
    "neighbours": generate_neighbours,
    "retweets": generate_retweets,
    "shuffled-20m": generate_shuffled,
}


def load(name: str, data: Path) -> Edges:
    if name in GRAPH_FILES:
        return read_graph_file(data / GRAPH_FILES[name])
    if name in GENERATORS:
        return GENERATORS[name]()
    if name in LFR:
        return generate_lfr(LFR[name])
    circles, kind = name.split("-")
    path = data / CIRCLES[circles][0]
    return read_ties(path) if kind == "ties" else jaccard_edges(*read_memberships(path))


def simplify(edges: Edges, directed: bool) -> Edges:
    sources, targets, weights = edges
    low, high = np.minimum(sources, targets), np.maximum(sources, targets)
    first, second = (sources, targets) if directed else (low, high)
    kept = np.sort(np.unique(first * (high.max() + 1) + second, return_index=True)[1])
    kept = kept if directed else kept[low[kept] != high[kept]]
    ends = np.column_stack((sources[kept], targets[kept])).ravel()
    _, first_places, ranks = np.unique(ends, return_index=True, return_inverse=True)
    ends = np.argsort(np.argsort(first_places))[ranks]
    return ends[0::2], ends[1::2], weights[kept]


def write_lines(path: Path, header: str, columns: list[list[float]]) -> None:
    line = " ".join(["%r"] * len(columns)) + "\n"
    draft = path.with_suffix(".draft")
    with draft.open("w") as file:
        file.write(header)
        file.writelines(line % row for row in zip(*columns, strict=True))
    draft.rename(path)


def write(name: str, data: Path, edge_list: Path) -> None:
    sources, targets, weights = simplify(load(name.removesuffix("-arcs"), data), name in ARCS)
    extra = [] if np.all(weights == 1) else [weights.tolist()]
    size = max(sources.max(), targets.max()) + 1
    header = (
        f"%%MatrixMarket matrix coordinate {'real' if extra else 'pattern'} symmetric\n"
        f"{size} {size} {len(sources)}\n"
    )
    lower_triangle = [np.maximum(sources, targets) + 1, np.minimum(sources, targets) + 1]
    columns = [column.tolist() for column in lower_triangle]
    write_lines(edge_list.with_suffix(".mtx"), header, columns + extra)
    write_lines(edge_list, "", [sources.tolist(), targets.tolist(), *extra])
