import re
import subprocess
import sys

import networkx as nx
import pytest

# These compare a list of sets with the very list that networkx's own random order gives.
EXPECT_NETWORKX_LISTS = {
    "test_directed_partition",
    "test_karate_club_partition",
    "test_none_weight_param",
    "test_undirected_selfloops",
}
FUNCTIONS = [nx.community.louvain_communities, nx.community.leiden_communities]


def test_networkxs_own_tests_pass_but_for_those_of_its_own_order(tmp_path):
    tests = [f"networkx.algorithms.community.tests.test_{name}" for name in ("louvain", "leiden")]
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-rA", "--tb=no"]
    output = subprocess.run(
        [
            "env",
            "NETWORKX_TEST_BACKEND=circlet",
            "NETWORKX_FALLBACK_TO_NX=1",
            *command,
            "--pyargs",
            *tests,
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    ).stdout
    assert set(re.findall(r"^FAILED \S*?::(\w+)", output, re.M)) <= EXPECT_NETWORKX_LISTS, output
    assert len(re.findall("^PASSED", output, re.M)) >= 20, output


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_call_sees_the_graph_as_it_is_now(function):
    graph = nx.cycle_graph("abcd")
    for heavy in (["ab", "cd"], ["ad", "bc"]):
        for source, target, attributes in graph.edges(data=True):
            attributes["weight"] = 9 if source + target in heavy else 1
        assert function(graph, backend="circlet") == list(map(set, heavy))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_seed_repeats_and_the_quality_is_that_of_networkx(function, adjacency):
    graph = nx.from_scipy_sparse_array(adjacency)
    found = function(graph, seed=1, backend="circlet")
    assert found == function(graph, seed=1, backend="circlet")
    assert found != function(graph, seed=2, backend="circlet")
    theirs = nx.community.louvain_communities(graph, seed=1)
    assert nx.community.modularity(graph, found) > nx.community.modularity(graph, theirs) - 0.01


def test_a_large_threshold_stops_at_the_first_level():
    graph = nx.path_graph(200)
    levels = list(nx.community.louvain_partitions(graph, seed=0, backend="circlet"))
    assert len(levels) > 1
    assert FUNCTIONS[0](graph, threshold=1, seed=0, backend="circlet") == levels[0]
