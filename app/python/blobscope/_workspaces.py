"""Lends the engine's scratch memory to one call at a time."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import TypeVar

from blobscope import _engine
from blobscope._libraries import Library
from blobscope._shelves import Kept, make_shelf, release_memory, start_sweeping

T = TypeVar("T")

LARGE_JOB = 1 << 22

_idle: defaultdict[int | None, deque[Kept[_engine.Workspace]]] = defaultdict(make_shelf)


def run(library: Library, size: int, work: Callable[[_engine.Workspace], T], last_try: bool = False) -> T:
    """Calls `work` on the library's device and current stream. `size` is the job's voxels or edges."""
    shelf = _idle[library.card]
    try:
        kept = shelf.pop()
    except IndexError:
        kept = Kept(_engine.Workspace(library.card))
    try:
        if library.card is not None:
            kept.thing.stream = library.stream()
        result = work(kept.thing)
    except BaseException as error:
        # A traceback keeps this frame, which must not keep the memory.
        del kept
        if not isinstance(error, MemoryError) or library.card is None or last_try:
            raise
    else:
        if size >= LARGE_JOB:
            kept.expire_soon()
            start_sweeping()
        shelf.append(kept)
        return result
    # PyTorch and CuPy keep freed memory to themselves, often all that the GPU has.
    release_memory()
    library.release_cache()
    return run(library, size, work, last_try=True)
