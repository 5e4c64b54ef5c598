"""Every form of input gives the command's communities, and its own ids back."""

import datetime
import uuid

import circlet
import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.io
from scipy import sparse


def by_text(result):
    if isinstance(result, pd.DataFrame):
        return dict(zip(result.member, result.community.astype(int), strict=True))
    return dict(zip(map(str, result.members), result.labels, strict=True))


def as_polars(frame):
    return pl.DataFrame({name: frame[name].tolist() for name in frame})


def in_two_chunks(frame):
    return pl.concat([frame[:700], frame[700:]], rechunk=False)


NUMBER_FORMS = {
    "int64": lambda frame: frame,
    "int16": lambda frame: frame.astype("int16"),
    "uint64": lambda frame: frame.astype("uint64"),
    "nullable": lambda frame: frame.astype("Int64"),
    "object": lambda frame: frame.astype(object),
    "category": lambda frame: frame.astype(pd.CategoricalDtype(range(500, -1, -1))),
    "shuffled": lambda frame: frame.sample(frac=1, random_state=0),
    "polars": as_polars,
    "dict of columns": lambda frame: frame.to_dict("list"),
    "dict of lists": lambda frame: frame.groupby("circle").member.apply(list).to_dict(),
}
TEXT_FORMS = {
    "object": lambda frame: frame.astype(object),
    "python": lambda frame: frame.astype("string[python]"),
    "arrow": lambda frame: frame.astype("string[pyarrow]"),
    "sliced arrow": lambda frame: pd.concat([frame[:5], frame]).astype("string[pyarrow]")[5:],
    "category": lambda frame: frame.astype("category"),
    "polars": lambda frame: in_two_chunks(as_polars(frame)),
    "polars categorical": lambda frame: as_polars(frame).cast(pl.Categorical),
    "numpy": lambda frame: {name: np.array(frame[name].tolist()) for name in frame},
    "series of lists": lambda frame: frame.groupby("circle").member.apply(list),
    "dict of sets": lambda frame: frame.groupby("circle").member.apply(set).to_dict(),
}


@pytest.mark.parametrize("form", NUMBER_FORMS)
def test_numbers_give_the_commands_communities(form, likes, command):
    found = circlet.detect(NUMBER_FORMS[form](likes), seed=3)
    assert by_text(found) == by_text(command("detect", likes, "--seed", 3))
    assert by_text(found) != by_text(circlet.detect(likes, seed=4))


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_text_gives_the_commands_communities(form, likes, command):
    named = likes.map(lambda number: "é" * (number % 9) + f"n{number}")
    assert by_text(circlet.detect(TEXT_FORMS[form](named))) == by_text(command("detect", named))


def test_long_columns_are_coded_across_batches():
    members = np.arange(300_000) % 100_003
    frame = pd.DataFrame({"member": members, "circle": members // 4})
    expected = circlet.detect(frame).labels
    for kind in (object, "string[pyarrow]"):
        assert np.array_equal(circlet.detect(frame.astype(str).astype(kind)).labels, expected)


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array, np.array])
def test_an_incidence_matrix_has_labels_in_the_order_of_its_rows(form, likes, command):
    dense = np.zeros((401, 200))
    dense[likes.member, likes.circle] = 1
    absent = sorted(set(range(401)) - set(likes.member))
    listed = pd.concat([likes.astype("Int64"), pd.DataFrame({"member": absent})])
    found = circlet.detect(form(dense))
    assert found.members.tolist() == list(range(401))
    assert by_text(found) == by_text(command("detect", listed))


def test_strengths_and_owners_are_the_commands(likes, command):
    frame = likes.assign(plays=likes.index % 7, by=likes.index % 3)
    frame.columns = ["who", "what", "plays", "by"]
    found = circlet.detect(
        frame,
        member="who",
        circle="what",
        strength="plays",
        owner="by",
        weight="cosine",
        egos="drop",
    )
    columns = "member=who,circle=what,weight=plays,owner=by"
    expected = command(
        "detect", frame, "--columns", columns, "--weight", "cosine", "--egos", "drop"
    )
    assert by_text(found) == by_text(expected)
    assert not {0, 1, 2} & set(found.members)


