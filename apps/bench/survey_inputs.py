"""The survey's inputs, by file name. Each is drawn from a seed, for members numbered 0 to n - 1."""

import functools
import gzip
import json
import math
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

import numpy as np

Lists: TypeAlias = list[list[int]]

# Members are planted in groups of this size, each a run of numbers.
GROUP = 100


class Draw:
    def __init__(self, n: int, seed: int) -> None:
        self.n = n
        self.seed = seed

    def planted(self, count: int, size: int) -> Lists:
        """Lists that each draw seven in eight of their members from one group."""
        random = np.random.default_rng([self.seed, count, size])
        first = np.array([[nth * self.n // count] for nth in range(count)])
        drawn = first // GROUP * GROUP + random.integers(GROUP, size=(count, size))
        strangers = random.integers(self.n, size=drawn.shape)
        drawn = np.where(random.random(drawn.shape) < 1 / 8, strangers, drawn)
        return list(np.hstack((first, drawn[:, 1:])).tolist())

    def uneven(self, count: int, size: int, power: float) -> Lists:
        """Lists with no groups. Above a power of 1, the low numbers are hubs."""
        drawn = np.random.default_rng(self.seed).random((count, size)) ** power * self.n
        return list(drawn.astype(int).tolist())

    def shuffled(self, lists: Lists) -> Lists:
        random = np.random.default_rng(self.seed)
        return list(random.permutation(random.permutation(self.n)[lists]).tolist())

    @functools.cached_property
    def circles(self) -> Lists:
        return self.planted(self.n // 2, 10)

    @functools.cached_property
    def memberships(self) -> list[tuple[int, int]]:
        return [(member, c) for c, circle in enumerate(self.circles) for member in circle]

    @functools.cached_property
    def clubs(self) -> list[tuple[int, list[str]]]:
        """Each member's circles, by name."""
        clubs = defaultdict(list)
        for member, circle in self.memberships:
            clubs[member].append(f"Club {circle}")
        return list(clubs.items())

    @functools.cached_property
    def likes(self) -> list[tuple[int, int, int]]:
        """Ratings of 200 items, half of them from the tenth that is to the member's taste."""
        random = np.random.default_rng(self.seed)
        members = np.arange(self.n).repeat(8)
        items = (200 * random.random(len(members)) ** 2).astype(int)
        items = np.where(random.random(len(items)) < 0.5, items // 10 * 10 + members % 10, items)
        ratings = random.integers(1, 6, len(items))
        return list(zip(members.tolist(), items.tolist(), ratings.tolist(), strict=True))

    @functools.cached_property
    def neighbours(self) -> Lists:
        neighbours: Lists = [[] for _ in range(self.n)]
        for one, other in self.ties:
            neighbours[one].append(other + 1)
            neighbours[other].append(one + 1)
        return neighbours

    @functools.cached_property
    def ties(self) -> Lists:
        pairs = {(max(pair), min(pair)) for pair in self.planted(self.n * 6, 2)}
        return [[high, low] for high, low in sorted(pairs) if high != low]

    @functools.cached_property
    def adoptions(self) -> list[tuple[int, int, int]]:
        cascades = enumerate(self.planted(self.n // 4, 12))
        return [(c, m, 60 * c + i * i) for c, each in cascades for i, m in enumerate(each)]

    @functools.cached_property
    def groups(self) -> list[tuple[int, int]]:
        return [(member, member // GROUP) for member in range(self.n)]


def lines(lists: Iterable[Iterable[object]]) -> str:
    return "".join(" ".join(map(str, each)) + "\n" for each in lists)


def rows(pattern: str, values: Iterable[Sequence[object]], head: str = "", foot: str = "") -> str:
    return head + "".join(pattern.format(*each) for each in values) + foot


def records(name: str, keys: Sequence[str], values: Iterable[Sequence[object]]) -> str:
    return json.dumps({name: [dict(zip(keys, each, strict=True)) for each in values]})


def runs(n: int, size: int) -> list[range]:
    return [range(first, min(n, first + size)) for first in range(0, n, size)]


def matrix(draw: Draw) -> str:
    marks = np.zeros((draw.n, 200), int)
    marks[tuple(np.transpose(draw.likes)[:2])] = 1
    head = ",".join(["Name", *(f"Item {item}" for item in range(200))]) + "\n"
    return rows("user{}" + ",{}" * 200 + "\n", np.c_[np.arange(draw.n), marks].tolist(), head)


def node_link(draw: Draw) -> str:
    nodes = [{"id": member} for member in range(draw.n)]
    links = [{"source": one, "target": other} for one, other in draw.ties]
    return json.dumps({"directed": False, "nodes": nodes, "links": links})


def pajek(draw: Draw) -> str:
    nodes = rows('{0} "user {0}"\n', ([v + 1] for v in range(draw.n)), f"*Vertices {draw.n}\n")
    return nodes + "*Edges\n" + lines([one + 1, other + 1] for one, other in draw.ties)


def matrix_market(draw: Draw) -> str:
    sizes = [draw.n, draw.n, len(draw.ties)]
    entries = ([one + 1, other + 1] for one, other in draw.ties)
    return "%%MatrixMarket matrix coordinate pattern symmetric\n" + lines([sizes, *entries])


def gml(draw: Draw) -> str:
    nodes = rows("  node [ id {} ]\n", draw.groups, "graph [\n")
    return rows("  edge [ source {} target {} ]\n", draw.ties, nodes, "]\n")


def graphml(draw: Draw, ties: Lists) -> str:
    head = (
        '<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        '<key id="c" for="node" attr.name="community" attr.type="int"/>\n'
        '<graph edgedefault="undirected">\n'
    )
    nodes = rows('<node id="{}"><data key="c">{}</data></node>\n', draw.groups, head)
    return rows('<edge source="{}" target="{}"/>\n', ties, nodes, "</graph>\n</graphml>\n")


def dated(draw: Draw) -> str:
    values = ((c, m, datetime.fromtimestamp(1.7e9 + t, UTC)) for c, m, t in draw.adoptions)
    return rows("{},{},{}\n", values, CASCADE_HEADER)


def netinf(draw: Draw) -> str:
    cascades = defaultdict(list)
    for cascade, member, time in draw.adoptions:
        cascades[cascade].append(f"{member},{time}")
    nodes = rows("{0},{0}\n", draw.groups, foot="\n")
    return nodes + "".join(",".join(each) + "\n" for each in cascades.values())


def grid(draw: Draw) -> str:
    side = math.isqrt(draw.n)
    return lines([v - step, v] for v in range(side, draw.n) for step in (1, side) if v % side)


CASCADE_HEADER = "cascade,member,time\n"

TEXTS: dict[str, Callable[[Draw], str]] = {
    "circles.cmty.txt": lambda d: lines(d.circles),
    "named.circles": lambda d: lines([f"club{c}:", *each] for c, each in enumerate(d.circles)),
    "circles.csv": lambda d: rows("{},{}\n", d.memberships, "member,circle\n"),
    "quoted.csv": lambda d: rows('"Zoë, {}","Café {}"\r\n', d.memberships, "member,circle\r\n"),
    "cyrillic.csv": lambda d: rows("Юля {},Клуб {}\n", d.memberships, "member,circle\n"),
    "lists.csv": lambda d: rows(
        'user{},"{}"\n', ((m, ", ".join(each)) for m, each in d.clubs), "Name,Clubs\n"
    ),
    "contacts.vcf": lambda d: rows(
        "BEGIN:VCARD\nVERSION:3.0\nFN:Ann Lee{}\nCATEGORIES:{}\nEND:VCARD\n",
        ((m, ",".join(each)) for m, each in d.clubs),
    ),
    "sets.gmt": lambda d: "".join(
        "\t".join(map(str, [f"set{c}", "na", *each])) + "\n" for c, each in enumerate(d.circles)
    ),
    "matrix.csv": matrix,
    "likes.csv": lambda d: rows("{},{}\n", d.likes, "member,circle\n"),
    "ratings.csv": lambda d: rows("{},{},{}\n", d.likes, "member,circle,weight\n"),
    "circles.hif": lambda d: records("incidences", ["node", "edge"], d.memberships),
    "ties.edges": lambda d: lines(d.ties),
    "weighted.edges": lambda d: lines([a, b, 1 / (1 + a % 9)] for a, b in d.ties),
    "networkx.edges": lambda d: rows("{} {} {{'weight': 1.5}}\n", d.ties),
    "ties.csv": lambda d: rows("user{},user{}\n", d.ties, "source,target\n"),
    "ties.json": lambda d: records("edges", ["source", "target"], d.ties),
    "node-link.json": node_link,
    "ties.metis": lambda d: lines([[d.n, len(d.ties)], *d.neighbours]),
    "ties.adjlist": lambda d: lines([v + 1, *each] for v, each in enumerate(d.neighbours)),
    "ties.net": pajek,
    "out.konect": lambda d: "% sym unweighted\n" + lines([a + 1, b + 1] for a, b in d.ties),
    "ties.mtx": matrix_market,
    "ties.gml": gml,
    "ties.graphml": lambda d: graphml(d, d.ties),
    "groups.tsv": lambda d: rows("{}\t{}\n", d.groups, "member\tcommunity\n"),
    "groups.json": lambda d: records("members", ["member", "community"], d.groups),
    "groups.graphml": lambda d: graphml(d, []),
    "groups.cmty.txt": lambda d: lines(runs(d.n, GROUP)),
    "node-labels-groups.txt": lambda d: rows("{1}\n", d.groups),
    "tenth.tsv": lambda d: rows("{}\t{}\n", d.groups[::10], "member\tcommunity\n"),
    "threes.cmty.txt": lambda d: lines(runs(d.n, 3)),
    "cascades.csv": lambda d: rows("{},{},{}\n", d.adoptions, CASCADE_HEADER),
    "dated.csv": dated,
    "netinf.txt": netinf,
    "hubs.cmty.txt": lambda d: lines(d.uneven(d.n, 4, power=4)),
    "one-circle.cmty.txt": lambda d: lines([range(d.n)]),
    "giant.cmty.txt": lambda d: lines([range(0, d.n, 25), *d.circles]),
    "tiny.cmty.txt": lambda d: lines(d.planted(d.n * 20, 2)),
    "no-twins.cmty.txt": lambda d: lines(d.planted(d.n, 6)),
    "twins.cmty.txt": lambda d: lines(runs(d.n, 70) + runs(d.n, 300) + runs(d.n, 1100)),
    "apart.cmty.txt": lambda d: lines(runs(d.n, 2)),
    "long-ids.cmty.txt": lambda d: lines(
        [f"https://social.example/people/profile/{m:032x}" for m in each] for each in d.circles
    ),
    "shuffled.cmty.txt": lambda d: lines(d.shuffled(d.circles)),
    "hubs.edges": lambda d: lines(d.uneven(d.n * 6, 2, power=4)),
    "random.edges": lambda d: lines(d.uneven(d.n * 6, 2, power=1)),
    "star.edges": lambda d: rows("0 {}\n", d.groups[1:]),
    "grid.edges": grid,
    "shuffled.edges": lambda d: lines(d.shuffled(d.ties)),
    "one-date.csv": lambda d: rows("news,{},0\n", d.groups, CASCADE_HEADER),
}


def write_egos(draw: Draw, folder: Path) -> None:
    """The first of each group owns the circles and the ties that start in it."""
    files = defaultdict(list)
    for number, circle in enumerate(draw.circles):
        files[f"{circle[0] // GROUP * GROUP}.circles"].append(
            "\t".join(map(str, [f"circle{number}", *circle])) + "\n"
        )
    for one, other in draw.ties:
        files[f"{one // GROUP * GROUP}.edges"].append(f"{one} {other}\n")
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text("".join(content))


def write_ods(draw: Draw, path: Path) -> None:
    spaces = ("office", "table", "text")
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in spaces)
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    content = rows(
        f"<table:table-row>{cell}{cell}</table:table-row>",
        [("member", "circle"), *draw.memberships],
        f"<office:document-content {names}><office:body><office:spreadsheet>"
        '<table:table table:name="Sheet1">',
        "</table:table></office:spreadsheet></office:body></office:document-content>",
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("content.xml", content, zipfile.ZIP_DEFLATED)


ARCHIVES = {"egos.tar.gz": "gztar", "egos.zip": "zip"}
NAMES = {*TEXTS, *ARCHIVES, "egos", "circles.cmty.txt.gz", "circles.ods"}


def make(name: str, draw: Draw, folder: Path) -> Path:
    """The input's path. It is written if the folder lacks it."""
    path, draft = folder / name, folder / "draft"
    if path.exists():
        return path
    if name in TEXTS:
        draft.write_text(TEXTS[name](draw), encoding="utf-8")
    elif name in ARCHIVES:
        draft = Path(shutil.make_archive(str(draft), ARCHIVES[name], make("egos", draw, folder)))
    elif name == "circles.ods":
        write_ods(draw, draft)
    elif name == "egos":
        draft = folder / "draft-egos"
        write_egos(draw, draft)
    else:
        draft.write_bytes(gzip.compress(make(path.stem, draw, folder).read_bytes(), 6))
    return draft.rename(path)
