"""Times the Python package beside each peer, allocation included, and prints a table of milliseconds."""

import argparse
import importlib
import importlib.util
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import label as engine_bench
import numpy as np
import options
import workloads
from workloads import Array, Workload

COLUMNS = "{:22} {:>4} {:12} {:>9} {:>9} {:>7}  {}"
Work = Callable[[], Any]


def milliseconds(work: Work) -> float:
    """The median of as many runs as fit in a tenth of a second, and of at least 5. Results are dropped."""
    times: list[float] = []
    work()
    while len(times) < 5 or (len(times) < 1001 and sum(times) < 0.1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def chosen_workloads(arguments: argparse.Namespace) -> Iterator[Workload]:
    if not arguments.sweep:
        for side in (64, 256, 1024):
            yield Workload(f"noise{side}_g4", partial(workloads.noise, (side, side), 0.5, 4))
        yield Workload("noise64x3_g4", partial(workloads.noise, (64, 64, 64), 0.3, 4))
    everything = engine_bench.chosen_workloads(arguments)
    yield from (each for each in everything if each.channels == 1)


def options_for(workload: Workload, image: Array) -> dict[str, Any]:
    """A mask or a label map is given no rule, as a user would leave it."""
    grey = workload.join == "range" and image.dtype != np.uint8
    return ({"min": workload.value} if grey else {}) | ({"batch": True} if workload.batched else {})


def cpu_peers(workload: Workload, image: Array, connectivity: int) -> Iterator[tuple[str, Work, Work]]:
    """Each one's name, a call that returns the count, and one that also measures."""
    masks = workload.join == "range"

    def mask() -> Array:
        return (image >= workload.value).view(np.uint8) if masks and image.dtype != np.uint8 else image

    if importlib.util.find_spec("cc3d"):
        cc3d = importlib.import_module("cc3d")
        call = partial(cc3d.connected_components, connectivity=connectivity, binary_image=masks)
        yield (
            "cc3d",
            lambda: call(mask(), return_N=True)[1],
            lambda: cc3d.statistics(call(mask()), no_slice_conversion=True),
        )
    if importlib.util.find_spec("cv2") and masks and image.ndim == 2:
        cv2 = importlib.import_module("cv2")
        cv2.setNumThreads(len(os.sched_getaffinity(0)))
        yield (
            "OpenCV",
            lambda: cv2.connectedComponents(mask(), connectivity=connectivity)[0] - 1,
            lambda: cv2.connectedComponentsWithStats(mask(), connectivity=connectivity),
        )


def line(
    workload: Workload, connectivity: int, case: str, ours: float, peers: dict[str, float], engine: str = ""
) -> str:
    ratio = f"{min(peers.values()) / ours:.2f}x" if peers else ""
    beside = ", ".join(f"{name} {took:.4g}" for name, took in peers.items())
    return COLUMNS.format(workload.name, connectivity, case, f"{ours:.4g}", engine, ratio, beside)


def on_cpu(blobscope: Any, workload: Workload, image: Array, connectivity: int, more: bool) -> Iterator[str]:
    if more and not workload.batched:
        yield from on_cpu(blobscope, workload, image, connectivity, False)
        image = np.asfortranarray(image)
    ours = partial(blobscope.label, image, connectivity=connectivity, **options_for(workload, image))
    peers = [] if workload.batched else list(cpu_peers(workload, image, connectivity))
    # A peer that miscounts is marked with a question mark.
    times = {name + "?" * (count() != ours()[1]): milliseconds(count) for name, count, _ in peers}
    yield line(workload, connectivity, "fortran" if more else "labels", milliseconds(ours), times)
    if not more and image.size >= 1 << 22:
        cold = milliseconds(lambda: (blobscope.release_memory(), ours()))
        yield line(workload, connectivity, "nothing kept", cold, times)
    if more and peers:
        image = np.ascontiguousarray(image)
        ours = partial(blobscope.label, image, connectivity=connectivity, **options_for(workload, image))
        times = {name: milliseconds(table) for name, _, table in cpu_peers(workload, image, connectivity)}
        yield line(
            workload, connectivity, "measure", milliseconds(lambda: blobscope.measure(ours()[0])), times
        )


def on_gpu(
    blobscope: Any, workload: Workload, image: Array, connectivity: int, more: bool, engine: dict[str, Any]
) -> Iterator[str]:
    cupy, torch = importlib.import_module("cupy"), importlib.import_module("torch")
    ndimage = importlib.import_module("cupyx.scipy.ndimage")
    ours = partial(blobscope.label, connectivity=connectivity, **options_for(workload, image))
    array, own = cupy.asarray(image), engine[f"{connectivity}/labels"]
    if int(cupy.asarray(ours(array)[1]).sum()) != own["components"]:
        sys.exit(f"{workload.name}: the package and the engine count differently")
    peers = {}
    if workload.join == "range" and not workload.batched:
        steps = np.abs(np.indices((3,) * image.ndim) - 1).sum(0)
        structure = steps <= {4: 1, 6: 1, 8: 2, 18: 2, 26: 3}[connectivity]

        def peer() -> None:
            ndimage.label(array if image.dtype == np.uint8 else array >= workload.value, structure)
            cupy.cuda.Device().synchronize()

        peers["CuPy"] = milliseconds(peer)
    cases = {"cupy": array, "torch": torch.from_dlpack(array)}
    if workload.join == "range" and image.dtype == np.uint8:
        cases["torch bool"] = cases["torch"].bool()
    for case, given in cases.items():
        took = milliseconds(partial(ours, given))
        missed = "!" if took > 1.1 * own["real_time"] + 0.05 else ""
        yield line(workload, connectivity, case, took, peers, f"{own['real_time']:.4g}{missed}")
    if more and not workload.batched:
        labels = ours(array)[0]
        others = {
            "fortran": partial(ours, cupy.asfortranarray(array)),
            "min_size": partial(ours, array, min_size=10),
            "otsu": partial(blobscope.label, array, otsu=True),
            "measure": partial(blobscope.measure, labels),
            "intensity": partial(blobscope.measure, labels, array),
        }
        for case, work in others.items():
            yield line(workload, connectivity, case, milliseconds(work), {})


def main() -> None:
    parser = options.workload_parser("./run bench python", __doc__)
    options.add_data_option(parser)
    parser.add_argument("--sweep", action="store_true", help="inputs that the engine is not tuned on")
    parser.add_argument("--more", action="store_true", help="also other layouts, options and measure")
    arguments = parser.parse_args(namespace=argparse.Namespace(masks=None))
    # Of the engine's benchmarks, only these are compared with.
    os.environ["BENCHMARK_FILTER"] = "/labels"
    sys.path.insert(0, str(arguments.build / "python"))
    blobscope = importlib.import_module("blobscope")
    print(COLUMNS.format("workload", "conn", "case", "ms", "engine", "ratio", "peers"))
    for workload, image in options.with_images(chosen_workloads(arguments), arguments.only):
        report = on_cpu
        if arguments.device == "cuda":
            report = partial(on_gpu, engine=engine_bench.time_ours(arguments, workload, image))
        for connectivity in (4, 8) if image.ndim - workload.batched == 2 else (6, 26):
            for text in report(
                blobscope, workload, image, connectivity, arguments.more and connectivity in (8, 26)
            ):
                print(text, flush=True)


if __name__ == "__main__":
    main()
