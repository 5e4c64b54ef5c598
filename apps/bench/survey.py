#!/usr/bin/env python3
"""Times every command, option, format and entry point against a floor or a peer."""

import argparse
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import tables
from setting import default_cache
from survey_inputs import GROUP, NAMES, Draw
from survey_jobs import Job, Site
from survey_rows import GROUPS

# A job is not run again once it has taken this long.
ENOUGH_SECONDS = 0.4


class Stopwatch:
    """The best time of each job at one site. A floor that many rows share is timed once."""

    def __init__(self, site: Site, most_runs: int) -> None:
        self._site = site
        self._most_runs = most_runs
        self._known: dict[Job, float] = {}

    def seconds(self, job: Job) -> float:
        if job not in self._known:
            runs: list[float] = []
            while len(runs) < self._most_runs and sum(runs) < ENOUGH_SECONDS:
                runs.append(job.seconds(self._site))
            self._known[job] = min(runs)
        return self._known[job]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("pattern", nargs="?", default="", help="only rows whose 'Group: job' matches this regex")
    add("--members", type=int, nargs="+", default=[1000, 100_000], help="the sizes to try")
    add("--worst", type=int, metavar="N", help="only the N highest ratios at the last size")
    swap = ("OLD", "NEW")
    add("--use", nargs=2, action="append", choices=NAMES, metavar=swap, help="swap an input")
    add("--seed", type=int, default=0, help="of the inputs (default: 0)")
    add("--runs", type=int, default=5, help="the most runs of each job (default: 5)")
    add("--threads", type=int, default=2, help="for circlet (default: 2)")
    add("--build", type=Path, default=Path("build"), help="circlet's build folder")
    add("--cache", type=Path, default=default_cache(), help="for the inputs (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.runs < 1 or any(n < GROUP or n % GROUP for n in arguments.members):
        parser.error(f"--runs must be at least 1, and --members multiples of {GROUP}")
    return arguments


def open_site(arguments: argparse.Namespace, members: int, processes: ExitStack) -> Site:
    folder = arguments.cache.resolve() / f"survey-{members}-{arguments.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    programs = arguments.build.resolve() / "bin"
    draw = Draw(members, arguments.seed)
    return Site(programs, arguments.threads, folder, draw, dict(arguments.use or []), processes)


def survey(arguments: argparse.Namespace, processes: ExitStack) -> None:
    sizes = arguments.members
    watches = [Stopwatch(open_site(arguments, n, processes), arguments.runs) for n in sizes]
    print(tables.header(["Job", "Against", *(c for n in sizes for c in (f"{n:,}, ms", "Ratio"))]))
    ranked: list[tuple[float, str]] = []
    for group, rows in GROUPS.items():
        chosen = [row for row in rows if re.search(arguments.pattern, f"{group}: {row.title}")]
        if chosen and not arguments.worst:
            print(tables.line([f"**{group}**", "", *["", ""] * len(sizes)]))
        for row in chosen:
            cells = [row.title, row.against]
            for watch in watches:
                ours, floor = watch.seconds(row.job), watch.seconds(row.floor)
                cells += [tables.milliseconds(ours), tables.ratio(ours / floor)]
            if arguments.worst:
                ranked.append((ours / floor, tables.line(cells)))
            else:
                print(tables.line(cells), flush=True)
    for _, line in sorted(ranked, reverse=True)[: arguments.worst]:
        print(line)


if __name__ == "__main__":
    try:
        with ExitStack() as stack:
            survey(parse_arguments(), stack)
    except (OSError, re.error, subprocess.CalledProcessError) as failure:
        sys.exit(f"survey.py: {failure}")
