"""Sorts the files that the tests wrote into a corpus for each kind. Usage: seeds.py WRITTEN CORPORA"""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

import tifffile

LONGEST = 16384
KINDS = {
    "nifti": (".nii", ".nii.gz", ".hdr", ".hdr.gz"),
    "tiff": (".tif", ".tiff"),
    "nrrd": (".nrrd", ".nhdr"),
    "metaimage": (".mha", ".mhd"),
    "npy": (".npy",),
    "bmp": (".bmp",),
    "exif": (".jpg", ".png"),
}
DETACHED = (".hdr", ".hdr.gz", ".nhdr", ".mhd", ".tif")
OPTIONS = [
    "--min -1.5e3\n--where mean=1:2.5\n--tolerance 1,2:3,4\n--memory 1.5GiB",
    "--spacing 0.5,0.5,2\n--unit um\n--channel 0",
    "--raw-shape 2x2x2\n--raw-type int16\n--raw-offset 8",
]


def bundle(*files: Path) -> bytes:
    return b"<next file>".join(bytes(Path(file.name)) + b"\n" + file.read_bytes() for file in files)


def is_dicom(file: Path) -> bool:
    return file.read_bytes()[128:132] == b"DICM"


def seeds_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    files = sorted(file for file in folder.iterdir() if file.is_file() and file.stat().st_size < LONGEST)
    if len(files) > 1 and any(is_dicom(file) or file.suffix == ".png" for file in files):
        yield "folders", b"<next file>" + bundle(*files[:20])
    for file in files:
        name = file.name.lower()
        others = [each for each in files if each != file and name.endswith(DETACHED)]
        yield from ((kind, bundle(file, *others)) for kind in KINDS if name.endswith(KINDS[kind]))
        if is_dicom(file):
            yield "dicom-codecs" if b"\xe0\x7f\x10\0OB" in file.read_bytes() else "dicom", bundle(file)
        if name.endswith((".csv", ".tsv", ".txt")):
            yield "tables", bundle(file, file)
            yield "tables", b"edges\n1,20\n<next file>" + bundle(file)
        if name.endswith(".tif") and (text := description_of(file)):
            yield "ome" if text.startswith("<") else "imagej", text.encode()


def description_of(file: Path) -> str:
    try:
        with tifffile.TiffFile(file) as tiff:
            return str(tiff.pages.first.description)
    except (tifffile.TiffFileError, IndexError):
        return ""


def main(written: Path, corpora: Path) -> None:
    seeds = [seed for folder in written.rglob("*/") for seed in seeds_in(folder)]
    seeds += [("options", text.encode()) for text in OPTIONS] + [("scouts", bytes(40))]
    for kind, seed in seeds:
        (corpora / kind).mkdir(parents=True, exist_ok=True)
        if len(seed) <= LONGEST:
            (corpora / kind / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
