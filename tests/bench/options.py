"""What the benchmarks that run on workloads share of their command lines."""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from workloads import Array, RealImages, Workload

ROOT = Path(__file__).resolve().parents[2]


def workload_parser(prog: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=prog, description=description)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--only", default="", help="a pattern for the names of the workloads")
    return parser


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, action="append", default=[], help="a folder with the real images"
    )


def real_images(arguments: argparse.Namespace) -> RealImages:
    return RealImages([ROOT / "datasets", *arguments.data], arguments.build / "bench-cache")


def with_images(workloads: Iterable[Workload], only: str) -> Iterator[tuple[Workload, Array]]:
    """Those whose names match. One whose file is missing is reported, and skipped."""
    for workload in workloads:
        if not re.search(only, workload.name):
            continue
        try:
            image = np.ascontiguousarray(workload.make())
        except FileNotFoundError as error:
            print(f"{workload.name:22} skipped: {error}")
            continue
        yield workload, image
