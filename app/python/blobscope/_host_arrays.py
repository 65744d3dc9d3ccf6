"""Large NumPy results reuse the memory of dropped ones: touching fresh pages takes longer than labeling."""

import math
from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blobscope._shelves import Kept, make_shelf, start_sweeping

# The C library reuses smaller blocks by itself, and larger ones could be missed by the rest of the program.
FEWEST_VALUES = 1 << 22
MOST_BYTES = 512 << 20
HUGE_PAGE = 2 << 20

Memory = Kept[NDArray[np.uint8]]
# A loop holds one result while it makes the next.
_spares: deque[Memory] = make_shelf(2)


class _Loan:
    """The base of an array and all its views. The memory goes back when the last of them is gone."""

    def __init__(self, memory: Memory, shape: tuple[int, ...], dtype: str) -> None:
        self.memory, self.spares = memory, _spares
        start = -(-memory.thing.ctypes.data // HUGE_PAGE) * HUGE_PAGE
        self.__array_interface__ = {
            "version": 3,
            "shape": shape,
            "typestr": np.dtype(dtype).str,
            "data": (start, False),
        }

    def __del__(self) -> None:
        self.memory.expire_soon()
        self.spares.append(self.memory)


def empty(shape: tuple[int, ...], dtype: str) -> NDArray[Any]:
    values = math.prod(shape)
    if values < FEWEST_VALUES or values * np.dtype(dtype).itemsize > MOST_BYTES:
        return np.empty(shape, dtype)
    size = values * np.dtype(dtype).itemsize + HUGE_PAGE
    start_sweeping()
    with suppress(IndexError):
        while True:
            if size <= len((memory := _spares.pop()).thing) <= size + size // 4:
                return np.asarray(_Loan(memory, shape, dtype))
    return np.asarray(_Loan(Kept(np.empty(size, np.uint8)), shape, dtype))
