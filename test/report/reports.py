"""What the tests of the report share. The environment names the command and the data."""

import csv
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CIRCLET = os.environ["CIRCLET"]
DATASETS = Path(__file__).resolve().parents[2] / "datasets"
TOWN = DATASETS / "town"

AWKWARD = [
    "</script><script>document.title='ran'</script>",
    "<!--<script>",
    "<img src=x onerror=\"document.title='ran'\">",
    "</title></svg>&amp;]]>",
    "back\\slash\x01",
    "__proto__",
    "=1+1",
    "50%/#x",
]


def data_of(page):
    """The communities, as the page's script gets them."""
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def text_of(page):
    """The words that need no script."""
    return re.sub("<.*?>", "", re.sub(r"(?s)<(script|style|svg).*?</\1>", "", page))


def pictures_of(page):
    return [ElementTree.fromstring(each) for each in re.findall(r"(?s)<svg .*?</svg>", page)]


def labels_of(picture):
    return [text.text for text in picture.iterfind(".//{*}text")]


class ReportTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_circlet(self, *words):
        return subprocess.run([CIRCLET, *words], capture_output=True, timeout=600, check=False)

    def circlet(self, *words):
        done = self.run_circlet(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def map_of(self, *words):
        self.circlet("report", *words, "-o", self.folder / "map.svg")
        return (self.folder / "map.svg").read_text(encoding="utf-8")

    def assert_has(self, text, *parts):
        """Unlike assertIn, it does not print a whole page."""
        self.assertEqual([part for part in parts if part not in text], [], "missing")

    def assert_lacks(self, text, *parts):
        self.assertEqual([part for part in parts if part.lower() in text.lower()], [], "present")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def table(self, circles, name="circles.csv"):
        path = self.folder / name
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["member", "circle"])
            writer.writerows([who, circle] for circle in circles for who in circles[circle])
        return path

    def awkward_table(self):
        return self.table({AWKWARD[0]: AWKWARD[:5], AWKWARD[2]: AWKWARD[5:]}, "<b>&.csv")

    def separate_circles(self, sizes):
        """Circle n has the members mn-0, mn-1 and so on, who are in no other."""
        circles = enumerate(sizes)
        return self.table({f"c{n}": [f"m{n}-{k}" for k in range(size)] for n, size in circles})
