"""Checks that networkx, igraph and the standard library read what circlet writes.

Usage: read_back.py PROGRAM
"""

import csv
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

try:
    import igraph
    import networkx
except ImportError:
    sys.exit(77)

PROGRAM = sys.argv.pop()
CIRCLES = [
    ["=1+1", 'say "hi"', "a\tb", "<b>'"],
    ["<b>'", "Zoë", "007"],
    ["Zoë", "007", "line\nbreak", "x,y"],
    ["alone"],
]


def jaccard_weights():
    ids = sorted({member for circle in CIRCLES for member in circle})
    held = {member: {n for n, circle in enumerate(CIRCLES) if member in circle} for member in ids}
    return {
        (u, v): len(held[u] & held[v]) / len(held[u] | held[v])
        for u in ids
        for v in ids
        if u < v and held[u] & held[v]
    }


class ReadBack(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        incidences = [{"edge": n, "node": id_} for n, ids in enumerate(CIRCLES) for id_ in ids]
        (self.folder / "in.json").write_text(json.dumps({"incidences": incidences}))
        rows = json.loads(self.write("detect", "out.json").read_bytes())["members"]
        self.communities = {row["member"]: row["community"] for row in rows}
        self.modularity = json.loads((self.folder / "summary.json").read_bytes())["modularity"]

    def write(self, command, name):
        words = [PROGRAM, command, "in.json", "-q", "-o", name, "--summary", "summary.json"]
        subprocess.run(words, cwd=self.folder, check=True)
        return self.folder / name

    def test_networkx_reads_communities_and_weights(self):
        graph = networkx.read_graphml(self.write("detect", "out.graphml"))
        self.assertEqual(dict(graph.nodes(data="community")), self.communities)
        weights = {tuple(sorted((u, v))): w for u, v, w in graph.edges(data="weight")}
        self.assertEqual(weights, jaccard_weights())

    def test_igraph_reads_communities_and_finds_the_same_modularity(self):
        graph = igraph.Graph.Read_GraphML(str(self.write("detect", "out.graphml")))
        communities = [int(number) for number in graph.vs["community"]]
        self.assertEqual(dict(zip(graph.vs["id"], communities, strict=True)), self.communities)
        self.assertAlmostEqual(graph.modularity(communities, "weight"), self.modularity, 12)

    def test_the_csv_module_reads_exact_ids_and_weights_from_tsv(self):
        with self.write("induce", "out.tsv").open(newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        weights = {(row["source"], row["target"]): float(row["weight"]) for row in rows}
        self.assertEqual(weights, jaccard_weights())


unittest.main()
