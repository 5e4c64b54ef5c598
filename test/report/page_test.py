"""The report's page, read as text and run in headless Chromium.

usage: page_test.py CIRCLET DATASETS SHARED_DATA Markup|Browser|PublicData

A group that needs Chromium or the public data exits with 77, for "skipped", when that is absent.
"""

import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CIRCLET, DATASETS, SHARED = map(Path, sys.argv[1:4])
CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))

AWKWARD = [
    "</script><script>document.title='ran'</script>",
    "<!--<script>",
    "<img src=x onerror=\"document.title='ran'\">",
    "</title></svg>&amp;]]>",
    "back\\slash\x01",
    "__proto__",
    "Zoë",
]

# Runs after the page's own script, and leaves what `steps` returns where --dump-dom shows it.
PROBE = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const search = (text) => {
  const box = document.getElementById("query");
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return all("#matches li").map((item) => item.textContent);
};
const column = (index) => all("#communities tbody tr:not([hidden])")
  .map((row) => row.cells[index].dataset.value);
document.body.dataset.probe = JSON.stringify((() => { STEPS })());
</script></body>"""


class Report(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def circlet(self, *words):
        done = subprocess.run([CIRCLET, *words], capture_output=True, timeout=600, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def table(self, circles, name="circles.csv"):
        path = self.folder / name
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["member", "circle"])
            writer.writerows([who, circle] for circle in circles for who in circles[circle])
        return path

    def awkward_page(self):
        circles = {AWKWARD[0]: AWKWARD[:4], AWKWARD[2]: AWKWARD[4:]}
        return self.circlet("report", self.table(circles, "<b>&.csv"))

    def separate_circles(self, count):
        """Circles of 1 to `count` members, who are each in no other."""
        sizes = range(1, count + 1)
        return self.table({f"c{size}": [f"m{size}-{n}" for n in range(size)] for size in sizes})

    def pictures(self, page):
        sources = re.findall(r"<svg .*?</svg>", page, re.DOTALL)
        self.assertNotRegex("".join(sources), r"\b(nan|inf)\b")
        return [ElementTree.fromstring(source) for source in sources]


class Markup(Report):
    def test_ties_add_the_comparison_that_compare_gives(self):
        town = DATASETS / "town"
        page = self.circlet("report", town, "--graph", town, "--egos", "drop")
        rows = [line.split("\t") for line in self.circlet("compare", town).splitlines()[1:3]]
        for row in rows:
            self.assertIn("".join(f"<td>{float(cell):.3f}</td>" for cell in row[1:]), page)
        self.assertNotIn('id="comparison"', self.circlet("report", town))

    def test_the_members_have_the_communities_of_detect(self):
        town = DATASETS / "town"
        start = self.folder / "start.tsv"
        start.write_text("member\tcommunity\nAlma\t900\nHugo\t77\n")
        for options in [], ["--initial", start, "--confidence"], ["--graph", town, "--mix", "0.5"]:
            page = self.circlet("report", town, *options)
            members = json.loads(re.search(r'id="members">(.*?)</script>', page)[1])
            lines = self.circlet("detect", town, *options).splitlines()[1:]
            self.assertEqual(
                [[member[0], str(member[1])] for member in members],
                [line.split("\t")[:2] for line in lines],
            )

    def test_cascades_are_checked_against_shuffled_times_and_cohorts(self):
        page = self.circlet("report", "--cascades", DATASETS / "rumours.csv")
        self.assertIn("times in each cascade shuffled", page)
        self.assertIn("of activity date", page)
        self.assertEqual(len(self.pictures(page)), 6)

    def test_the_page_is_the_same_for_any_threads_and_names_no_folder(self):
        page = self.circlet("report", DATASETS / "town", "--threads", "1")
        self.assertEqual(page, self.circlet("report", f"{DATASETS}/town/", "--threads", "3"))
        self.assertNotIn(str(DATASETS), page)
        self.assertNotRegex(page, r"\b(src|href)=\"|url\(|@import")

    def test_every_picture_is_well_formed_whatever_the_names(self):
        self.assertEqual(len(self.pictures(self.awkward_page())), 6)

    def test_one_member_or_no_edge_still_gives_every_picture(self):
        lone = self.circlet("report", self.table({"c": ["a"]}))
        hollow = self.circlet("report", DATASETS / "town", "--theta", "1")
        for page in lone, hollow:
            self.assertEqual(len(self.pictures(page)), 6)
            self.assertIn("hollow", page)

    def test_discs_stay_apart_and_inside_the_map(self):
        chart = self.pictures(self.circlet("report", self.separate_circles(60)))[0]
        discs = [
            (complex(float(disc.get("cx")), float(disc.get("cy"))), float(disc.get("r")))
            for disc in chart.iterfind("{*}g[@class='community']/{*}circle")
        ]
        self.assertEqual(len(discs), 40)
        for nth, (centre, radius) in enumerate(discs):
            self.assertTrue(radius <= centre.real <= float(chart.get("width")) - radius)
            self.assertTrue(radius <= centre.imag <= float(chart.get("height")) - radius)
            for other, other_radius in discs[:nth]:
                self.assertGreater(abs(centre - other), radius + other_radius)

    def test_what_would_not_fit_is_left_out_and_said(self):
        pairs = {f"{n:0200}": [f"{n:0400}a", f"{n:0400}b"] for n in range(8000)}
        page = self.circlet("report", self.table(pairs))
        self.assertLess(len(page.encode()), 5_000_000)
        self.assertIn("the 500 largest of 8,000", page)
        self.assertIn("the search holds only the first", page)


class Browser(Report):
    def probe(self, page, steps, width=1100):
        """What the JavaScript `steps` return in the page, shown in a frame of this width."""
        inner = page.replace("</body>", PROBE.replace("STEPS", steps))
        path = self.folder / "frame.html"
        path.write_text(
            f'<meta charset="utf-8"><iframe width="{width}" srcdoc="{html.escape(inner)}" '
            'onload="document.body.textContent = this.contentDocument.body.dataset.probe">'
            "</iframe>",
            encoding="utf-8",
        )
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
        flags += ["--disable-background-networking", "--disable-component-update"]
        flags += ["--disable-sync", f"--user-data-dir={self.folder / 'profile'}", "--dump-dom"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        shown = subprocess.run(
            [CHROMIUM, *flags, path.as_uri()], capture_output=True, timeout=300, check=True
        )
        return json.loads(html.unescape(re.search("<body>(.*)</body>", shown.stdout.decode())[1]))

    def test_the_table_sorts_by_number_and_unfolds(self):
        page = self.circlet("report", self.separate_circles(30))
        rising, falling, everything, conductances = self.probe(
            page,
            """const buttons = all("th button");
            const after = (button, index) => { button.click(); return column(index); };
            return [after(buttons[1], 1), after(buttons[1], 1),
                    after(all("#more button")[0], 1), after(buttons[2], 4)];""",
        )
        self.assertEqual(list(map(int, rising)), list(range(1, 21)))
        self.assertEqual(list(map(int, falling)), list(range(30, 10, -1)))
        self.assertEqual(len(everything), 30)
        self.assertEqual(conductances, ["0"] * 29 + [""])

    def test_names_stay_text_and_can_be_found(self):
        wanted = json.dumps([*AWKWARD, "ZOE", "nobody"]).replace("<", "\\u003c")
        found, title, elements = self.probe(
            self.awkward_page(),
            f'return [{wanted}.map(search), document.title, all("script, img, h1 *").length];',
        )
        for name, matches in zip([*AWKWARD, "Zoë"], found[:-1], strict=True):
            community = 0 if name in AWKWARD[:4] else 1
            expected = f"{name} is in community {community}, one of {4 - community} members."
            self.assertEqual(matches[0], expected)
        self.assertEqual(found[-1], ["No member matches."])
        self.assertEqual(title, "Communities in <b>&.csv")
        self.assertEqual(elements, 3)  # the members, the page's script and the probe

    def test_nothing_is_wider_than_a_phone_or_cut_off_a_picture(self):
        town = DATASETS / "town"
        overflow, clipped = self.probe(
            self.circlet("report", town, "--graph", town, "--confidence"),
            """const outside = (text) => {
              const own = text.getBoundingClientRect();
              const frame = text.closest("svg").getBoundingClientRect();
              return Math.max(frame.left - own.left, own.right - frame.right,
                              frame.top - own.top, own.bottom - frame.bottom) > 1;
            };
            const root = document.documentElement;
            return [root.scrollWidth - root.clientWidth,
                    all("svg text").filter(outside).map((text) => text.textContent)];""",
            width=340,
        )
        self.assertEqual(overflow, 0)
        self.assertEqual(clipped, [])


class PublicData(Report):
    def test_large_pages_are_small_whole_and_free_of_made_up_words(self):
        flickr = SHARED / "circles/flickr-group-edges.csv", "--columns", "member,circle"
        for words in [SHARED / "ego/gplus.tar.gz"], flickr:
            page = self.circlet("report", *words)
            self.assertLess(len(page.encode()), 5_000_000)
            self.assertEqual(len(self.pictures(page)), 5)
            self.assertNotIn("the search holds only", page)
            self.assertNotIn('class="word"', page)


if __name__ == "__main__":
    group = sys.argv[4]
    if not {"Browser": CHROMIUM, "PublicData": SHARED.is_dir()}.get(group, True):
        sys.exit(77)
    unittest.main(argv=[sys.argv[0], group])
