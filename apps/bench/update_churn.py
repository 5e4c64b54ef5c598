#!/usr/bin/env python3
"""Counts the members who change community when the last owners' circles are added to a result,
with --initial and in a fresh run. Prints a Markdown table of the medians over the seeds."""

import argparse
import csv
import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment


def detect(
    program: str, words: Sequence[str | Path], seed: int, output: Path
) -> tuple[dict[str, int], float]:
    """The community of each member, and the modularity."""
    line = [program, "detect", *words, f"--seed={seed}", "-q", "-o", output, "--summary=-"]
    summary = json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)
    with output.open(newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["member"]: int(row["community"]) for row in rows}, summary["modularity"]


def changes(before: dict[str, int], after: dict[str, int]) -> tuple[int, int]:
    """The earlier members with another number, and those left over by the best renumbering."""
    shape = (max(before.values()) + 1, max(after.values()) + 1)
    shared: NDArray[np.int64] = np.zeros(shape, dtype=np.int64)
    for member, community in before.items():
        shared[community, after[member]] += 1
    kept = shared[linear_sum_assignment(shared, maximize=True)].sum()
    return len(before) - int(shared.trace()), len(before) - int(kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the circlet command")
    parser.add_argument("folder", type=Path, help="a folder of .circles files")
    parser.add_argument("--share", type=float, default=0.05, help="of the owners, last by name")
    parser.add_argument("--seeds", type=int, default=7)
    args = parser.parse_args()

    owners = sorted(args.folder.glob("*.circles"))
    earlier = owners[: round(len(owners) * (1 - args.share))]
    results: dict[str, list[tuple[int, int, float]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        start, end = Path(scratch, "before.tsv"), Path(scratch, "after.tsv")
        updates: dict[str, Sequence[str | Path]] = {
            "`--initial`, nothing added": [*earlier, f"--initial={start}"],
            "`--initial`": [*owners, f"--initial={start}"],
            "A fresh run": owners,
        }
        for seed in range(args.seeds):
            before, _ = detect(args.program, earlier, seed, start)
            for name, words in updates.items():
                after, modularity = detect(args.program, words, seed, end)
                results[name].append((*changes(before, after), modularity))

    print(f"{len(earlier)} owners and {len(before):,} members; ", end="")
    print(f"then {len(owners)} and {len(after):,}.\n")
    print("| Run | Changed number | Changed community | Modularity |\n|---|---|---|---|")
    for name, runs in results.items():
        renumbered, moved, modularity = (median(column) for column in zip(*runs, strict=True))
        print(f"| {name} | {renumbered:,.0f} | {moved:,.0f} | {modularity:.5f} |")


if __name__ == "__main__":
    main()
