"""NumPy arrays and bare voxels."""

import numpy as np
import pytest
from programs import VOXEL_TYPES, assert_reads_as, blobs, info, noise, refusal


def save(folder, array):
    np.save(folder / "a.npy", array)
    return folder / "a.npy"


@pytest.mark.parametrize("dtype", VOXEL_TYPES)
@pytest.mark.parametrize("order", "<>")
def test_every_type_and_byte_order(tmp_path, dtype, order):
    array = noise(dtype=np.dtype(dtype).newbyteorder(order))
    assert_reads_as(array, save(tmp_path, array))


def test_bools_and_half_floats(tmp_path):
    assert_reads_as(blobs(), save(tmp_path, blobs().astype(bool)))
    assert_reads_as(noise(dtype="float16").astype("float32"), save(tmp_path, noise(dtype="float16")))


@pytest.mark.parametrize("shape", [(7, 11), (19, 7, 11), (5, 7, 11, 3), (130, 70, 60)])
def test_memory_order_changes_nothing(tmp_path, shape):
    array = noise(shape, "uint16")
    assert_reads_as(array, save(tmp_path, np.asfortranarray(array)))


def test_a_short_last_axis_holds_channels(tmp_path):
    array = noise((7, 11, 3))
    assert_reads_as(array[..., 0], save(tmp_path, array[..., :1]))
    assert "--channel" in refusal(save(tmp_path, array[..., :2]), status=2)
    assert_reads_as(array, save(tmp_path, array))
    assert "colour" in info(tmp_path / "a.npy")["notes"][0]


@pytest.mark.parametrize("dtype", [bool, "int32"])
def test_a_mask_for_each_class_is_no_colour(tmp_path, dtype):
    masks = blobs((7, 11, 4))
    path = save(tmp_path, masks.astype(dtype))
    assert "holds 4 channels" in refusal(path, status=2)
    assert_reads_as(masks[..., 3].astype("uint8" if dtype is bool else dtype), path, "--channel", 3)


@pytest.mark.parametrize("order", "CF")
def test_a_fourth_axis_is_time(tmp_path, order):
    array = noise((3, 5, 7, 11))
    path = save(tmp_path, np.asarray(array, order=order))
    assert "--time" in refusal(path, status=2)
    assert_reads_as(array[2], path, "--time", 2)


@pytest.mark.parametrize("dtype", [object, complex, "U3", [("a", "u1")], "float128"])
def test_other_types_are_refused(tmp_path, dtype):
    assert "only bool, integers and floats" in refusal(save(tmp_path, np.zeros((7, 11), dtype)))


def test_raw_voxels(tmp_path):
    array = noise(dtype=">i2")
    path = tmp_path / "a.raw"
    path.write_bytes(b"abc" + array.tobytes())
    layout = ["--raw-shape", "11x7x5", "--raw-type", "int16", "--raw-endian", "big"]
    assert_reads_as(array, path, *layout, "--raw-offset", 3)
    assert "take 770 bytes, but the file has 773" in refusal(path, *layout)
    assert "--raw-shape" in refusal(path, status=2)
