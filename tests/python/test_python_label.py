"""Rules, filters and batches, on every kind of array."""

import numpy as np
import pytest
from kinds import (
    CONNECTIVITIES,
    assert_labels,
    blobs,
    by_first_index,
    equal_label,
    noise,
    pair_label,
    scipy_label,
)
from skimage import filters, segmentation

import blobscope


def keep(labels, wanted):
    return by_first_index(np.where(np.isin(labels, wanted), labels, 0))


@pytest.mark.parametrize("shape", [(67, 131), (9, 21, 70), (1, 30, 40), (30, 1, 40), (30, 40, 1), (300, 1)])
def test_every_connectivity_gives_scipys_labels(kind, shape):
    mask = noise(shape, 0.3)
    for connectivity in (None, *CONNECTIVITIES[len(shape)]):
        found = blobscope.label(kind.put(mask), connectivity=connectivity)
        assert_labels(kind, found, scipy_label(mask, connectivity))


@pytest.mark.parametrize(
    "options, mask_of",
    [
        ({"min": 0.5}, lambda image: image >= 0.5),
        ({"max": -0.5}, lambda image: image <= -0.5),
        ({"min": np.float32(0.25), "max": np.int64(1)}, lambda image: (image >= 0.25) & (image <= 1)),
        ({"min": -1, "invert": True}, lambda image: image < -1),
        ({"join": "range"}, lambda image: image == image),
    ],
)
def test_ranges_leave_out_nan(kind, options, mask_of):
    image = np.where(noise((20, 30, 40), 0.1), np.nan, blobs((20, 30, 40)))
    assert_labels(kind, blobscope.label(kind.put(image), **options), scipy_label(mask_of(image)))


def test_equal_fractions_are_no_mask_just_because_they_start_like_one(kind):
    image = np.zeros((2100, 2100), np.float32)
    image[:2000] = 0.5
    image[-1, -2:] = 0.5, 0.25
    assert blobscope.label(kind.put(image[:2]), join="equal")[1] == 1
    assert blobscope.label(kind.put(image[1990:]), join="equal")[1] == 3
    assert blobscope.label(kind.put(image), join="equal")[1] == 3


def test_bounds_are_exact(kind):
    image = kind.put(np.array([2**62, 0, 2**62 + 1]))
    assert kind.get(blobscope.label(image, min=2**62 + 1)[0]).tolist() == [0, 0, 1]
    assert blobscope.label(image, min=10**30)[1] == 0


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "int64", "float32", "float64"])
def test_whole_numbers_join_when_equal(kind, dtype):
    image = (blobs((12, 20, 30)) * 2).astype(np.int8).astype(dtype)
    assert_labels(kind, blobscope.label(kind.put(image)), equal_label(image))
    assert_labels(kind, blobscope.label(kind.put(image), invert=True), scipy_label(image == 0))


@pytest.mark.parametrize("dtype", ["uint8", "int32", "float32"])
@pytest.mark.parametrize("place", [0, 1_234_567, -1])
def test_one_other_value_in_a_large_mask_is_noticed(kind, dtype, place):
    image = np.full((2051, 2049), 255, dtype)
    assert blobscope.label(kind.put(image))[1] == 1
    image.flat[place] = 254
    assert blobscope.label(kind.put(image))[1] == 2


@pytest.mark.parametrize(
    "dtype, fraction", [("float32", 0.5), ("float32", -(2**23) + 0.5), ("float64", 1e-300)]
)
def test_one_fraction_asks_for_a_rule(kind, dtype, fraction):
    image = np.tile(np.array([0, 1, np.nan, 2**24 - 1, -np.inf, -0.0, 3e30], dtype), (50, 11))
    assert_labels(kind, blobscope.label(kind.put(image)), equal_label(image))
    image[-1, -1] = fraction
    with pytest.raises(ValueError, match="fractions.*give min, otsu or join"):
        blobscope.label(kind.put(image))


def test_the_two_signs_never_join(kind):
    image = blobs((40, 50))
    expected = pair_label(abs(image) >= 0.1, lambda a, b: (image.flat[a] > 0) == (image.flat[b] > 0))
    assert_labels(kind, blobscope.label(kind.put(image), min=0.1, two_sided=True), expected)


