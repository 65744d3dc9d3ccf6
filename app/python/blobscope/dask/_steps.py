"""What runs on the workers. Each step is a pure function, so Dask may repeat it anywhere."""

import math
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from blobscope import _engine, _workspaces
from blobscope._libraries import NUMPY, Library, library_of, readable
from blobscope._options import settings_from

T = TypeVar("T")
Array = NDArray[Any]
# Its first voxel and the one just outside, x first.
Box = tuple[Sequence[int], Sequence[int]]
# The lowest and highest value, and whether all are whole.
Span = tuple[float, float, bool]


class Seam(NamedTuple):
    axis: int
    box: Box
    blocks: Sequence[int]


class Patch(NamedTuple):
    """Some of a block's labels and, if the rule compares them, its values."""

    box: Box
    labels: Array
    values: Array | None

    def within(self, box: Box) -> "Patch":
        begin, end = np.maximum(box[0], self.box[0]).tolist(), np.minimum(box[1], self.box[1]).tolist()
        where = [slice(a - at, b - at) for a, b, at in zip(begin, end, self.box[0], strict=True)]
        part = tuple(reversed(where[: self.labels.ndim]))
        return Patch((begin, end), self.labels[part], None if self.values is None else self.values[part])

    def copy(self, label_type: Any) -> "Patch":
        values = None if self.values is None else self.values.copy()
        return Patch(self.box, self.labels.astype(label_type, order="C"), values)


class Survey(NamedTuple):
    """All that is kept of a block between the passes. Faces are listed by axis, and None at the border."""

    table: Array
    first_faces: list[Patch | None]
    last_faces: list[Patch | None]


@dataclass(frozen=True)
class Job:
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    # The length of a further, last axis.
    channels: int | None
    options: dict[str, Any]
    device: str

    @property
    def whole(self) -> tuple[int, int, int]:
        x, y, z, *_ = *reversed(self.shape), 1, 1, 1
        return x, y, z

    @property
    def dimensions(self) -> int:
        return max(len(self.shape), 2)

    @property
    def colour(self) -> bool:
        return self.channels is not None

    def settings(self) -> _engine.Settings:
        return settings_from(self.options)

    def read(self, block: Any) -> Array:
        on_host = block if library_of(block).card is None else block.get()
        array: Array = readable(NUMPY, on_host, "image")[0]
        return array

    def sample(self, side: int) -> Array:
        channels = () if self.channels is None else (self.channels,)
        return self.read(np.zeros((side,) * self.dimensions + channels, self.dtype))

    def compares_values(self) -> bool:
        """Also checks the options."""
        return _engine.compares_values(self.sample(0), self.colour, self.settings())

    def run(self, size: int, work: Callable[[_engine.Workspace], T]) -> T:
        if self.device == "cuda":
            return _workspaces.run(OwnGpu(), size, work)
        if self.device == "auto" and _engine.gpu_status()[0]:
            # The CPU gives the same result when the GPU is full, or taken by another process.
            with suppress(MemoryError, RuntimeError):
                return _workspaces.run(OwnGpu(), size, work)
        return _workspaces.run(NUMPY, size, work)


class OwnGpu(Library):
    """Host arrays, which this worker's GPU labels. A machine's workers take its GPUs in turn."""

    def __init__(self) -> None:
        number = 0
        # Dask-CUDA has put each worker's own GPU first.
        if "distributed" in sys.modules and "dask_cuda" not in sys.modules:
            with suppress(ValueError, IndexError):
                number = int(re.findall(r"\d+", str(sys.modules["distributed"].get_worker().name))[-1])
        self.card = number % max(_engine.card_count(), 1)


def block_span(job: Job, block: Any) -> Span:
    image, threads = job.read(block), job.options["threads"]
    return _workspaces.run(
        NUMPY, 0, lambda workspace: _engine.block_span(workspace, image, job.colour, threads)
    )


def whole_span(spans: list[Span]) -> Span:
    # The engine's own functions cannot be pickled.
    return _engine.whole_span(spans)


