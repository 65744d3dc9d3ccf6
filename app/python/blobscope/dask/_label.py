import math
import operator
import os
from collections.abc import Sequence
from typing import Any, Literal, Unpack, overload

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph
from numpy.typing import NDArray

from blobscope import _engine
from blobscope._label import axes_of, channel_axis_of
from blobscope._libraries import NUMPY
from blobscope._options import Options, Unit, flag, geometry_from, number, text
from blobscope.dask._graph import Graph
from blobscope.dask._job import Job

Device = Literal["auto", "cpu", "cuda"]
Calibration = tuple[float | Sequence[float] | None, Unit | None, Sequence[float]]


class _Keywords(Options, total=False):
    channel_axis: int | None
    device: Device
    spacing: float | Sequence[float] | None
    unit: Unit | None
    channel: int | None
    time: int | None
    series: int | None
    level: int | None


def _count(table: NDArray[Any]) -> np.int64:
    return np.int64(table.nbytes // _engine.row_bytes)


def _columns(table: NDArray[Any], job: Job, calibration: Calibration) -> dict[str, NDArray[Any]]:
    spacing, unit, origin = calibration
    geometry = geometry_from(spacing, unit, len(job.shape), origin)
    return _engine.table_columns(table, job.whole, job.dimensions, geometry)


def _opened(image: Any, choices: dict[str, int | None]) -> tuple[Any, Calibration]:
    if isinstance(image, str | os.PathLike) or type(image).__module__.startswith("zarr."):
        # Zarr is optional.
        from blobscope.dask._zarr import open_image

        return open_image(image, **choices)
    if given := [name for name, value in choices.items() if value is not None]:
        raise ValueError(f"{given[0]} chooses a part of an OME-Zarr image: index an array instead")
    return da.asarray(image), (None, None, ())


def _in_blocks(image: Any, channel_axis: int | None) -> Any:
    """Without empty chunks, and with any channels together on the last axis."""
    if math.isnan(image.size):
        raise ValueError("the sizes of the array's chunks are unknown: call compute_chunk_sizes() first")
    if channel_axis is not None:
        image = da.moveaxis(image, channel_axis_of(image.shape, channel_axis), -1).rechunk({-1: -1})
    if image.size > 0 and any(0 in lengths for lengths in image.chunks):
        return image.rechunk(tuple(tuple(filter(None, lengths)) for lengths in image.chunks))
    return image


def _for_workers(options: Options, dtype: np.dtype[Any]) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    if dtype.name == "float16":
        given |= {
            end: NUMPY.round_to(dtype, number(end, given[end])) for end in ("min", "max") if end in given
        }
    return {"threads": 1} | given


@overload
def label(
    image: Any, *, table: Literal[False] = False, **options: Unpack[_Keywords]
) -> tuple[da.Array, da.Array]: ...
@overload
def label(
    image: Any, *, table: Literal[True], **options: Unpack[_Keywords]
) -> tuple[da.Array, da.Array, dict[str, da.Array]]: ...
def label(
    image: Any,
    *,
    table: bool = False,
    channel_axis: int | None = None,
    device: Device = "auto",
    spacing: float | Sequence[float] | None = None,
    unit: Unit | None = None,
    channel: int | None = None,
    time: int | None = None,
    series: int | None = None,
    level: int | None = None,
    **options: Unpack[Options],
) -> tuple[Any, ...]:
    """Labels a Dask array, or a Zarr or OME-Zarr image or its path, with the result of `blobscope.label`.

    Returns lazy `(labels, count)`: int64 labels in the image's chunks, and their number. Compute what you
    need in one call of `dask.compute`, or the image is read again for each.

    table: also return the basic columns of `blobscope.measure`, as a dict of lazy arrays.
    spacing, unit: calibrate the table. An OME-Zarr image brings its own.
    channel, time, series, level: choose a part of an OME-Zarr image, counted from 0.
    device: "auto" takes a worker's GPU where that proves quicker; "cpu" or "cuda" insist.
    threads: for each task (default: 1, since Dask runs tasks side by side).

    The other keywords are those of `blobscope.label`, except `batch`, `where` and `per_class`.
    """
    if unknown := [name for name in ("batch", "where", "per_class", "intensity") if name in options]:
        raise TypeError(f"blobscope.dask.label() does not take {unknown[0]}")
    if text("device", device) not in ("auto", "cpu", "cuda"):
        raise ValueError(f"device is one of 'auto', 'cpu', 'cuda', not {device!r}")
    image, calibration = _opened(image, {"channel": channel, "time": time, "series": series, "level": level})
    if spacing is not None or unit is not None:
        calibration = spacing, unit, ()
    image = _in_blocks(image, channel_axis)
    chunks = image.chunks if channel_axis is None else image.chunks[:-1]
    shape = image.shape[: len(chunks)]
    axes_of(shape, batch=False)
    channels = None if channel_axis is None else image.shape[-1]
    job = Job(shape, image.dtype, channels, _for_workers(options, image.dtype), device.lower())
    job.compares_values()
    no_rows = _columns(np.empty(0, np.uint64), job, calibration)
    if image.size == 0:
        labels, count = da.zeros(shape, chunks=chunks, dtype=np.int64), da.zeros((), dtype=np.int64)
        columns = {name: da.from_array(cells) for name, cells in no_rows.items()}
    else:
        labels, count, columns = _lazy_results(image, job, chunks, calibration, no_rows)
    return (labels, count, columns) if flag("table", table) else (labels, count)


def _lazy_results(
    image: Any, job: Job, chunks: Any, calibration: Calibration, no_rows: dict[str, NDArray[Any]]
) -> tuple[Any, Any, dict[str, Any]]:
    graph = Graph(image, tokenize(image, job, calibration))
    rows = graph.label(job, chunks)
    graph.add(("count",), _count, rows)
    cells = graph.add("columns", _columns, rows, job, calibration)
    for name in no_rows:
        graph.add((name.replace("_", "-") + "-column", 0), operator.getitem, cells, name)
    # Depending on the image keeps the futures of a persisted one alive.
    tasks = HighLevelGraph.from_collections(graph.name("tasks"), graph.tasks, dependencies=[image])

    def lazy(step: str, chunks: Any, dtype: Any) -> Any:
        name = graph.name(step)
        keys = [(name, *index) for index in np.ndindex(*map(len, chunks))]
        own: dict[Any, Any] = {key: graph.tasks.pop(key) for key in keys}
        layers = HighLevelGraph(
            {**tasks.layers, name: own}, {**tasks.dependencies, name: {graph.name("tasks")}}
        )
        return da.Array(layers, name, chunks, meta=np.empty((0,) * len(chunks), dtype))

    columns = {
        name: lazy(name.replace("_", "-") + "-column", ((math.nan,),), cells.dtype)
        for name, cells in no_rows.items()
    }
    return lazy("label", chunks, np.int64), lazy("count", (), np.int64), columns
