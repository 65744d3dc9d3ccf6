"""--slices gives what labeling each slice as a file of its own gives."""

import csv

import nibabel as nib
import numpy as np
import pytest
import tifffile
from programs import blobs, cli, label, noise

CALIBRATION = ("--spacing", "0.5,2,3", "--unit", "um")
MEASURES = ("--columns", "class,intensity,peak,diameter,axes,surface,euler,border")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(name):
    with open(name, newline="") as file:
        return list(csv.DictReader(file))


def outputs(values, *options):
    np.save("in.npy", values)
    result = label("in.npy", *options, *CALIBRATION, *MEASURES, "-o", "out.tif", "--table", "out.csv")
    return result, tifffile.imread("out.tif"), rows_of("out.csv")


@pytest.mark.parametrize(
    "options",
    [
        "--min 2",
        "--min 2 --connectivity 4 --exclude-border --min-size 2 --largest 3",
        "--min 2 --algorithm buf",
        "--join equal --largest 2 --per-class",
        "--join difference --tolerance 0 --where sphericity=:0.9 --largest 4",
    ],
)
def test_each_slice_is_an_image_of_its_own(options):
    volume = noise((4, 19, 37)) % 3
    volume[2] = 0
    result, labels, rows = outputs(volume, *options.split(), "--slices")
    apart = [outputs(each, *options.split()) for each in volume]
    np.testing.assert_array_equal(labels, [each[1] for each in apart])
    expected = [{"slice": str(z)} | row for z, each in enumerate(apart) for row in each[2]]
    assert len(rows) == len(expected) > 5
    for row, wanted in zip(rows, expected, strict=True):
        assert list(row) == list(wanted)
        np.testing.assert_allclose(
            *([float(cell or "nan") for cell in each.values()] for each in (row, wanted))
        )
    assert result["components_by_slice"] == [each[0]["components"] for each in apart]
    assert result["volume"] == sum(each[0]["volume"] for each in apart)


def test_the_labels_take_the_type_that_one_slice_needs_and_positions_stay_in_the_patient():
    volume = np.zeros((20, 20, 5), np.uint8)
    volume[::2, ::2] = 1
    nib.save(nib.Nifti1Image(volume, np.diag([1, 1, 4, 1])), "in.nii")
    result = label("in.nii", "--slices", "--where", "slice=1:", "-o", "out.nii", "--table", "out.csv")
    assert result["components_by_slice"] == [0, 100, 100, 100, 100]
    assert nib.load("out.nii").get_data_dtype() == np.uint8
    last = rows_of("out.csv")[-1]
    assert (last["slice"], last["label"], last["centroid_ras_z_mm"]) == ("4", "100", "16")


def test_pictures_and_volumes_share_a_table():
    np.save("picture.npy", np.ones((5, 6), np.uint8))
    np.save("volume.npy", np.ones((2, 5, 6), np.uint8))
    assert cli("label", "picture.npy", "volume.npy", "--slices", "--table", "out.csv").returncode == 0
    found = [(row["file"], row["slice"], row["label"], row["voxels"]) for row in rows_of("out.csv")]
    assert found == [("picture.npy", "0", "1", "30"), *(("volume.npy", z, "1", "30") for z in "01")]


def test_a_volumes_connectivity_is_refused():
    np.save("in.npy", blobs())
    run = cli("label", "in.npy", "--slices", "--connectivity", 26)
    assert run.returncode == 2
    assert "--slices takes --connectivity 4 or 8, not 26" in run.stderr
