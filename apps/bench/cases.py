"""What is compared with what. In each list of contenders, the first is circlet."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from catalogue import ARCS, CIRCLES, GENERATED, GRAPHS, LIKES
from contenders import Contender, Function
from setting import Setting


@dataclass(frozen=True)
class Case:
    title: str
    contenders: Callable[[Setting, str], list[Contender]]
    usual_sets: Collection[str]
    possible_sets: Collection[str]
    shows_serial_share: bool = False


def detect(setting: Setting, name: str) -> list[Contender]:
    return [
        setting.circlet(["detect", *setting.circle_arguments(name)], ["all"]),
        Function("SciPy + PLM", "peers.scipy_and_plm", setting.circles(name), setting.threads),
    ]


def popular(setting: Setting, name: str) -> list[Contender]:
    path = setting.likes(name)
    return [
        setting.circlet(["detect", path], ["all"]),
        Function("pandas + two-mode PLM", "likes.two_mode_plm", path, setting.threads),
    ]


def top(setting: Setting, name: str) -> list[Contender]:
    arguments = ["induce", *setting.circle_arguments(name), "--top", 10]
    return [
        setting.circlet(arguments, ["induce", "all"]),
        Function("SciPy", "most_similar.sparse_product", setting.circles(name), 10),
    ]


def louvain(setting: Setting, name: str) -> list[Contender]:
    path = setting.graph(name)
    return [
        setting.circlet(["cluster", path], ["cluster"]),
        Function("PLM", "peers.networkit_cluster", "PLM", path, setting.threads),
        *([setting.gve("Louvain", setting.gve_louvain, name)] if setting.gve_louvain else []),
    ]


def leiden(setting: Setting, name: str) -> list[Contender]:
    path = setting.graph(name)
    peer = "ParallelLeiden"
    return [
        setting.circlet(["cluster", path, "--algorithm", "leiden"], ["cluster"]),
        Function(peer, "peers.networkit_cluster", peer, path, setting.threads),
        *([setting.gve("Leiden", setting.gve_leiden, name)] if setting.gve_leiden else []),
    ]


def best(setting: Setting, name: str) -> list[Contender]:
    path = setting.graph(name)
    return [
        setting.circlet(["cluster", path, "--effort", "best"], ["cluster"]),
        Function("10 igraph Leidens", "peers.igraph_best_of_ten", path, setting.igraph_iterations),
    ]


def directed(setting: Setting, name: str, algorithm: str = "louvain") -> list[Contender]:
    path = setting.graph(name)
    plain = ["cluster", path, "--algorithm", algorithm]
    undirected = setting.circlet(plain, ["cluster"])
    undirected.name = "circlet, undirected"
    return [
        setting.circlet([*plain, "--directed"], ["cluster"]),
        Function("leidenalg", "direction_peers.directed_leiden", path),
        undirected,
    ]


def directed_leiden(setting: Setting, name: str) -> list[Contender]:
    return directed(setting, name, "leiden")


def bipartite(setting: Setting, name: str) -> list[Contender]:
    path = setting.likes(name) if name in LIKES else setting.circles(name)
    return [
        setting.library("two_mode_communities", path, "cluster"),
        Function("scikit-network", "direction_peers.bipartite_louvain", path),
    ]


def similarity(setting: Setting, name: str) -> list[Contender]:
    path = setting.circles(name)
    return [setting.library(job, path, "all") for job in ("own_jaccard", "built_in_jaccard")]


def library(setting: Setting, name: str) -> list[Contender]:
    path = setting.graph(name)
    return [
        setting.library("louvain_communities", path, "cluster"),
        setting.library("louvain_clustering", path, "cluster", setting.boost_louvain),
    ]


def induce_graph(setting: Setting, name: str) -> list[Contender]:
    path = setting.circles(name)
    return [setting.library(job, path, "induce") for job in ("induce_graph", "add_edge")]


def read(setting: Setting, name: str) -> list[Contender]:
    path = setting.graph(name)
    return [
        setting.circlet(["cluster", path], ["read"]),
        Function("NetworKit", "peers.read_edge_list", "networkit", path, setting.threads),
        Function("igraph", "peers.read_edge_list", "igraph", path, setting.threads),
    ]


def read_table(setting: Setting, name: str) -> list[Contender]:
    path = setting.matrix() if name == "matrix" else setting.likes(name)
    # The circles are read and then left out, since only the reading is timed.
    arguments = ["induce", path, "--max-circle-size", 2]
    return [
        setting.circlet(arguments, ["read"]),
        Function("pandas", "wide_table.read_with_pandas", path),
    ]


def threads(setting: Setting, name: str) -> list[Contender]:
    if name in CIRCLES:
        arguments = ["detect", *setting.circle_arguments(name)]
        phases = ["read", "induce", "cluster", "write", "all"]
    else:
        arguments = ["cluster", setting.graph(name)]
        phases = ["read", "cluster", "write", "all"]
    return [setting.circlet(arguments, phases), setting.circlet(arguments, phases, threads=1)]


def ranks(setting: Setting, name: str) -> list[Contender]:
    arguments = ["detect", *setting.circle_arguments(name)]
    return [setting.circlet(arguments, ["all"], 1, count) for count in (setting.threads, 1)]


def floor(setting: Setting, name: str) -> list[Contender]:
    path = setting.graph(name)
    return [
        setting.circlet(["cluster", path], ["cluster"]),
        setting.library("stream_arcs", path, "cluster"),
    ]


def compare(setting: Setting, name: str) -> list[Contender]:
    path = setting.circles(name)
    return [
        setting.circlet(["compare", path], ["all"]),
        Function("SciPy + PLM", "study_peers.compare", path, setting.threads),
    ]


def scores(setting: Setting, name: str, truth: Path | None = None) -> list[Contender]:
    graph, found = setting.graph(name), setting.partition(name, seed=0)
    arguments = ["evaluate", found, "--graph", graph, *(["--truth", truth] if truth else [])]
    peer = "igraph + scikit-learn" if truth else "igraph"
    return [
        setting.circlet(arguments, ["score", "all"]),
        Function(peer, "study_peers.evaluate", found, graph, truth),
    ]


def evaluate(setting: Setting, name: str) -> list[Contender]:
    return scores(setting, name, truth=setting.partition(name, seed=1))


LARGE_CIRCLES = ["twitter", "gplus", "youtube", "walmart"]
TWO_MODE = [*LARGE_CIRCLES, "likes-100k"]
REAL_GRAPHS = ["enron", "blogcatalog", "dblp", "twitter-ties", "gplus-ties"]
INDUCED_GRAPHS = ["twitter-induced", "gplus-induced", "walmart-induced"]
LARGE_GRAPHS = [*REAL_GRAPHS, *INDUCED_GRAPHS, "lfr-1m", "lfr-10m", *GENERATED]

CASES = {
    "detect": Case("The whole detect process", detect, LARGE_CIRCLES, CIRCLES),
    "popular": Case("Popular circles", popular, LIKES, LIKES),
    "top": Case("The ten most similar members", top, ["youtube", "lastfm"], CIRCLES),
    "louvain": Case("Louvain", louvain, LARGE_GRAPHS, GRAPHS),
    "leiden": Case("Leiden", leiden, LARGE_GRAPHS, GRAPHS),
    "best": Case("The best effort", best, ["enron", "dblp"], GRAPHS),
    "directed": Case("Directed Louvain", directed, ARCS, ARCS),
    "directed-leiden": Case("Directed Leiden", directed_leiden, ARCS, ARCS),
    "bipartite": Case("Two-mode modularity", bipartite, TWO_MODE, TWO_MODE),
    "similarity": Case("The caller's own similarity", similarity, LARGE_CIRCLES, LARGE_CIRCLES),
    "library": Case("On an adjacency_list, the copy included", library, REAL_GRAPHS, GRAPHS),
    "induce-graph": Case(
        "induce_graph against its add_edge calls",
        induce_graph,
        ["twitter", "gplus", "walmart"],
        ["facebook", *LARGE_CIRCLES],
    ),
    "read": Case("Reading an edge list", read, [*REAL_GRAPHS, "lfr-1m"], GRAPHS),
    "read-table": Case("Reading a table", read_table, ["matrix", *LIKES], ["matrix", *LIKES]),
    "compare": Case("The whole compare process", compare, ["twitter"], ["twitter"]),
    "evaluate": Case("Every score, with a truth", evaluate, ["dblp"], REAL_GRAPHS),
    "scores": Case("The community scores alone", scores, ["dblp"], REAL_GRAPHS),
    "threads": Case(
        "Each phase against one thread",
        threads,
        ["youtube", "walmart", "dblp", "lfr-10m"],
        [*CIRCLES, *GRAPHS],
        shows_serial_share=True,
    ),
    "ranks": Case("Ranks of one thread each, against one rank", ranks, ["deezer"], CIRCLES),
    "floor": Case("Clustering against one serial pass over the arcs", floor, LARGE_GRAPHS, GRAPHS),
}
