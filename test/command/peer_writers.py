"""Writes one graph through each writer of networkx, igraph, SciPy and pandas that circlet reads,
and checks that a partition of it has the same modularity every time.

Usage: peer_writers.py PROGRAM
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

try:
    import igraph
    import networkx
    import numpy
    import pandas
    import scipy.io
except ImportError:
    sys.exit(77)

PROGRAM = sys.argv.pop()
# Integers among fractions, and two loops.
EDGES = [
    (0, 1, 2),
    (0, 2, 0.5),
    (1, 2, 3),
    (2, 3, 1.25),
    (3, 4, 7),
    (3, 5, 1),
    (4, 5, 0.75),
    (1, 1, 4),
    (5, 5, 2.5),
]
COMMUNITIES = [0, 0, 0, 1, 1, 1]
WORDS = ["ann", "bo", "cy", "di", "ed", "zoë"]
# Each is the position of another vertex, which is what many writers use as its id.
SHUFFLED = [0, 3, 1, 4, 2, 5]
FROM_ZERO = range(6)
FROM_ONE = range(1, 7)


def modularity(edges):
    total = sum(w for _, _, w in edges)
    inside = sum(w for u, v, w in edges if COMMUNITIES[u] == COMMUNITIES[v])
    volumes = [
        sum(w for u, v, w in edges for end in (u, v) if COMMUNITIES[end] == community)
        for community in set(COMMUNITIES)
    ]
    return inside / total - sum((volume / (2 * total)) ** 2 for volume in volumes)


WEIGHTED = modularity(EDGES)
UNWEIGHTED = modularity([(u, v, 1) for u, v, _ in EDGES])


def networkx_graph(ids):
    graph = networkx.Graph()
    graph.add_nodes_from(ids)
    graph.add_weighted_edges_from((ids[u], ids[v], w) for u, v, w in EDGES)
    return graph


def igraph_graph(ids):
    return igraph.Graph(
        [(u, v) for u, v, _ in EDGES],
        vertex_attrs={"name": [str(id_) for id_ in ids]},
        edge_attrs={"weight": [w for _, _, w in EDGES]},
    )


class PeerWriters(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check(self, name, write, ids, expected=WEIGHTED):
        with self.subTest(name=name, first_ids=list(ids)[:2]):
            write(str(self.folder / name))
            rows = [f"{id_},{label}\n" for id_, label in zip(ids, COMMUNITIES, strict=True)]
            (self.folder / "truth.csv").write_text("member,community\n" + "".join(rows), "utf-8")
            words = [PROGRAM, "evaluate", "truth.csv", "--graph", name, "--summary", "summary.json"]
            run = subprocess.run(words, cwd=self.folder, capture_output=True, check=False)
            self.assertEqual(run.returncode, 0, run.stderr)
            summary = json.loads((self.folder / "summary.json").read_bytes())
            self.assertEqual((summary["members"], summary["edges"]), (len(ids), len(EDGES)))
            self.assertAlmostEqual(summary["modularity"], expected, 12)

    def check_networkx(self, ids):
        graph = networkx_graph(ids)
        for name, write in {
            "g.graphml": networkx.write_graphml,
            "g.gml": networkx.write_gml,
            "g.net": networkx.write_pajek,
            "g.edgelist": networkx.write_edgelist,
            "weighted.txt": networkx.write_weighted_edgelist,
            "g.csv": lambda g, path: networkx.write_edgelist(g, path, delimiter=","),
            "g.json": lambda g, path: Path(path).write_text(json.dumps(networkx.node_link_data(g))),
        }.items():
            self.check(name, lambda path, write=write: write(graph, path), ids)
        self.check("g.adjlist", lambda path: networkx.write_adjlist(graph, path), ids, UNWEIGHTED)

    def test_networkx(self):
        self.check_networkx(WORDS)
        self.check_networkx(SHUFFLED)

    def test_igraph(self):
        for ids in (WORDS, SHUFFLED):
            graph = igraph_graph(ids)
            self.check("g.graphml", graph.write_graphml, ids)
            self.check("g.graphml.gz", graph.write_graphmlz, ids)
            self.check("g.gml", graph.write_gml, ids)
        # igraph writes only ASCII names in these two formats.
        for ids in ([*WORDS[:-1], "flo"], SHUFFLED):
            self.check("g.ncol", igraph_graph(ids).write_ncol, ids)
            self.check("g.lgl", igraph_graph(ids).write_lgl, ids)
        graph = igraph_graph(WORDS)
        del graph.vs["name"]
        self.check("g.net", graph.write_pajek, FROM_ONE)
        self.check("g.edges", graph.write_edgelist, FROM_ZERO, UNWEIGHTED)

    def test_scipy(self):
        dense = networkx.to_numpy_array(networkx_graph(WORDS))
        for form, matrix in {"dense": dense, "sparse": scipy.sparse.coo_matrix(dense)}.items():
            for symmetry in ("general", "symmetric"):
                self.check(
                    f"{form}-{symmetry}.mtx",
                    lambda path, m=matrix, s=symmetry: scipy.io.mmwrite(path, m, symmetry=s),
                    FROM_ONE,
                )
        self.check("dense.txt", lambda path: numpy.savetxt(path, dense), FROM_ONE)
        upper = scipy.sparse.coo_matrix(numpy.triu(dense))
        self.check("upper.mtx", lambda path: scipy.io.mmwrite(path, upper), FROM_ONE)

    def test_pandas(self):
        for ids in (WORDS, SHUFFLED):
            graph = networkx_graph(ids)
            edges = networkx.to_pandas_edgelist(graph)
            unheaded = pandas.DataFrame(list(graph.edges(data="weight")))
            self.check("indexed.csv", edges.to_csv, ids)
            self.check("plain.csv", lambda path, f=edges: f.to_csv(path, index=False), ids)
            self.check("indexed.tsv", lambda path, f=edges: f.to_csv(path, sep="\t"), ids)
            self.check("default-headings.csv", unheaded.to_csv, ids)
            self.check("matrix.csv", networkx.to_pandas_adjacency(graph).to_csv, ids)


unittest.main()
