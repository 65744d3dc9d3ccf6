"""The graph command's steps and outputs, against a plain reference."""

import math
from pathlib import Path

import numpy as np
import pytest
from programs import cli, report
from scipy.sparse import coo_array, csgraph


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def without_junctions(edges):
    marked = set()
    for end in (0, 1):
        meeting = {}
        for index, edge in enumerate(edges):
            meeting.setdefault(edge[end], []).append(index)
        for indices in (each for each in meeting.values() if len(each) > 1):
            scored = [index for index in indices if not math.isnan(edges[index][2])]
            marked |= set(indices) - {max(scored, key=lambda index: edges[index][2], default=None)}
    return [edge for index, edge in enumerate(edges) if index not in marked]


def reference(edges, min_score=None, junctions=True, min_size=1):
    """The counts, and the lines of the groups' file."""
    ids = sorted({each for edge in edges for each in edge[:2]})
    node = {each: index for index, each in enumerate(ids)}
    edges = [edge for edge in edges if min_score is None or edge[2] >= min_score]
    edges = edges if junctions else without_junctions(edges)
    ends = [[node[edge[end]] for edge in edges] for end in (0, 1)]
    _, labels = csgraph.connected_components(coo_array((np.ones(len(edges)), ends), (len(ids),) * 2), False)
    groups = {}
    for each, label in zip(ids, labels, strict=True):
        groups.setdefault(label, []).append(each)
    kept = [group for group in groups.values() if len(group) >= min_size]
    lines = [f"{each},{number}" for number, group in enumerate(kept, 1) for each in group]
    return (len(ids), len(edges), len(kept)), ["node,component", *lines]


def outcome(*options):
    result = report("graph", "edges.csv", "-o", "groups.csv", *options)
    counts = (result["nodes"], result["edges"], result["components"])
    return counts, Path("groups.csv").read_text().splitlines()


def save_random_edges(ids, count):
    random = np.random.default_rng(count)
    ends = random.integers(len(ids), size=(count, 2))
    scores = random.choice([-1, 0, 0.1, 0.3, 0.3, 0.7, math.nan], count).tolist()
    edges = [(ids[a], ids[b], score) for (a, b), score in zip(ends, scores, strict=True)]
    Path("edges.csv").write_text("".join(f"{a},{b},{score}\n" for a, b, score in edges))
    return edges


@pytest.mark.parametrize("min_score", [None, 0.3, -0.5])
@pytest.mark.parametrize("junctions", [True, False])
@pytest.mark.parametrize("min_size", [1, 3])
def test_the_steps_match_the_reference(min_score, junctions, min_size):
    edges = save_random_edges(range(500), 400)
    options = ["--min-size", min_size]
    options += [] if min_score is None else ["--min-score", min_score]
    options += [] if junctions else ["--remove-junctions"]
    assert outcome(*options) == reference(edges, min_score, junctions, min_size)


@pytest.mark.parametrize(
    "ids",
    [
        range(7, 700_000, 7),
        range(-50_000, 50_000),
        range(2**64 - 100_000, 2**64),
        range(0, 2**64, 2**48),
        range(-(2**63), 2**63, 2**48 + 1),
        [0, 2**64 - 1],
        [-(2**63), 2**63 - 1],
        [2**53, 2**53 + 1],
    ],
)
def test_ids_of_any_spread_keep_their_order_and_every_digit(ids):
    edges = save_random_edges(ids, 40_000)
    assert outcome() == reference(edges)


def test_without_scores_the_earliest_edge_wins_and_a_cut_is_refused():
    Path("edges.csv").write_text("1,3\n2,3\n")
    assert outcome("--remove-junctions") == ((3, 1, 2), ["node,component", "1,1", "3,1", "2,2"])
    run = cli("graph", "edges.csv", "--min-score", 0.5)
    assert run.returncode == 2
    assert "edges.csv: the edges have no scores" in run.stderr


@pytest.mark.parametrize("text", ["", "\n", "source,target,score\n", "a;b\n", "# none\n", "Run\nsrc,dst\n"])
def test_no_edges_is_a_graph(text):
    Path("edges.csv").write_text(text)
    assert outcome("--min-score", 1, "--remove-junctions") == ((0, 0, 0), ["node,component"])


def test_the_summary_says_what_was_dropped():
    Path("edges.csv").write_text("1,2,0.9\n2,3,0.1\n")
    run = cli("graph", "edges.csv", "--min-score", 0.5, "--min-size", 2, "--device", "cpu")
    assert run.stdout == "edges.csv: 1 component, with 2 of 3 nodes; 1 of 2 edges kept (cpu)\n"


@pytest.mark.parametrize(
    "options", [("-o", "./edges.csv"), ("-o", "link.csv"), ("-o", "a.png"), ("--min-score", "nan")]
)
def test_wrong_usage_leaves_the_input_alone(options):
    Path("edges.csv").write_text("1,2,3\n")
    Path("link.csv").hardlink_to("edges.csv")
    assert cli("graph", "edges.csv", *options).returncode == 2
    assert Path("link.csv").read_text() == Path("edges.csv").read_text() == "1,2,3\n"
