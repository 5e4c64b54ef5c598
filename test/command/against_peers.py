"""Checks evaluate's modularity against networkx, and its agreement against scikit-learn.

Usage: against_peers.py PROGRAM
"""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

try:
    import networkx
    from sklearn import metrics
except ImportError:
    sys.exit(77)

PROGRAM = sys.argv.pop()
AGREEMENTS = {
    "nmi": metrics.normalized_mutual_info_score,
    "ami": metrics.adjusted_mutual_info_score,
    "ari": metrics.adjusted_rand_score,
}


class AgainstPeers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.random = random.Random(1)

    def table(self, name, header, rows):
        path = self.folder / name
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))
        return path

    def partition(self, name, labels):
        return self.table(name, ["member", "community"], enumerate(labels))

    def evaluate(self, labels, *options):
        summary = self.folder / "summary.json"
        words = [PROGRAM, "evaluate", self.partition("found.csv", labels), *options]
        subprocess.run([*words, "--summary", summary], check=True, capture_output=True)
        return json.loads(summary.read_bytes())

    def labels(self, size, count):
        return [int(count * self.random.random() ** 3) for _ in range(size)]

    def test_modularity_with_loops_and_parallel_edges(self):
        for resolution in (0.5, 1, 3):
            labels = self.labels(200, 6)
            pick = self.random.randrange
            edges = [(v, pick(v + 1), self.random.random()) for v in range(200) for _ in range(4)]
            graph = networkx.MultiGraph()
            graph.add_weighted_edges_from(edges)
            communities = [{v for v in graph if labels[v] == label} for label in set(labels)]
            expected = networkx.community.modularity(graph, communities, resolution=resolution)

            path = self.table("graph.csv", ["source", "target", "weight"], edges)
            found = self.evaluate(labels, "--graph", path, "--resolution", str(resolution))
            self.assertAlmostEqual(found["modularity"], expected, delta=1e-9)

    def test_directed_modularity_with_loops_and_parallel_arcs(self):
        labels = self.labels(200, 6)
        pick = self.random.randrange
        arcs = [(v, pick(v + 1), self.random.random()) for v in range(200) for _ in range(4)]
        arcs += [(target, source, 2) for source, target, _ in arcs[::7]]
        graph = networkx.MultiDiGraph()
        graph.add_weighted_edges_from(arcs)
        communities = [{v for v in graph if labels[v] == label} for label in set(labels)]
        expected = networkx.community.modularity(graph, communities, resolution=1.5)

        path = self.table("graph.csv", ["source", "target", "weight"], arcs)
        found = self.evaluate(labels, "--graph", path, "--resolution", "1.5", "--directed")
        self.assertAlmostEqual(found["modularity"], expected, delta=1e-9)

    def test_agreement_from_one_community_to_many(self):
        for size, counts in [(9, (1, 1)), (9, (1, 4)), (40, (3, 30)), (5000, (4, 900))]:
            labels, noise = (self.labels(size, count) for count in counts)
            truth = [self.random.choice(pair) for pair in zip(labels, noise, strict=True)]
            found = self.evaluate(labels, "--truth", self.partition("truth.csv", truth))
            for name, score in AGREEMENTS.items():
                with self.subTest(size=size, score=name):
                    self.assertAlmostEqual(found[name], score(truth, labels), delta=1e-9)


if __name__ == "__main__":
    unittest.main()
