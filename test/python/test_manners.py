"""Errors, warnings, threads, signals and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, resources

import circlet
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

CIRCLES = {"member": ["a", "b", "c", "d"], "circle": ["x", "x", "y", "y"]}
EDGES = {"source": [0, 2], "target": [1, 3]}


@pytest.fixture(scope="module")
def large():
    """Enough to start the library's threads."""
    ends = np.random.default_rng(0).integers(40_000, size=(2, 200_000))
    half = sparse.csr_array((np.ones(200_000), ends), shape=(40_000, 40_000))
    return half + half.T


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"min_size": 5, "max_size": 3}, "min_size 5 is above max_size=3"),
        ({"runs": 4}, "runs has no effect without confidence"),
        ({"resolutoin": 2}, "did you mean resolution"),
        ({"resolution": "auto", "algorithm": "louvain"}, 'resolution="auto"'),
        ({"theta": -1}, "theta takes a number"),
        ({"seed": 1.5}, "seed takes a whole number"),
        ({"theta": []}, "theta is empty"),
        ({"threads": object()}, "threads takes a number"),
        ({"format": "table"}, "format has no effect on data in memory"),
        ({"member": "who"}, "member='who' must name one column .* 'member', 'circle'"),
        ({"source": "member"}, "source names a column of graph"),
        ({"member": "member", "columns": "member,circle"}, "cannot be combined with columns"),
        ({"initial": [0, 0, 1, 1]}, "initial names no members"),
    ],
)
def test_errors_name_keywords(keywords, message):
    with pytest.raises(ValueError, match=message) as caught:
        circlet.detect(pd.DataFrame(CIRCLES), **keywords)
    assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    "column",
    [
        ["a", "b", None, "d"],
        np.array([1, 2, np.nan, 4]),
        pd.Series(["a", "b", pd.NA, "d"], dtype=object),
        pd.Series(["a", "b", np.nan, "d"], dtype=object),
        pd.Series(["a", "b", None, "d"], dtype="string[python]"),
        pd.Series(["a", "b", None, "d"], dtype="string[pyarrow]"),
        pd.Series(["a", "b", None, "d"], dtype="category"),
        pd.Series([1, 2, None, 4], dtype="Int64"),
        pd.Series(pd.to_datetime(["2020", "2021", None, "2022"])),
        pl.Series(["a", "b", None, "d"]),
        pl.Series([1, 2, None, 4]),
    ],
)
def test_a_missing_id_is_refused_with_its_place(column):
    with pytest.raises(ValueError, match="column 'member': row 2 has a missing value"):
        circlet.detect(CIRCLES | {"member": column})


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_a_bad_weight_is_refused_with_its_place(weight):
    matrix = sparse.csr_array([[0, 1, 0], [1, 0, weight], [0, weight, 0]])
    for job, data, place in [
        (circlet.cluster, EDGES | {"weight": [1, weight]}, "row 1"),
        (circlet.detect, CIRCLES | {"weight": [1, 1, weight, 1]}, "row 2"),
        (circlet.cluster, matrix, r"\(1, 2\)"),
        (circlet.detect, matrix, r"\(1, 2\)"),
        (circlet.cluster, nx.Graph([("a", "b", {"weight": weight})]), "'a'-'b'"),
    ]:
        with pytest.raises(ValueError, match=f"{place}.*finite, and zero or more"):
            job(data)


@pytest.mark.parametrize(
    ("job", "data", "message"),
    [
        (circlet.cluster, np.array([[0, 2], [3, 0]]), r"2 at \(0, 1\), but 3 at .*directed=True"),
        (circlet.cluster, np.roll(np.eye(3), 1, axis=1), "not symmetric"),
        (circlet.cluster, np.ones((2, 3)), "2 by 3"),
        (circlet.cluster, np.eye(2) * 1j, "real numbers"),
        (circlet.cluster, EDGES | {"weight": ["x", "y"]}, "column 'weight' must hold real numbers"),
        (circlet.cluster, [(1, 2), (1, 2, 3)], "edges must all be"),
        (circlet.cluster, 7, "not int"),
        (circlet.detect, None, "needs data"),
        (circlet.detect, {"x": "ab"}, "must be a path"),
        (circlet.detect, pd.DataFrame({"p": [1], "q": [2]}), "member=..., circle=...; it has 'p'"),
        (circlet.detect, CIRCLES | {"circle": ["x"]}, "differ in length"),
        (circlet.detect, CIRCLES | {"circle": [["x"]] * 4}, "explode"),
        (circlet.detect, CIRCLES | {"member": ["a", "", "c", "d"]}, "'member': an id is empty"),
    ],
)
def test_bad_data_is_refused(job, data, message):
    with pytest.raises(ValueError, match=message):
        job(data)


