"""The workers' steps towards Otsu's threshold of the whole image."""

from dataclasses import replace
from typing import Any

from blobscope import _engine, _workspaces
from blobscope._libraries import NUMPY
from blobscope.dask._job import Array, Job

# The lowest and highest value, and whether all are whole.
Span = tuple[float, float, bool]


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
