"""TIFF files, written by tifffile and Pillow."""

import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image
from programs import VOXEL_TYPES, assert_reads_as, blobs, info, label, noise, refusal, voxels

GREY = {"photometric": "minisblack"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.tif"


@pytest.mark.parametrize("dtype", VOXEL_TYPES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"byteorder": ">", "bigtiff": True},
        {"tile": (16, 16), "byteorder": ">"},
        {"compression": "zlib", "rowsperstrip": 3},
    ],
)
def test_every_type_in_strips_and_tiles(path, dtype, options):
    array = noise((5, 21, 34), dtype)
    tifffile.imwrite(path, array, metadata=None, **GREY, **options)
    assert_reads_as(array, path)


def test_half_floats_become_floats(path):
    array = noise(dtype="float16")
    tifffile.imwrite(path, array, **GREY)
    assert_reads_as(array.astype("float32"), path)


@pytest.mark.parametrize("options", [{}, {"compression": "zlib", "predictor": True}, {"tile": (256, 512)}])
def test_a_page_that_threads_share(path, options):
    array = noise((1501, 3001), "uint16")
    tifffile.imwrite(path, array, **options)
    assert_reads_as(array, path)


@pytest.mark.parametrize("compression", ["tiff_lzw", "packbits", "tiff_adobe_deflate"])
def test_compressions(path, compression):
    array = noise((21, 34), "uint16")
    Image.fromarray(array).save(path, compression=compression)
    assert_reads_as(array, path)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint32", "int64"])
@pytest.mark.parametrize("options", [{"rowsperstrip": 4}, {"tile": (16, 16), "byteorder": ">"}])
def test_deflate_of_differences(path, dtype, options):
    array = noise((21, 34, 3), dtype)
    tifffile.imwrite(path, array, photometric="rgb", compression="zlib", predictor=2, **options)
    assert_reads_as(array, path)
    assert_reads_as(array[..., 1], path, "--channel", 1)


def test_deflate_with_the_predictor_for_floats(path):
    array = noise((21, 34), "float32")
    Image.fromarray(array).save(path, compression="tiff_adobe_deflate", tiffinfo={317: 3})
    assert_reads_as(array, path)


def test_a_deflated_strip_that_holds_too_much(path):
    def write(*strips):
        tifffile.imwrite(path, iter(strips), shape=(7, 50), dtype="uint8", compression="zlib", rowsperstrip=4)

    whole = zlib.compress(b"\x09" * 200)
    write(whole, whole)
    assert_reads_as(np.full((7, 50), 9, "uint8"), path)
    write(whole, whole + bytes(20))
    assert_reads_as(np.full((7, 50), 9, "uint8"), path)
    write(whole, whole[:-1] + b"?")
    assert "corrupt" in refusal(path)
    for short in (whole[:-4], zlib.compress(bytes(149))):
        write(whole, short)
        assert "truncated" in refusal(path)


def test_jpeg_compression(path):
    Image.fromarray(noise((32, 48, 3))).convert("YCbCr").save(path, compression="jpeg")
    np.testing.assert_allclose(voxels(path), np.asarray(Image.open(path).convert("RGB")), atol=2)


@pytest.mark.parametrize("compression", ["raw", "group4"])
def test_one_bit_is_zero_and_one(path, compression):
    mask = blobs((21, 34))
    Image.fromarray(mask.astype(bool)).save(path, compression=compression)
    assert_reads_as(mask, path)


@pytest.mark.parametrize(
    "options",
    [{"photometric": "miniswhite"}, {"photometric": "palette", "colormap": noise((3, 256), "uint16")}],
)
def test_display_tables_leave_the_values(path, options):
    tifffile.imwrite(path, noise(), **options)
    assert_reads_as(noise(), path)


@pytest.mark.parametrize("planar", [False, True])
@pytest.mark.parametrize("samples", [3, 4])
def test_colour_drops_alpha(path, planar, samples):
    array = noise((2, 21, 34, samples), "uint16")
    stored = np.moveaxis(array, -1, 1) if planar else array
    tifffile.imwrite(path, stored, photometric="rgb", planarconfig="separate" if planar else "contig")
    assert_reads_as(array[..., :3], path)
    assert_reads_as(array[..., 1], path, "--channel", 1)


def test_dpi_is_no_calibration(path):
    tifffile.imwrite(path, blobs((7, 11)), resolution=(72, 72), resolutionunit="inch")
    assert label(path)["unit"] is None


