"""The report's page and map, read as text."""

import itertools
import os
import random
import re
from pathlib import Path

from reports import DATASETS, TOWN, ReportTest, data_of, labels_of, pictures_of, text_of


def circle_of(element):
    return complex(float(element.get("cx")), float(element.get("cy"))), float(element.get("r"))


def discs_of(picture):
    return [circle_of(each) for each in picture.iterfind(".//{*}g[@class='disc']/{*}circle")]


class Content(ReportTest):
    def assert_lists(self, page, table):
        """That `page` has each member in the community that the command's `table` gives."""
        data = data_of(page)
        listed = [(who, one["number"]) for one in data["communities"] for who in one["members"]]
        listed += zip(data["alone"]["members"] or [], data["alone"].get("numbers", []), strict=True)
        rows = [line.split("\t") for line in table.splitlines()[1:]]
        self.assertEqual(sorted(listed), sorted((row[0], int(row[1])) for row in rows))

    def test_the_members_have_the_communities_of_detect(self):
        start = self.write("start.tsv", "member\tcommunity\nAlma\t900\nHugo\t77\n")
        for options in (
            ["--theta", "0.5"],
            ["--initial", start, "--confidence"],
            ["--graph", TOWN, "--mix", "0.5"],
        ):
            page = self.circlet("report", TOWN, *options)
            self.assert_lists(page, self.circlet("detect", TOWN, *options))

    def test_a_plain_graph_has_the_communities_of_cluster(self):
        ties = (TOWN / "Alma.edges").read_text(encoding="utf-8")
        for words in (
            [TOWN / "Alma.edges"],
            [self.write("ties.csv", "source,target\n" + ties.replace(" ", ","))],
            [self.write("ties.txt", ties), "--format", "edges"],
            [self.folder / "ties.txt", "--columns", "target,source"],
        ):
            self.assert_lists(self.circlet("report", *words), self.circlet("cluster", *words))
        self.assertIn(b"--format edges", self.run_circlet("report", words[0]).stderr)
        self.assertIn(b"theta", self.run_circlet("report", TOWN / "Alma.edges", "--theta=0").stderr)

    def test_the_page_tells_of_arcs_and_of_two_modes(self):
        arcs = self.write("arcs.edges", "a b\nb a\nb c\nc a\nc d\nd e\ne f\nf d\n")
        page = self.circlet("report", arcs, "--directed")
        self.assert_lists(page, self.circlet("cluster", arcs, "--directed"))
        # Seven arcs are inside, so it is 7/8 - (5 * 4 + 3 * 4) / 64.
        self.assert_has(page, "There are 8 arcs", "modularity of 0.3750")
        words = DATASETS / "clubs.csv", "--objective", "bipartite"
        page = self.circlet("report", *words)
        self.assert_lists(page, self.circlet("detect", *words))
        self.assert_has(page, "Members and circles were clustered together")

    def test_the_comparison_is_that_of_compare_and_says_what_became_of_the_egos(self):
        for options, said in ([], "are left out here"), (["--egos", "keep"], "are kept here"):
            page = self.circlet("report", TOWN, "--graph", TOWN, *options)
            table = self.circlet("compare", TOWN, *options).splitlines()
            rows = {line.split("\t")[0]: line.split("\t")[1:] for line in table}
            for name in "modularity_circles", "modularity_baseline":
                self.assert_has(page, "".join(f"<td>{float(x):.3f}</td>" for x in rows[name]))
            self.assert_has(page, said, f"mutual information of {float(rows['ami'][2]):.2f}")
        self.assert_lacks(self.circlet("report", TOWN), 'id="comparison"')

    def test_the_size_chart_has_the_numbers_of_a_start_partition(self):
        start = self.write("start.tsv", "member\tcommunity\nm0-0\t7\nm1-0\t120\nm2-0\t3\n")
        page = self.circlet("report", self.separate_circles([5, 4, 3]), "--initial", start)
        chart = pictures_of(page[page.index('id="sizes"') :])[0]
        self.assertEqual(labels_of(chart)[-5:-2], ["7", "120", "3"])

    def test_with_ties_mixed_in_like_is_compared_with_like(self):
        def bars(page):
            return re.findall(r"</span>([\d.]+)</dd>", page)

        mixed = self.circlet("report", TOWN, "--graph", TOWN, "--mix", "0.1")
        self.assertEqual(bars(mixed), bars(self.circlet("report", TOWN)))
        self.assertEqual(len(bars(mixed)), 2)
        self.assert_has(mixed, "The circles alone", "The communities on this page</text>")

    def test_the_verdict_tells_clubs_from_random_tables(self):
        self.assert_has(self.circlet("report", DATASETS / "clubs.csv"), "Yes, it beats chance")
        dice = random.Random(1)
        table = self.table({f"c{n}": dice.sample(range(30), 6) for n in range(10)})
        self.assert_has(self.circlet("report", table), "Chance is not ruled out")

    def test_cascades_are_checked_against_shuffled_times_and_cohorts(self):
        page = self.circlet("report", "--cascades", DATASETS / "rumours.csv")
        self.assert_has(page, "the times were also shuffled", "of activity date")

    def test_the_page_is_the_same_for_any_threads_and_loads_nothing(self):
        page = self.circlet("report", TOWN, "--threads", "1")
        self.assertTrue(page == self.circlet("report", f"{TOWN}/", "--threads", "3"))
        self.assert_lacks(page, str(DATASETS), "@import", " src=")
        self.assertEqual(re.findall(r'href="[^#]|url\(', page), [])


