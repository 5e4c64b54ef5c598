"""The peers for directed and two-mode modularity. The last argument is the seed."""

import functools
import time
from pathlib import Path

import igraph
import leidenalg
import numpy as np
from contenders import Measurement
from peers import Integers, read_memberships
from scipy import sparse
from sknetwork.clustering import Louvain


@functools.cache
def read_arcs(path: Path) -> igraph.Graph:
    return igraph.Graph.Read_Edgelist(str(path), directed=True)


@functools.cache
def read_incidence(path: Path) -> sparse.csr_matrix:
    members, circles = read_memberships(path)
    incidence = sparse.csr_matrix((np.ones(len(members)), (members, circles)))
    incidence.data[:] = 1
    return incidence


def directed_leiden(path: Path, seed: int) -> Measurement:
    graph = read_arcs(path)
    start = time.perf_counter()
    found = leidenalg.find_partition(graph, leidenalg.ModularityVertexPartition, seed=seed)
    seconds = time.perf_counter() - start
    return Measurement({"cluster": seconds}, graph.modularity(found.membership, directed=True))


def barber_modularity(incidence: sparse.csr_matrix, rows: Integers, columns: Integers) -> float:
    cells = incidence.tocoo()
    of_members, of_circles = rows[cells.row], columns[cells.col]
    count = max(rows.max(), columns.max()) + 1
    member_shares = np.bincount(of_members, minlength=count) / cells.nnz
    circle_shares = np.bincount(of_circles, minlength=count) / cells.nnz
    return float(np.mean(of_members == of_circles) - member_shares @ circle_shares)


def bipartite_louvain(path: Path, seed: int) -> Measurement:
    """Without the two extra results that it computes by default."""
    incidence = read_incidence(path)
    louvain = Louvain(random_state=seed, return_probs=False, return_aggregate=False)
    start = time.perf_counter()
    louvain.fit(incidence, force_bipartite=True)
    seconds = time.perf_counter() - start
    quality = barber_modularity(incidence, louvain.labels_row_, louvain.labels_col_)
    return Measurement({"cluster": seconds}, quality)
