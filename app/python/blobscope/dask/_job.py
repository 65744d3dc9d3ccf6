from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blobscope import _engine
from blobscope._libraries import NUMPY, library_of, readable
from blobscope._options import settings_from

Array = NDArray[Any]


@dataclass(frozen=True)
class Job:
    """What every task knows of the whole image."""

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
