"""What runs on the workers. Each step is a pure function, so Dask may repeat it anywhere."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from blobscope import _engine, _workspaces
from blobscope._libraries import NUMPY
from blobscope.dask import _devices
from blobscope.dask._job import Array, Job

# Its first voxel and the one just outside, x first.
Box = tuple[Sequence[int], Sequence[int]]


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
    table = _devices.run(
        job,
        "survey",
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
    if not _devices.run(
        job,
        "paint",
        labels.size,
        lambda workspace: _engine.paint_block(workspace, image, job.colour, settings, own, labels),
    ):
        raise RuntimeError(
            "a chunk came out differently when it was read again: persist the array, or store it"
        )
    return labels
