"""Keeps memory for the next call, but large amounts only for some seconds.

There is no lock, which a forked child could inherit while it is held: whoever takes an item owns it.
"""

import math
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any, Generic, TypeVar

T = TypeVar("T")

KEEP_SECONDS = 5.0


class Kept(Generic[T]):
    def __init__(self, thing: T) -> None:
        self.thing = thing
        self.expires = math.inf

    def expire_soon(self) -> None:
        self.expires = time.monotonic() + KEEP_SECONDS


_shelves: list[deque[Kept[Any]]] = []
_sweeper: threading.Thread | None = None


def make_shelf(most: int | None = None) -> deque[Kept[Any]]:
    shelf: deque[Kept[Any]] = deque(maxlen=most)
    _shelves.append(shelf)
    return shelf


def release_memory() -> None:
    """Frees the memory that is kept between calls, on every device."""
    for shelf in _shelves:
        shelf.clear()


def start_sweeping() -> None:
    """Items expire only once this has been called."""
    global _sweeper
    if _sweeper is None or not _sweeper.is_alive():
        _sweeper = threading.Thread(target=_sweep, name="blobscope-sweeper", daemon=True)
        # No thread can start while Python exits.
        with suppress(RuntimeError):
            _sweeper.start()


def _sweep() -> None:
    while True:
        time.sleep(1)
        for shelf in _shelves:
            _free_expired(shelf)


def _free_expired(shelf: deque[Kept[Any]]) -> None:
    for item in shelf.copy():
        if item.expires < time.monotonic():
            with suppress(ValueError):
                shelf.remove(item)
