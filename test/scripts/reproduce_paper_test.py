"""Runs scripts/reproduce-paper with the sample town standing in for SNAP's sets.

Usage: reproduce_paper_test.py PROGRAM
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

PROGRAM = sys.argv.pop()
ROOT = Path(__file__).resolve().parents[2]
TOWN = ROOT / "datasets" / "town"


class ReproducePaper(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" with spaces")))

    def reproduce(self):
        words = [ROOT / "scripts" / "reproduce-paper", self.folder, self.folder / "out"]
        environment = {**os.environ, "CIRCLET": PROGRAM}
        return subprocess.run(words, env=environment, capture_output=True, text=True, check=False)

    def modularity(self, seed):
        summary = self.folder / "summary.json"
        words = [PROGRAM, "compare", TOWN, "--seed", str(seed), "--summary", summary]
        subprocess.run(words, check=True, capture_output=True)
        return json.loads(summary.read_bytes())["modularity"]

    def test_the_tables_hold_medians_and_say_what_is_missing(self):
        shutil.make_archive(self.folder / "facebook", "gztar", TOWN)
        shutil.copytree(TOWN, self.folder / "gplus", ignore=shutil.ignore_patterns("Alma.edges"))
        run = self.reproduce()
        self.assertEqual(run.returncode, 0, run.stderr)

        runs = [self.modularity(seed) for seed in range(5)]
        baseline = median(each["baseline"]["original"] for each in runs)
        circles = median(each["circles"]["induced"] for each in runs)
        tables = (self.folder / "out" / "tables.md").read_text()
        self.assertIn(
            f"| facebook | 0.785532 | {baseline:.4f} | 0.848908 | {circles:.4f} |", tables
        )
        self.assertIn(f"| gplus | 0.413956 | ties missing | 0.850151 | {circles:.4f} |", tables)
        self.assertIn("only 4 of the 5 owners have ties", tables)
        self.assertIn("twitter: not in", tables)
        for name in ("figure2-facebook", "figure3-facebook", "figure2-gplus", "figure3-gplus"):
            picture = ElementTree.parse(self.folder / "out" / f"{name}.svg")
            self.assertEqual(picture.getroot().tag, "{http://www.w3.org/2000/svg}svg")

    def test_a_folder_with_none_of_the_sets_is_refused(self):
        run = self.reproduce()
        self.assertEqual(run.returncode, 1)
        self.assertIn("holds none of", run.stderr)
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