def block_counts(job: Job, block: Any, span: Span) -> Array:
    arguments = job.read(block), job.colour, job.options["threads"], span
    return _workspaces.run(NUMPY, 0, lambda workspace: _engine.block_counts(workspace, *arguments))


def with_otsu_minimum(job: Job, span: Span, counts: Array) -> Job:
    minimum = _engine.otsu_minimum(job.sample(1), job.colour, span, counts)
    return replace(job, options=job.options | {"otsu": False, "min": minimum})


def _checked(job: Job, block: Any, box: Box) -> tuple[Array, tuple[int, ...]]:
    """The block, and the shape of its labels."""
    image = job.read(block)
    shape = tuple(np.subtract(box[1], box[0]).tolist()[: len(job.shape)][::-1])
    expected = shape if job.channels is None else (*shape, job.channels)
    if image.shape != expected or image.dtype != job.sample(0).dtype:
        raise ValueError(
            f"the Dask array promises a chunk of {expected} {job.dtype}, "
            f"but made one of {image.shape} {block.dtype}"
        )
    return image, shape


def survey(job: Job, block: Any, box: Box) -> Survey:
    image, shape = _checked(job, block, box)
    labels, settings = NUMPY.empty(shape, "uint32"), job.settings()
    table = job.run(
        labels.size,
        lambda workspace: _engine.label_block(workspace, image, job.colour, settings, box, job.whole, labels),
    )
    everything = Patch(box, labels, image if job.compares_values() else None)
    label_type = np.min_scalar_type(table.nbytes // _engine.row_bytes)

    def face(axis: int, at: int, inside: bool) -> Patch | None:
        begin, end = list(box[0]), list(box[1])
        begin[axis], end[axis] = at, at + 1
        return everything.within((begin, end)).copy(label_type) if inside else None

    begin, end = box
    return Survey(
        table,
        [face(axis, begin[axis], begin[axis] > 0) for axis in range(3)],
        [face(axis, end[axis] - 1, end[axis] < job.whole[axis]) for axis in range(3)],
    )


def part_before(neighbour: Survey, box: Box) -> Patch:
    """The face, edge or corner of an earlier block that touches the block in this box."""
    face = next(
        face for axis, face in enumerate(neighbour.last_faces) if face and face.box[1][axis] == box[0][axis]
    )
    return face.within(([at - 1 for at in box[0]], box[1])).copy(face.labels.dtype)


def link(
    job: Job, own: Survey, seams: Sequence[Seam], earlier: Sequence[int], parts: Sequence[Patch]
) -> Array:
    """The pairs of pieces that touch in a block's seams. `parts` come from the `earlier` blocks."""
    patches, settings, links = dict(zip(earlier, parts, strict=True)), job.settings(), []
    for seam in seams:
        faces = []
        for block in seam.blocks:
            patch = patches.get(block) or own.first_faces[seam.axis]
            assert patch is not None
            faces.append((block, *patch.within(seam.box).copy(np.uint32)))

        def work(workspace: _engine.Workspace, seam: Seam = seam, faces: Any = faces) -> Array:
            return _engine.link_seam(workspace, seam.axis, seam.box, faces, job.colour, settings)

        links.append(_workspaces.run(NUMPY, faces[-1][2].size, work))
    return np.concatenate(links)


def merge(job: Job, tables: list[Array], links: list[Array]) -> tuple[Array, tuple[Array, Array]]:
    """The table, and every block's map from its pieces to their labels."""
    table, maps, starts = _engine.merge_blocks(job.whole, tables, links, job.settings())
    return table, (maps, starts)


def paint(job: Job, block: Any, box: Box, number: int, all_maps: tuple[Array, Array]) -> Array:
    image, shape = _checked(job, block, box)
    maps, starts = all_maps
    labels: Array = NUMPY.empty(shape, "int64")
    own = maps[starts[number] : starts[number + 1]]
    settings = job.settings()
    if not job.run(
        math.prod(shape),
        lambda workspace: _engine.paint_block(workspace, image, job.colour, settings, own, labels),
    ):
        raise RuntimeError(
            "a chunk came out differently when it was read again: persist the array, or store it"
        )
    return labels
