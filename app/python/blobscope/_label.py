import math
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blobscope import _engine, _workspaces
from blobscope._libraries import TensorT, library_of, readable, readable_beside
from blobscope._options import Options, Unit, flag, geometry_from, settings_from, whole

MOST_LABELS = 2**31 - 1


class _Keywords(Options, total=False):
    channel_axis: int | None
    intensity: Any
    spacing: float | Sequence[float] | None
    unit: Unit | None


def channel_axis_of(shape: tuple[int, ...], axis: int, batch: bool = False) -> int:
    """Checked, and counted from the front."""
    if not -len(shape) <= whole("channel_axis", axis, -(2**63)) < len(shape):
        raise ValueError(f"channel_axis {axis} is not an axis of an array of the shape {shape}")
    axis = int(axis) % len(shape)
    if batch and axis == 0:
        raise ValueError("with batch=True, the first axis holds the images, and cannot be channel_axis")
    if not 1 <= shape[axis] <= 4:
        raise ValueError(
            f"an image has 1 to 4 channels, but axis {axis} of the shape {shape} has {shape[axis]}"
        )
    return axis


def axes_of(shape: tuple[int, ...], batch: bool) -> int:
    """Of one image, given the shape of its labels."""
    axes = len(shape) - batch
    if axes < 0:
        raise ValueError("with batch=True, the array needs a first axis that holds the images")
    if axes > 3:
        raise ValueError(
            f"an image has up to 3 axes, but the shape {shape} leaves {axes}: choose a part, "
            "or give batch=True for many images or channel_axis for colour"
        )
    return axes


@overload
def label(
    image: NDArray[Any], *, batch: Literal[False] = False, **options: Unpack[_Keywords]
) -> tuple[NDArray[np.int32], int]: ...
@overload
def label(
    image: NDArray[Any], *, batch: Literal[True], **options: Unpack[_Keywords]
) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
@overload
def label(
    image: TensorT, *, batch: Literal[False] = False, **options: Unpack[_Keywords]
) -> tuple[TensorT, int]: ...
@overload
def label(
    image: TensorT, *, batch: Literal[True], **options: Unpack[_Keywords]
) -> tuple[TensorT, TensorT]: ...
@overload
def label(image: ArrayLike, *, batch: bool = False, **options: Unpack[_Keywords]) -> tuple[Any, Any]: ...
def label(
    image: Any,
    *,
    batch: bool = False,
    channel_axis: int | None = None,
    intensity: Any = None,
    spacing: float | Sequence[float] | None = None,
    unit: Unit | None = None,
    **options: Unpack[Options],
) -> tuple[Any, Any]:
    """Finds the connected components of an image or a volume, on the device that holds it.

    Returns `(labels, count)`. The labels are an int32 array of the image's kind: 0 for the background, and 1
    to `count` in the order of each component's first index, as in SciPy.

    With no rule, neighbours of one nonzero value join, and floats with fractions are refused.

    Layout:
        batch: the first axis holds independent images, and `count` is an array.
        channel_axis: the axis of 1 to 4 channels, which the labels lack.
    Rule:
        min, max: keep the values in this inclusive range. Colour is bounded by its luminance.
        otsu: keep the values above Otsu's threshold.
        invert: swap foreground and background.
        two_sided: also keep the mirrored, negative range. The two signs never join.
        join: "range", "equal", "difference" or "color".
        tolerance: for the last two. One number, or a list with a number or a (low, high) for each channel.
        connectivity: 4 or 8 (default) in 2D; 6, 18 or 26 (default) in 3D.
    Filters:
        min_size, max_size: in voxels, inclusive.
        exclude_border: drop the components that touch the border.
        where: ranges of the columns of `measure`, such as {"sphericity": (0.8, None)}.
        intensity, spacing, unit: for `where`, as in `measure`.
        largest: of the rest, keep this many; with per_class, of each value of a label map.
    Hardware:
        threads: CPU threads (default: one for each core).
    """
    library = library_of(image)
    image, half = readable(library, image, "image")
    batch = flag("batch", batch)
    shape = tuple(image.shape)
    if channel_axis is not None:
        image = library.channels_last(image, channel_axis_of(shape, channel_axis, batch))
        shape = tuple(image.shape)[:-1]
    geometry = geometry_from(spacing, unit, axes_of(shape, batch))
    settings = settings_from(options, None if half is None else partial(library.round_to, half))
    if intensity is not None:
        intensity, _ = readable_beside(library, intensity, "intensity", shape)
    labels = library.empty(shape, "int32")

    def work(workspace: _engine.Workspace) -> Any:
        values = None if intensity is None else library.lend(intensity)
        colour = channel_axis is not None
        return _engine.label(
            workspace, library.lend(image), batch, colour, settings, geometry, values, library.lend(labels)
        )

    size = math.prod(shape)
    counts = _workspaces.run(library, size, work)
    if size > MOST_LABELS and (most := np.max(counts)) > MOST_LABELS:
        raise OverflowError(
            f"int32 labels cannot number {most} components: give min_size, or use blobscope.dask.label"
        )
    return labels, library.from_numpy(counts) if batch else counts