@pytest.mark.parametrize("dtype, scale", [("uint8", 25), ("int16", 3000), ("int32", 900), ("float32", 25)])
def test_otsu_agrees_with_scikit_image(kind, dtype, scale):
    whole = ((blobs((15, 40, 50)) + 5) * scale).astype(np.int32).clip(0, 255 if scale == 25 else 32767)
    expected = scipy_label(whole > filters.threshold_otsu(whole))
    assert_labels(kind, blobscope.label(kind.put(whole.astype(dtype)), otsu=True), expected)


def test_otsu_of_fractions_ignores_what_is_not_finite(kind):
    mask = noise((30, 40))
    image = np.where(mask, 0.9, 0.1) + blobs((30, 40)) / 100
    image[0, :2], mask[0, :2] = (np.nan, np.inf), (False, True)
    assert_labels(kind, blobscope.label(kind.put(image), otsu=True), scipy_label(mask))


@pytest.mark.parametrize("axis", [0, 1, 2, -1])
def test_colour(kind, axis):
    photo = (np.stack([blobs((30, 70), seed) for seed in range(3)], -1) * 20 + 128).astype(np.uint8)
    pixels, everywhere = photo.reshape(-1, 3).astype(int), np.ones((30, 70), bool)

    def check(expected, image=photo, **options):
        found = blobscope.label(kind.put(np.moveaxis(image, -1, axis)), channel_axis=axis, **options)
        assert_labels(kind, found, expected)

    def within(a, b):
        return ((pixels[a] - pixels[b] >= [-2, -9, -6]) & (pixels[a] - pixels[b] <= [8, 9, 6])).all(1)

    check(scipy_label(photo @ [299, 587, 114] >= 135_000), min=135)
    check(
        pair_label(everywhere, lambda a, b: abs(pixels[a] - pixels[b]).sum(1) <= 14),
        join="color",
        tolerance=14,
    )
    check(pair_label(everywhere, within), join="difference", tolerance=[(2, 8), 9, 6])
    check(equal_label((photo > 128) @ [1, 2, 4]), photo > 128)
    check(equal_label((photo > 128) @ [1, 2, 4]), (photo > 128).astype(np.float32))
    check(
        scipy_label(photo[..., 0] > 128), np.repeat(photo[..., :1] > 128, 3, -1).astype(np.uint8), otsu=True
    )


def test_filters_renumber_in_order(kind):
    mask = blobs((20, 50, 60)) > 1.3
    labels, count = scipy_label(mask)
    numbers, sizes = np.arange(1, count + 1), np.bincount(labels.ravel())[1:]
    cases = [
        ({"min_size": 5, "max_size": 40}, numbers[(sizes >= 5) & (sizes <= 40)]),
        ({"where": {"voxels": (5, None)}}, numbers[sizes >= 5]),
        ({"where": {"volume_um3": (None, 10)}, "spacing": (2, 1, 1), "unit": "um"}, numbers[sizes <= 5]),
        ({"where": {"max": (1, None)}, "intensity": kind.put(labels % 2)}, numbers[::2]),
        ({"exclude_border": True}, segmentation.clear_border(labels)),
        (
            {"largest": 3, "max_size": 30},
            numbers[np.argsort(np.where(sizes > 30, 0, -sizes), kind="stable")[:3]],
        ),
    ]
    for options, wanted in cases:
        assert 0 < keep(labels, wanted)[1] < count
        assert_labels(kind, blobscope.label(kind.put(mask), **options), keep(labels, wanted))


def test_the_largest_of_each_class(kind):
    labels, count = blobscope.label(kind.put([[1, 0, 1, 1, 2, 2, 2, 0, 2]]), largest=1, per_class=True)
    assert (kind.get(labels).tolist(), count) == ([[0, 0, 1, 1, 2, 2, 2, 0, 0]], 2)