def test_a_damaged_matrix_is_refused(adjacency):
    adjacency.indices[5] = 1000
    with pytest.raises(ValueError, match="no column 1000"):
        circlet.cluster(adjacency)
    with pytest.raises(ValueError, match="the code 1000"):
        circlet.detect(adjacency)


def test_an_attribute_that_no_edge_has_is_refused():
    with pytest.raises(ValueError, match="weight='wieght'"):
        circlet.cluster(nx.karate_club_graph(), weight="wieght")


def test_files_and_memory_have_their_own_errors(large, tmp_path):
    with pytest.raises(FileNotFoundError):
        circlet.detect(tmp_path / "absent.csv")
    with pytest.raises(FileNotFoundError):
        circlet.detect(CIRCLES).report(tmp_path / "absent" / "page.html")
    with pytest.raises(MemoryError, match="max_memory"):
        circlet.cluster(large, max_memory="2M")


def test_warnings_point_at_the_caller(likes):
    with pytest.warns(circlet.ResultWarning, match="hollow.*try a lower theta") as caught:
        circlet.detect(likes, theta=0.9)
    assert caught[0].filename == __file__
    with pytest.warns(circlet.ReadingWarning, match="without 'rating'"):
        circlet.detect(likes.assign(rating=5))
    with pytest.warns(circlet.ReadingWarning, match="if they head columns"):
        circlet.detect({"user": [1, 2], "item": [3, 4]})


def test_no_members_give_no_communities():
    for job, data in [(circlet.detect, {}), (circlet.cluster, nx.Graph())]:
        with pytest.warns(circlet.ResultWarning, match="no members"):
            assert job(data).to_frame().shape == (0, 2)


def test_ctrl_c_ends_the_call_at_once_and_then_the_work(large):
    # A shell that runs the tests in the background has them ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sent = []

    def interrupt():
        sent.append(time.monotonic())
        os.kill(os.getpid(), signal.SIGINT)

    # That the timer fires at all shows that the GIL is free.
    threading.Timer(0.3, interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        circlet.cluster(large, confidence=True, runs=10_000)
    assert time.monotonic() - sent[0] < 0.1
    time.sleep(0.3)
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.03


def labels_of(matrix, threads=2):
    return circlet.cluster(matrix, threads=threads).labels.tolist()


def test_several_threads_may_call_at_once(large):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(labels_of, [large] * 3, [1, 2, 3])) == [labels_of(large)] * 3


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_may_call_after_its_parent_did(large):
    expected = labels_of(large)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(labels_of, [large] * 2).get(timeout=60) == [expected] * 2


def test_only_numpy_is_needed(datasets):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "polars", "pyarrow", "scipy", "networkx", "igraph"]))
import circlet
assert circlet.detect({str(datasets / "town")!r}).explain()["size"].sum() > 0
assert circlet.detect({{"x": [1, 2], "y": [3, 4]}}).labels.tolist() == [0, 0, 1, 1]
assert circlet.cluster([(1, 2), (3, 4)]).modularity == 0.5
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert [each.partition(">")[0] for each in metadata.requires("circlet")] == ["numpy"]


def test_the_package_has_types_docstrings_and_the_librarys_version():
    assert all(
        (resources.files("circlet") / name).is_file() for name in ("py.typed", "_native.pyi")
    )
    assert all(getattr(circlet, name).__doc__ for name in circlet.__all__)
    version = circlet.detect(CIRCLES).summary["version"]
    assert circlet.__version__ == metadata.version("circlet") == version
