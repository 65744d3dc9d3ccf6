"""A real cluster of worker processes, on loopback."""

import os
import signal

import numpy as np
import pytest
from kinds import blobs
from numpy.testing import assert_array_equal

import blobscope

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")
distributed = pytest.importorskip("distributed")
zarr = pytest.importorskip("zarr")

IMAGE = (blobs((60, 70, 80)) * 1000).astype(np.int16)
LABELS, COUNT = blobscope.label(IMAGE, min=1200)
CHUNKS = (20, 24, 27)


@pytest.fixture(scope="module")
def client():
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected


@pytest.fixture
def stored(tmp_path):
    return da.from_zarr(zarr.create_array(tmp_path / "in.zarr", data=IMAGE, chunks=CHUNKS))


def test_no_chunk_travels_between_workers(client, stored, tmp_path):
    client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())
    labels, count = blobscope.dask.label(stored, min=1200)
    assert dask.compute(labels.to_zarr(tmp_path / "out.zarr", compute=False), count)[1] == COUNT
    assert_array_equal(zarr.open_array(tmp_path / "out.zarr")[:], LABELS)
    logs = client.run(lambda dask_worker: list(dask_worker.transfer_incoming_log))
    sent = {dask.utils.key_split(key) for log in logs.values() for entry in log for key in entry["keys"]}
    assert "blobscope-face" in sent
    assert not [name for name in sent if "read" in name or "label" in name]


def test_a_persisted_image_outlives_its_variable(client):
    labels, _ = blobscope.dask.label((da.from_array(IMAGE, CHUNKS) + 0).persist(), otsu=True)
    assert_array_equal(labels.compute(), blobscope.label(IMAGE, otsu=True)[0])


@pytest.mark.parametrize("reads_before_death", [15, 40], ids=["first pass", "second pass"])
def test_a_worker_dies_midway(client, stored, tmp_path, reads_before_death):
    log, died = tmp_path / "reads", tmp_path / "died"

    def read(block):
        with log.open("ab") as file:
            file.write(b".")
        if log.stat().st_size > reads_before_death and not died.exists():
            died.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return block

    client.wait_for_workers(2, timeout=120)
    workers = set(client.run(os.getpid).values())
    lazy = blobscope.dask.label(stored.map_blocks(read, meta=IMAGE[:0, :0, :0]), min=1200, table=True)
    labels, count, table = dask.compute(*lazy)
    assert int(died.read_text()) in workers
    assert_array_equal(labels, LABELS)
    assert count == COUNT
    assert_array_equal(table["voxels"], np.bincount(LABELS.ravel())[1:])
