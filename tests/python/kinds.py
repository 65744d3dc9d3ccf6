"""The kinds of array that the package takes, and plain references for what it returns."""

import importlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from scipy import ndimage, sparse

from blobscope import _engine

Array = NDArray[Any]
CONNECTIVITIES = {2: (4, 8), 3: (6, 18, 26)}


def require_gpu() -> None:
    usable, description = _engine.gpu_status()
    if not usable:
        pytest.skip(f"no usable GPU: {description}")


@dataclass(frozen=True)
class Kind:
    library: str
    on_gpu: bool

    def __str__(self) -> str:
        return f"{self.library}-{'gpu' if self.on_gpu else 'cpu'}"

    def require(self) -> None:
        pytest.importorskip(self.library)
        if self.on_gpu:
            require_gpu()

    @property
    def module(self) -> Any:
        return importlib.import_module(self.library)

    def put(self, array: Any) -> Any:
        array = np.array(array, order="C")
        if self.library == "torch":
            return self.module.from_numpy(array).to("cuda" if self.on_gpu else "cpu")
        return self.module.asarray(array)

    def get(self, array: Any) -> Array:
        """Fails unless the array is of this kind."""
        if self.library == "torch":
            assert array.is_cuda == self.on_gpu
            return np.asarray(array.cpu().numpy())
        assert type(array) is self.module.ndarray
        return np.asarray(array.get() if self.on_gpu else array)


KINDS = [Kind("numpy", False), Kind("torch", False), Kind("torch", True), Kind("cupy", True)]


def noise(shape: tuple[int, ...], density: float = 0.4, seed: int = 0) -> Array:
    return np.asarray(np.random.default_rng(seed).random(shape) < density)


def blobs(shape: tuple[int, ...], seed: int = 0) -> Array:
    """Smooth values around 0, with a spread of 1."""
    field = ndimage.gaussian_filter(np.random.default_rng(seed).standard_normal(shape), 1.2)
    return np.asarray(field / field.std())


def scipy_label(mask: Array, connectivity: int | None = None) -> tuple[Array, int]:
    rank = {None: mask.ndim, 4: 1, 6: 1, 8: 2, 18: 2, 26: 3}[connectivity]
    labels, count = ndimage.label(mask, ndimage.generate_binary_structure(mask.ndim, rank))
    return labels, count


def by_first_index(labels: Array) -> tuple[Array, int]:
    values, firsts = np.unique(labels, return_index=True)
    order = values[np.argsort(firsts)]
    order = order[order != 0]
    numbers = np.zeros(int(labels.max(initial=0)) + 1, np.int32)
    numbers[order] = np.arange(1, len(order) + 1)
    return numbers[labels], len(order)


def graph_labels(sources: Array, targets: Array, nodes: int) -> Array:
    graph = sparse.coo_array((np.ones(len(sources)), (sources, targets)), shape=(nodes, nodes))
    return by_first_index(sparse.csgraph.connected_components(graph, directed=False)[1] + 1)[0]


def pair_label(foreground: Array, joins: Any) -> tuple[Array, int]:
    """With all neighbours. `joins` takes two arrays of linear indices."""
    index = np.arange(foreground.size).reshape(foreground.shape)
    padded = np.pad(index, 1, constant_values=-1)
    windows = np.lib.stride_tricks.sliding_window_view(padded, index.shape).reshape(-1, index.size)
    a, b = np.broadcast_to(index.ravel(), windows.shape)[windows >= 0], windows[windows >= 0]
    joined = foreground.ravel()[a] & foreground.ravel()[b] & joins(a, b)
    return by_first_index(graph_labels(a[joined], b[joined], index.size).reshape(index.shape) * foreground)


def equal_label(image: Array) -> tuple[Array, int]:
    return pair_label((image != 0) & (image == image), lambda a, b: image.flat[a] == image.flat[b])


def assert_labels(kind: Kind, found: tuple[Any, int], expected: tuple[Array, int]) -> None:
    np.testing.assert_array_equal(kind.get(found[0]), expected[0].astype(np.int32), strict=True)
    assert type(found[1]) is int and found[1] == expected[1]
