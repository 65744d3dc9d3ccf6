"""Types, layouts and edge shapes."""

import numpy as np
import pytest
from kinds import KINDS, assert_labels, blobs, equal_label, noise, scipy_label

import blobscope

NUMPY = KINDS[0]
TYPES = [
    "bool",
    "float16",
    "float32",
    "float64",
    *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)),
]
VIEWS = {
    "fortran": lambda array: array.swapaxes(0, -1),
    "swapped": lambda array: array.swapaxes(0, 1),
    "cropped": lambda array: array[1:-2, 3:, 5:-1],
    "stepped": lambda array: array[::2, ::3, ::2],
    "reversed": lambda array: array[::-1, :, ::-1],
    "reversed fortran": lambda array: array.swapaxes(0, -1)[:, ::-1, ::-2],
    "plane": lambda array: array[:, :, 7],
    "line": lambda array: array[:, 3, 7],
    "shifted": lambda array: array.reshape(-1)[3:-7],
}


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type(kind, dtype):
    mask = noise((10, 20, 37), 0.2)
    for options in ({}, {"min": 1}, {"otsu": True}):
        assert_labels(kind, blobscope.label(kind.put(mask.astype(dtype)), **options), scipy_label(mask))


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int16", "float32", "int64"])
@pytest.mark.parametrize("view", VIEWS)
def test_numbering_follows_the_indices(kind, view, dtype):
    if kind.library == "torch" and "reversed" in view:
        pytest.skip("PyTorch has no negative strides")
    mask = noise((70, 9, 131), 0.2)
    image = VIEWS[view](kind.put(mask.astype(dtype)))
    for options in ({}, {"min": 1}, {"otsu": True}, {"where": {"max": 1}}):
        assert_labels(kind, blobscope.label(image, **options), scipy_label(VIEWS[view](mask)))
    np.testing.assert_array_equal(kind.get(image), VIEWS[view](mask))


def test_a_batch_of_colour_images_along_any_axes(kind):
    images = noise((3, 20, 30, 5)).astype(np.uint8)
    labels, _ = blobscope.label(kind.put(images).swapaxes(0, 3), batch=True, channel_axis=3)
    expected = [equal_label(image @ [1, 2, 4])[0] for image in images.swapaxes(0, 3)]
    np.testing.assert_array_equal(kind.get(labels), expected)


def test_a_broadcast_array(kind):
    for part in (noise((1, 70)), noise((40, 1))):
        image = kind.module.broadcast_to(kind.put(part.astype(np.int32)), (40, 70))
        assert_labels(kind, blobscope.label(image), scipy_label(np.broadcast_to(part, (40, 70))))


@pytest.mark.parametrize("shape", [(0,), (0, 5), (5, 0), (3, 0, 4)])
@pytest.mark.parametrize("options", [{}, {"otsu": True}, {"min_size": 2}, {"where": {"voxels": 1}}])
def test_empty_arrays(kind, shape, options):
    image = kind.put(np.zeros(shape, np.float32))
    assert_labels(kind, blobscope.label(image, **options), (np.zeros(shape), 0))
    labels, counts = blobscope.label(image, batch=True, **options)
    assert (kind.get(labels).shape, kind.get(counts).tolist()) == (shape, [0] * shape[0])


@pytest.mark.parametrize("value", [0, 7])
def test_a_single_value(kind, value):
    assert_labels(kind, blobscope.label(kind.put(value)), scipy_label(np.array(value)))


def test_a_bound_is_rounded_to_float16(kind):
    # The nearest float16 lies below 0.1.
    assert blobscope.label(kind.put(np.array([0.1, 0, 0.09], np.float16)), min=0.1)[1] == 1


def test_any_nonzero_byte_is_true():
    mask = np.array([[1, 2, 0, 255, 3]], np.uint8).view(bool)
    assert blobscope.label(mask)[0].tolist() == [[1, 1, 0, 2, 2]]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def field_of_records(array):
    records = np.zeros(array.shape, [("value", array.dtype), ("flag", np.uint8)])
    records["value"] = array
    return records["value"]


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "form",
    [unaligned, field_of_records, read_only, np.ndarray.tolist, memoryview, np.ma.array]
    + [lambda array: array.astype(array.dtype.newbyteorder()), lambda array: array.astype(">f2")],
)
def test_unusual_host_arrays(form):
    image = (blobs((30, 40)) * 300).astype(np.int32)
    assert_labels(NUMPY, blobscope.label(form(image.copy()), min=256), scipy_label(image >= 256))


def test_a_mapped_file(tmp_path):
    np.save(tmp_path / "mask.npy", noise((30, 40)))
    mask = np.load(tmp_path / "mask.npy", mmap_mode="r")
    assert_labels(NUMPY, blobscope.label(mask), scipy_label(mask))


@pytest.mark.parametrize(
    "image", [np.ones(3, complex), np.ones(3, np.longdouble), "mask.png", None, [object()]]
)
def test_other_types_are_refused(image):
    with pytest.raises(TypeError, match="image must hold bools, integers or floats"):
        blobscope.label(image)


def test_hidden_values_are_refused():
    with pytest.raises(TypeError, match="filled"):
        blobscope.label(np.ma.array([1, 1, 1], mask=[0, 1, 0]))


def test_the_arrays_of_one_call_are_of_one_kind(kind):
    if kind == NUMPY:
        pytest.skip("needs a second kind")
    with pytest.raises(TypeError, match="intensity must be a .* too, not a NumPy array"):
        blobscope.measure(kind.put([1]), np.ones(1))


@pytest.mark.parametrize("kind", KINDS[1:3], ids=str, indirect=True)
def test_tensors_from_a_model(kind):
    torch = kind.module
    logits = kind.put(blobs((2, 1, 30, 40))).requires_grad_()
    for dtype in (torch.float32, torch.bfloat16):
        scores = logits.to(dtype).sigmoid()
        with torch.inference_mode():
            labels, _ = blobscope.label(scores, min=0.7, batch=True, channel_axis=1)
        masks = kind.get(scores >= torch.tensor(0.7, dtype=dtype))[:, 0]
        np.testing.assert_array_equal(kind.get(labels), [scipy_label(mask)[0] for mask in masks])
    assert kind.put(np.arange(1000))[labels].shape == labels.shape
    with pytest.raises(TypeError, match="to_dense"):
        blobscope.label(logits.to_sparse())
    with pytest.raises(TypeError, match="not on meta"):
        blobscope.label(torch.ones(3, device="meta"))