@pytest.mark.parametrize("truncate", [False, True], ids=["a directory a plane", "one directory"])
def test_imagej_hyperstack(path, truncate):
    array = noise((2, 5, 3, 7, 11), "uint16")
    metadata = {"axes": "TZCYX", "spacing": 3, "unit": "\\u00B5m"}
    tifffile.imwrite(path, array, imagej=True, truncate=truncate, resolution=(2, 4), metadata=metadata)
    assert "--channel" in refusal(path, status=2)
    assert "--time" in refusal(path, "--channel", 2, status=2)
    assert_reads_as(array[1, :, 2], path, "--channel", 2, "--time", 1)
    assert (info(path)["spacing"], info(path)["unit"]) == ([0.5, 0.25, 3], "um")


@pytest.mark.parametrize("axes", ["TCZYX", "ZTCYX", "CZTYX"])
def test_ome_in_any_dimension_order(path, axes):
    array = noise((2, 3, 5, 7, 11))
    metadata = {"axes": axes, "Channel": {"Name": ["DAPI", "GFP", "Cy5"]}, "PhysicalSizeZUnit": "nm"}
    metadata |= {"PhysicalSizeX": 0.5, "PhysicalSizeY": 0.25, "PhysicalSizeZ": 2000}
    stored = array.transpose(["TCZYX".index(axis) for axis in axes])
    tifffile.imwrite(path, stored, ome=True, metadata=metadata, **GREY)
    assert "1: GFP" in refusal(path, status=2)
    assert_reads_as(array[1, 2], path, "--channel", 2, "--time", 1)
    assert info(path)["spacing"] == pytest.approx([0.5, 0.25, 2])


def test_ome_with_no_depth_invents_none(path):
    metadata = {"axes": "ZYX", "PhysicalSizeX": 0.5, "PhysicalSizeY": 0.5}
    tifffile.imwrite(path, blobs(), ome=True, metadata=metadata)
    assert label(path)["volume"] is None
    assert "PhysicalSizeZ" in info(path)["notes"][0]


@pytest.mark.parametrize("ome", [False, True])
def test_images_of_different_sizes_are_series(path, ome):
    with tifffile.TiffWriter(path, ome=ome) as writer:
        writer.write(noise((5, 7, 11)), metadata={"axes": "ZYX"})
        writer.write(noise((6, 8, 9)), metadata={"axes": "ZYX"})
    assert "--series" in refusal(path, status=2)
    assert_reads_as(noise((6, 8, 9)), path, "--series", 1)


def test_a_thumbnail_is_no_slice(path):
    with tifffile.TiffWriter(path) as writer:
        writer.write(noise(), metadata=None)
        writer.write(noise((3, 5)), subfiletype=1, metadata=None)
    assert_reads_as(noise(), path)


def test_pages_appended_one_by_one_are_slices(path):
    for page in noise():
        tifffile.imwrite(path, page, append=True)
    assert_reads_as(noise(), path)


def test_an_array_of_four_axes_is_not_flattened(path):
    array = noise((2, 5, 7, 11))
    tifffile.imwrite(path, array, **GREY)
    assert "--time" in refusal(path, status=2)
    assert_reads_as(array[1], path, "--time", 1)


def test_ome_planes_in_several_files(tmp_path):
    planes = "".join(
        f'<TiffData FirstZ="{z}" IFD="0"><UUID FileName="{z}.tif">id{z}</UUID></TiffData>' for z in range(5)
    )
    pixels = f'<Pixels DimensionOrder="XYZCT" SizeZ="5">{planes}</Pixels>'
    for z, page in enumerate(noise()):
        xml = f'<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" UUID="id{z}">'
        tifffile.imwrite(
            tmp_path / f"{z}.tif", page, description=f"{xml}<Image>{pixels}</Image></OME>", metadata=None
        )
    assert_reads_as(noise(), tmp_path / "3.tif")
    (tmp_path / "1.tif").unlink()
    assert refusal(tmp_path / "3.tif").startswith("1.tif: No such file")


def test_a_flipped_bit_in_a_deflated_strip_is_refused(path):
    tifffile.imwrite(path, noise(), compression="zlib")
    data = bytearray(path.read_bytes())
    data[data.index(noise().tobytes()[:8]) + 20] ^= 1
    path.write_bytes(data)
    assert "corrupt" in refusal(path)


def test_a_description_that_only_starts_like_tifffiles(tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", noise(), description='{"shape": "round"}', metadata=None)
    assert_reads_as(noise(), tmp_path / "a.tif")
