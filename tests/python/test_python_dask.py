"""Tiny chunks against the result in memory."""

import itertools

import numpy as np
import pytest
from kinds import CONNECTIVITIES, blobs, noise, require_gpu
from numpy.testing import assert_array_equal

import blobscope

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")

GRIDS = [((13, 17), ((4, 1, 8), (5, 5, 1, 6))), ((7, 9, 11), ((3, 1, 3), (4, 5), (1, 6, 4)))]


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda":
        require_gpu()
    return request.param


def check(image, lazy, device="cpu", **options):
    labels, count, table = dask.compute(*blobscope.dask.label(lazy, table=True, device=device, **options))
    expected, expected_count = blobscope.label(image, **options)
    assert_array_equal(labels, expected.astype(np.int64), strict=True)
    assert count == expected_count
    columns = blobscope.measure(expected)
    assert list(table) == list(columns)
    for name, cells in columns.items():
        assert_array_equal(table[name], cells, name, strict=True)
    return count


@pytest.mark.parametrize("shape, chunks", GRIDS)
@pytest.mark.parametrize(
    "form, options",
    [
        (lambda field: field > 0.8, {}),
        (lambda field: field > -0.8, {"invert": True}),
        (lambda field: (field * 1.2).astype(np.int16), {}),
        (lambda field: np.where(field > 1.5, np.nan, field.round()), {}),
        (lambda field: field.astype(">f4"), {"min": 0.3, "max": 0.8}),
        (lambda field: field.astype(np.float16), {"min": 0.8}),
        (lambda field: field, {"min": 0.8, "two_sided": True}),
        (lambda field: field, {"join": "difference", "tolerance": [(0.05, 0.1)]}),
        (lambda field: field, {"join": "color", "tolerance": 0.2, "min": -0.5}),
    ],
)
def test_every_rule_and_connectivity(device, shape, chunks, form, options):
    image = form(np.random.default_rng(0).standard_normal(shape))
    for connectivity in CONNECTIVITIES[len(shape)]:
        assert check(image, da.from_array(image, chunks), device, connectivity=connectivity, **options) > 1


@pytest.mark.parametrize(
    "options",
    [{"join": "color", "tolerance": 3}, {"join": "difference", "tolerance": [1, (0, 2), 1]}, {}]
    + [{"min": 2.5}, {"otsu": True}, {"min": 2, "two_sided": True}, {"invert": True}],
)
def test_colour(device, options):
    image = np.random.default_rng(1).integers(-3, 4, (3, 6, 9, 10)).astype(np.int8)
    check(image, da.from_array(image, (1, 4, 4, 4)), device, channel_axis=0, **options)


@pytest.mark.parametrize("connectivity, most_axes", [(6, 1), (18, 2), (26, 3)])
def test_components_that_meet_only_across_an_edge_or_a_corner(connectivity, most_axes):
    corners = list(itertools.product((1, 2), repeat=3))
    for a, b in itertools.combinations(corners, 2):
        image = np.zeros((4, 4, 4), bool)
        image[a] = image[b] = True
        count = check(image, da.from_array(image, 2), connectivity=connectivity)
        assert count == (1 if np.count_nonzero(np.subtract(a, b)) <= most_axes else 2)


@pytest.mark.parametrize(
    "options", [{"min_size": 5}, {"max_size": 20}, {"largest": 3}, {"exclude_border": True}]
)
def test_filters_see_whole_components(options):
    mask = blobs((20, 30, 30)) > 1.4
    assert 0 < check(mask, da.from_array(mask, 9), **options) < blobscope.label(mask)[1]


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float16", "float32"])
def test_otsu_sees_the_whole_image(dtype):
    image = (blobs((40, 50)) * 12 + np.linspace(60, 120, 50)).astype(dtype)
    if dtype == "float32":
        image[:8, :8] = np.nan
    check(image, da.from_array(image, 8), otsu=True)


