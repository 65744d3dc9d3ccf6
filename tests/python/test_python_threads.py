"""Threads, processes, CUDA streams and the memory that is kept."""

import gc
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from kinds import KINDS, assert_labels, noise, scipy_label

import blobscope
from blobscope import _host_arrays, _shelves, _workspaces

TORCH_GPU, CUPY = KINDS[2:]


def test_threads_get_their_own_results(kind):
    def check(seed):
        mask = noise((20 + seed, 40, 50), 0.2, seed)
        image, expected = kind.put(mask), scipy_label(mask)
        for _ in range(10):
            found = blobscope.label(image, threads=seed % 2)
            assert_labels(kind, found, expected)
            assert len(blobscope.measure(found[0])["label"]) == expected[1]
            if seed == 0:
                blobscope.release_memory()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(check, range(6)))


def test_the_gil_is_released():
    mask, ran = np.tile(noise((1000, 1000)), (4, 4)), []
    go = threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    other.start()
    interval = sys.getswitchinterval()
    blobscope.label(mask)
    # Now the other thread can run only where this one lets go by itself.
    sys.setswitchinterval(100)
    try:
        go.set()
        blobscope.label(mask)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_forked_child_can_label():
    script = """
import multiprocessing, numpy as np, blobscope
def count(side):
    return blobscope.label(np.indices((side, side)).sum(0) % 2, connectivity=4)[1]
assert count(2100) == 2100**2 // 2
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(count, [2100, 600]) == [2100**2 // 2, 600**2 // 2]
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


def test_the_memory_of_a_large_job_is_freed_soon(monkeypatch):
    monkeypatch.setattr(_shelves, "KEEP_SECONDS", 0)
    blobscope.release_memory()
    blobscope.label(np.ones((9, 9), bool))
    (workspace,) = _workspaces._idle[None]
    assert workspace.expires == np.inf
    labels, _ = blobscope.label(np.ones(_workspaces.LARGE_JOB, bool))
    things = weakref.ref(workspace), weakref.ref(labels.base.memory.thing)
    del workspace, labels
    deadline = time.monotonic() + 60
    while any(thing() is not None for thing in things) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [thing() for thing in things] == [None, None]


@pytest.mark.parametrize("kind", KINDS[:2], ids=str, indirect=True)
def test_a_results_memory_is_reused_only_when_no_view_of_it_is_left(kind):
    ones = kind.put(np.ones((_host_arrays.FEWEST_VALUES // 64, 64), bool))
    blobscope.release_memory()
    view = blobscope.label(ones)[0][::5].T
    address = kind.get(view).ctypes.data
    zeros = blobscope.label(~ones)[0]
    assert view.all() and not zeros.any()
    del view
    assert kind.get(blobscope.label(ones)[0]).ctypes.data == address


def test_no_reference_to_an_array_stays(kind):
    image = kind.put(noise((50, 50)))
    before = sys.getrefcount(image)
    labels, _ = blobscope.label(image)
    blobscope.measure(labels, image)
    gc.collect()
    assert (sys.getrefcount(image), sys.getrefcount(labels)) == (before, 2)


def delay(kind):
    """Keeps the current stream busy for a good while."""
    if kind.library == "torch":
        return kind.module.cuda._sleep(400_000_000)
    source = 'extern "C" __global__ void spin() { for (auto t = clock64(); clock64() - t < 400000000;); }'
    kind.module.RawKernel(source, "spin")((1,), (1,), ())


@pytest.mark.parametrize("kind", [TORCH_GPU, CUPY], ids=str, indirect=True)
@pytest.mark.parametrize("options", [{"min": 1}, {}, {"otsu": True}, {"min_size": 1}])
def test_work_follows_what_the_current_stream_has_queued(kind, options):
    mask = noise((300, 400))
    source, image = kind.put(mask.astype(np.float32)), kind.put(np.zeros(mask.shape, np.float32))
    cuda = kind.module.cuda
    with cuda.stream(cuda.Stream()) if kind.library == "torch" else cuda.Stream(non_blocking=True):
        # Allocating would wait for the whole device, so the first round is only to have that done.
        for _ in range(2):
            image[:] = 0
            delay(kind)
            image[:] = source
            assert_labels(kind, blobscope.label(image, **options), scipy_label(mask))


@pytest.mark.parametrize("kind", [TORCH_GPU], ids=str, indirect=True)
def test_other_streams_are_not_waited_for(kind):
    cuda, image = kind.module.cuda, kind.put(noise((300, 400)))
    side = cuda.Stream()
    with cuda.stream(side):
        blobscope.label(image)
    delay(kind)
    with cuda.stream(side):
        blobscope.label(image)
    assert not cuda.default_stream().query()
    cuda.synchronize()


@pytest.mark.parametrize("kind", [TORCH_GPU, CUPY], ids=str, indirect=True)
def test_an_array_is_labeled_on_its_own_gpu(kind):
    cuda, mask = kind.module.cuda, noise((300, 400))
    torch = kind.library == "torch"
    if (cuda.device_count() if torch else cuda.runtime.getDeviceCount()) < 2:
        pytest.skip("needs two GPUs")
    with cuda.device(1) if torch else cuda.Device(1):
        image = kind.put(mask)
    found = blobscope.label(image)
    assert found[0].device == image.device
    assert (cuda.current_device() if torch else cuda.runtime.getDevice()) == 0
    assert_labels(kind, found, scipy_label(mask))


@pytest.mark.parametrize("kind", [TORCH_GPU], ids=str, indirect=True)
def test_memory_that_pytorch_holds_in_reserve_is_taken_back(kind):
    torch = kind.module
    image = torch.ones((512, 1024, 1024), dtype=torch.bool, device="cuda")
    # Leaves a block in reserve for the labels, apart from the one that fills the GPU.
    room = torch.empty(image.shape, dtype=torch.int32, device="cuda")
    blobscope.release_memory()
    filler = torch.empty(torch.cuda.mem_get_info()[0] - (64 << 20), dtype=torch.uint8, device="cuda")
    del room, filler
    assert blobscope.label(image)[1] == 1
    torch.cuda.empty_cache()
