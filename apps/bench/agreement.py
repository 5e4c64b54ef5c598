#!/usr/bin/env python3
"""Prints how well circlet's options, and its peers, agree with known labels (AMI)."""

import argparse
import io
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import igraph
import likes
import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

LABELLED = {
    "School": "contact-primary-school-classes",
    "Senate": "SN-congress-bills",
    "House": "HE-congress-bills",
    "Walmart": "walmart-trips",
}
BOTH = "--weight auto --resolution auto"
# K stands for the number of labels.
OPTIONS = ["", "--resolution auto", "--weight auto", BOTH, "--weight auto --communities K"]


def labelled_sets(data: Path) -> Iterator[tuple[str, pd.DataFrame, pd.Series]]:
    """The name, the memberships, and the label of each member."""
    for name, stem in LABELLED.items():
        lines = (data / "circles" / f"hyperedges-{stem}.txt").read_text().split()
        rows = [(int(m), circle) for circle, line in enumerate(lines) for m in line.split(",")]
        labels = (data / "circles" / f"node-labels-{stem}.txt").read_text().split()
        table = pd.DataFrame(rows, columns=["member", "circle"])
        yield name, table, pd.Series(labels, index=range(1, len(labels) + 1))
    table, tastes = likes.draw(4000, item_count=3000, taste_count=8)
    yield "Likes", table, pd.Series(tastes)


def run_circlet(program: Path, path: Path, options: str, seed: int) -> tuple[pd.Series, float]:
    """The community of each member, and the seconds of the whole process."""
    command = [str(program), "detect", str(path), "--quiet", f"--seed={seed}", *options.split()]
    start = time.perf_counter()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    seconds = time.perf_counter() - start
    return pd.read_csv(io.BytesIO(output), sep="\t", index_col="member")["community"], seconds


def run_peers(table: pd.DataFrame, seed: int) -> dict[str, pd.Series]:
    """Both cluster the graph of members and circles."""
    members, ids = pd.factorize(table["member"])
    circles = pd.factorize(table["circle"])[0] + len(ids)
    graph = igraph.Graph(edges=np.column_stack((members, circles)).tolist())
    random.seed(seed)
    found = {
        "igraph's two-mode Leiden": graph.community_leiden("modularity"),
        "igraph's two-mode Infomap": graph.community_infomap(trials=1),
    }
    return {name: pd.Series(each.membership[: len(ids)], ids) for name, each in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    scores: dict[str, dict[str, float]] = {}
    slowest: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, table, labels in labelled_sets(given.data):
            path = Path(folder) / "memberships.csv"
            table.to_csv(path, index=False)
            found, seconds = {}, {}
            for options in OPTIONS:
                row = f"`{options}`" if options else "No option"
                spelt = options.replace("K", str(labels.nunique()))
                found[row], seconds[row] = run_circlet(
                    given.build / "bin" / "circlet", path, spelt, given.seed
                )
                slowest[row] = max(slowest.get(row, 0), seconds[row] / seconds["No option"])
            for row, communities in (found | run_peers(table, given.seed)).items():
                score = adjusted_mutual_info_score(labels[communities.index], communities)
                scores.setdefault(row, {})[name] = score

    names = list(scores["No option"])
    print("| |", " | ".join(names), "| Mean | Time, at most |")
    print("|---" * (len(names) + 3) + "|")
    for row, by_set in scores.items():
        figures = [f"{score:.2f}" for score in [*by_set.values(), np.mean(list(by_set.values()))]]
        ratio = f"{slowest[row]:.0f}x" if row in slowest else ""
        print("|", " | ".join([row, *figures, ratio]), "|")


if __name__ == "__main__":
    main()
