"""Opens Zarr arrays, and the images of OME-Zarr 0.4 and 0.5."""

import os
from collections.abc import Sequence
from typing import Any

import dask.array as da
import numpy as np
import zarr
from dask.array.core import normalize_chunks

from blobscope._options import Unit, whole

# The unit that a length is reported in, and how many of that it makes.
UNITS: dict[str, tuple[Unit, float]] = {
    "kilometer": ("m", 1000),
    "meter": ("m", 1),
    "decimeter": ("mm", 100),
    "centimeter": ("mm", 10),
    "inch": ("mm", 25.4),
    "millimeter": ("mm", 1),
    "micrometer": ("um", 1),
    "nanometer": ("nm", 1),
    "angstrom": ("nm", 0.1),
    "picometer": ("nm", 0.001),
}
METRES = {"m": 1, "mm": 1e-3, "um": 1e-6, "nm": 1e-9}
Placement = tuple[Sequence[float] | None, Unit | None, Sequence[float]]


def _lazy(array: Any, index: tuple[Any, ...]) -> Any:
    """Small stored chunks are read several at a time, up to 128 MiB of labels."""
    kept = [axis for axis, part in enumerate(index) if isinstance(part, slice)]
    shape, stored = (tuple(lengths[axis] for axis in kept) for lengths in (array.shape, array.chunks))
    limit = max(128 << 20, 8 * int(np.prod(stored)))
    own = normalize_chunks("auto", shape, limit=limit, dtype=np.dtype(np.int64), previous_chunks=stored)
    chunks = tuple(own[kept.index(axis)] if axis in kept else 1 for axis in range(array.ndim))
    return da.from_zarr(array, chunks=chunks)[index]


def _choice(name: str, value: int | None, count: int) -> int:
    if value is None and count > 1:
        raise ValueError(f"the image has several to choose from: give {name}, from 0 to {count - 1}")
    if value is not None and whole(name, value) >= count:
        raise ValueError(f"{name} is from 0 to {count - 1} in this image, not {value}")
    return int(value or 0)


def _metadata(group: Any) -> Any:
    return group.attrs.get("ome", group.attrs)


def _placement(multiscale: Any, dataset: Any, space: list[int]) -> Placement:
    axes = multiscale["axes"]
    if not space or not all(axes[axis].get("unit") in UNITS for axis in space):
        return None, None, ()
    scale, origin = np.ones(len(axes)), np.zeros(len(axes))
    for step in (
        *dataset.get("coordinateTransformations", ()),
        *multiscale.get("coordinateTransformations", ()),
    ):
        if step["type"] == "scale":
            scale, origin = scale * step["scale"], origin * step["scale"]
        elif step["type"] == "translation":
            origin = origin + step["translation"]
    units = [UNITS[axes[axis]["unit"]] for axis in space]
    unit = units[-1][0]
    factors = [factor * (METRES[own] / METRES[unit]) for own, factor in units]
    return (scale[space] * factors).tolist(), unit, (origin[space] * factors).tolist()


def open_image(
    source: Any, channel: int | None, time: int | None, series: int | None, level: int | None
) -> tuple[Any, Placement]:
    """The voxels, and their spacing, unit and origin."""
    if isinstance(source, str | os.PathLike):
        # Workers may run in other folders.
        source = os.fspath(source) if "://" in os.fspath(source) else os.path.abspath(source)
    node = source if isinstance(source, zarr.Array | zarr.Group) else zarr.open(source, mode="r")
    if isinstance(node, zarr.Array):
        for name, value in {"channel": channel, "time": time, "series": series, "level": level}.items():
            _choice(name, value, 1)
        return _lazy(node, (slice(None),) * node.ndim), (None, None, ())
    count = 1
    if is_collection := "bioformats2raw.layout" in _metadata(node):
        while str(count) in node:
            count += 1
    chosen = _choice("series", series, count)
    group: Any = node[str(chosen)] if is_collection else node
    if not _metadata(group).get("multiscales"):
        raise ValueError(f"{source} is a Zarr group, but no OME-Zarr image: name one of {sorted(group)}")
    multiscale = _metadata(group)["multiscales"][0]
    axes = multiscale.get("axes")
    if not axes or not all(isinstance(axis, dict) for axis in axes):
        raise ValueError(f"{source} is not OME-Zarr 0.4 or 0.5: open its array with dask.array.from_zarr")
    dataset = multiscale["datasets"][_choice("level", level or 0, len(multiscale["datasets"]))]
    array = group[dataset["path"]]
    if array.ndim != len(axes):
        raise ValueError(f"{source} names {len(axes)} axes, but its array has {array.ndim}")

    # An axis of no type counts as the channels. A volume of one slice is a 2D image.
    kinds = [axis.get("type") if axis.get("type") in ("space", "time") else "channel" for axis in axes]
    space = [axis for axis, kind in enumerate(kinds) if kind == "space"]
    space = space[1:] if len(space) == 3 and array.shape[space[0]] == 1 else space
    lengths = dict(zip(kinds, array.shape, strict=True))
    places = {
        name: _choice(name, value, lengths.get(name, 1))
        for name, value in [("channel", channel), ("time", time)]
    }
    index = tuple(slice(None) if axis in space else places.get(kind, 0) for axis, kind in enumerate(kinds))
    return _lazy(array, index), _placement(multiscale, dataset, space)