def test_lists_of_members_are_circles_with_no_name(likes, command, tmp_path):
    groups = [group for group in likes.groupby("circle").member.apply(list) if len(group) > 2]
    (path := tmp_path / "groups.txt").write_text("".join(f"{str(g)[1:-1]}\n" for g in groups))
    assert by_text(circlet.detect(groups)) == by_text(command("detect", path, "--format", "groups"))


@pytest.mark.filterwarnings("ignore::circlet.ResultWarning")
@pytest.mark.parametrize("zone", ["text", None, "Asia/Tokyo"])
def test_cascades_may_have_dates(zone, datasets, command):
    frame = pd.read_csv(datasets / "rumours.csv")
    if zone != "text":
        frame["time"] = pd.to_datetime(frame.time).dt.tz_localize(zone)
    expected = command(
        "induce", "--cascades", datasets / "rumours.csv", "--weight=decay", "--tau=1h"
    )
    matrix = circlet.induce(cascades=frame, weight="decay", tau="1h")
    assert matrix.sum() == pytest.approx(2 * expected.weight.astype(float).sum())
    assert by_text(circlet.detect(cascades=frame)) == by_text(
        command("detect", "--cascades", frame)
    )


@pytest.mark.parametrize(
    "ids",
    [
        pd.Series([7, -1, 2**62, 0]),
        pd.Series([7, 2**64 - 1, 2**63, 0], dtype="uint64"),
        pd.Series([7, 8, 9, 10], dtype="Int8"),
        pd.Series([1.0, 2.0, 3.0, 4.0]),
        pd.Series([0.5, 2.0, 1e300, 4.0]),
        pd.Series(["007", "7", " 7", "NA"]),
        pd.Series(["\u00e9", "e\u0301", "a", "b"]),
        pd.Series(list("dcba"), dtype=pd.CategoricalDtype(list("abcde"), ordered=True)),
        pd.Series([(1, 2), 10**30, uuid.UUID(int=1), datetime.date(2020, 1, 1)]),
        pd.Series(pd.date_range("2020", periods=4, tz="Europe/Oslo")),
        pd.Series(pd.date_range("2020", periods=4)),
    ],
    ids=lambda ids: str(ids.dtype),
)
def test_a_join_on_the_ids_loses_nothing(ids):
    frame = pd.DataFrame({"member": ids, "circle": list("xxyy")})
    result = circlet.detect(frame).to_frame()
    pd.testing.assert_series_equal(result.member, frame.member)
    first, second, third, fourth = frame.merge(result, on="member").community
    assert first == second != third == fourth


@pytest.mark.parametrize("kind", [pl.UInt16, pl.String, pl.Categorical, pl.Date])
def test_polars_ids_come_back_in_a_polars_frame(kind):
    ids = pl.Series([4, 3, 2, 1]).cast(pl.String if kind == pl.Categorical else kind).cast(kind)
    frame = pl.DataFrame({"member": ids, "circle": list("xxyy")})
    assert circlet.detect(frame).to_frame()["member"].equals(frame["member"], check_dtypes=True)


def test_members_known_only_by_their_ties_keep_their_type(likes, command):
    ties = pd.DataFrame({"source": [1, 1000, 1001], "target": [1000, 1001, 2]})
    found = circlet.detect(likes, graph=ties, mix=0.9)
    assert found.members.dtype == np.int64
    assert by_text(found) == by_text(command("detect", likes, "--graph", ties, "--mix", 0.9))


def test_paths_take_headings_and_give_text(datasets, command, tmp_path):
    frame = pd.read_csv(datasets / "clubs.csv").set_axis(["a", "b"], axis=1)
    frame.to_csv(tmp_path / "clubs.csv", index=False)
    found = circlet.detect([tmp_path / "clubs.csv"], member="a", circle="b")
    assert found.members.tolist() == command("detect", datasets / "clubs.csv").member.tolist()


