"""Chooses the device that labels a worker's chunks."""

import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from blobscope import _engine, _workspaces
from blobscope._libraries import NUMPY, Library
from blobscope.dask._job import Job

T = TypeVar("T")

# Several times what starting CUDA takes, so that a trial in vain costs little.
SECONDS_BEFORE_TRIAL = 5.0
# The first chunk pays for the start, and is not counted.
TRIAL_CHUNKS = 4


class OwnGpu(Library):
    """Host arrays, which this worker's GPU labels. A machine's workers take its GPUs in turn."""

    def __init__(self) -> None:
        number = 0
        # Dask-CUDA has put each worker's own GPU first.
        if "distributed" in sys.modules and "dask_cuda" not in sys.modules:
            with suppress(ValueError, IndexError):
                number = int(re.findall(r"\d+", str(sys.modules["distributed"].get_worker().name))[-1])
        self.card = number % max(_engine.card_count(), 1)


class Race:
    """Times one step of a job on both devices. Each chunk crosses the bus, so which is quicker depends on the
    rule, the image, and who else uses the GPU."""

    def __init__(self) -> None:
        # On the CPU, and on the GPU.
        self.seconds = [0.0, 0.0]
        self.voxels = [0, 0]
        self.gpu_chunks = 0
        self.gpu_failed = False

    def favours_gpu(self) -> bool:
        if self.gpu_failed or self.seconds[0] < SECONDS_BEFORE_TRIAL:
            return False
        quicker = self.seconds[1] * self.voxels[0] < self.seconds[0] * self.voxels[1]
        return quicker or self.gpu_chunks < TRIAL_CHUNKS

    def record(self, on_gpu: bool, seconds: float, voxels: int) -> None:
        self.gpu_chunks += on_gpu
        if not on_gpu or self.gpu_chunks > 1:
            self.seconds[on_gpu] += seconds
            self.voxels[on_gpu] += voxels


@lru_cache(maxsize=64)
def _race_for(step: str, job: str) -> Race:
    return Race()


def run(job: Job, step: str, voxels: int, work: Callable[[_engine.Workspace], T]) -> T:
    if job.device != "auto":
        return _workspaces.run(OwnGpu() if job.device == "cuda" else NUMPY, voxels, work)
    race = _race_for(step, repr(job))

    def timed(library: Library) -> T:
        start = time.perf_counter()
        result = _workspaces.run(library, voxels, work)
        race.record(library.card is not None, time.perf_counter() - start, voxels)
        return result

    if race.favours_gpu():
        # The CPU gives the same result when the GPU is absent, full, or taken by another process.
        with suppress(MemoryError, RuntimeError):
            return timed(OwnGpu())
        race.gpu_failed = True
    return timed(NUMPY)