@pytest.mark.parametrize(
    "shape, chunks",
    [((), ()), ((40,), 7), ((0, 5), 2), ((1, 9, 9), 4), ((9, 9, 1), 4), ((3, 4, 3), 1), ((9, 9), -1)]
    + [((6, 9), ((2, 0, 4), (0, 9))), ((600, 600), 300)],
)
def test_unusual_grids(device, shape, chunks):
    mask = noise(shape, 0.3)
    check(mask, da.from_array(mask, chunks), device)


def test_arrays_that_other_tasks_make():
    field = blobs((30, 40))
    lazy = da.from_array(field, 8)
    shifted = lazy.map_overlap(np.roll, 1, boundary="periodic", shift=1, axis=0)
    check(np.roll(field, 1, 0).T[3:] > field.max() / 3, shifted.T.rechunk(11)[3:] > lazy.max() / 3)
    check(np.tile(field, 2), da.concatenate([lazy, lazy], 1), min=1)
    check(field, lazy.persist(), min=1)
    check(field, field, min=1)
    with dask.config.set({"optimization.fuse.active": False}):
        check(field[3:] * 2, (lazy * 2)[3:], min=1)


def test_nothing_is_read_until_asked_and_no_chunk_is_kept():
    reads = []

    def read(block, block_id=None):
        reads.append(block_id)
        return block

    labels, count = blobscope.dask.label(da.ones((8, 8), chunks=4).map_blocks(read, meta=np.ones((0, 0))))
    assert not reads and labels.chunks == ((4, 4), (4, 4)) and labels.dtype == np.int64
    assert count.compute() == 1 and len(reads) == 4
    reads.clear()
    dask.compute(labels[:4, :4], count)
    assert len(reads) == 5 and reads[-1] == (0, 0)


def test_a_chunk_that_changes_is_noticed():
    seeds = iter(range(9))
    lazy = da.ones((40, 40)).map_blocks(lambda block: noise(block.shape, 0.1, next(seeds)), dtype=bool)
    with pytest.raises(RuntimeError, match="read again"):
        blobscope.dask.label(lazy)[0].compute()


@pytest.mark.parametrize(
    "chunks, gpu_seconds, on_gpu",
    [(30, 0.01, 0), (200, 0.01, 160), (200, 0.2, 4)],
    ids=["short", "quick", "slow"],
)
def test_auto_tries_the_gpu_in_a_long_job_and_keeps_the_quicker_device(chunks, gpu_seconds, on_gpu):
    race = blobscope.dask._devices.Race()
    for _ in range(chunks):
        gpu = race.favours_gpu()
        start_up = 2 if race.gpu_chunks == 0 else 0
        race.record(gpu, gpu_seconds + start_up if gpu else 0.125, 1000)
    assert race.gpu_chunks == on_gpu


def test_auto_gives_the_same_result_whatever_becomes_of_the_trial(monkeypatch):
    monkeypatch.setattr(blobscope.dask._devices, "SECONDS_BEFORE_TRIAL", 1e-9)
    mask = noise((20, 20, 20), 0.3)
    check(mask, da.from_array(mask, 7), "auto")


def test_mistakes_are_named():
    ones = da.ones((4, 4), chunks=2)
    for options, message in [
        ({"connectivity": 6}, "4 or 8"),
        ({"min": 2, "max": 1}, "above"),
        ({"device": "tpu"}, "device is one of"),
        ({"channel": 1}, "OME-Zarr"),
    ]:
        with pytest.raises(ValueError, match=message):
            blobscope.dask.label(ones, **options)
    with pytest.raises(TypeError, match="does not take where"):
        blobscope.dask.label(ones, where={})
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        blobscope.dask.label(ones[ones > 0])
    with pytest.raises(ValueError, match="fractions"):
        blobscope.dask.label(ones / 2)[1].compute()
    with pytest.raises(ValueError, match="promises a chunk"):
        blobscope.dask.label(ones.map_blocks(lambda block: block[1:], dtype=float))[1].compute()
