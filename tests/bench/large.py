"""Times the command line within `--memory`, on volumes whose answer is known by construction."""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nibabel
import numpy as np
import tifffile
from numpy.typing import NDArray
from scipy import ndimage

CELL = 128

# The input, the side of its random cubes, and the options.
CASES = [
    ("a.nii.gz", 4, "--min 1 --connectivity 26"),
    ("a.nii.gz", 4, "--connectivity 26 -o b.nii.gz --table t.csv"),
    ("a.nii.gz", 4, "--otsu --connectivity 6 --min-size 100 -o b.nii.gz --table t.csv"),
    ("a.nii", 4, "--min 1 --connectivity 6 -o b.nii"),
    ("a.tif", 4, "--min 1 --connectivity 6 -o b.tif --table t.csv --columns intensity"),
    ("a.nii.gz", 1, "--min 1 --connectivity 6 --min-size 100 -o b.nii.gz --table t.csv"),
    ("a.nii.gz", 4, "--min 1 --connectivity 6 --table t.csv --columns axes,surface,euler"),
]

# A child's peak starts at its parent's size, so a small process must start it.
TIMER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)
"""


class Volume:
    """One cell, repeated. Its edges form a frame that spans the volume, with 30% of cubes set inside it."""

    def __init__(self, side: int, grain: int) -> None:
        self.side = side
        self.cells = side // CELL
        cubes = np.random.default_rng(2048).random((CELL // grain,) * 3) < 0.3
        self.cell = np.zeros((CELL,) * 3, np.uint8)
        self.cell[2:-1, 2:-1, 2:-1] = np.kron(cubes, np.ones((grain,) * 3, bool))[1:-2, 1:-2, 1:-2]
        self.cell[0, 0, :] = self.cell[0, :, 0] = self.cell[:, 0, 0] = 1

    def slices(self, count: int) -> Iterator[NDArray[np.uint8]]:
        for z in range(count):
            yield np.tile(self.cell[z % CELL], (self.cells, self.cells))

    def save(self, path: Path) -> None:
        shape = (self.side,) * 3
        if path.suffix == ".tif":
            tifffile.imwrite(path, self.slices(self.side), shape=shape, dtype=np.uint8, bigtiff=True)
            return
        header: Any = nibabel.Nifti1Header()  # type: ignore[no-untyped-call]
        header.set_data_shape(shape)
        header.set_data_dtype(np.uint8)
        header.set_data_offset(352)
        parts = [header.binaryblock + bytes(4), b"".join(each.tobytes() for each in self.slices(CELL))]
        if path.suffix == ".gz":
            parts = [gzip.compress(part, 1) for part in parts]
        with path.open("wb") as file:
            file.writelines([parts[0], *[parts[1]] * self.cells])

    def check(self, report: dict[str, Any], min_size: int, labels: Path | None) -> None:
        neighbours = ndimage.generate_binary_structure(3, 1 if report["connectivity"] == 6 else 3)
        own, _ = ndimage.label(self.cell, neighbours)
        _, firsts, sizes = np.unique(own, return_index=True, return_counts=True)
        kept = np.flatnonzero(sizes[2:] >= min_size) + 2
        expected = (1 + self.cells**3 * len(kept), self.cells**3 * int(sizes[1] + sizes[kept].sum()))
        if (report["components"], report["voxels"]) != expected:
            sys.exit(f"wrong: {report}, instead of {expected}")
        if not labels:
            return
        # The labels of one layer of cells, by their first voxels. The frame's is 1.
        z, y, x = np.unravel_index(firsts[kept], own.shape)
        cell_y, cell_x = np.indices((self.cells, self.cells))[..., None] * CELL
        starts = (z * self.side + y + cell_y) * self.side + x + cell_x
        ranks = starts.argsort(None).argsort().reshape(starts.shape)
        table = np.zeros((self.cells, self.cells, len(sizes)), np.uint32)
        table[..., 1] = 1
        for number, found in enumerate(slices_in(labels, self.side)):
            table[..., kept] = ranks + (2 + number // CELL * ranks.size)
            by_cell = found.reshape(self.cells, CELL, self.cells, CELL).swapaxes(1, 2)
            if not np.array_equal(by_cell, table.take(own[number % CELL], 2)):
                sys.exit(f"wrong labels in slice {number}")


def slices_in(path: Path, count: int) -> Iterator[NDArray[Any]]:
    if path.suffix == ".tif":
        with tifffile.TiffFile(path) as tiff:
            yield from (tiff.pages[z].asarray() for z in range(count))
    else:
        image: Any = nibabel.load(path, keep_file_open=True)
        yield from (image.dataobj[..., z].T for z in range(count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--side", type=int, default=640, help=f"a multiple of {CELL}")
    parser.add_argument("--memory", default="200M")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--runs", type=int, default=3, help="the fastest counts")
    parser.add_argument("--only", default="", help="a pattern for the cases' numbers")
    parser.add_argument("--no-whole", action="store_true", help="leave out the run without --memory")
    parser.add_argument("--prefix", default="", help="a command to run under, such as 'chrt -f 50'")
    given = parser.parse_args()
    program = [
        *given.prefix.split(),
        sys.executable,
        "-Sc",
        TIMER,
        given.build.resolve() / "bin/blobscope-cli",
    ]
    for number, (name, grain, options) in enumerate(CASES):
        if not re.search(given.only, str(number)):
            continue
        with tempfile.TemporaryDirectory(dir=given.build) as folder:
            volume = Volume(given.side // CELL * CELL, grain)
            volume.save(Path(folder, name))
            print(f"{number}: {name}, cubes of side {grain}, {options}")
            for limit in [["--memory", given.memory]] + ([] if given.no_whole else [[]]):
                command = [
                    *program,
                    "label",
                    name,
                    "--json",
                    "--device",
                    given.device,
                    *options.split(),
                    *limit,
                ]
                runs = [
                    subprocess.check_output(command, cwd=folder, text=True).splitlines()
                    for _ in range(given.runs)
                ]
                report = json.loads(runs[0][0])
                seconds = min(float(run[1].split()[0]) for run in runs)
                peak = max(int(run[1].split()[1]) for run in runs)
                way = "streamed" if report["streamed"] else "whole"
                print(
                    f"  {way:8} {seconds:7.2f} s {peak:>6} MiB {report['components']} components",
                    flush=True,
                )
                labels = next(Path(folder).glob("b.*"), None) if limit else None
                volume.check(report, 100 if "--min-size" in options else 0, labels)


if __name__ == "__main__":
    main()
