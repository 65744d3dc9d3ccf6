import numpy as np
import pytest
from kinds import blobs
from numpy.testing import assert_allclose, assert_array_equal

import blobscope

dask = pytest.importorskip("dask")
zarr = pytest.importorskip("zarr")

IMAGE = (blobs((2, 3, 10, 20, 30)) * 1000).astype(np.int16)


def write_ome(path, image=IMAGE, version="0.5", units=("millimeter", "micrometer", "micrometer")):
    group = zarr.open_group(path, mode="w", zarr_format=3 if version == "0.5" else 2)
    axes = [{"name": "t", "type": "time"}, {"name": "c", "type": "channel"}]
    axes += [{"name": name, "type": "space", "unit": unit} for name, unit in zip("zyx", units, strict=True)]
    datasets = []
    for step in (1, 2):
        group.create_array(f"s{step}", data=image[..., ::step, ::step], chunks=(1, 2, 4, 8, 8))
        scale = {"type": "scale", "scale": [1, 1, 0.001, step / 4, step / 4]}
        shift = {"type": "translation", "translation": [0, 0, 0, 0, 50]}
        datasets.append({"path": f"s{step}", "coordinateTransformations": [scale, shift]})
    common = [{"type": "scale", "scale": [1, 1, 3, 2, 2]}]
    metadata = {"multiscales": [{"axes": axes, "datasets": datasets, "coordinateTransformations": common}]}
    group.attrs.update({"ome": metadata | {"version": version}} if version == "0.5" else metadata)
    return path


def test_an_array_in_and_out(tmp_path, monkeypatch):
    array = zarr.create_array(tmp_path / "in.zarr", data=IMAGE[0, 0], chunks=(4, 8, 8))
    monkeypatch.chdir(tmp_path)
    for source in (array, tmp_path / "in.zarr", "in.zarr"):
        blobscope.dask.label(source, min=900)[0].to_zarr("out.zarr", mode="w")
        assert_array_equal(zarr.open_array("out.zarr")[:], blobscope.label(IMAGE[0, 0], min=900)[0])


def test_small_stored_chunks_are_read_together_and_whole(tmp_path):
    array = zarr.create_array(tmp_path / "in.zarr", shape=(900, 1000, 1100), chunks=(30, 50, 70), dtype="u1")
    for lengths, stored in zip(blobscope.dask.label(array)[0].chunks, array.chunks, strict=True):
        assert len(set(lengths[:-1])) == 1 and lengths[0] > stored and lengths[0] % stored == 0


@pytest.mark.parametrize("version", ["0.4", "0.5"])
@pytest.mark.parametrize("level", [None, 1])
def test_an_ome_image_brings_its_calibration(tmp_path, version, level):
    path, step = write_ome(tmp_path / "scan.ome.zarr", version=version), 2 if level else 1
    lazy = blobscope.dask.label(path, time=1, channel=2, level=level, min=900, table=True)
    labels, _, table = dask.compute(*lazy)
    assert_array_equal(labels, blobscope.label(IMAGE[1, 2, :, ::step, ::step], min=900)[0])
    assert_allclose(table["volume_um3"], table["voxels"] * 3 * (step / 2) ** 2)
    assert_allclose(table["centroid_x_um"], table["centroid_x"] * step / 2 + 100)
    assert_allclose(table["centroid_z_um"], table["centroid_z"] * 3)


def test_one_slice_without_units_is_a_picture_in_pixels(tmp_path):
    path = write_ome(tmp_path / "scan.zarr", IMAGE[:1, :1, :1], units=(None,) * 3)
    labels, _, table = blobscope.dask.label(path, min=900, connectivity=4, table=True)
    assert labels.shape == (20, 30) and not any("um" in name for name in table)


def test_a_series_of_a_converted_file(tmp_path):
    zarr.open_group(tmp_path, mode="w").attrs["ome"] = {"bioformats2raw.layout": 3}
    for series in (0, 1):
        write_ome(tmp_path / str(series), IMAGE[series : series + 1, :1])
    labels, _ = blobscope.dask.label(tmp_path, series=1, min=900)
    assert_array_equal(labels, blobscope.label(IMAGE[1, 0], min=900)[0])
    with pytest.raises(ValueError, match="give series, from 0 to 1"):
        blobscope.dask.label(tmp_path, min=900)


def test_choices_are_asked_for(tmp_path):
    path = write_ome(tmp_path / "scan.zarr")
    with pytest.raises(ValueError, match="give channel, from 0 to 2"):
        blobscope.dask.label(path, time=0)
    with pytest.raises(ValueError, match="time is from 0 to 1 in this image, not 2"):
        blobscope.dask.label(path, time=2, channel=0)
    zarr.open_group(tmp_path / "plain.zarr", mode="w").create_array("raw", data=IMAGE)
    with pytest.raises(ValueError, match="no OME-Zarr image: name one of .'raw'"):
        blobscope.dask.label(tmp_path / "plain.zarr")
    with pytest.raises(FileNotFoundError):
        blobscope.dask.label(tmp_path / "missing.zarr")
