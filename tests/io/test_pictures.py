"""PNG, JPEG and BMP files, mostly written by Pillow."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps
from programs import assert_reads_as, blobs, label, noise, refusal, voxels


def save(path, array, **options):
    Image.fromarray(array).save(path, **options)
    return path


@pytest.mark.parametrize("name", ["a.png", "a.bmp", "A.PNG"])
@pytest.mark.parametrize("shape", [(7, 11), (7, 11, 3), (7, 11, 4)])
def test_grey_and_colour_without_alpha(tmp_path, name, shape):
    array = noise(shape)
    assert_reads_as(array[..., :3] if len(shape) == 3 else array, save(tmp_path / name, array))


def test_sixteen_bits_are_kept(tmp_path):
    array = noise((7, 11), "uint16")
    assert_reads_as(array, save(tmp_path / "a.png", array))


def test_grey_with_alpha(tmp_path):
    array = noise((7, 11, 2))
    assert_reads_as(array[..., 0], save(tmp_path / "a.png", array))


@pytest.mark.parametrize("name", ["a.png", "a.bmp"])
def test_one_bit_is_zero_and_one(tmp_path, name):
    assert_reads_as(blobs((7, 11)), save(tmp_path / name, blobs((7, 11)).astype(bool)))


@pytest.mark.parametrize(("name", "bits"), [("a.png", 2), ("a.png", 4), ("a.png", 8), ("a.bmp", 8)])
def test_palette_indices_are_the_values(tmp_path, name, bits):
    indices = noise((7, 11)) >> (8 - bits)
    image = Image.fromarray(indices)
    image.putpalette(noise((3 << bits,), seed=5).tobytes())
    image.save(tmp_path / name, bits=bits, transparency=1)
    assert_reads_as(indices, tmp_path / name)


def test_a_picture_has_no_unit_whatever_its_dpi(tmp_path):
    result = label(save(tmp_path / "a.png", blobs((7, 11)), dpi=(300, 300)))
    assert (result["volume"], result["unit"]) == (None, None)


def test_contents_count_for_more_than_the_name(tmp_path):
    assert_reads_as(noise((7, 11)), save(tmp_path / "a.jpg", noise((7, 11)), format="PNG"))


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("shape", [(21, 34), (21, 34, 3)])
def test_jpeg(tmp_path, shape, progressive):
    path = save(tmp_path / "a.jpg", noise(shape), progressive=progressive)
    np.testing.assert_allclose(voxels(path), np.asarray(Image.open(path)), atol=1)


@pytest.mark.parametrize("scans", [2, None])
def test_a_progressive_jpeg_whose_rows_span_pages(tmp_path, scans):
    path = save(tmp_path / "a.jpg", noise((100, 2000, 3)), progressive=True)
    # With scans left out, libjpeg smooths each block from the rows above it too.
    path.write_bytes(b"\xff\xda".join(path.read_bytes()[:-2].split(b"\xff\xda")[:scans]) + b"\xff\xd9")
    np.testing.assert_allclose(voxels(path), np.asarray(Image.open(path)), atol=1)


def test_cmyk_is_refused(tmp_path):
    Image.new("CMYK", (8, 8)).save(tmp_path / "a.jpg")
    assert "CMYK" in refusal(tmp_path / "a.jpg")


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_exif_rotation_is_applied(tmp_path, name, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    path = save(tmp_path / name, noise((71, 34, 3)), exif=exif)
    np.testing.assert_allclose(voxels(path), np.asarray(ImageOps.exif_transpose(Image.open(path))), atol=1)
    assert_reads_as(voxels(path)[..., 2], path, "--channel", 2)


def test_one_colour_of_a_bmp(tmp_path):
    array = noise((71, 34, 3))
    assert_reads_as(array[..., 1], save(tmp_path / "a.bmp", array), "--channel", 1)


@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_an_interlaced_png_is_put_together_upright(tmp_path, orientation):
    values = noise((71, 34, 3))
    passes = [
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    ]
    rows = b"".join(b"\0" + row.tobytes() for x, y, dx, dy in passes for row in values[y::dy, x::dx])
    chunks = [
        b"IHDR" + struct.pack(">IIBB2xB", 34, 71, 8, 2, 1),
        b"eXIf" + struct.pack(">2sHIHHHIH6x", b"MM", 42, 8, 1, 0x112, 3, 1, orientation),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    ]
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    upright = np.rot90(values, {1: 0, 3: 2, 6: 3}[orientation])
    assert_reads_as(upright, tmp_path / "a.png")
    assert_reads_as(upright[..., 1], tmp_path / "a.png", "--channel", 1)


def test_colour_is_thresholded_on_unrounded_luminance(tmp_path):
    colour = noise((40, 50, 3))
    expected = (colour @ np.array([299, 587, 114]) >= 127_500).sum()
    assert label(save(tmp_path / "a.png", colour), "--min", 127.5)["voxels"] == expected


def bmp(path, width, height, bits, compression, table, pixels):
    header = struct.pack("<IiiHHI20x", 40, width, height, 1, bits, compression) + table
    path.write_bytes(
        struct.pack("<2sI4xI", b"BM", 14 + len(header) + len(pixels), 14 + len(header)) + header + pixels
    )
    return path


def test_bmp_from_the_top_down_with_bit_fields(tmp_path):
    masks = struct.pack("<3I", 0xF800, 0x7E0, 0x1F)
    path = bmp(tmp_path / "a.bmp", 1, -2, 16, 3, masks, struct.pack("<HxxHxx", 0xF800, 0x7FF))
    assert voxels(path).tolist() == [[[255, 0, 0]], [[0, 255, 255]]]
    assert voxels(path, "--channel", 2).tolist() == [[0], [255]]


def test_bmp_runs_of_bytes(tmp_path):
    runs = bytes([2, 9, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 1, 1, 7, 0, 1])
    path = bmp(tmp_path / "a.bmp", 5, 3, 8, 1, bytes(1024), runs)
    assert voxels(path).tolist() == [[0, 0, 0, 7, 0], [0, 0, 0, 0, 0], [9, 9, 1, 2, 3]]


def test_bmp_runs_of_half_bytes(tmp_path):
    path = bmp(tmp_path / "a.bmp", 8, 1, 4, 2, bytes(64), bytes([3, 0x12, 0, 5, 0x34, 0x56, 0x70, 0, 0, 1]))
    assert voxels(path).tolist() == [[1, 2, 1, 3, 4, 5, 6, 7]]
