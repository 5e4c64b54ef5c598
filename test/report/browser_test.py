"""The report's page as a reader uses it, in the browser that CIRCLET_BROWSER names."""

import csv
import io
import os
import struct
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import Browser, programs
from reports import AWKWARD, DATASETS, TOWN, ReportTest, labels_of

OPEN_NAME = 'one("dialog[open] h2")?.textContent'


class Page(ReportTest):
    @classmethod
    def setUpClass(cls):
        name = os.environ["CIRCLET_BROWSER"]
        if not programs(name):
            raise unittest.SkipTest(f"there is no {name}")
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(Browser(name, folder))

    def tearDown(self):
        errors, self.browser.errors = self.browser.errors, []
        self.assertEqual(errors, [])

    def open(self, *words, width=1200):
        self.address = self.write("page.html", self.circlet("report", *words)).as_uri()
        self.browser.open(self.address, width)

    def assert_opens(self, name):
        self.assertEqual(self.browser.until(OPEN_NAME), name)

    def close_panel(self):
        self.browser.type("Escape")
        self.browser.until(f"!{OPEN_NAME} && !location.hash")

    def search(self, text):
        """Types over whatever is in the box, and returns the matches."""
        self.browser.value('one("#query").focus(), one("#query").select()')
        self.browser.type(text)
        return self.browser.value('texts("#matches li b")')

    def saved_rows(self, name):
        return list(csv.reader(io.StringIO(self.browser.download(name).decode("utf-8-sig"))))

    def test_the_map_and_the_table_lead_to_a_community_by_mouse_touch_and_keyboard(self):
        self.open(DATASETS / "clubs.csv")
        for width, pointer in (1200, "mouse"), (380, "touch"):
            self.browser.open(self.address, width)
            for target in "#map a", "#communities tbody tr":
                self.browser.press(target, "Journal club", pointer)
                self.assert_opens("Journal club")
                self.browser.press("dialog button", "Close", pointer)
                self.browser.until(f"!{OPEN_NAME} && !location.hash")
        self.browser.open(self.address)
        self.browser.value('one("#query").focus()')
        self.browser.type("Tab", "Enter")
        self.assert_opens("Choir")
        self.close_panel()
        self.browser.type("Tab", "Enter")
        self.assert_opens("Journal club")

    def test_a_community_shows_who_matters_and_leads_to_its_neighbours(self):
        circles = {"choir": "abcd", "altos": "ab", "solo": "ac", "wall": "defgh", "rope": "efgh"}
        self.open(self.table(circles))
        self.browser.press("#communities a", "choir")
        self.assert_opens("choir")
        parts = ["#core li bdi", "#roll li", "#bridges li bdi", "#neighbours li"]
        core, roll, bridges, neighbours = self.browser.value(f"{parts}.map(texts)")
        self.assertEqual((core[0], roll), ("a", list("abcd")))
        self.assertEqual(bridges, ["d", *neighbours])
        self.browser.press("#neighbours a")
        self.browser.until('texts("#roll li").join("") === "efgh"')
        self.browser.value("history.back()")
        self.browser.until(f'{OPEN_NAME} === "choir"')

    def test_the_smallest_of_many_can_be_found_and_its_address_opened_afresh(self):
        self.open(self.separate_circles([70] + [3] * 600 + [2, 1]))
        self.assertEqual(self.search("m601-1"), ["m601-1"])
        self.browser.type("Enter")
        self.assert_opens("c601")
        self.browser.open(self.browser.value("location.href"))
        self.assertEqual(self.browser.value('texts("#roll li, mark")'), ["m601-0", *["m601-1"] * 2])
        self.browser.open(f"{self.address}#community-602")
        self.assert_has(self.browser.value('one("#chosen").textContent'), "m602-0 is alone")
        self.browser.open(f"{self.address}#community-0")
        self.browser.press("#roll button", "Show more")
        self.assertEqual(self.browser.value('texts("#roll li")'), [f"m0-{n}" for n in range(70)])
        self.close_panel()
        self.assertEqual(len(self.search("m0-")), 30)
        self.browser.press("#matches button")
        self.browser.press("#matches a", "m0-69")
        self.assert_opens("c0")

    def test_the_search_takes_names_as_any_keyboard_types_them(self):
        names = {"soren": "Søren", "lukasz": "Łukasz", "o'brien": "O\u2019Brien", "ZOE": "Zoë"}
        self.open(self.table({"club": [*names.values(), "32164", "2164"]}))
        for typed, name in names.items():
            self.assertEqual(self.search(typed), [name])
        self.assertEqual(self.search("nobody"), [])
        self.assertEqual(self.search("2164"), ["2164", "32164"])
        self.browser.type("Down", "Down", "Enter")
        self.assertEqual(self.browser.until('one("#chosen b")?.textContent'), "32164")

    def test_the_table_sorts_unfolds_and_keeps_its_headings_and_small_scores(self):
        circles = {f"c{size}": [f"m{size}-{n}" for n in range(size)] for size in range(10, 40)}
        self.open(self.table(circles | {"link": ["m38-0", "m39-0"]}))
        self.browser.value("""Object.assign(one("select"), {value: "Cut ratio"})
          .dispatchEvent(new Event("change"))""")
        # One edge of weight 1/3 leaves the largest, whose 39 members have 696 outsiders.
        self.assertEqual(self.browser.value('texts("td.score")[0]'), f"{1 / 3 / 39 / 696:.7f}")
        self.browser.press("th button", "Members")
        self.browser.press("#communities button", "Show more")
        self.assertEqual(self.browser.value('texts("td.size").map(Number)'), list(range(10, 40)))
        top = """(all("#communities tbody tr")[15].scrollIntoView(),
          one("th.size").getBoundingClientRect().top - one("nav").getBoundingClientRect().bottom)"""
        self.assertAlmostEqual(self.browser.value(top), 0, delta=2)

    def test_names_stay_text_on_the_page_in_its_address_and_in_what_it_saves(self):
        table = self.awkward_table()
        self.open(table)
        self.assertEqual(self.browser.value("document.title"), "Communities in <b>&.csv")
        self.browser.press("#communities button", "Save everyone")
        written = self.folder / "detect.csv"
        self.circlet("detect", table, "-o", written)
        expected = list(csv.reader(io.StringIO(written.read_text(encoding="utf-8-sig"))))
        self.assertCountEqual([row[:2] for row in self.saved_rows("communities.csv")], expected)

        self.assertEqual(self.search("50%"), ["50%/#x"])
        self.browser.type("Enter")
        self.assertEqual(self.browser.until('one("mark")?.textContent'), "50%/#x")
        self.assertCountEqual(self.browser.value('texts("#roll li")'), AWKWARD[5:])
        self.assertEqual(self.browser.value('all("script, img, h1 *").length'), 2)
        self.browser.press("#roll button", "Save CSV")
        safe = ["50%/#x", "'=1+1", "__proto__"]
        self.assertCountEqual([row[0] for row in self.saved_rows("community-1.csv")[1:]], safe)
        self.browser.value("""(addEventListener("paste", ({clipboardData}) =>
          { window.pasted = clipboardData.getData("text"); }), 0)""")
        self.browser.press("#roll button", "Copy")
        status = self.browser.until('one("#roll [role=status]").textContent')
        self.assertEqual(status, "Copied 3 members.")
        self.close_panel()
        self.browser.value('one("#query").focus()')
        self.browser.paste()
        self.assertCountEqual(self.browser.until("window.pasted").splitlines(), safe)

    def test_a_graphs_labels_are_shown_and_its_ids_saved(self):
        nodes = 'node [id 1 label "Ann"] node [id 2 label "Bo"]'
        self.open(self.write("g.gml", f"graph [{nodes} edge [source 1 target 2]]"))
        self.assertEqual(self.search("bo"), ["Bo"])
        self.browser.type("Enter")
        self.assert_opens("Around Ann")
        self.browser.press("#roll button", "Save CSV")
        self.assertEqual(self.saved_rows("community-0.csv")[2], ["2", "0", "Around Ann", "Bo"])

    def test_an_anonymous_page_works_without_members(self):
        self.open(DATASETS / "clubs.csv", "--anonymous")
        self.assertEqual(self.search("alma"), [])
        self.assertEqual(self.search("choir"), ["Choir"])
        self.browser.type("Enter")
        self.assert_opens("Choir")
        parts = self.browser.value('all("dialog section").map(({id}) => id)')
        self.assertEqual(parts, ["traits", "neighbours", "scores"])

    def test_figures_are_saved_as_svg_and_png(self):
        self.open(DATASETS / "clubs.csv")
        self.assertTrue(
            self.browser.value('all("figure").length * 2 === all("figure button").length')
        )
        self.browser.press("#map button", "SVG")
        self.assertIn("Choir", labels_of(ElementTree.fromstring(self.browser.download("map.svg"))))
        self.browser.press("#map button", "PNG")
        picture = self.browser.download("map.png")
        self.assertEqual(struct.unpack(">x3s12xII", picture[:24]), (b"PNG", 1920, 1080))
        # A blank picture of this size packs into less.
        self.assertGreater(len(picture), 60_000)

    def test_nothing_overflows_and_no_label_is_clipped_or_tiny_at_any_width(self):
        long = {f"{n} {'Wide' * 20}": [f"{'w' * 60}{n}-{k}" for k in range(4)] for n in range(35)}
        for words in [TOWN, "--graph", TOWN, "--confidence"], [self.table(long)]:
            self.open(*words)
            for width in 360, 620, 820, 950:
                self.browser.resize(width)
                faults = self.browser.value(
                    """[...[document.documentElement, ...showing("th, td, article")]
                        .filter((part) => part.scrollWidth > part.clientWidth + 1),
                      ...showing("svg text").filter((text) => {
                        const own = text.getBoundingClientRect();
                        const frame = text.closest("svg").getBoundingClientRect();
                        const {a, b} = text.getScreenCTM();
                        return Math.hypot(a, b) * parseFloat(getComputedStyle(text).fontSize) < 9.5
                          || Math.max(frame.left - own.left, own.right - frame.right,
                                      frame.top - own.top, own.bottom - frame.bottom) > 2;
                      })].map((part) => part.textContent.slice(0, 40))"""
                )
                self.assertEqual(faults, [], width)
