"""Sorts a caller's keywords into inputs, headings and settings, and runs a job on them.

Only inputs and headings are known here by name. Any other keyword is the library's to judge.
"""

import json
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from circlet import _native
from circlet._ids import Column, Ids
from circlet._inputs import is_labels, read
from circlet._native import Contents, Stop
from circlet._reading import Input, Reading
from circlet._series import is_a
from circlet._tables import mark_estimates

_OTHER_INPUTS = {
    "circles": Contents.circles,
    "cascades": Contents.cascades,
    "graph": Contents.graph,
    "initial": Contents.partition,
    "fixed": Contents.partition,
    "truth": Contents.partition,
}
_MAIN_INPUT = {"cluster": Contents.graph, "evaluate": Contents.partition}
_GROUP_KEYWORDS = ("member", "circle", "owner", "strength", "cascade", "time")


@dataclass(frozen=True)
class Call:
    """All that a job needs, in a form that pickles."""

    job: str
    settings: dict[str, str]
    inputs: dict[str, Input]
    notes: list[str]
    # Whether frames should come back as those of Polars.
    polars: bool

    def run(self, stop: Stop) -> tuple[Any, dict[str, Any]]:
        """The job's native result, and its summary."""
        request = _native.Request(self.settings, stop)
        for name, given in self.inputs.items():
            getattr(request, given.setter)(name, *given.arguments)
        log = _native.Log()
        result = getattr(_native, self.job)(request, log)
        summary = json.loads(log.summary())
        if self.notes:
            summary["notes"] = self.notes + summary.get("notes", [])
        mark_estimates(summary, summary.get("estimated", {}))
        return result, summary

    def member_ids(self) -> Iterator[Ids]:
        """Where members come from, up to the first file, whose ids are text."""
        for name in ("", "cascades", "graph"):
            if name in self.inputs:
                if self.inputs[name].paths:
                    return
                yield from self.inputs[name].members

    def anchored(self) -> "Call":
        """The same, for running from any folder."""
        inputs = {
            name: replace(given, arguments=([str(Path(path).absolute()) for path in given.paths],))
            for name, given in self.inputs.items()
            if given.paths
        }
        return replace(self, inputs=self.inputs | inputs)


def prepare(job: str, data: Any, keywords: Mapping[str, Any]) -> Call:
    options = {name: value for name, value in keywords.items() if value is not None}
    given = {name: options.pop(name) for name in _OTHER_INPUTS if name in options}
    if data is not None:
        given = {"": data} | given
    elif "cascades" not in given:
        raise ValueError(f"{job} needs data, as its first argument")

    headings = _take_headings(job, given, options, keywords)
    settings = {name: _setting_text(name, value) for name, value in options.items()}
    notes: list[str] = []
    inputs: dict[str, Input] = {}
    # Bare labels follow the order of another input, and so come last.
    contents = {n: _OTHER_INPUTS[n] if n else _MAIN_INPUT.get(job, Contents.circles) for n in given}
    bare = {n for n in given if contents[n] is Contents.partition and is_labels(given[n])}
    for name in sorted(
        given, key=lambda name: (name in bare, contents[name] is Contents.partition)
    ):
        title = name or ("the partition" if job == "evaluate" else "the data")
        how = Reading(title, contents[name], settings, notes, _prefix(job, name))
        how.headings = headings.get(name, {})
        if how.headings and how.prefix + "columns" in settings:
            keyword = how.keyword(next(iter(how.headings)))
            raise ValueError(f"{keyword} cannot be combined with {how.prefix}columns")
        if inputs:
            orders = (inputs[n].order for n in ("graph", "circles", "") if n in inputs)
            how.order = next(filter(None, orders), None)
        elif name in bare:
            how.order = Column.each_once(Ids.numbers(len(given[name])))
        inputs[name] = read(given[name], how)
    polars = any(is_a(each, "polars", "DataFrame") for each in given.values())
    return Call(job, settings, inputs, notes, polars)


def _prefix(job: str, name: str) -> str:
    if name in ("circles", "cascades"):
        return ""
    return f"{name}_" if name else "partition_" if job == "evaluate" else ""


def _take_headings(
    job: str, given: Mapping[str, Any], options: dict[str, Any], keywords: Mapping[str, Any]
) -> dict[str, dict[str, Hashable]]:
    """Takes from `options` the keywords that name columns. Gives the headings of each input."""
    groups = "cascades" if "cascades" in given else "circles" if job in _MAIN_INPUT else ""
    graph = "" if job == "cluster" else "graph"
    owner_of = dict.fromkeys(_GROUP_KEYWORDS, groups) | {"source": graph, "target": graph}
    headings: dict[str, dict[str, Hashable]] = {}
    # Where there are circles or cascades, `weight` says how they count.
    if groups not in given and graph in given and "weight" in keywords:
        headings[graph] = {"weight": options.pop("weight", None)}
    for keyword, name in owner_of.items():
        if keyword not in options:
            continue
        if name not in given or (name == "circles" and job == "cluster"):
            raise ValueError(f"{keyword} names a column of {name or 'circles'}, but there is none")
        if not isinstance(options[keyword], Hashable):
            raise ValueError(f"{keyword} takes the heading of one column, not {options[keyword]!r}")
        role = "weight" if keyword == "strength" else keyword
        headings.setdefault(name, {})[role] = options.pop(keyword)
    return headings


def _setting_text(name: str, value: Any) -> str:
    """`value` as it would be typed. The library takes empty text for a switch that is off."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else ""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    if isinstance(value, str | int | float | np.number | os.PathLike):
        text = str(value)
    elif isinstance(value, Mapping):
        text = ",".join(f"{role}={heading}" for role, heading in value.items())
    elif isinstance(value, Iterable):
        text = ",".join(_setting_text(name, each) for each in value)
    else:
        raise ValueError(f"{name} takes a number, text, True or a list, not {type(value).__name__}")
    if not text:
        raise ValueError(f"{name} is empty; give it a value, or leave it out")
    return text
