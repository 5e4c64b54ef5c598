"""The public functions, one for each of the command's jobs."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Literal, TypeVar

import numpy as np

from circlet import _native
from circlet._call import Call, prepare
from circlet._ids import restore
from circlet._native import Stop
from circlet._results import Communities
from circlet._running import interruptibly, warn_of
from circlet._series import take, to_array
from circlet._tables import Table

Result = TypeVar("Result", bound=Communities | Table)


def _run(
    job: str, data: Any, keywords: Mapping[str, Any], finish: Callable[[Call, Stop], Result]
) -> Result:
    result = interruptibly(lambda stop: finish(prepare(job, data, keywords), stop))
    warn_of(result.summary, stacklevel=3)
    return result


def detect(
    data: Any = None,
    *,
    member: Hashable = None,
    circle: Hashable = None,
    owner: Hashable = None,
    strength: Hashable = None,
    weight: str | None = None,
    theta: float | None = None,
    resolution: float | Literal["auto"] | None = None,
    algorithm: Literal["louvain", "leiden"] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **options: Any,
) -> Communities:
    """Finds communities of members who share circles.

    Args:
        data: A path or a list of paths; a DataFrame of pandas or Polars with a membership in each
            row; a dict from each circle to its members; a list of lists of members; or a matrix
            with members down and circles across.
        member, circle, owner, strength: The headings of a table's columns, where they are not the
            usual ones. A strength is a number such as a count of plays.
        weight: How shared circles count, such as "jaccard" (the default), "cosine" or "auto".
        theta: An edge needs a weight above this. Default: 0.
        resolution: Higher gives smaller communities; "auto" chooses from the data. Default: 1.
        algorithm: Default: "louvain".
        seed: The same data and seed give the same result. Default: 0.
        threads: The result does not depend on it. Default: one for each core.
        **options: Any other option of `circlet detect`, such as `min_size=5` or `confidence=True`.
            `graph`, `cascades`, `initial` and `fixed` take data as well as paths.

    Raises:
        ValueError: For bad data, or a keyword that is wrong or would have no effect.
        OSError: If a path cannot be opened.
        MemoryError: If the job does not fit in `max_memory`, or in the machine.
    """
    options.update(member=member, circle=circle, owner=owner, strength=strength)
    options.update(weight=weight, theta=theta, resolution=resolution, algorithm=algorithm)
    return _run("detect", data, options | {"seed": seed, "threads": threads}, Communities)


def cluster(
    graph: Any,
    *,
    source: Hashable = None,
    target: Hashable = None,
    weight: Hashable = ...,
    resolution: float | Literal["auto"] | None = None,
    algorithm: Literal["louvain", "leiden"] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **options: Any,
) -> Communities:
    """Finds communities in a graph.

    Args:
        graph: A path or a list of paths; a DataFrame or a list with an edge in each row; a
            symmetric matrix; or a graph of networkx or igraph.
        source, target: The headings of a table's columns, where they are not the usual ones.
        weight: The column or the edge attribute that holds the weights, or None for a weight of 1
            each. Default: "weight", if there is one.
        resolution, algorithm, seed, threads: As for `detect`.
        **options: Any other option of `circlet cluster`, such as `directed=True`.

    Raises:
        ValueError, OSError, MemoryError: As `detect` does.
    """
    if weight is not ...:
        options["weight"] = weight
    options.update(source=source, target=target, resolution=resolution, algorithm=algorithm)
    return _run("cluster", graph, options | {"seed": seed, "threads": threads}, Communities)


def induce(data: Any = None, **options: Any) -> Any:
    """The weighted graph that circles or cascades induce, as a symmetric `scipy.sparse.csr_array`.

    The array's attribute `members` holds the id of each row, and `summary` the job's figures. With
    `histogram=True`, the result is instead a `Table` of the distribution of the weights.

    Args:
        data: As for `detect`.
        **options: Headings as for `detect`, and the options of `circlet induce`. `theta` and `top`
            keep the matrix small.
    """
    return _run("induce", data, options, _induced)


def _induced(call: Call, stop: Stop) -> Any:
    if call.settings.get("histogram"):
        induced, summary = call.run(stop)
        return Table(induced.histogram().columns(), summary, call.polars)
    from scipy.sparse import csr_array

    induced, summary = call.run(stop)
    # Two entries for each edge, of a column and a value; and SciPy may widen the columns.
    size = int(summary["edges"]) * 2 * (4 + 8 + 8)
    if size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise MemoryError(
            f"the matrix would take about {size / 2**30:.0f} GiB; give theta or top to thin it"
        )
    ids, indices = restore(induced.members(), call.member_ids())
    # Of two spellings of an id, only the first gets a row.
    kept = np.sort(np.unique(indices, return_index=True)[1])
    rows = np.argsort(indices[kept]).astype(np.uint32)
    offsets, columns, values = induced.matrix(rows, _native.Request(call.settings, stop))
    if offsets[-1] < 2**31:
        offsets = offsets.astype(np.int32)
    matrix = csr_array((values, columns, offsets), shape=(len(rows), len(rows)))
    matrix.sum_duplicates()
    matrix.members, matrix.summary = to_array(take(ids, kept)), summary
    return matrix


def evaluate(partition: Any, **options: Any) -> Table:
    """Scores each community. The scores of the whole, such as "modularity", are in `summary`.

    Args:
        partition: A result; a path; a dict or a pandas Series from member to label; a DataFrame of
            members and communities; a list of sets; or labels in the order of a matrix or a graph.
        **options: `graph`, `circles` or `cascades` to score on, and `truth` to compare with, each
            as data or as a path; and the other options of `circlet evaluate`.
    """
    return _run("evaluate", partition, options, _evaluation)


def _evaluation(call: Call, stop: Stop) -> Table:
    rows, summary = call.run(stop)
    columns = rows.columns()
    labels = call.inputs[""].labels
    if labels is not None and len(columns["community"]):
        values, indices = restore(columns["community"], [labels])
        columns["community"] = take(values, np.unique(indices, return_index=True)[1])
    return Table(columns, summary, call.polars)


def modularity(graph: Any, partition: Any, **options: Any) -> float:
    """The modularity of a partition of a graph.

    For that of circles, see `evaluate(partition, circles=...).summary["modularity"]`.

    Args:
        graph: As for `cluster`.
        partition: As for `evaluate`.
        **options: `resolution`, `directed`, `weight` and the like, as for `cluster`.
    """
    scores = _run("evaluate", partition, options | {"graph": graph}, _evaluation)
    figure: float = scores.summary["modularity"]
    return figure


def compare(data: Any, **options: Any) -> Table:
    """The paper's experiment: communities from circles against those from ties.

    Args:
        data: The path of ego networks; or circles as for `detect`, with their ties as `graph`.
        **options: Headings as for `detect`, and the options of `circlet compare`.
    """
    return _run("compare", data, options, _table)


def sweep(
    data: Any = None,
    *,
    theta: float | Sequence[float] | None = None,
    resolution: float | Sequence[float] | None = None,
    **options: Any,
) -> Table:
    """Clusters at each theta and resolution, and gives a row of figures for each.

    Args:
        data: As for `detect`.
        theta: Default: 0, 0.1 and so on to 0.9; or 0, if there are several resolutions.
        resolution: Default: 1.
        **options: Headings as for `detect`, and the options of `circlet sweep`.
    """
    return _run("sweep", data, options | {"theta": theta, "resolution": resolution}, _table)


def _table(call: Call, stop: Stop) -> Table:
    rows, summary = call.run(stop)
    return Table(rows.columns(), summary, call.polars)
