#!/usr/bin/env python3
"""Times circlet and its peers side by side, and prints Markdown tables of the medians."""

import argparse
import dataclasses
import itertools
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import tables
from cases import CASES, Case
from contenders import Contender
from setting import Setting, default_cache

# Idle OpenMP threads spin for a moment, and would slow whoever runs next.
SETTLING_SECONDS = 0.03


def measure(contenders: list[Contender], runs: int) -> list[tables.Series]:
    """The contenders take turns, so that a slow spell of the machine falls on all of them."""
    with ExitStack() as stack:
        for contender in contenders:
            stack.callback(contender.close)
        series = [tables.Series(each.name, each.warm_up(), []) for each in contenders]
        for seed in range(runs):
            for contender, results in zip(contenders, series, strict=True):
                time.sleep(SETTLING_SECONDS)
                results.runs.append(contender.run(seed))
    return series


def run_case(case: Case, sets: list[str], setting: Setting, runs: int) -> None:
    print(f"\n### {case.title}\n")
    amdahl_threads = setting.threads if case.shows_serial_share and setting.threads > 1 else None
    rows: list[tables.Row] = []
    for name in sets:
        ours, *peers = measure(case.contenders(setting, name), runs)
        for peer, phase in itertools.product(peers, ours.runs[0].seconds):
            row = tables.Row(name, phase, ours, peer)
            cells = tables.cells(row, amdahl_threads)
            if not rows:
                print(tables.header(cells))
            print(tables.line(cells.values()), flush=True)
            rows.append(row)
    print(f"\n{tables.summary(rows)}")


def parse_arguments() -> argparse.Namespace:
    cache = default_cache()
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of public data, laid out as in catalogue.py")
    add("--case", nargs="+", choices=CASES, default=["detect", "louvain"], help="what to compare")
    add("--set", nargs="+", metavar="NAME", help="data sets, or 'all' (default: the large ones)")
    add("--runs", type=int, default=7, help="timed runs of each contender (default: 7)")
    add("--threads", type=int, default=2, help="for circlet and NetworKit (default: 2)")
    add("--build", type=Path, default=Path("build"), help="circlet's build folder")
    add("--cache", type=Path, default=cache, help=f"for generated graphs (default: {cache})")
    add("--igraph-iterations", type=int, default=2, help="of each Leiden run; -1: until stable")
    add("--gve-louvain", type=Path, metavar="PROGRAM", help="built for as many threads")
    add("--gve-leiden", type=Path, metavar="PROGRAM", help="built for as many threads")
    add("--boost-louvain", type=Path, metavar="PROGRAM", help="library_calls, on Boost 1.92")
    arguments = parser.parse_args()

    if arguments.runs < 2:
        parser.error("--runs must be at least 2, and 7 for figures that are to be quoted")
    known = {name for case in arguments.case for name in CASES[case].possible_sets}
    if unknown := set(arguments.set or []) - known - {"all"}:
        parser.error(f"no data set {min(unknown)} here; choose from {', '.join(sorted(known))}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    setting = Setting(**{f.name: getattr(arguments, f.name) for f in dataclasses.fields(Setting)})
    setting.cache.mkdir(parents=True, exist_ok=True)
    print(f"Medians of {arguments.runs} runs on {setting.threads} threads.")
    for case in (CASES[name] for name in arguments.case):
        wanted = arguments.set or case.usual_sets
        sets = [name for name in case.possible_sets if name in wanted or "all" in wanted]
        if sets:
            run_case(case, sets, setting, arguments.runs)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as failure:
        sys.exit(f"bench.py: {failure}")
