"""Every format, cut short, scrambled, or with a header that claims too much."""

import gzip
import os
import resource
import struct
import subprocess
import zlib

import dicom_writer as dicom
import nibabel as nib
import numpy as np
import pytest
import tifffile
from PIL import Image
from programs import BIN, cli, limits_memory, noise, refusal

VOLUME = noise((5, 21, 34))
NRRD = "NRRD0004\ntype: uint8\ndimension: 3\nsizes: {}\nencoding: {}\n\n"
META = "NDims = 3\nDimSize = {}\nElementType = MET_UCHAR\nCompressedData = True\nElementDataFile = LOCAL\n"


def picture(path):
    Image.fromarray(VOLUME[0]).save(path)


WRITERS = {
    "a.nii": lambda path: nib.Nifti1Image(VOLUME, None).to_filename(path),
    "a.nii.gz": lambda path: nib.Nifti1Image(VOLUME, None).to_filename(path),
    "plain.tif": lambda path: [tifffile.imwrite(path, page, metadata=None, append=True) for page in VOLUME],
    "tiled.tif": lambda path: tifffile.imwrite(path, VOLUME, tile=(16, 16), compression="zlib"),
    "imagej.tif": lambda path: tifffile.imwrite(
        path, VOLUME, imagej=True, truncate=True, metadata={"axes": "ZYX"}
    ),
    "a.ome.tif": lambda path: tifffile.imwrite(path, VOLUME, metadata={"axes": "ZYX"}),
    "a.png": picture,
    "a.jpg": picture,
    "a.bmp": picture,
    "a.npy": lambda path: np.save(path, np.asfortranarray(VOLUME)),
    "a.dcm": lambda path: dicom.write(path, VOLUME),
    "deflated.dcm": lambda path: dicom.write(path, VOLUME, dicom.DEFLATED),
    "a.nrrd": lambda path: path.write_bytes(
        NRRD.format("34 21 5", "gzip").encode() + gzip.compress(VOLUME.tobytes())
    ),
    "a.mha": lambda path: path.write_bytes(META.format("34 21 5").encode() + zlib.compress(VOLUME)),
}


@pytest.fixture(params=WRITERS)
def good(tmp_path, request):
    path = tmp_path / request.param
    WRITERS[request.param](path)
    assert cli("label", path, "--min", 1).returncode == 0
    return path


def label_each(paths):
    return cli("label", *paths, "--min", 1, errors="replace")


def variants(good, contents):
    paths = [good.with_name(f"{index}-{good.name}") for index in range(len(contents))]
    for path, data in zip(paths, contents, strict=True):
        path.write_bytes(data)
    return paths


def test_a_truncated_file_is_never_padded(good):
    data = good.read_bytes()
    paths = variants(good, [data[:size] for size in range(0, len(data) - 20, len(data) // 60)])
    run = label_each(paths)
    assert (run.returncode, run.stdout) == (1, "")
    assert all(f"{path}: " in run.stderr for path in paths)


def test_scrambled_bytes_never_crash(good):
    random = np.random.default_rng(3)
    contents = []
    for _ in range(300):
        data = np.frombuffer(good.read_bytes(), "uint8").copy()
        places = random.integers(0, random.choice([200, 400, len(data)]), 3)
        data[places] = random.choice([0, 1, 0x39, 0x7F, 0xFF, random.integers(256)], 3)
        contents.append(data.tobytes())
    paths = variants(good, contents)
    run = label_each(paths)
    assert run.returncode == 1
    assert all(f"{path}: " in run.stdout + run.stderr for path in paths)


def huge_nifti():
    header = nib.Nifti1Header()
    header.set_data_shape((1000, 1000, 1000))
    return header.binaryblock + bytes(1000)


def huge_png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIB4x", 40_000, 40_000, 8))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")


def huge_tiff():
    tags = {256: 40_000, 257: 40_000, 258: 8, 259: 8, 262: 1, 273: 8, 279: 20}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


HUGE = {
    "a.nii": huge_nifti(),
    "a.nii.gz": gzip.compress(huge_nifti()),
    "a.png": huge_png(),
    "a.tif": huge_tiff(),
    "a.bmp": struct.pack("<2s8xIIiiHH24x", b"BM", 54, 40, 40_000, 40_000, 1, 24),
    "a.nrrd": NRRD.format("1000 1000 1000", "ascii").encode() + b"1 2 3",
    "a.mha": META.format("1000 1000 1000").encode() + zlib.compress(bytes(99)),
}


@limits_memory
@pytest.mark.parametrize("name", HUGE)
def test_a_header_that_claims_too_much_is_refused_before_memory_is_taken(tmp_path, name):
    (tmp_path / name).write_bytes(HUGE[name])
    run = cli(
        "label",
        tmp_path / name,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (200 << 20,) * 2),
    )
    assert (run.returncode, "claims" in run.stderr) == (1, True), run.stderr


def test_an_image_that_fits_while_its_labels_do_not(tmp_path):
    slices = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") // 4 // 1000**2
    with open(tmp_path / "a.raw", "wb") as sparse:
        sparse.truncate(slices * 1000**2)
    layout = ["--raw-shape", f"1000,1000,{slices}", "--raw-type", "uint8"]
    assert "--algorithm buf needs it whole" in refusal(tmp_path / "a.raw", *layout, "--algorithm", "buf")
    whole = subprocess.run([BIN / "blobscope-dump", sparse.name, *layout], capture_output=True, check=False)
    assert b"MiB of memory with its labels" in whole.stderr


def test_what_is_no_image(tmp_path):
    os.mkfifo(tmp_path / "pipe.nii")
    (tmp_path / "empty.png").touch()
    (tmp_path / "notes.txt").write_text("words")
    assert "No such file" in refusal(tmp_path / "gone.nii")
    assert "not a regular file" in refusal(tmp_path / "pipe.nii")
    assert "empty" in refusal(tmp_path / "empty.png")
    assert "not in a known format" in refusal(tmp_path / "notes.txt")
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"1,2"))
    assert "unpack it" in refusal(tmp_path / "a.csv.gz")
    assert "unpack it" in cli("graph", tmp_path / "a.csv.gz").stderr
    assert "not a folder" in refusal(tmp_path, "--raw-shape", "2,2", "--raw-type", "uint8", status=2)
