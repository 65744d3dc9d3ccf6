"""Surfaces, perimeters and axes against scikit-image, with unequal spacing."""

import nibabel as nib
import numpy as np
import pytest
from scipy import ndimage
from skimage import measure
from test_measures import load, table


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lumps(spacing, seed):
    """A smooth field, in which the values from 1 on form a lumpy body about 50 mm across."""
    rng = np.random.default_rng(seed)
    points = np.stack(np.meshgrid(*(np.arange(-45, 45, step) for step in spacing), indexing="ij"), -1)
    centres = rng.uniform(-12, 12, (5, len(spacing)))
    return sum(2 * np.exp(-((points - centre) ** 2).sum(-1) / 250) for centre in centres).astype("float32")


def measured(values, spacing, *options):
    affine = np.diag([*spacing, 1, 1][:4])
    image = nib.Nifti1Image(values, affine)
    image.header.set_xyzt_units("mm")
    image.to_filename("in.nii")
    rows = table("in.nii", "--min", "1", "--columns", "surface,axes", *options)
    return [{name: float(cell) for name, cell in row.items()} for row in rows]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("spacing", [(1, 1, 1), (0.5, 0.8, 1.5), (2, 0.6, 0.6)])
def test_the_surface_is_that_of_marching_cubes(spacing, seed):
    field = lumps(spacing, seed)
    (row,) = measured(field, spacing)
    corners, faces, *_ = measure.marching_cubes(field, 1, spacing=spacing)
    assert row["surface_mm2"] == pytest.approx(measure.mesh_surface_area(corners, faces), rel=0.015)
    (region,) = measure.regionprops((field >= 1).astype("uint8"), spacing=spacing)
    assert row["volume_mm3"] == pytest.approx(region.area)
    assert row["major_axis_mm"] == pytest.approx(region.axis_major_length)
    assert row["minor_axis_mm"] == pytest.approx(region.axis_minor_length)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("spacing", [(0.25, 0.5), (0.6, 0.2)])
def test_the_perimeter_is_that_of_the_contour(spacing, seed):
    field = lumps(spacing, seed)
    (row,) = measured(field, spacing)
    (contour,) = measure.find_contours(field, 1)
    length = np.linalg.norm(np.diff(contour * spacing, axis=0), axis=1).sum()
    assert row["perimeter_mm"] == pytest.approx(length, rel=0.015)


def test_on_square_pixels_the_perimeter_equals_scikit_images_crofton():
    mask = ndimage.gaussian_filter(np.random.default_rng(4).normal(size=(120, 90)), 2) > 0.05
    rows = measured(mask.astype("uint8"), (0.5, 0.5), "-o", "labels.nii")
    regions = measure.regionprops(load("labels.nii").squeeze(), spacing=(0.5, 0.5))
    assert len(regions) > 20
    expected = [region.perimeter_crofton for region in regions]
    assert [row["perimeter_mm"] for row in rows] == pytest.approx(expected, rel=1e-3)