@pytest.mark.parametrize(
    "form", [lambda f: f, as_polars, lambda f: list(f.itertuples(index=False))]
)
def test_an_edge_frame_gives_the_commands_table(form, edges, command):
    found = circlet.cluster(form(edges), algorithm="leiden", seed=7)
    expected = command("cluster", edges, "--algorithm", "leiden", "--seed", 7)
    assert list(by_text(found).items()) == list(by_text(expected).items())
    assert found.members.dtype == np.int64


@pytest.mark.parametrize("repeats", ["once", "sum"])
def test_weights_can_be_left_out(repeats, edges, command):
    found = circlet.cluster(edges, source="source", weight=None, repeats=repeats)
    expected = command("cluster", edges[["source", "target"]], "--repeats", repeats)
    assert by_text(found) == by_text(expected)


def with_unsorted_repeats(matrix):
    rows = np.repeat(np.arange(303), np.diff(matrix.indptr))
    order = np.lexsort((-np.tile(matrix.indices, 2), np.tile(rows, 2)))
    parts = np.concatenate([matrix.data / 4 + rows / 4096, matrix.data * 0.75 - rows / 4096])
    columns = np.tile(matrix.indices, 2)[order]
    return sparse.csr_array((parts[order], columns, 2 * matrix.indptr), matrix.shape)


@pytest.mark.parametrize("loops", [0, 3])
@pytest.mark.parametrize(
    "form",
    [
        sparse.csr_matrix,
        sparse.csc_array,
        sparse.coo_array,
        with_unsorted_repeats,
        lambda matrix: matrix.astype(np.float32),
        lambda matrix: matrix + sparse.triu(matrix, 1) * 1e-12,
        lambda matrix: matrix.toarray(),
        nx.from_scipy_sparse_array,
        lambda matrix: nx.MultiGraph(nx.from_scipy_sparse_array(matrix)),
        lambda matrix: igraph.Graph.from_networkx(nx.from_scipy_sparse_array(matrix)),
    ],
)
def test_a_matrix_or_a_graph_gives_the_commands_labels(form, loops, adjacency, command, tmp_path):
    matrix = sparse.csr_array(adjacency + sparse.diags_array(np.arange(303.0) % 2 * loops))
    scipy.io.mmwrite(tmp_path / "graph.mtx", matrix, symmetry="symmetric")
    found = circlet.cluster(form(matrix))
    assert found.members.tolist() == list(range(303))
    expected = command("cluster", tmp_path / "graph.mtx").community.astype(int)
    assert found.labels.tolist() == expected.tolist()


def test_any_object_may_be_a_vertex():
    graph = nx.Graph([((0, 1), 1), ("1", ""), (frozenset(), 2.5)])
    found = circlet.cluster(graph)
    assert found.members.tolist() == list(graph)
    assert found.labels.tolist() == [0, 0, 1, 1, 2, 2]
    named = igraph.Graph.TupleList([("b", "a"), ("c", "d")])
    assert circlet.cluster(named).members.tolist() == list("bacd")


def test_directed_graphs_are_the_commands(edges, command):
    expected = by_text(command("cluster", edges, "--directed"))
    assert expected != by_text(command("cluster", edges))
    graph = nx.from_pandas_edgelist(edges, edge_attr="weight", create_using=nx.MultiDiGraph)
    assert by_text(circlet.cluster(edges, directed=True)) == expected
    assert by_text(circlet.cluster(graph, directed=True)) == expected
    labels = circlet.cluster(nx.to_scipy_sparse_array(graph), directed=True).labels
    assert dict(zip(map(str, graph), labels, strict=True)) == expected
    with pytest.warns(circlet.ReadingWarning, match="directed"):
        circlet.cluster(graph)
