"""The options and reports of `label` and `info` on one input, against SciPy."""

import csv

import numpy as np
import pytest
import tifffile
from programs import blobs, cli, info, label, noise, refusal
from scipy import ndimage

GREY = noise((6, 20, 30))


@pytest.fixture
def save(tmp_path):
    def save(array):
        np.save(tmp_path / "in.npy", array)
        return tmp_path / "in.npy"

    return save


def labels_of(path, *options):
    label(path, *options, "-o", path.with_name("out.tif"))
    return tifffile.imread(path.with_name("out.tif"))


@pytest.mark.parametrize(
    ("connectivity", "axes", "reach"), [(4, 2, 1), (8, 2, 2), (6, 3, 1), (18, 3, 2), (26, 3, 3)]
)
@pytest.mark.parametrize(
    ("options", "keep"),
    [
        (["--min", 220], lambda image: image >= 220),
        (["--min", 100.5, "--max", 140], lambda image: (image > 100) & (image <= 140)),
        (["--min", 40, "--invert", "--threads", 1], lambda image: image < 40),
    ],
)
def test_thresholds_and_connectivity(save, connectivity, axes, reach, options, keep):
    image = GREY if axes == 3 else GREY[0]
    expected = ndimage.label(keep(image), ndimage.generate_binary_structure(axes, reach))[0]
    np.testing.assert_array_equal(labels_of(save(image), *options, "--connectivity", connectivity), expected)


@pytest.mark.parametrize(
    ("row", "options", "expected"),
    [
        ([5, 5, 7, 0, 7], ["--join", "EQUAL"], [1, 1, 2, 0, 3]),
        ([5, -5, -4, 0, 6], ["--min", 5, "--two-sided"], [1, 2, 0, 0, 3]),
        ([-9, -3, -2, -8, 0], ["--min", -3, "--max", -1], [0, 1, 1, 0, 0]),
        ([1, 2, 90, 99, 3], ["--otsu"], [0, 0, 1, 1, 0]),
        ([1, 3, 5, 8, 9], ["--join", "difference", "--tolerance", 2], [1, 1, 1, 2, 2]),
        ([1, 3, 5, 8, 9], ["--join", "colour", "--tolerance", 1], [1, 2, 3, 4, 4]),
        ([1, 0, 1, 1, 0, 1, 1, 1], ["--min-size", 2, "--max-size", 2], [0, 0, 1, 1, 0, 0, 0, 0]),
        ([1, 1, 0, 1, 0, 1, 0, 0], ["--exclude-border", "--largest", 1], [0, 0, 0, 1, 0, 0, 0, 0]),
    ],
)
def test_rules_and_filters(save, row, options, expected):
    assert labels_of(save(np.array([row], "int16")), *options).ravel().tolist() == expected


def test_a_float_mask_needs_no_rule(save):
    assert label(save(blobs() * 0.5))["voxels"] == blobs().sum()


def test_the_reports(save):
    path = save(np.array([[1, 1, 0, 1], [0, 0, 0, 0]], "uint8"))
    options = ["--spacing", "0.5,3", "--unit", "µm", "--device", "cpu"]
    expected = {"components": 2, "voxels": 3, "volume": 4.5, "unit": "um", "shape": [4, 2], "connectivity": 8}
    assert (
        label(path, *options).items() >= (expected | {"device": "cpu", "foreground_fraction": 0.375}).items()
    )
    assert "2 components, 3 pixels = 4.5 um2, 37.5% of the image" in cli("label", path, *options).stdout


def test_the_table(save, tmp_path):
    label(save(blobs()), "--spacing", "0.5,2,3", "--unit", "mm", "--table", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    labels, count = ndimage.label(blobs(), np.ones((3, 3, 3)))
    assert len(rows) == count
    for number, row in enumerate(rows, 1):
        z, y, x = np.nonzero(labels == number)
        expected = {
            "label": number,
            "voxels": len(x),
            "volume_mm3": 3 * len(x),
            "min_y": y.min(),
            "max_z": z.max(),
        }
        expected |= {"centroid_x": x.mean(), "centroid_y": y.mean(), "centroid_z_mm": 3 * z.mean()}
        assert {name: float(row[name]) for name in expected} == pytest.approx(expected)


def test_info_prints_what_a_user_must_choose(tmp_path):
    metadata = {"axes": "ZCYX", "spacing": 3, "unit": "um"}
    tifffile.imwrite(
        tmp_path / "a.tif", noise((5, 2, 7, 11)), imagej=True, resolution=(2, 4), metadata=metadata
    )
    text = cli("info", tmp_path / "a.tif").stdout
    assert all(
        part in text for part in ["11 x 7 x 5", "uint8", "0.5 x 0.25 x 3 um", "--channel", "1: channel 1"]
    )
    assert (
        info(tmp_path / "a.tif", "--unit", "nm").items() >= {"spacing": [0.5, 0.25, 3], "unit": "nm"}.items()
    )
    assert info(tmp_path / "a.tif", "--spacing", 2).items() >= {"spacing": [2, 2, 2], "unit": "um"}.items()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--min, --otsu or --join"),
        (["--min", "1,5"], "--min"),
        (["--min", 1, "--connectivity", 8], "6, 18 or 26"),
        (["--min", 1, "--spacing", 2], "--unit"),
        (["--min", 1, "--spacing", "0,5"], "--spacing"),
        (["--min", 1, "--channel", 1], "out of range"),
        (["--min", 1, "--min-size", -1], "--min-size"),
        (["--min", 1, "--stack", "--each"], "--each"),
        (["--min", 1, "-o", "out.jpg"], ".nii.gz"),
        (["--min", 1, "--table", "scan.nii"], "CSV"),
        (["--min", 1, "--no-such-option"], "--no-such-option"),
    ],
)
def test_wrong_usage(save, tmp_path, options, cause):
    run = cli("label", save(GREY), *options, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr


def test_cuda_without_a_gpu_is_an_error(save):
    run = cli("label", save(blobs()), "--device", "cuda", env={"CUDA_VISIBLE_DEVICES": ""})
    assert (run.returncode, run.stdout, "--device cuda" in run.stderr) == (1, "", True)


@pytest.mark.parametrize(
    ("algorithm", "connectivity"),
    [("directional", 4), ("directional", 8), ("tiles", 4), ("buf", 8), ("buf", 26), ("ha4", 4)],
)
def test_published_algorithms(save, algorithm, connectivity):
    image = GREY if connectivity == 26 else GREY[0]
    structure = ndimage.generate_binary_structure(image.ndim, 1 if connectivity == 4 else image.ndim)
    found = labels_of(save(image), "--min", 190, "--connectivity", connectivity, "--algorithm", algorithm)
    assert np.array_equal(found, ndimage.label(image >= 190, structure)[0])


def test_an_algorithm_outside_its_scope_is_refused_with_those_that_work(save):
    assert "choose from: runs, buf" in refusal(save(GREY), "--algorithm", "ha4", status=2)


def test_a_missing_subcommand_lists_them():
    run = cli("scan.nii.gz")
    assert (run.returncode, run.stdout, "graph" in run.stderr) == (2, "", True)
