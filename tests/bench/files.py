"""Times loading, and labeling from file to files, beside SimpleITK, which this Python must have."""

import argparse
import json
import math
import re
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import nibabel
import numpy as np
import SimpleITK as sitk
import tifffile
from numpy.typing import NDArray
from PIL import Image
from processes import MIB, alternate, peak_bytes, run
from scipy import ndimage

HERE = Path(__file__).resolve().parent
DATASETS = HERE.parents[1] / "datasets"
ITK = [sys.executable, HERE / "files_itk.py"]


def scan(slices: int, side: int) -> NDArray[np.int16]:
    """The sample MRI, stretched to 12 bits and this shape, with the noise of a scanner inside the head."""
    head = sitk.GetArrayFromImage(sitk.ReadImage(DATASETS / "head_mri_t1.nii.gz")).astype(np.int16) * 15
    factors = np.divide((slices, side, side), head.shape)
    volume = ndimage.zoom(head, factors, order=0)
    return np.asarray(
        volume + np.random.default_rng(1).integers(0, 32, volume.shape, np.int16) * (volume > 0)
    )


def write_dicom(folder: Path, volume: NDArray[np.int16], compressor: str = "") -> None:
    folder.mkdir()
    writer = sitk.ImageFileWriter()
    writer.KeepOriginalImageUIDOn()
    for index, pixels in enumerate(volume):
        image = sitk.GetImageFromArray(pixels)
        tags = {"0008|0060": "CT", "0020|000d": "1.2.3", "0020|000e": "1.2.3.4", "0020|0013": str(index)}
        for tag, value in (tags | {"0020|0032": f"0\\0\\{index}", "0020|0037": r"1\0\0\0\1\0"}).items():
            image.SetMetaData(tag, value)
        writer.SetFileName(str(folder / f"{index}.dcm"))
        writer.SetUseCompression(bool(compressor))
        writer.SetCompressor(compressor)
        writer.Execute(image)


def made_inputs() -> Iterator[tuple[str, Callable[[Path], Any]]]:
    def volume(path: Path, compressed: bool = False) -> None:
        sitk.WriteImage(sitk.GetImageFromArray(scan(256, 512)), path, useCompression=compressed)

    def noisy_ct(path: Path) -> None:
        _, y, x = np.ogrid[:1, -256:256, -256:256]
        noise = np.random.default_rng(1).normal(0, 15, (256, 512, 512))
        values = (np.where(x**2 + y**2 < 180**2, 40, -1000) + noise).astype(np.int16)
        sitk.WriteImage(sitk.GetImageFromArray(values), path)

    def photo(path: Path) -> None:
        Image.fromarray(np.tile(np.asarray(Image.open(DATASETS / "coffee.png")), (10, 10, 1))).save(path)

    for name in ("plain.nii", "plain.nrrd", "plain.mha", "plain.tif"):
        yield name, volume
    for name in ("gzip.nii.gz", "gzip.nrrd", "zlib.mha"):
        yield name, partial(volume, compressed=True)
    yield "gzip_ct.nii.gz", noisy_ct
    yield "2000_pages.tif", lambda path: tifffile.imwrite(path, scan(2000, 256))
    yield "2000_pages_zlib.tif", lambda path: tifffile.imwrite(path, scan(2000, 256), compression="zlib")
    yield "dicom_500_slices", lambda path: write_dicom(path, scan(500, 512))
    yield "dicom_100_jpeg", lambda path: write_dicom(path, scan(100, 512), "JPEG")
    yield "dicom_100_jpeg2000", lambda path: write_dicom(path, scan(100, 512), "JPEG2000")
    for name in ("photo.png", "photo.jpg", "photo.bmp"):
        yield name, photo


