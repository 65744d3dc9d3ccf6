"""The two formats with a text header."""

import gzip
import zlib

import numpy as np
import pytest
from programs import assert_reads_as, info, noise, refusal

ARRAY = noise(dtype="int16")
DIRECTIONS = "(0,1.5,0) (-2.5, 0, 0) (0,0,3.5)"


def nrrd(path, data=b"", newline="\n", **fields):
    fields = {
        "type": "short",
        "dimension": 3,
        "sizes": "11 7 5",
        "endian": "little",
        "encoding": "raw",
    } | fields
    lines = ["NRRD0005", "# a comment: here", "type:=a pair, not a field"]
    lines += [f"{key.replace('_', ' ')}: {value}" for key, value in fields.items()]
    path.write_bytes(newline.join([*lines, "", ""]).encode() + data)
    return path


def meta(path, data=b"", data_file="LOCAL", **fields):
    fields = {"ObjectType": "Image", "NDims": 3, "DimSize": "11 7 5", "ElementType": "MET_SHORT"} | fields
    lines = [f"{key} = {value}\n" for key, value in (fields | {"ElementDataFile": data_file}).items()]
    path.write_bytes("".join(lines).encode() + data)
    return path


@pytest.mark.parametrize(
    ("data", "fields"),
    [
        (ARRAY.tobytes(), {"newline": "\r\n", "type": "Signed Short"}),
        (ARRAY.astype(">i2").tobytes(), {"endian": "big", "type": "int16_t"}),
        (gzip.compress(ARRAY.tobytes()), {"encoding": "GZIP"}),
        (" \n".join(map(str, ARRAY.flat)).encode(), {"encoding": "ascii"}),
        (b"one\ntwo\nabc" + ARRAY.tobytes(), {"line_skip": 2, "byte_skip": 3}),
        (b"unknown" + ARRAY.tobytes(), {"byteskip": -1}),
    ],
    ids=["windows", "big", "gzip", "ascii", "skips", "from the end"],
)
def test_nrrd_encodings(tmp_path, data, fields):
    assert_reads_as(ARRAY, nrrd(tmp_path / "a.nrrd", data, **fields))
    (tmp_path / "the data.bin").write_bytes(data)
    assert_reads_as(ARRAY, nrrd(tmp_path / "a.nhdr", data_file="the data.bin", **fields))


def test_nrrd_text_longer_than_a_buffer(tmp_path):
    array = noise((300, 400), "int16")
    text = " ".join(map(str, array.flat)).encode()
    assert_reads_as(array, nrrd(tmp_path / "a.nrrd", text, dimension=2, sizes="400 300", encoding="text"))


@pytest.mark.parametrize(
    ("space", "signs"), [("left-posterior-superior", [-1, -1, 1]), ("RAS", [1, 1, 1]), ("LAS", [-1, 1, 1])]
)
def test_nrrd_spaces_become_ras(tmp_path, space, signs):
    path = nrrd(
        tmp_path / "a.nrrd", ARRAY.tobytes(), space=space, space_directions=DIRECTIONS, space_origin="(1,2,3)"
    )
    expected = np.diag(signs) @ [[0, -2.5, 0, 1], [1.5, 0, 0, 2], [0, 0, 3.5, 3]]
    assert (info(path)["affine"], info(path)["unit"]) == (expected.tolist(), "mm")


@pytest.mark.parametrize(
    "fields",
    [
        {"space_directions": DIRECTIONS, "space_units": '"microns" "um" "um"'},
        {"spacings": "1.5 2.5 3500", "units": '"um" "um" "nm"'},
    ],
)
def test_nrrd_units(tmp_path, fields):
    header = info(nrrd(tmp_path / "a.nrrd", ARRAY.tobytes(), **fields))
    assert (header["spacing"], header["unit"]) == (pytest.approx([1.5, 2.5, 3.5]), "um")


def test_with_no_spacing_there_is_no_unit(tmp_path):
    assert info(nrrd(tmp_path / "a.nrrd", ARRAY.tobytes()))["unit"] is None
    assert info(meta(tmp_path / "a.mha", ARRAY.tobytes()))["unit"] is None


def test_nrrd_axes_outside_space_are_choices(tmp_path):
    layers = noise((5, 7, 11, 3))
    fields = {"type": "uchar", "dimension": 4, "sizes": "3 11 7 5", "space_directions": "none " + DIRECTIONS}
    path = nrrd(tmp_path / "a.nrrd", layers.tobytes(), kinds="list domain domain domain", **fields)
    assert "--channel" in refusal(path, status=2)
    assert_reads_as(layers[..., 1], path, "--channel", 1)
    assert info(path)["spacing"] == [1.5, 2.5, 3.5]
    assert_reads_as(layers, nrrd(path, layers.tobytes(), kinds="RGB-color space space space", **fields))
    assert_reads_as(ARRAY[3], nrrd(path, ARRAY.tobytes(), kinds="domain domain time"), "--time", 3)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"encoding": "bzip2"}, "bzip2"),
        ({"endian": "msb"}, "neither little nor big"),
        ({"type": "block"}, "block"),
        ({"sizes": "11 7"}, "sizes needs 3"),
        ({"spacings": "1,5 1 1"}, "'1,5' is not a valid number"),
        ({"data_file": "gone.raw"}, "gone.raw, is missing"),
        ({"data_file": "s%03d.raw 1 5 1"}, "list of files"),
    ],
)
def test_nrrd_faults_are_named(tmp_path, fields, cause):
    assert cause in refusal(nrrd(tmp_path / "a.nrrd", ARRAY.tobytes(), **fields))


@pytest.mark.parametrize(
    ("data", "fields"),
    [
        (ARRAY.tobytes(), {}),
        (ARRAY.astype(">i2").tobytes(), {"ElementByteOrderMSB": "true"}),
        (zlib.compress(ARRAY.tobytes()), {"CompressedData": True}),
        (" ".join(map(str, ARRAY.flat)).encode(), {"BinaryData": False}),
        (b"unknown" + ARRAY.tobytes(), {"HeaderSize": -1}),
    ],
    ids=["plain", "big", "zlib", "text", "from the end"],
)
def test_metaimage_encodings(tmp_path, data, fields):
    assert_reads_as(ARRAY, meta(tmp_path / "a.mha", data, **fields))
    (tmp_path / "a.raw").write_bytes(data)
    assert_reads_as(ARRAY, meta(tmp_path / "a.mhd", data_file="a.raw", **fields))


def test_metaimage_lists_each_axis_direction_in_lps(tmp_path):
    fields = {"TransformMatrix": "0 1 0 -1 0 0 0 0 1", "ElementSpacing": "1.5 2.5 3.5", "Offset": "1 2 3"}
    header = info(meta(tmp_path / "a.mha", ARRAY.tobytes(), **fields))
    assert (header["affine"], header["unit"]) == ([[0, 2.5, 0, -1], [-1.5, 0, 0, -2], [0, 0, 3.5, 3]], "mm")


def test_metaimage_channels_and_time(tmp_path):
    array = noise((2, 5, 7, 11, 2), "int16")
    path = meta(tmp_path / "a.mha", array.tobytes(), NDims=4, DimSize="11 7 5 2", ElementNumberOfChannels=2)
    assert set(info(path)["choices"]) == {"time", "channel"}
    assert_reads_as(array[1, ..., 1], path, "--time", 1, "--channel", 1)
