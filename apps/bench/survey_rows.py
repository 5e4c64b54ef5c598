"""What the survey times, and what each job stands against."""

from dataclasses import dataclass, replace

from survey_jobs import Call, Command, Job, Reader, Rewrite


@dataclass(frozen=True)
class Row:
    title: str
    job: Job
    against: str
    floor: Job


CIRCLES, TIES = "circles.cmty.txt", "ties.edges"
DETECT, CLUSTER = f"detect {CIRCLES}", f"cluster {TIES}"
LIKES = "detect likes.csv"
CASCADES = "detect --cascades cascades.csv"


def shown(line: str) -> str:
    """The usual input goes without saying."""
    return f"`{line.replace(f' {CIRCLES}', '').replace('.cmty.txt', '')}`"


def command(line: str, floor: str = DETECT) -> Row:
    against = "histogram" if "--histogram" in floor else floor.split()[0]
    return Row(shown(line), Command(line), against, Command(floor))


def detect(given: str) -> Row:
    return command(f"detect {given}", f"induce {given} --histogram")


def cluster(graph: str) -> Row:
    return command(f"cluster {graph}", f"evaluate groups.tsv --graph {graph}")


def option(words: str, base: str = DETECT) -> Row:
    row = command(f"{base} {words}", base)
    return replace(row, title=f"`{words}`") if base == DETECT else row


def reading(line: str, name: str, peer: str) -> Row:
    title = f"`{name}`, piped" if "<" in line else f"`{name}`"
    return Row(title, Command(line.format(name), "read"), peer, Reader(peer, name))


def writing(line: str) -> Row:
    job = Command(line, "write")
    return Row(shown(line), job, "a write", Rewrite(job))


def shape(name: str, options: str = "") -> list[Row]:
    """A report runs most of the studies, so it shows whether the shape slows any of them."""
    given = f"{name}.cmty.txt {options}".strip()
    return [detect(given), command(f"report {given}", f"detect {given}")]


def calls(floor: str, *names: str) -> list[Row]:
    return [Row(f"`{name}`", Call(name), floor, Call(floor)) for name in names]


READ_CIRCLES = "induce {} --histogram --max-circle-size 2"
READ_PARTITION = "evaluate {} --truth tenth.tsv"
READ_CASCADES = "induce --cascades {} --histogram --window 1"