def load_inputs(arguments: argparse.Namespace) -> Iterator[Path]:
    for name, write in made_inputs():
        if re.search(arguments.only, name):
            if not (arguments.cache / name).exists():
                write(arguments.cache / name)
            yield arguments.cache / name
    real = [DATASETS / "head_mri_t1.nii.gz", *(Path(path) for path, _ in arguments.volume)]
    yield from (path for path in real if re.search(arguments.only, path.name))


def compare_loading(arguments: argparse.Namespace) -> None:
    program = arguments.build / "bin/blobscope-load-bench"
    idle = peak_bytes(program, DATASETS / "page.png")
    print("| Input | MiB | Ours, ms | ITK, ms | Ratio | Memory / image |\n|---|---|---|---|---|---|")
    for path in load_inputs(arguments):
        name = path.name
        runs = alternate(arguments.repeats, [program, path], [*ITK, path])
        ours, theirs = (
            np.median([[float(x) for x in each.output.split()] for each in side], 0) for side in runs
        )
        # JPEG decoders may round differently.
        if not math.isclose(ours[2], theirs[2], rel_tol=1e-3 if name.endswith(".jpg") else 0):
            sys.exit(f"{name}: the two readers' values differ")
        times = f"{1000 * ours[0]:.0f} | {1000 * theirs[0]:.0f} | {theirs[0] / ours[0]:.1f}"
        memory = (peak_bytes(program, path) - idle) / ours[1]
        print(f"| {name} | {ours[1] / MIB:.0f} | {times} | {memory:.2f} |", flush=True)


def labeling_inputs(arguments: argparse.Namespace) -> Iterator[tuple[Path, str]]:
    yield DATASETS / "head_mri_t1.nii.gz", "100"
    yield DATASETS / "aorta_stent_ct.nii.gz", "969"
    large = arguments.cache / "scan_512.nii.gz"
    if not large.exists():
        sitk.WriteImage(sitk.GetImageFromArray(scan(512, 512)), large)
    yield large, "1500"
    yield from ((Path(path), minimum) for path, minimum in arguments.volume)


def compare_labeling(arguments: argparse.Namespace) -> None:
    program = arguments.build / "bin/blobscope-cli"
    idle = peak_bytes(program, "--version")
    print("\n| Input | Components | Ours, ms | SimpleITK, ms | Ratio | Memory / (input + labels) |")
    print("|---|---|---|---|---|---|")
    ours_out, their_out, table = (
        arguments.cache / name for name in ("ours.nii.gz", "itk.nii.gz", "table.csv")
    )
    for path, minimum in labeling_inputs(arguments):
        if not re.search(arguments.only, path.name):
            continue
        command = [program, "label", path, "--min", minimum, "-o", ours_out, "--table", table, "--json"]
        runs = alternate(arguments.repeats, command, [*ITK, path, minimum, their_out, table])
        labels = [nibabel.Nifti1Image.from_filename(out).dataobj for out in (ours_out, their_out)]
        if not np.array_equal(labels[0], labels[1]):
            sys.exit(f"{path.name}: the two programs' labels differ")
        ours, theirs = (statistics.median(each.seconds for each in side) for side in runs)
        header = json.loads(run(program, "info", path, "--json").output)
        needed = math.prod(header["shape"]) * (np.dtype(header["type"]).itemsize + 4)
        times = f"{1000 * ours:.0f} | {1000 * theirs:.0f} | {theirs / ours:.1f}"
        count = json.loads(runs[0][0].output)["components"]
        print(
            f"| {path.name} | {count} | {times} | {(peak_bytes(*command) - idle) / needed:.2f} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--only", default="", help="a pattern for the names of the inputs")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--volume", nargs=2, action="append", default=[], metavar=("FILE.nii.gz", "MIN"))
    arguments = parser.parse_args()
    arguments.cache = arguments.build / "bench-cache/files"
    arguments.cache.mkdir(parents=True, exist_ok=True)
    compare_loading(arguments)
    compare_labeling(arguments)


if __name__ == "__main__":
    main()
