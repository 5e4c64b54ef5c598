"""The other jobs, and what a result can do."""

import itertools
import pickle
import re
import shutil

import circlet
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse


def assert_same_table(table, expected):
    assert list(table) == list(expected)
    for name, values in table.items():
        if values.dtype == object:
            assert values.tolist() == expected[name].tolist()
        else:
            np.testing.assert_allclose(values, pd.to_numeric(expected[name]), rtol=1e-12)


def test_induce_gives_jaccard_weights_in_the_order_of_the_members(likes):
    matrix = circlet.induce(likes, theta=0.1)
    assert matrix.members.tolist() == likes.member.unique().tolist()
    circles = likes.groupby("member").circle.apply(set)[matrix.members].tolist()
    expected = np.zeros(matrix.shape)
    for (i, first), (j, second) in itertools.permutations(enumerate(circles), 2):
        expected[i, j] = len(first & second) / len(first | second)
    np.testing.assert_allclose(matrix.toarray(), np.where(expected > 0.1, expected, 0))
    assert circlet.induce(likes, theta=0.1, histogram=True)["edges"].sum() == matrix.nnz // 2


def test_a_loop_is_on_the_diagonal_once():
    ties = [("a", "a", 3), ("a", "b", 1)]
    matrix = circlet.induce({"c": ["a", "b"]}, graph=ties, mix=0).toarray()
    assert matrix[0, 0] == pytest.approx(3 * matrix[0, 1])


@pytest.mark.parametrize(
    "form",
    [
        lambda found: found,
        lambda found: found.labels,
        lambda found: [f"c{label}" for label in found.labels],
        lambda found: found.to_frame(),
        lambda found: pd.Series(found.labels, found.members)[::-1],
        lambda found: dict(zip(found.members, found.labels, strict=True)),
        lambda found: [set(found.members[found.labels == c]) for c in set(found.labels)],
    ],
)
def test_modularity_is_that_of_networkx_for_any_form_of_partition(form, adjacency):
    found = circlet.cluster(adjacency)
    sets = [set(found.members[found.labels == c]) for c in set(found.labels)]
    graph = nx.from_scipy_sparse_array(adjacency)
    assert found.modularity == pytest.approx(nx.community.modularity(graph, sets))
    expected = nx.community.modularity(graph, sets, resolution=2)
    assert circlet.modularity(adjacency, form(found), resolution=2) == pytest.approx(expected)


def test_evaluate_gives_the_commands_table_with_the_callers_labels(likes, command):
    found = circlet.detect(likes)
    truth = pd.DataFrame({"member": found.members, "community": found.members % 8})
    scores = circlet.evaluate(found, circles=likes, truth=found.members % 8)
    assert_same_table(
        scores, command("evaluate", found.to_frame(), "--circles", likes, "--truth", truth)
    )
    assert scores["community"].dtype == np.int64
    assert scores.summary["modularity"] == pytest.approx(found.modularity)
    assert circlet.evaluate([0, 0, 1, 1], truth=list("bbaa")).summary["ari"] == 1


def test_sweep_and_compare_give_the_commands_tables(likes, edges, datasets, command):
    swept = circlet.sweep(likes, theta=np.array([0, 0.1]), resolution=[1, 2])
    assert_same_table(swept, command("sweep", likes, "--theta=0,0.1", "--resolution=1,2"))
    assert_same_table(circlet.compare(datasets / "town"), command("compare", datasets / "town"))
    compared = circlet.compare(likes, graph=edges, egos="keep")
    assert_same_table(compared, command("compare", likes, "--graph", edges, "--egos=keep"))


def test_further_columns_follow_the_members(likes, command):
    fixed = {5: 40, 6: 40}
    found = circlet.detect(likes, confidence=True, runs=3, overlap=True, fixed=fixed)
    start = pd.DataFrame(fixed.items(), columns=["member", "community"])
    expected = command("detect", likes, "--confidence", "--runs=3", "--overlap", "--fixed", start)
    assert_same_table(found.columns, expected.set_index("member").loc[found.members.astype(str)])


def test_explain_and_report_are_the_commands(datasets, command, tmp_path):
    found = circlet.detect(pd.read_csv(datasets / "clubs.csv"))
    command("detect", datasets / "clubs.csv", "--explain", tmp_path / "why.tsv")
    expected = pd.read_csv(tmp_path / "why.tsv", sep="\t", dtype=str, keep_default_na=False)
    assert_same_table(found.explain(), expected)
    found.report(tmp_path / "page.html")
    found.report(tmp_path / "map.svg")
    assert (tmp_path / "page.html").read_text() == found.report()
    assert "<html" not in (tmp_path / "map.svg").read_text()
    assert "Alma" in found.report()
    assert "Alma" not in found.report(anonymous=True)


def test_a_graph_can_be_explained_and_reported(adjacency):
    found = circlet.cluster(adjacency)
    assert found.explain()["size"].tolist() == np.bincount(found.labels).tolist()
    assert "<svg" in found.report()


def test_an_unpickled_result_does_all_that_the_first_did(likes, adjacency):
    for found in (circlet.detect(likes.astype(str), levels=True), circlet.cluster(adjacency)):
        again = pickle.loads(pickle.dumps(found))
        pd.testing.assert_frame_equal(again.to_frame(), found.to_frame())
        assert again.summary == found.summary
        assert again.report() == found.report()
        table = pickle.loads(pickle.dumps(found.explain()))
        pd.testing.assert_frame_equal(again.explain().to_frame(), table.to_frame())


def test_an_unpickled_result_notices_that_its_file_has_changed(datasets, tmp_path):
    path = shutil.copy(datasets / "clubs.csv", tmp_path / "clubs.csv")
    found = circlet.detect(path)
    with pytest.raises(ValueError, match="is an input"):
        found.report(path)
    path.write_text(path.read_text() + "Alma,New\nBruno,New\n")
    with pytest.raises(ValueError, match="has changed"):
        pickle.loads(pickle.dumps(found)).explain()


def test_html_forms_are_short_and_keep_text_as_text():
    found = circlet.detect({f"<i>{n}": [f"<b>{n}", f"x{n}"] for n in range(500)})
    for page in (found._repr_html_(), found.explain()._repr_html_()):
        assert "&lt;" in page
        assert not re.search("<[bi]>", page)
        assert 10 < page.count("<tr>") <= 21


def test_an_estimate_shows_as_one():
    random = np.random.default_rng(0)
    found = circlet.detect(sparse.csr_array(random.random((60_000, 40)) < 0.25))
    margin = found.summary["estimated"]["modularity"]
    for figure in (found.modularity, pickle.loads(pickle.dumps(found)).modularity):
        assert isinstance(figure, circlet.Estimate)
        assert figure.margin == margin > 0
    assert all("±" in text for text in (repr(found), found._repr_html_(), str(found.modularity)))
    assert type(circlet.detect([[1, 2], [3, 4]]).modularity) is float


def test_the_manuals_snippets_run(datasets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(datasets, "datasets")
    pages = [datasets.parent / "README.md", *datasets.parent.glob("docs/*.md")]
    snippets = {p: re.findall(r"^```python\n(.*?)^```$", p.read_text(), re.M | re.S) for p in pages}
    assert snippets[datasets.parent / "docs/python.md"]
    for page, blocks in snippets.items():
        exec(compile("".join(blocks), page, "exec"), {})