@pytest.mark.parametrize("shape", [(5, 33, 70), (4, 6, 20, 30), (3, 50), (1, 9, 9)])
@pytest.mark.parametrize(
    "options",
    [{"min": 120}, {"otsu": True}, {"min": 120, "min_size": 4}, {"min": 120, "largest": 2}, {}]
    + [{"min": 120, "where": {"max": (130, None)}}],
)
def test_a_batch_is_its_images_alone(kind, shape, options):
    images = np.stack([blobs(shape[1:], seed) * 20 + 100 + 9 * seed for seed in range(shape[0])]).astype(
        np.uint8
    )
    images[len(images) // 2] *= len(images) == 1
    labels, counts = blobscope.label(kind.put(images), batch=True, **options)
    alone = [blobscope.label(image, **options) for image in images]
    np.testing.assert_array_equal(kind.get(labels), [each for each, _ in alone])
    np.testing.assert_array_equal(kind.get(counts), [count for _, count in alone], strict=True)


def test_too_many_components_for_int32_raise(monkeypatch):
    monkeypatch.setattr("blobscope._label.MOST_LABELS", 3)
    assert blobscope.label(np.arange(4))[1] == 3
    assert blobscope.label(np.arange(8).reshape(2, 4) % 4, batch=True)[1].tolist() == [3, 3]
    with pytest.raises(OverflowError, match="4 components"):
        blobscope.label(np.arange(5))


@pytest.mark.parametrize(
    "shape, options, error, message",
    [
        ((4, 4), {"connectivity": 6}, ValueError, "2D image takes connectivity 4 or 8, not 6"),
        ((1, 4, 4), {"connectivity": 8}, ValueError, "3D image takes connectivity 6, 18 or 26"),
        ((4, 4), {"connectivity": 1}, ValueError, "number of neighbours"),
        ((4, 4), {"connectivity": np.ones((3, 3))}, ValueError, "number of neighbours"),
        ((4, 4), {"connectivity": "8"}, TypeError, "connectivity must be an integer"),
        ((4, 4), {"threshold": 3}, TypeError, "unexpected keyword argument 'threshold'"),
        ((4, 4), {"min": "3"}, TypeError, "min must be a number"),
        ((4, 4), {"min": [3]}, TypeError, "min must be a number"),
        ((4, 4), {"min": np.nan}, ValueError, "NaN"),
        ((0, 4), {"min": 3, "max": 2}, ValueError, "min 3 is above max 2"),
        ((4, 4), {"min": 3, "otsu": True}, ValueError, "otsu and min"),
        ((4, 4), {"otsu": "no"}, TypeError, "True or False"),
        ((4, 4), {"two_sided": True}, ValueError, "two_sided needs"),
        ((4, 4), {"join": "near"}, ValueError, "'range', 'equal', 'difference', 'color', not 'near'"),
        ((4, 4), {"join": "color"}, ValueError, "join='color' needs tolerance"),
        ((4, 4), {"min_size": -1}, ValueError, "min_size must be at least 0"),
        ((4, 4), {"min_size": 2.5}, TypeError, "min_size must be an integer"),
        ((4, 4), {"largest": 0}, ValueError, "largest must be at least 1"),
        ((4, 4), {"per_class": True}, ValueError, "needs largest"),
        ((4, 4), {"where": {"size": 1}}, ValueError, "no column size"),
        ((4, 4), {"intensity": np.ones((4, 5))}, ValueError, r"intensity must have the shape \(4, 4\)"),
        ((2, 4, 4, 4), {}, ValueError, "batch=True .* channel_axis"),
        ((), {"batch": True}, ValueError, "first axis"),
        ((4, 4, 5), {"channel_axis": -1}, ValueError, "1 to 4 channels"),
        ((4, 4, 3), {"channel_axis": 3}, ValueError, "not an axis"),
        ((3, 4, 4), {"channel_axis": 0, "batch": True}, ValueError, "cannot be channel_axis"),
        ((4, 4, 2), {"channel_axis": 2, "min": 1}, ValueError, "two channels"),
    ],
)
def test_mistakes_are_named(shape, options, error, message):
    with pytest.raises(error, match=message):
        blobscope.label(np.ones(shape, np.uint8), **options)