class Pictures(ReportTest):
    def test_each_is_well_formed_whatever_the_input(self):
        lone = self.table({"c": ["a"]})
        for words, count in ([self.awkward_table()], 8), ([lone], 7), ([TOWN, "--theta=1"], 7):
            page = self.circlet("report", *words) + self.map_of(*words)
            self.assertEqual(len(pictures_of(page)), count + 1)
            self.assertEqual(re.findall(r"[\s\"-](nan|inf)\b", page), [])

    def test_discs_stay_apart_and_inside_the_map_which_says_what_it_leaves_out(self):
        (picture,) = pictures_of(self.map_of(self.separate_circles(range(2, 42))))
        discs = discs_of(picture)
        self.assertEqual(len(discs), 30)
        self.assert_has(labels_of(picture)[-1], "30 of 40 communities, with 92% of the members")
        for centre, radius in discs:
            self.assertTrue(radius <= centre.real <= float(picture.get("width")) - radius)
            self.assertTrue(radius <= centre.imag <= float(picture.get("height")) - radius)
        for (centre, radius), (other, other_radius) in itertools.combinations(discs, 2):
            self.assertGreater(abs(centre - other), radius + other_radius)

    def test_members_are_drawn_within_their_own_community(self):
        page = self.circlet("report", TOWN)
        communities = data_of(page)["communities"]
        for picture in pictures_of(page)[2:4]:
            dots = {
                dot.findtext("{*}title"): circle_of(dot)
                for dot in picture.iterfind("{*}a[@class='members']/{*}circle")
            }
            for community, (centre, radius) in zip(communities, discs_of(picture), strict=True):
                for at, size in (dots[member] for member in community["members"]):
                    self.assertLess(abs(at - centre) + size, radius)

    def test_the_member_map_says_when_ids_are_cut_or_left_out(self):
        table = self.table({"c": [f"{n}-somebody@example.org" for n in range(60)]})
        picture = pictures_of(self.circlet("report", table))[2]
        shown = sum(label.endswith("…") for label in labels_of(picture))
        self.assert_has(labels_of(picture)[-1], f"Room for {shown} of 60 ids", "cut short")


class Privacy(ReportTest):
    MEMBERS = ("quentin", "rosalind", "Sven Ulrik", "tabitha", "ursula", "vikram")
    SECRETS = ("alice", "bartek", "owes", "divorce")

    def setUp(self):
        super().setUp()
        choir, others = ("\t".join(some) for some in (self.MEMBERS[:3], self.MEMBERS[3:]))
        self.lists = [
            self.write(
                "lists/alice@example.org.circles",
                f"choir\t{choir}\nowes me money\t{others}\nAlice's pals\t{choir}\n",
            ),
            self.write(
                "lists/bartek.circles",
                f"choir\t{choir}\ndivorce\ttabitha\nAlice's pals\t{choir}\n",
            ),
            self.write("SvenUlrik-quentin.cmty", "ursula vikram\n"),
        ]

    def outputs(self, *options):
        """The page and the map, of each order of the inputs, since the first gives the title."""
        for first in range(len(self.lists)):
            words = [*self.lists[first:], *self.lists[:first], *options]
            yield self.circlet("report", *words) + self.map_of(*words)

    def test_by_default_no_owner_and_no_name_that_one_owner_gave_is_shown(self):
        for output in self.outputs():
            self.assert_lacks(output, *self.SECRETS)
            self.assert_has(output, "choir", *self.MEMBERS)

    def test_an_anonymous_report_names_nobody(self):
        for output in self.outputs("--anonymous"):
            self.assert_lacks(output, "sven", *self.SECRETS, *self.MEMBERS)
            self.assertEqual(data_of(output)["communities"][0]["name"], "choir")

    def test_an_anonymous_graph_has_no_labels(self):
        nodes = 'node [id 4711 label "quentin"] node [id 4712 label "rosalind"]'
        graph = self.write("g.gml", f"graph [{nodes} edge [source 4711 target 4712]]")
        self.assert_has(self.map_of(graph), "Around quentin")
        words = graph, "--anonymous"
        output = self.circlet("report", *words) + self.map_of(*words)
        self.assert_lacks(output, "quentin", "rosalind", "4711", "4712")

    def test_owners_are_shown_on_request(self):
        page = self.circlet("report", *self.lists, "--show-owners")
        self.assert_has(page, "alice@example.org/owes me money", "bartek/choir")
        both = self.run_circlet("report", *self.lists, "--show-owners", "--anonymous")
        self.assertEqual((both.returncode != 0, both.stdout), (True, b""))


class Large(ReportTest):
    def test_what_would_not_fit_is_left_out_and_said(self):
        ids = [f"{n:01000}" for n in range(15_000)]
        page = self.circlet("report", self.table({"many": ids, "few": ["a", "b"]}))
        many, few = data_of(page)["communities"]
        self.assertEqual(few["members"], ["a", "b"])
        self.assertLess(len(many["members"]), len(ids))
        self.assert_has(page, f"lists at most {len(many['members']):,} members of each community")


class PublicData(ReportTest):
    def test_large_pages_are_small_and_whole(self):
        shared = Path(os.environ["CIRCLET_SHARED_DATA"])
        if not shared.is_dir():
            self.skipTest("there is no public data")
        for name, options, members in (
            ("ego/gplus.tar.gz", [], 23_591),
            ("circles/flickr-group-edges.csv", ["--columns", "member,circle"], 80_513),
            ("circles/hyperedges-walmart-trips.txt", [], 88_860),
        ):
            page = self.circlet("report", shared / name, *options)
            self.assertLess(len(page.encode()), 5_000_000)
            self.assertEqual(data_of(page)["listed"], members)
            self.assert_lacks(text_of(page), "to keep the page small")
            # These circles have serial numbers or random ids for names.
            self.assertFalse(any(each["words"] for each in data_of(page)["communities"]))