GROUPS: dict[str, list[Row]] = {
    "Commands": [
        detect(CIRCLES),
        detect("--cascades cascades.csv"),
        cluster(TIES),
        command(f"induce {CIRCLES}"),
        command(f"induce {CIRCLES} --histogram --output-format svg"),
        command(f"evaluate groups.tsv --circles {CIRCLES}"),
        command("evaluate groups.tsv --cascades cascades.csv", CASCADES),
        command(f"evaluate threes.cmty.txt --graph {TIES}", CLUSTER),
        command("evaluate threes.cmty.txt --truth groups.tsv"),
        command("evaluate groups.tsv --truth named.circles"),
        command("compare egos", "detect egos"),
        command(f"sweep {CIRCLES}"),
        command(f"sweep {CIRCLES} --resolution 0.5,1,2 --output-format svg"),
        command(f"report {CIRCLES}"),
        command(f"report {CIRCLES} --graph {TIES}"),
        command(f"induce {CIRCLES} --top 10"),
        command(f"sweep {CIRCLES} --truth groups.tsv"),
        command(f"report {CIRCLES} --output-format svg"),
        command(f"report {TIES}", CLUSTER),
        command("report --cascades cascades.csv", CASCADES),
    ],
    "Options": [
        *(option(f"--weight {name}") for name in ("cosine", "overlap", "count", "newman")),
        option("--theta 0.1"),
        option("--max-circle-size 9"),
        option("--egos drop", "detect egos"),
        option(f"--graph {TIES}"),
        option("--resolution 100"),
        option("--resolution auto"),
        option("--algorithm leiden"),
        option("--effort best"),
        option("--objective cpm --resolution 0.01"),
        option("--objective bipartite"),
        option("--directed", CLUSTER),
        option("--initial groups.tsv"),
        option("--fixed tenth.tsv"),
        option("--min-size 500"),
        option("--weight auto"),
        *(option(f"--communities {count}") for count in (5, 30)),
        option("--merge-spellings --missing N/A", "detect cyrillic.csv"),
        option("--chance", CLUSTER),
        option("--max-size 20"),
        option("--confidence"),
        option("--levels"),
        option("--overlap"),
        option("--explain why.tsv"),
        option("--chance"),
        option("--threads 1"),
        option("--max-memory 64M"),
        option("--repeats sum", CLUSTER),
        option("--resolution auto", CLUSTER),
        *(option(f"--weight {name}", CASCADES) for name in ("decay", "consecutive")),
        option("--window 2", CASCADES),
    ],
    "Reading": [
        reading(READ_CIRCLES, CIRCLES, "bytes.split"),
        reading(READ_CIRCLES.format("- --format groups") + " <{}", CIRCLES, "bytes.split"),
        reading(READ_CIRCLES, "tiny.cmty.txt", "bytes.split"),
        reading(READ_CIRCLES, "named.circles", "bytes.split"),
        reading(READ_CIRCLES, "circles.csv", "pandas"),
        reading(READ_CIRCLES, "quoted.csv", "pandas"),
        reading(READ_CIRCLES, "cyrillic.csv", "pandas"),
        reading(READ_CIRCLES, "lists.csv", "pandas"),
        reading(READ_CIRCLES, "matrix.csv", "pandas"),
        reading(READ_CIRCLES, "ratings.csv", "pandas"),
        reading(READ_CIRCLES, "contacts.vcf", "bytes.split"),
        reading(READ_CIRCLES, "sets.gmt", "bytes.split"),
        reading(READ_CIRCLES, "circles.ods", "zipfile"),
        reading(READ_CIRCLES, "circles.hif", "json"),
        reading(READ_CIRCLES, f"{CIRCLES}.gz", "gzip"),
        reading(READ_CIRCLES, "egos", "read_bytes"),
        reading(READ_CIRCLES, "egos.tar.gz", "tarfile"),
        reading(READ_CIRCLES, "egos.zip", "zipfile"),
        *(
            reading("cluster {}", name, "pandas")
            for name in (TIES, "weighted.edges", "networkx.edges", "ties.csv")
        ),
        reading("cluster {}", "ties.json", "json"),
        reading("cluster {}", "node-link.json", "json"),
        reading("cluster {}", "ties.adjlist", "bytes.split"),
        reading("cluster {}", "out.konect", "bytes.split"),
        reading("cluster {}", "ties.net", "igraph"),
        reading("cluster {}", "ties.metis", "NetworKit"),
        reading("cluster {}", "ties.mtx", "SciPy"),
        reading("cluster {}", "ties.gml", "igraph"),
        reading("cluster {}", "ties.graphml", "igraph"),
        reading(READ_PARTITION, "groups.tsv", "pandas"),
        reading(READ_PARTITION, "node-labels-groups.txt", "pandas"),
        reading(READ_PARTITION, "groups.cmty.txt", "bytes.split"),
        reading(READ_PARTITION, "groups.json", "json"),
        reading(READ_PARTITION, "groups.graphml", "igraph"),
        reading(READ_CASCADES, "cascades.csv", "pandas"),
        reading(READ_CASCADES, "dated.csv", "pandas"),
        reading(READ_CASCADES, "netinf.txt", "bytes.split"),
    ],
    "Writing": [
        *(
            writing(f"{name} {CIRCLES} --output-format {kind}")
            for name in ("detect", "induce")
            for kind in ("tsv", "csv", "json", "graphml")
        ),
        writing(f"evaluate threes.cmty.txt --graph {TIES}"),
        writing(f"report {CIRCLES}"),
    ],
    "Shapes": [
        *shape("hubs"),
        *shape("one-circle"),
        option("--max-size 3", "detect one-circle.cmty.txt"),
        option("--confidence --resolution 2", "detect one-circle.cmty.txt"),
        *shape("giant"),
        *shape("tiny"),
        *shape("no-twins"),
        *shape("no-twins", "--theta 0.5"),
        *shape("twins"),
        option("--initial threes.cmty.txt", "detect twins.cmty.txt"),
        option(f"--graph {TIES}", "detect twins.cmty.txt"),
        command("detect ratings.csv", LIKES),
        *(
            option(words, LIKES)
            for words in (
                *("--algorithm leiden", "--resolution 3", "--communities 4", "--weight auto"),
                *("--chance", "--overlap", "--explain why.tsv", f"--graph {TIES}"),
            )
        ),
        command("induce likes.csv --top 10", LIKES),
        command("report likes.csv", LIKES),
        *shape("apart"),
        *shape("long-ids"),
        *shape("shuffled"),
        *(cluster(f"{name}.edges") for name in ("hubs", "random", "star", "grid", "shuffled")),
        detect("--cascades one-date.csv"),
    ],
    "Library": [
        *calls(
            "read_circles",
            *("circle_set", "circle_set_builder", "merge", "without_members", "with_circles"),
            *("shuffle_circles", "read_groups", "read_partition", "read_ego_data"),
            *("size_with_egos", "read_cascades", "cascade_set", "shuffle_times"),
            *("activity_cohorts", "cohort_agreement"),
        ),
        *calls(
            "measure",
            *("induce_network", "count_edges", "stream_edges", "weight_histogram"),
            *("score_communities", "find_overlap", "link_communities", "explain_communities"),
            *("mix_networks", "find_communities"),
        ),
        *calls(
            "find_communities",
            *("detect_communities", "circles_by_chance", "chance_modularity", "compare"),
            *("sweep", "find_consensus", "choose_resolution"),
        ),
        *calls("detect_communities", "two_mode_communities", "own similarity"),
        *calls("circle_set_builder", "bipartite_circles", "vertex_circles"),
        *calls("louvain_communities", "louvain_communities(directed)", "quotient_graph"),
        *calls("find_consensus", "find_consensus(visitor)"),
        *calls("add_edge", "to_graph", "read_graph", "induce_graph", "read_compact_graph"),
        *calls(
            "edges(g)",
            *("compact_graph", "align", "to_network", "as_undirected", "modularity(g)"),
            *("score_communities(g)", "louvain_communities", "leiden_communities"),
            *("write_edges", "write_graphml"),
        ),
        *calls(
            "std::sort",
            *("number_by_size", "to_partition", "measure_agreement", "best_match_f1"),
            "find_names",
        ),
    ],
}
