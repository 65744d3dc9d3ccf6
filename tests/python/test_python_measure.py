import numpy as np
import pytest
from kinds import blobs, scipy_label
from numpy.testing import assert_allclose, assert_array_equal
from skimage.measure import regionprops

import blobscope

ALL = ["peak", "diameter", "axes", "surface", "euler", "border"]


def measure(kind, labels, intensity=None, **options):
    table = blobscope.measure(kind.put(labels), None if intensity is None else kind.put(intensity), **options)
    return {name: kind.get(cells) for name, cells in table.items()}


@pytest.mark.parametrize("shape", [(150, 170), (14, 40, 50)])
@pytest.mark.parametrize("scattered", [False, True])
def test_columns_agree_with_scikit_image(kind, shape, scattered):
    labels, _ = scipy_label(blobs(shape) > 1)
    if scattered:
        labels = labels * 7 % 5 * 11
    image = blobs(shape, 1).astype(np.float32)
    table, regions = measure(kind, labels, image, columns=ALL), regionprops(labels, image)

    def each(name):
        return np.array([region[name] for region in regions])

    def stacked(prefix):
        return np.stack([table[f"{prefix}_{axis}"] for axis in "zyx"[-len(shape) :]], 1)

    assert_array_equal(table["label"], each("label"), strict=True)
    assert_array_equal(table["voxels"], each("area").astype(np.int64), strict=True)
    assert_allclose(stacked("centroid"), each("centroid"))
    assert_array_equal(np.hstack([stacked("min"), stacked("max") + 1]), each("bbox"))
    assert_allclose(table["mean"], each("intensity_mean"), atol=1e-6)
    assert_array_equal(table["min"], each("intensity_min"))
    assert_array_equal(table["max"], each("intensity_max"))
    assert_array_equal(table["peak"], np.where(table["max"] > -table["min"], table["max"], table["min"]))
    assert_array_equal(image[tuple(stacked("peak").T)], table["peak"])
    assert_allclose(table["diameter"], each("equivalent_diameter_area"))
    assert_allclose(table["major_axis"], each("axis_major_length"), atol=1e-6)
    assert_array_equal(table["euler_number"], each("euler_number"))


def test_intensities_skip_nan_and_the_first_peak_wins(kind):
    image = np.array([[np.nan, np.nan, -3, 3, np.nan, 3, -3, np.inf, 1]])
    table = measure(kind, [[1, 1, 2, 2, 2, 3, 3, 4, 4]], image, columns="peak")
    assert_array_equal(table["mean"], [np.nan, 0, 0, np.inf])
    assert_array_equal(table["min"], [np.nan, -3, -3, 1])
    assert_array_equal(table["peak"], [np.nan, -3, 3, np.inf])
    assert table["peak_x"].tolist() == [0, 2, 5, 7]


@pytest.mark.parametrize(
    "values, dtype",
    [([-5, 2**62, 2**62 + 1], "int64"), ([1, 2**64 - 2, 2**64 - 1], "uint64"), ([-1, 3, 9], "float32")],
)
def test_labels_keep_their_values(kind, values, dtype):
    low, middle, high = values
    table = measure(kind, np.array([[high, 0, low, middle, high]], dtype))
    assert (table["label"].tolist(), table["voxels"].tolist()) == (values, [1, 1, 2])


def test_strides_do_not_matter(kind):
    labels, image = (blobs((20, 30, 40)) * 3).astype(np.int16), (blobs((20, 30, 40), 1) * 99).astype(np.int32)
    found = blobscope.measure(kind.put(labels).swapaxes(0, 2), kind.put(image).swapaxes(0, 2), columns=ALL)
    for name, cells in blobscope.measure(labels.T.copy(), image.T.copy(), columns=ALL).items():
        assert_array_equal(kind.get(found[name]), cells, name)


def test_spacing_is_in_the_order_of_the_axes(kind):
    labels = np.zeros((4, 5, 6), bool)
    labels[1:3, 2, 5] = True
    table = measure(kind, labels, spacing=(3, 2, 0.5), unit="um")
    assert [table[f"centroid_{axis}_um"][0] for axis in "zyx"] == [4.5, 4, 2.5]
    assert table["volume_um3"].tolist() == [6]


@pytest.mark.parametrize("shape", [(0, 4, 4), (1, 4, 4), (3, 4, 4)])
def test_a_volume_always_has_the_same_columns(kind, shape):
    full = blobscope.measure(np.ones((3, 4, 4)), np.ones((3, 4, 4)), columns=ALL)
    for labels in (np.zeros(shape, int), np.ones(shape, int)):
        table = measure(kind, labels, labels, columns=ALL)
        assert [(name, cells.dtype) for name, cells in table.items()] == [
            (n, c.dtype) for n, c in full.items()
        ]
        assert {len(cells) for cells in table.values()} == {int(labels.any())}


def test_a_batch(kind):
    labels = np.array([[[2, 2, 1]], [[0, 0, 0]], [[0, 1, 1]]])
    table = measure(kind, labels, labels * 10, batch=True)
    rows = zip(*(table[name].tolist() for name in ("image", "label", "voxels", "mean")), strict=True)
    assert list(rows) == [(0, 1, 1, 10), (0, 2, 2, 20), (2, 1, 2, 10)]
    assert list(measure(kind, labels[:0], labels[:0], batch=True)) == list(table)


@pytest.mark.parametrize(
    "labels, options, message",
    [
        ([[0.5]], {}, "whole number .* not 0.5"),
        ([[[[1]]]], {}, "up to 3 axes"),
        ([[1]], {"intensity": [1]}, "intensity must have the shape"),
        ([[1]], {"columns": ["peak"]}, "give intensity"),
        ([[1]], {"columns": "area"}, "not one of .* 'diameter'"),
        ([[1]], {"spacing": 2}, "spacing and unit"),
        ([[1]], {"spacing": (1, 2, 3), "unit": "mm"}, "each of 2 axes"),
        ([[1]], {"spacing": 0, "unit": "mm"}, "above 0"),
        ([[1]], {"spacing": 1, "unit": "inch"}, "unit is one of"),
    ],
)
def test_mistakes_are_named(labels, options, message):
    with pytest.raises(ValueError, match=message):
        blobscope.measure(labels, **options)


def test_the_pair_that_label_returns_is_refused():
    with pytest.raises(TypeError, match="labels alone"):
        blobscope.measure(blobscope.label([[1]]))
