"""Graphs from NetworkX, from lists and from files."""

import networkx as nx
import pytest

import bouton


def test_networkx_graphs_are_the_named_families():
    for graph, family in [(nx.petersen_graph(), "petersen:5,2"), (nx.grid_2d_graph(3, 5), "grid:3x5")]:
        for game in ["node-kayles", "arc-kayles"]:
            assert bouton.solve(game, graph, grundy=True).grundy == bouton.solve(game, family, grundy=True).grundy


def test_a_graph6_code_has_the_numbers_of_networkx():
    for seed in range(20):
        graph = nx.gnp_random_graph(3 + seed, 0.2, seed=seed)
        code = nx.to_graph6_bytes(graph, header=False).decode().strip()
        answers = [bouton.solve("arc-kayles", given, moves="none") for given in [graph, f"graph6:{code}"]]
        assert answers[0].position == answers[1].position


def test_directions_loops_and_repeated_edges_are_kept():
    assert bouton.solve("token", nx.DiGraph([("b", "a"), ("a", "c")]), "at=b").outcome == "P"
    assert bouton.solve("hackenbush", nx.MultiGraph([(0, 1), (1, 0), (1, 1)])).position == "hackenbush 0-1 0-1 1-1"
    with pytest.raises(bouton.InputError, match="no direction"):
        bouton.solve("node-kayles", nx.DiGraph([(1, 2)]))


def test_vertices_never_share_a_name():
    with pytest.raises(bouton.InputError, match="both be called `1`"):
        bouton.graph([(1, "1")])
    assert bouton.graph(nx.empty_graph(0)) == "empty"


def test_an_edge_list_of_networkx_reads_as_its_graph(tmp_path):
    graph = nx.path_graph(5)
    graph.add_edge(0, 3, weight=2.5)
    nx.write_edgelist(graph, tmp_path / "graph.txt")
    assert bouton.graph(tmp_path / "graph.txt") == bouton.graph(graph)
