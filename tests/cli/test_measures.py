"""Measured columns, and the filters that go by them, against NumPy and SciPy."""

import csv

import nibabel as nib
import numpy as np
import pytest
import tifffile
from programs import cli
from scipy import ndimage

SHEARED = np.array([[-0.5, 0.25, 0, 20], [0, 1.5, 0.25, -8], [0.125, 0, 3, 4], [0, 0, 0, 1]])


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, values, affine=SHEARED):
    nib.save(nib.Nifti1Image(values, affine), name)
    return name


def load(name):
    return np.asarray(nib.load(name).dataobj)


def table(*options):
    run = cli("label", *options, "--table", "out.csv")
    assert run.returncode == 0, run.stderr
    with open("out.csv", newline="") as file:
        return list(csv.DictReader(file))


def clouds(seed):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(40, 30, 20)), 1.5)
    return (noise / noise.std()).astype("float32")


def test_intensities_peaks_and_axes_follow_a_sheared_grid():
    scan = clouds(2)
    flipped = SHEARED @ np.array([[-1, 0, 0, 39], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    rows = table(
        save("map.nii", clouds(1)),
        *("--min", "1.2", "--two-sided", "--min-size", "2", "-o", "labels.nii"),
        *("--intensity", save("scan.nii", scan[::-1], flipped), "--columns", "Peak, axes"),
    )
    labels = load("labels.nii")
    assert len(rows) > 20
    for row in rows:
        inside = labels == int(row["label"])
        values, points = scan[inside].astype(float), nib.affines.apply_affine(SHEARED, np.argwhere(inside))
        peak = np.abs(values).argmax()
        variances = np.linalg.eigvalsh(np.cov(points.T, bias=True)).clip(0)
        expected = {"mean": values.mean(), "min": values.min(), "max": values.max(), "peak": values[peak]}
        expected |= {f"peak_ras_{axis}_mm": place for axis, place in zip("xyz", points[peak], strict=True)}
        for rank, variance in zip(("minor", "middle", "major"), variances, strict=True):
            expected[f"{rank}_axis_mm"] = np.sqrt(20 * variance)
        assert {name: float(row[name]) for name in expected} == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("connectivity", "rank_of_holes"), [("4", 2), ("8", 1)])
def test_the_euler_number_is_one_minus_the_holes(connectivity, rank_of_holes):
    noise = (np.random.default_rng(3).random((60, 50)) < 0.6).astype("uint8")
    rows = table(
        save("in.nii", noise), "--connectivity", connectivity, "--columns", "euler", "-o", "labels.nii"
    )
    labels = load("labels.nii").squeeze()
    structure = ndimage.generate_binary_structure(2, rank_of_holes)
    holes = [ndimage.label(np.pad(labels, 1) != int(row["label"]), structure)[1] - 1 for row in rows]
    assert max(holes) > 3
    assert [int(row["euler_number"]) for row in rows] == [1 - count for count in holes]


def test_ranges_combine_and_the_mask_keeps_its_classes():
    classes = np.array([70000, 0, 70000, 70000, 3, 3, 3, 0, 9, 9], "int32").reshape(-1, 1, 1)
    where = ("--where", "Class = 4:", "--where", "voxels=2")
    table(save("in.nii", classes), "--join", "equal", *where, "--mask", "out.nii", "--keep-classes")
    assert load("out.nii").ravel().tolist() == [0, 0, 70000, 70000, 0, 0, 0, 0, 9, 9]


@pytest.mark.parametrize(
    ("classes", "stored", "written"),
    [
        ((-3, 200), "int32", "int16"),
        ((-70000, 1), "float64", "int32"),
        ((0.1, -2.5), "float32", "float32"),
        ((0.1, np.inf), "float64", "float64"),
        ((-(2**53) - 1, 5), "int64", "int64"),
        ((2**64 - 1, 5), "uint64", "uint64"),
    ],
)
def test_a_mask_keeps_negative_fractional_and_huge_classes(classes, stored, written):
    one, other = classes
    np.save("in.npy", np.array([[one, one, 0, other], [0, other, 0, other]], stored))
    expected = np.array([[one, one, 0, other], [0, 0, 0, other]], stored).tolist()
    options = ("label", "in.npy", "--join", "equal", "--min-size", "2", "--keep-classes", "--mask")
    for name, read in (("out.nii.gz", lambda name: load(name).T), ("out.tif", tifffile.imread)):
        assert cli(*options, name).returncode == 0
        assert (read(name).dtype, read(name).tolist()) == (written, expected)
    assert f"need {written}: use .tif" in cli(*options, "out.png").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--where", "roundness=1:"), "it has: label voxels"),
        (("--where", "mean>3"), "COLUMN=LO:HI"),
        (("--where", "mean=0,5:"), "decimal point"),
        (("--columns", "volume"), "not one of class"),
        (("--mask", "out.nii", "--keep-classes"), "label map"),
        (("--intensity", "scan.nii", "-o", "scan.nii"), "never replaces"),
    ],
)
def test_a_wrong_request_names_its_cause(options, cause):
    save("scan.nii", clouds(2))
    run = cli("label", save("in.nii", clouds(1)), "--min", "1", *options)
    assert (run.returncode, cause in run.stderr) == (2, True), run.stderr
