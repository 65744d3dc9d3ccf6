"""What NumPy, PyTorch and CuPy each do differently. The last two are never imported here."""

import sys
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from blobscope import _host_arrays


class Tensor(Protocol):
    """A PyTorch tensor or a CuPy array."""

    def __dlpack_device__(self) -> Any: ...


TensorT = TypeVar("TensorT", bound=Tensor)

INTEGERS = frozenset(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))
READABLE = INTEGERS | {"bool", "float32", "float64"}
HALVES = frozenset({"float16", "bfloat16"})
# Asking a dtype for its name takes longer than labeling a small image.
_TYPE_NAMES: dict[Any, str] = {}


class Library:
    """An array library on one device. This one is NumPy."""

    name = "a NumPy array"
    card: int | None = None

    def adopt(self, array: Any) -> Any:
        """The array in a form that DLPack can describe, copied only if need be."""
        if type(array) is not np.ndarray and hasattr(array, "mask") and np.ma.is_masked(array):
            raise TypeError("a masked array's hidden values would be read too: give array.filled(0)")
        array = np.asarray(array)
        if array.dtype.kind in "iuf" and not (array.dtype.isnative and array.flags.aligned):
            return array.astype(array.dtype.newbyteorder("="))
        return array

    def lend(self, array: Any) -> object:
        """What the engine takes. On a GPU that is a DLPack capsule, which serves one call."""
        return array

    def stream(self) -> int:
        """The caller's current CUDA stream. Work is queued there, so no other stream needs waiting for."""
        return 0

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        return _host_arrays.empty(shape, dtype)

    def convert(self, array: Any, dtype: str) -> Any:
        """A dense array of that type, copied only if need be."""
        return array.astype(dtype, order="C", copy=False)

    def from_numpy(self, array: NDArray[Any]) -> Any:
        return array

    def channels_last(self, array: Any, axis: int) -> Any:
        return array.transpose([*range(axis), *range(axis + 1, array.ndim), axis])

    def extreme(self, integers: Any, end: str) -> int:
        """`end` is "min" or "max"."""
        return int(getattr(integers, end)())

    def round_to(self, dtype: Any, value: float) -> float:
        with np.errstate(over="ignore"):
            return float(np.dtype(dtype).type(value))

    def release_cache(self) -> None:
        """Frees the GPU memory that the library holds in reserve."""


class Torch(Library):
    def __init__(self, tensor: Any) -> None:
        self.torch = sys.modules["torch"]
        self.device = tensor.device
        if tensor.is_cuda and self.torch.version.hip is None:
            self.card = self.device.index
        elif not tensor.is_cpu:
            raise TypeError(f"a tensor must be on the CPU or an NVIDIA GPU, not on {self.device}")

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"a PyTorch tensor on {self.device}"

    def adopt(self, array: Any) -> Any:
        if array.layout != self.torch.strided:
            raise TypeError("a sparse tensor cannot be read: give tensor.to_dense()")
        if array.requires_grad or array.is_neg():
            array = array.detach().resolve_neg()
        return array.clone() if array.data_ptr() % array.element_size() else array

    def lend(self, array: Any) -> object:
        # Unlike Tensor.__dlpack__, this takes a tensor that is not on the current GPU, and adds no wait.
        return self.torch.to_dlpack(array)

    def stream(self) -> int:
        # What PyTorch's own compiled kernels ask. It spares making a Stream object.
        return 0 if self.card is None else int(self.torch._C._cuda_getCurrentRawStream(self.card))

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        if self.card is None:
            # NumPy asks for huge pages, which are several times quicker to touch first.
            return self.from_numpy(super().empty(shape, dtype))
        return self.torch.empty(shape, dtype=getattr(self.torch, dtype), device=self.device)

    def convert(self, array: Any, dtype: str) -> Any:
        return array.to(getattr(self.torch, dtype)).contiguous()

    def from_numpy(self, array: NDArray[Any]) -> Any:
        return self.torch.from_numpy(array).to(self.device)

    def channels_last(self, array: Any, axis: int) -> Any:
        return array.movedim(axis, -1)

    def extreme(self, integers: Any, end: str) -> int:
        # PyTorch cannot compare its wider unsigned types.
        return super().extreme(integers if integers.dtype.is_signed else integers.long(), end)

    def round_to(self, dtype: Any, value: float) -> float:
        return float(self.torch.tensor(value, dtype=self.torch.float64, device="cpu").to(dtype))

    def release_cache(self) -> None:
        self.torch.cuda.empty_cache()


class CuPy(Library):
    def __init__(self, array: Any) -> None:
        self.cupy = sys.modules["cupy"]
        self.card = array.data.device_id

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"a CuPy array on GPU {self.card}"

    def adopt(self, array: Any) -> Any:
        size = array.itemsize
        if (
            array.data.ptr % size
            or not array.flags.c_contiguous
            and any(step % size for step in array.strides)
        ):
            raise ValueError("a CuPy array must be aligned to the size of its values")
        return array

    def lend(self, array: Any) -> object:
        return array.__dlpack__(stream=-1)

    def stream(self) -> int:
        return int(self.cupy.cuda.get_current_stream(self.card).ptr)

    def empty(self, shape: tuple[int, ...], dtype: str) -> Any:
        with self.cupy.cuda.Device(self.card):
            return self.cupy.empty(shape, dtype)

    def convert(self, array: Any, dtype: str) -> Any:
        with array.device:
            return super().convert(array, dtype)

    def from_numpy(self, array: NDArray[Any]) -> Any:
        with self.cupy.cuda.Device(self.card):
            return self.cupy.asarray(array)

    def extreme(self, integers: Any, end: str) -> int:
        with integers.device:
            return super().extreme(integers, end)

    def release_cache(self) -> None:
        with self.cupy.cuda.Device(self.card):
            self.cupy.get_default_memory_pool().free_all_blocks()


NUMPY = Library()


def library_of(array: object) -> Library:
    """Whatever is neither a tensor nor a CuPy array goes through `numpy.asarray`."""
    if type(array) is not np.ndarray:
        if isinstance(array, getattr(sys.modules.get("torch"), "Tensor", ())):
            return Torch(array)
        if isinstance(array, getattr(sys.modules.get("cupy"), "ndarray", ())):
            return CuPy(array)
    return NUMPY


def type_name(array: Any) -> str:
    dtype = array.dtype
    if (name := _TYPE_NAMES.get(dtype)) is None:
        name = _TYPE_NAMES[dtype] = getattr(dtype, "name", None) or str(dtype).removeprefix("torch.")
    return name


def readable(library: Library, array: Any, name: str) -> tuple[Any, Any]:
    """The array as the engine reads it, and its own dtype if that had to be widened."""
    array = library.adopt(array)
    if type_name(array) in READABLE:
        return array, None
    if type_name(array) in HALVES:
        return library.convert(array, "float32"), array.dtype
    raise TypeError(f"{name} must hold bools, integers or floats of up to 64 bits, not {type_name(array)}")


def readable_beside(library: Library, array: Any, name: str, shape: tuple[int, ...]) -> tuple[Any, Any]:
    """Likewise, for a further array of one call."""
    own = library_of(array)
    if type(own) is not type(library) or own.card != library.card:
        raise TypeError(f"{name} must be {library.name} too, not {own.name}")
    array, half = readable(library, array, name)
    if tuple(array.shape) != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {tuple(array.shape)}")
    return array, half
