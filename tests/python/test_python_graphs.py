import numpy as np
import pytest
from kinds import by_first_index, graph_labels
from numpy.testing import assert_array_equal

import blobscope

NODES = 3000
EDGES = np.random.default_rng(0).integers(NODES, size=(2, 2000))
SCORES = np.random.default_rng(1).integers(8, size=2000) / 8


@pytest.mark.parametrize("dtype", ["int16", "int32", "uint32", "int64"])
def test_every_form_of_edges_gives_scipys_components(kind, dtype):
    edges, expected = kind.put(EDGES.astype(dtype)), graph_labels(*EDGES, EDGES.max() + 1)
    pairs = kind.put(EDGES.T.astype(dtype))
    for arguments in [(edges,), (pairs.T,), (edges[0], kind.put(EDGES[1])), ((edges[0], edges[1]),)]:
        labels, count, kept = blobscope.label_graph(*arguments)
        assert_array_equal(kind.get(labels), expected, strict=True)
        assert count == expected.max() and kind.get(kept).all()


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_scores_junctions_and_sizes(kind, dtype):
    passed = np.flatnonzero(SCORES >= 0.25)
    ranked = passed[np.argsort(-SCORES[passed], kind="stable")]
    best = [ranked[np.unique(ends[ranked], return_index=True)[1]] for ends in EDGES]
    kept = np.intersect1d(*best)
    labels = graph_labels(*EDGES[:, kept], NODES)
    labels, count = by_first_index(np.where(np.bincount(labels)[labels] >= 3, labels, 0))
    scores = kind.put(SCORES.astype(dtype))
    found = blobscope.label_graph(
        kind.put(EDGES), nodes=NODES, scores=scores, min_score=0.25, remove_junctions=True, min_size=3
    )
    assert_array_equal(np.flatnonzero(kind.get(found.kept)), kept)
    assert_array_equal(kind.get(found.labels), labels)
    assert found.components == count


def test_groups_list_external_ids(kind):
    labels = blobscope.label_graph(kind.put([[4, 1, 0], [1, 5, 3]]), nodes=7, min_size=2).labels
    for ids in (
        None,
        np.arange(7) * -(2**40),
        np.arange(7, dtype=np.int8),
        np.arange(7, dtype=np.uint64) + 2**63,
    ):
        members, offsets = blobscope.group(labels, None if ids is None else kind.put(ids))
        assert kind.get(offsets).tolist() == [0, 2, 5]
        assert kind.get(members).tolist() == (np.arange(7) if ids is None else ids)[[0, 3, 1, 4, 5]].tolist()


def test_a_label_that_no_node_has_is_an_empty_group(kind):
    members, offsets = blobscope.group(kind.put([5, 2, 0, 5, 2]))
    assert (kind.get(members).tolist(), kind.get(offsets).tolist()) == ([1, 4, 0, 3], [0, 0, 2, 2, 2, 4])


@pytest.mark.parametrize("nodes", [None, 3])
def test_no_edges(kind, nodes):
    labels, count, _ = blobscope.label_graph(
        kind.put([[], []]), nodes=nodes, scores=kind.put([]), min_score=0
    )
    assert (kind.get(labels).tolist(), count) == (([1, 2, 3], 3) if nodes else ([], 0))
    assert kind.get(blobscope.group(labels).offsets).tolist() == list(range(count + 1))


@pytest.mark.parametrize(
    "edges, options, error, message",
    [
        ([[0, 1], [1, 2], [2, 3]], {}, ValueError, r"shape \(2, E\).*edges.T"),
        ([[0.0], [1.0]], {}, TypeError, "must hold integers"),
        ([[0, 1], [1, 5]], {"nodes": 3}, ValueError, "edge 1 names a node that does not exist"),
        ([[0, -1], [1, 1]], {}, ValueError, "edge 1 names a node that does not exist"),
        ([[0], [2**40]], {}, OverflowError, "sparse ids"),
        ([[0], [1]], {"min_score": 0.5}, ValueError, "needs scores"),
    ],
)
def test_mistakes_are_named(kind, edges, options, error, message):
    with pytest.raises(error, match=message):
        blobscope.label_graph(kind.put(edges), **options)


def test_a_list_of_tuples_holds_pairs():
    assert blobscope.label_graph([(0, 1), (2, 3)]).labels.tolist() == [1, 1, 2, 2]
    assert blobscope.label_graph([], nodes=2).components == 2


def test_lengths_must_match():
    with pytest.raises(ValueError, match=r"targets must have the shape \(2,\)"):
        blobscope.label_graph([0, 1], [1])
    with pytest.raises(ValueError, match=r"scores must have the shape \(1,\)"):
        blobscope.label_graph([0], [1], scores=[1, 2])
    with pytest.raises(ValueError, match="from -1 to 1"):
        blobscope.group([-1, 1])
