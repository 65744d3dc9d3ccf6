"""Lays out the tasks.

Each chunk is labeled twice: once for its table and faces, and after the merge for its final labels. It is
read anew each time, by the task that labels it, so no chunk waits in memory or travels between workers.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.core import flatten
from dask.task_spec import Alias, GraphNode, List, Task, TaskRef

from blobscope import _engine
from blobscope.dask import _otsu, _steps
from blobscope.dask._job import Job
from blobscope.dask._steps import Box, Seam

FAN_IN = 16


def _after(value: Any, _: Any) -> Any:
    return value


class Graph:
    """The tasks for one image, whose chunks are not empty, and whose channels are one last chunk."""

    def __init__(self, image: Any, token: str) -> None:
        self.tasks: dict[Any, GraphNode] = {}
        self.token = token
        self.chunk_keys = list(flatten(image.__dask_keys__()))
        # Fusing also turns tasks that are written as tuples into nodes.
        with dask.config.set({"optimization.fuse.active": True}):
            self.source = dict(da.optimize(image.dask, self.chunk_keys))

    def name(self, step: str) -> str:
        return f"blobscope-{step}-{self.token}"

    def add(self, key: Any, function: Callable[..., Any], *arguments: Any) -> TaskRef:
        """The key is a step's name, or a tuple that starts with one."""
        key = (self.name(key[0]), *key[1:]) if isinstance(key, tuple) else self.name(key)
        self.tasks[key] = Task(key, function, *arguments)
        return TaskRef(key)

    def read_chunks(self, step: str, after: TaskRef) -> list[GraphNode | TaskRef]:
        """For each chunk, what makes it anew, to be nested in the task that takes it. Chunks that are in
        memory already are only referred to. Dask's own `bind` does not rename the keys within a Task."""
        made = [key for key, node in self.source.items() if isinstance(node, Task | Alias)]
        renamed = {key: (self.name(f"read-for-{step}"), index) for index, key in enumerate(made)}
        for key, node in self.source.items():
            own: dict[Any, Any] = {name: renamed[name] for name in node.dependencies if name in renamed}
            if isinstance(node, Alias):
                self.tasks[renamed[key]] = Alias(renamed[key], own.get(node.target, node.target))
            elif isinstance(node, Task):
                waits_for = None if own else after
                self.tasks[renamed[key]] = Task(renamed[key], _after, node.substitute(own), waits_for)
            else:
                self.tasks[key] = node

        def maker_of(key: Any) -> GraphNode | TaskRef:
            while isinstance(self.tasks.get(key), Alias):
                key = self.tasks[key].target  # type: ignore[attr-defined]
            return self.tasks[key] if isinstance(self.tasks.get(key), Task) else TaskRef(key)

        return [maker_of(renamed.get(key, key)) for key in self.chunk_keys]

    def with_otsu_minimum(self, job: TaskRef) -> TaskRef:
        chunks = enumerate(self.read_chunks("span", job))
        spans = [self.add(("span", number), _otsu.block_span, job, chunk) for number, chunk in chunks]
        span = self.add("whole-span", _otsu.whole_span, List(*spans))
        chunks = enumerate(self.read_chunks("counts", span))
        counts = [self.add(("counts", n), _otsu.block_counts, job, chunk, span) for n, chunk in chunks]
        while len(counts) > 1:
            starts = range(0, len(counts), FAN_IN)
            counts = [
                self.add(("sum", len(counts), at), sum, List(*counts[at : at + FAN_IN])) for at in starts
            ]
        return self.add("otsu", _otsu.with_otsu_minimum, job, span, counts[0])

    def label(self, job: Job, chunks: tuple[tuple[int, ...], ...]) -> TaskRef:
        """Adds the chunks of the step "label", and returns the table."""
        lengths = [*reversed(chunks), (1,), (1,), (1,)][:3]
        boxes = _boxes(lengths)
        settled = self.add("job", _after, job, None)
        if job.options.get("otsu"):
            settled = self.with_otsu_minimum(settled)
        surveys = [
            self.add(("survey", number), _steps.survey, settled, chunk, boxes[number])
            for number, chunk in enumerate(self.read_chunks("survey", settled))
        ]
        links = []
        for number, own in enumerate(_engine.seams(lengths, job.settings(), job.dimensions)):
            seams = tuple(Seam(*seam) for seam in own)
            earlier = tuple({block for seam in seams for block in seam.blocks} - {number})
            parts = [
                self.add(("face", n, number), _steps.part_before, surveys[n], boxes[number]) for n in earlier
            ]
            if seams:
                arguments = settled, surveys[number], seams, earlier, List(*parts)
                links.append(self.add(("link", number), _steps.link, *arguments))
        tables = [self.add(("pieces", n), operator.getitem, survey, 0) for n, survey in enumerate(surveys)]
        merged = self.add("merge", _steps.merge, settled, List(*tables), List(*links))
        maps = self.add("maps", operator.getitem, merged, 1)
        indices = np.ndindex(*map(len, chunks))
        for number, (index, chunk) in enumerate(zip(indices, self.read_chunks("label", maps), strict=True)):
            self.add(("label", *index), _steps.paint, settled, chunk, boxes[number], number, maps)
        return self.add("table", operator.getitem, merged, 0)


def _boxes(lengths: list[tuple[int, ...]]) -> list[Box]:
    """In the order of the blocks, x fastest."""
    xs, ys, zs = (list(itertools.pairwise(itertools.accumulate(axis, initial=0))) for axis in lengths)
    return [((x[0], y[0], z[0]), (x[1], y[1], z[1])) for z in zs for y in ys for x in xs]
