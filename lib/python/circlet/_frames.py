"""Reads a DataFrame, or a dict of columns."""

from collections.abc import Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from circlet import _native
from circlet._ids import code_column
from circlet._native import Contents
from circlet._reading import NO_WEIGHTS, REQUIRED_ROLES, Input, Reading
from circlet._series import as_series, is_a, to_reals, to_times


def is_table(data: Any, how: Reading) -> bool:
    if isinstance(data, Mapping):
        is_described = bool(how.headings) or how.prefix + "columns" in how.settings
        return is_described or all(role in data for role in REQUIRED_ROLES[how.contents])
    return is_a(data, "pandas", "DataFrame") or is_a(data, "polars", "DataFrame")


def note_if_like_table(groups: Mapping[Any, Any], how: Reading) -> None:
    """For a dict that is read as groups, but may have been meant as columns."""
    if len(groups) > 20 or len(set(map(len, groups.values()))) != 1:
        return
    with suppress(ValueError):
        if _native.choose_columns(how.contents, list(map(str, groups)), ""):
            how.notes.append(
                f"each key of {how.title} is read as the name of a group; "
                "if they head columns, give a DataFrame"
            )


def _choose_columns(headings: list[Any], how: Reading) -> dict[str, Hashable]:
    """The heading for each role: as the keywords say, and otherwise as the command would choose."""
    shown = ", ".join(map(repr, headings[:20]))
    # The library sees a column that a keyword names under the name of its role.
    texts = ["" if str(each).lower() in how.headings else str(each) for each in headings]
    named = [role for role, heading in how.headings.items() if heading is not None]
    for role in named:
        if headings.count(how.headings[role]) != 1:
            raise ValueError(
                f"{how.keyword(role)}={how.headings[role]!r} must name one column of "
                f"{how.title}, which has {shown}"
            )
        texts[headings.index(how.headings[role])] = role
    columns = how.settings.pop(how.prefix + "columns", ",".join(f"{role}={role}" for role in named))
    places = _native.choose_columns(how.contents, texts, columns)
    chosen = {
        role: headings[place] for role, place in places if how.headings.get(role, 0) is not None
    }
    if not places:
        roles = REQUIRED_ROLES[how.contents]
        advice = ", ".join(f"{role}=..." for role in roles)
        advice = f'{how.prefix}columns="{advice}"' if how.prefix else advice
        raise ValueError(f"say which columns of {how.title} to read, with {advice}; it has {shown}")
    if len(dict(places)) < len(places):
        raise ValueError(f"several columns of {how.title} have one role; name one, or melt them")
    unused = [repr(each) for each in headings if each not in chosen.values()]
    if unused and not columns and how.contents is not Contents.partition:
        used = ", ".join(f"{how.keyword(role)}={heading!r}" for role, heading in chosen.items())
        how.notes.append(f"{how.title} is read with {used}, and without {', '.join(unused[:20])}")
    return chosen


def read_table(table: Any, how: Reading) -> Input:
    headings = _choose_columns(list(table if isinstance(table, Mapping) else table.columns), how)
    series = {role: as_series(table[heading]) for role, heading in headings.items()}
    title = {role: f"column {heading!r}" for role, heading in headings.items()}
    if len(lengths := {len(each) for each in series.values()}) > 1:
        raise ValueError(f"the columns of {how.title} differ in length: {sorted(lengths)}")

    roles = [role for role in series if role not in ("weight", "time")]
    is_large = lengths.pop() > 50_000 and how.settings.get("threads") != "1"
    with ThreadPoolExecutor(2) as pool:
        apply: Any = pool.map if is_large else map
        coded = list(apply(lambda role: code_column(series[role], title[role]), roles))
    first, second, *owners = coded
    if how.contents is Contents.cascades:
        times = to_times(series["time"], title["time"])
        return Input("set_cascades", (first.coded, second.coded, *times), (second.ids,))
    weights = to_reals(series["weight"], title["weight"]) if "weight" in series else NO_WEIGHTS
    if how.contents is Contents.graph:
        repeats = how.settings.pop("repeats", "once")
        if repeats not in ("once", "sum"):
            raise ValueError(f'repeats takes once or sum, not "{repeats}"')
        edges = (first.coded, second.coded, weights, how.directed, repeats == "sum")
        return Input("set_edges", edges, (first.ids, second.ids))
    circles = (first.coded, second.coded, [each.coded for each in owners], weights)
    return Input("set_circles", circles, (first.ids,), labels=second.ids)
