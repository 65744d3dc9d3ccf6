from typing import Any, NamedTuple

from blobscope import _engine, _workspaces
from blobscope._label import MOST_LABELS
from blobscope._libraries import INTEGERS, Library, library_of, readable, readable_beside, type_name
from blobscope._options import flag, number, whole


class GraphComponents(NamedTuple):
    labels: Any
    """For each node, int32: from 1 in the order of each component's smallest node, or 0 if it was dropped."""
    components: int
    """How many there are."""
    kept: Any
    """For each edge, whether it passed the score cut and the junction removal."""


class Groups(NamedTuple):
    """Component c has `members[offsets[c - 1] : offsets[c]]`."""

    members: Any
    offsets: Any


def _integers(library: Library, array: Any, name: str, length: int | None = None) -> Any:
    if length is None:
        array, _ = readable(library, array, name)
    else:
        array, _ = readable_beside(library, array, name, (length,))
    if array.ndim != 1:
        raise ValueError(f"{name} must have one axis, not the shape {tuple(array.shape)}")
    # NumPy and PyTorch make floats of an empty list.
    if len(array) == 0 and type_name(array) not in INTEGERS:
        return library.convert(array, "int64")
    if type_name(array) not in INTEGERS:
        raise TypeError(f"{name} must hold integers, not {type_name(array)}")
    return array


def _ends_of(edges: Any, targets: Any) -> tuple[Library, Any, Any]:
    """The library, and the sources and targets in one type that the engine reads."""
    if targets is None and isinstance(edges, tuple) and len(edges) == 2 and hasattr(edges[0], "shape"):
        edges, targets = edges
    elif targets is None and isinstance(edges, list) and all(isinstance(edge, tuple) for edge in edges):
        # As NetworkX lists them. Two such edges must not be taken for sources and targets.
        if any(len(edge) != 2 for edge in edges):
            raise ValueError("each tuple in a list of edges is one (source, target)")
        edges, targets = [edge[0] for edge in edges], [edge[1] for edge in edges]
    library = library_of(edges)
    if targets is None:
        edges, _ = readable(library, edges, "edges")
        if edges.ndim != 2 or len(edges) != 2:
            raise ValueError(
                f"edges must have the shape (2, E), not {tuple(edges.shape)}: for pairs, give edges.T"
            )
        edges, targets = edges[0], edges[1]
    sources = _integers(library, edges, "sources")
    targets = _integers(library, targets, "targets", len(sources))
    if type_name(sources) == type_name(targets) and type_name(sources).endswith(("32", "64")):
        return library, sources, targets
    return library, library.convert(sources, "int64"), library.convert(targets, "int64")


def label_graph(
    edges: Any,
    targets: Any = None,
    *,
    nodes: int | None = None,
    scores: Any = None,
    min_score: float | None = None,
    remove_junctions: bool = False,
    min_size: int = 1,
) -> GraphComponents:
    """Finds the components of a graph, whatever the direction of its edges, on the device that holds them.

    edges: node numbers of the shape (2, E), like PyTorch Geometric's `edge_index`; or a list of tuples
        (source, target); or the sources alone.
    targets: with the sources alone, their targets.
    nodes: how many there are (default: up to the highest in an edge). One without edges is a component.
    scores: one for each edge.
    min_score: keep only the edges that score at least this.
    remove_junctions: where a node has several incoming edges, drop all but the best; likewise outgoing ones.
    min_size: drop the components with fewer nodes.
    """
    library, sources, targets = _ends_of(edges, targets)
    if min_score is not None:
        min_score = float(number("min_score", min_score))
        if scores is None:
            raise ValueError("min_score needs scores")
    if scores is not None:
        scores, half = readable_beside(library, scores, "scores", (len(sources),))
        if half is not None and min_score is not None:
            min_score = library.round_to(half, min_score)
        if not type_name(scores).startswith("float"):
            scores = library.convert(scores, "float64")
    if nodes is None:
        nodes = (
            max(library.extreme(sources, "max"), library.extreme(targets, "max"), 0) + 1
            if len(sources)
            else 0
        )
    if whole("nodes", nodes) > MOST_LABELS:
        raise OverflowError(
            f"int32 cannot number {nodes} nodes: map sparse ids with unique(edges, return_inverse=True)"
        )
    steps = min_score, flag("remove_junctions", remove_junctions), whole("min_size", min_size)
    labels = library.empty((int(nodes),), "int32")
    kept = library.empty((len(sources),), "bool")

    def work(workspace: _engine.Workspace) -> int:
        lend = library.lend
        lent = None if scores is None else lend(scores)
        return _engine.label_graph(
            workspace, lend(sources), lend(targets), lent, *steps, lend(labels), lend(kept)
        )

    return GraphComponents(labels, _workspaces.run(library, len(labels) + len(kept), work), kept)


def group(labels: Any, ids: Any = None) -> Groups:
    """Lists the nodes of each component, rising. Those with the label 0 are left out.

    labels: one for each node, as `label_graph` gives them.
    ids: an integer for each node, to list instead of its number.
    """
    library = library_of(labels)
    labels = _integers(library, labels, "labels")
    lowest, highest = (library.extreme(labels, end) if len(labels) else 0 for end in ("min", "max"))
    if lowest < 0 or highest > min(len(labels), MOST_LABELS):
        raise ValueError(f"labels of {len(labels)} nodes run from 0 to that, not from {lowest} to {highest}")
    labels = library.convert(labels, "int32")
    id_type = "int64"
    if ids is not None:
        ids = _integers(library, ids, "ids", len(labels))
        id_type = "uint64" if type_name(ids) == "uint64" else "int64"
        ids = library.convert(ids, id_type)
    members = library.empty((len(labels),), id_type)
    offsets = library.empty((highest + 1,), "int32")

    def work(workspace: _engine.Workspace) -> None:
        lend = library.lend
        _engine.group(
            workspace, lend(labels), None if ids is None else lend(ids), lend(members), lend(offsets)
        )

    _workspaces.run(library, len(labels), work)
    return Groups(members[: int(offsets[-1])], offsets)
