"""Keeps the engine's scratch memory between calls, but that of large jobs only for some seconds.

There is no lock, which a forked child could inherit while it is held: whoever pops a workspace owns it.
"""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from blobscope import _engine
from blobscope._libraries import Library

T = TypeVar("T")

LARGE_JOB = 1 << 22
KEEP_SECONDS = 5.0


class Lease:
    """A workspace, and when to free it."""

    def __init__(self, card: int | None) -> None:
        self.workspace = _engine.Workspace(card)
        self.expires: float | None = None


_idle: defaultdict[int | None, deque[Lease]] = defaultdict(deque)
_sweeper: threading.Thread | None = None


def run(library: Library, size: int, work: Callable[[_engine.Workspace], T]) -> T:
    """Calls `work` on the library's device and current stream. `size` is the job's voxels or edges."""
    try:
        return _run_once(library, size, work)
    except MemoryError:
        if library.card is None:
            raise
    # PyTorch and CuPy keep freed memory to themselves, often all that the GPU has.
    release_memory()
    library.release_cache()
    return _run_once(library, size, work)


def release_memory() -> None:
    """Frees the scratch memory that is kept between calls, on every device."""
    for leases in list(_idle.values()):
        leases.clear()


def _run_once(library: Library, size: int, work: Callable[[_engine.Workspace], T]) -> T:
    leases = _idle[library.card]
    try:
        lease = leases.pop()
    except IndexError:
        lease = Lease(library.card)
    lease.workspace.stream = library.stream()
    try:
        result = work(lease.workspace)
    except BaseException:
        # A traceback keeps this frame, and must not keep the memory.
        del lease
        raise
    if size >= LARGE_JOB:
        lease.expires = time.monotonic() + KEEP_SECONDS
    leases.append(lease)
    if lease.expires is not None and not (_sweeper and _sweeper.is_alive()):
        _start_sweeper()
    return result


def _start_sweeper() -> None:
    global _sweeper
    _sweeper = threading.Thread(target=_sweep, name="blobscope-sweeper", daemon=True)
    # No thread can start while Python exits.
    with suppress(RuntimeError):
        _sweeper.start()


def _sweep() -> None:
    while True:
        time.sleep(1)
        for leases in list(_idle.values()):
            _free_expired(leases)


def _free_expired(leases: deque[Lease]) -> None:
    for lease in leases.copy():
        if lease.expires is not None and lease.expires < time.monotonic():
            with suppress(ValueError):
                leases.remove(lease)
