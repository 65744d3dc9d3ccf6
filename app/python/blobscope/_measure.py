import math
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from blobscope import _engine, _workspaces
from blobscope._libraries import library_of, readable, readable_beside
from blobscope._options import Unit, flag, geometry_from, settings_from, text

Column = Literal["intensity", "peak", "diameter", "axes", "surface", "euler", "border"]


def column_names(columns: str | Iterable[str]) -> list[str]:
    names = columns.replace(",", " ").split() if isinstance(columns, str) else columns
    return [text("a column", name) for name in names]


def measure(
    labels: Any,
    intensity: Any = None,
    *,
    columns: Column | Iterable[Column] = (),
    spacing: float | Sequence[float] | None = None,
    unit: Unit | None = None,
    connectivity: int | None = None,
    batch: bool = False,
    threads: int | None = None,
) -> dict[str, Any]:
    """Measures each nonzero value of a label array, whether its voxels are connected or not.

    Returns a dict of arrays of the labels' kind, with a row for each value, rising. It always has `label`,
    `voxels`, the centroid and the inclusive bounding box. x is the last axis.

    intensity: an image of the labels' shape, which adds `mean`, `min` and `max`.
    columns: more of them: "peak", "diameter", "axes", "surface", "euler" or "border".
    spacing, unit: the distance between voxels along each axis, in "m", "mm", "um" or "nm".
    connectivity: the one that the Euler number follows.
    batch: the first axis holds independent images, and the column `image` tells them apart.
    threads: CPU threads (default: one for each core).
    """
    if isinstance(labels, tuple) and len(labels) == 2 and hasattr(labels[0], "shape"):
        raise TypeError("measure takes the labels alone, and label returns a pair: (labels, count)")
    library = library_of(labels)
    labels, _ = readable(library, labels, "labels")
    shape = tuple(labels.shape)
    if intensity is not None:
        intensity, _ = readable_beside(library, intensity, "intensity", shape)
    batch = flag("batch", batch)
    if not batch <= len(shape) <= 3 + batch:
        raise ValueError(
            f"labels have up to 3 axes, after a first one with batch=True, not the shape {shape}"
        )
    geometry = geometry_from(spacing, unit, len(shape) - batch)
    settings = settings_from({"connectivity": connectivity, "threads": threads})
    names = column_names(columns)

    def table_of(labels: Any, intensity: Any) -> dict[str, NDArray[Any]]:
        pieces = library.empty(tuple(labels.shape), "int32")

        def work(workspace: _engine.Workspace) -> dict[str, NDArray[Any]]:
            values = None if intensity is None else library.lend(intensity)
            lent = library.lend(labels)
            return _engine.measure(workspace, lent, settings, geometry, names, values, library.lend(pieces))

        return _workspaces.run(library, math.prod(labels.shape), work)

    if not batch:
        table = table_of(labels, intensity)
    elif shape[0] == 0:
        nothing = labels.reshape((0,) * max(len(shape) - 1, 1))
        table = {"image": np.empty(0, np.int64), **table_of(nothing, None if intensity is None else nothing)}
    else:
        parts = [
            table_of(labels[i, ...], None if intensity is None else intensity[i, ...])
            for i in range(shape[0])
        ]
        table = {"image": np.repeat(np.arange(shape[0]), [len(part["label"]) for part in parts])}
        table |= {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return {name: library.from_numpy(cells) for name, cells in table.items()}
