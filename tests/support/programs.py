"""Runs the built programs for the Python tests. Arrays have NumPy's axis order, x last."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import DTypeLike, NDArray

BIN = Path(os.environ.get("BLOBSCOPE_BIN", Path(__file__).resolve().parents[2] / "build/bin"))
VOXEL_TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]
limits_memory = pytest.mark.skipif("BLOBSCOPE_SANITIZED" in os.environ, reason="a sanitizer takes memory too")


def cli(*arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    command = [str(each) for each in (BIN / "blobscope-cli", *arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, **options)


def report(*arguments: object) -> dict[str, Any]:
    run = cli(*arguments, "--json")
    assert run.returncode == 0, run.stderr
    return dict(json.loads(run.stdout))


def info(*arguments: object) -> dict[str, Any]:
    return report("info", *arguments)


def label(*arguments: object) -> dict[str, Any]:
    return report("label", *arguments)


def refusal(path: Path, *options: object, status: int = 1) -> str:
    """The cause that labeling gives, after the input's name."""
    run = cli("label", path, "--min", 1, *options)
    assert (run.returncode, run.stdout) == (status, ""), run.stderr
    prefix = f"blobscope-cli: {path}: "
    assert run.stderr.startswith(prefix), run.stderr
    return run.stderr.removeprefix(prefix)


def voxels(*arguments: object) -> NDArray[Any]:
    header = info(*arguments)
    command = [str(each) for each in (BIN / "blobscope-dump", *arguments)]
    run = subprocess.run(command, capture_output=True, timeout=120, check=False)
    assert run.returncode == 0, run.stderr
    shape = header["shape"][::-1] + ([3] if header["channels"] == 3 else [])
    return np.frombuffer(run.stdout, header["type"]).reshape(shape)


def assert_reads_as(expected: NDArray[Any], *arguments: object) -> None:
    """The values, the shape and the type."""
    native = expected.astype(expected.dtype.newbyteorder("="))
    np.testing.assert_array_equal(voxels(*arguments), native, strict=True)


def noise(shape: tuple[int, ...] = (5, 7, 11), dtype: DTypeLike = np.uint8, seed: int = 1) -> NDArray[Any]:
    """Values from all over the type's range."""
    random = np.random.default_rng(seed)
    kind = np.dtype(dtype)
    if kind.kind == "f":
        return (random.standard_normal(shape) * 1000).astype(kind)
    return np.frombuffer(random.bytes(int(np.prod(shape)) * kind.itemsize), kind).reshape(shape).copy()


def blobs(shape: tuple[int, ...] = (5, 7, 11), seed: int = 1) -> NDArray[np.uint8]:
    """A sparse mask."""
    return (noise(shape, seed=seed) < 25).astype(np.uint8)
