"""Times blobscope.dask.label beside dask-image on one local cluster, and measures what travels."""

import argparse
import importlib
import importlib.util
import multiprocessing
import os
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import options
import workloads

dask, da, distributed, zarr = map(importlib.import_module, ["dask", "dask.array", "distributed", "zarr"])
COLUMNS = "{:14} {:>5} {:>4} {:8} {:>10} {:>9} {:>11} {:>7}"
Labeler = Callable[[Any], tuple[Any, Any]]


def volumes(arguments: argparse.Namespace) -> Iterator[tuple[str, Callable[[], Any]]]:
    real = options.real_images(arguments)
    berea = partial(real.read, "microct_berea.tif", lambda image: workloads.mask(image == 0))
    shape = (arguments.side,) * 3
    yield (
        "berea",
        lambda: np.pad(berea(), (0, max(arguments.side - 400, 0)), "symmetric")[tuple(map(slice, shape))],
    )
    yield "noise_g4", partial(workloads.noise, shape, 0.3, 4)
    yield "noise_g1", partial(workloads.noise, shape, 0.3)


def run(label: Labeler, folder: Path, output: str) -> tuple[float, int]:
    """From opening the input to the count, with the labels dropped, or written to Zarr."""
    start = time.perf_counter()
    labels, count = label(da.from_zarr(folder / "in.zarr"))
    if output == "zarr":
        result = labels.to_zarr(folder / "out.zarr", mode="w", compute=False)
    else:
        result = labels.map_blocks(
            lambda block: block[:1, :1, :1].copy(), chunks=(1, 1, 1), meta=labels._meta
        )
    found = int(dask.compute(result, count)[1])
    return time.perf_counter() - start, found


def traffic(client: Any) -> Counter[str]:
    """The bytes that workers have received since the last call, by the kind of task that made them."""

    def take(dask_worker: Any) -> list[Any]:
        log = dask_worker.transfer_incoming_log
        return [log.popleft() for _ in range(len(log))]

    received: Counter[str] = Counter()
    for log in client.run(take).values():
        for entry in log:
            for key, size in entry["keys"].items():
                received[dask.utils.key_split(key)] += size
    return received


def merge_cost(shape: tuple[int, ...], tables: list[Any], links: list[Any]) -> tuple[int, float]:
    """The peak memory that the merge adds to its inputs, and its seconds."""

    def memory(field: str) -> int:
        return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])

    engine = importlib.import_module("blobscope._engine")
    Path("/proc/self/clear_refs").write_text("5")
    before, start = memory("VmRSS"), time.perf_counter()
    engine.merge_blocks(shape[::-1], tables, links, engine.Settings())
    return memory("VmHWM") - before, time.perf_counter() - start


def report_sizes(blobscope: Any, client: Any, image: Any) -> None:
    """Of all faces and tables, wherever they go."""
    count = blobscope.dask.label(image, connectivity=6)[1]
    graph = dict(count.dask)
    steps = ("face", "pieces", "link")
    keys = [[key for key in graph if str(key[0]).startswith(f"blobscope-{step}-")] for step in steps]
    faces, tables, links = client.get(graph, keys)
    face_bytes = sum(part.nbytes for face in faces for part in face[1:] if part is not None)
    cuts = zip(image.numblocks, image.shape, strict=True)
    face_voxels = sum((blocks - 1) * image.size // length for blocks, length in cuts)
    pieces = sum(table.nbytes for table in tables) // blobscope._engine.row_bytes
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        added, took = fresh.submit(merge_cost, image.shape, tables, links).result()
    print(f"  faces: {face_bytes / face_voxels:.2f} B a voxel; {sum(map(len, links)) // 2} links")
    print(f"  merge: {pieces} pieces, {added / pieces:.0f} B and {took * 1e9 / pieces:.0f} ns each")


def compare(arguments: argparse.Namespace, client: Any, name: str, folder: Path) -> None:
    blobscope = importlib.import_module("blobscope")
    for connectivity, rank in ((6, 1), (26, 3)):
        ours = partial(blobscope.dask.label, connectivity=connectivity, device=arguments.device)
        for output in ("dropped", "zarr"):
            if not re.search(arguments.cases, f"{connectivity} {output}"):
                continue
            run(ours, folder, output)
            traffic(client)
            times, counts = zip(*(run(ours, folder, output) for _ in range(3)), strict=True)
            took, moved, peer = statistics.median(times), traffic(client).total() / 3, ["", ""]
            if importlib.util.find_spec("dask_image") and not arguments.alone:
                structure = np.abs(np.indices((3, 3, 3)) - 1).sum(0) <= rank
                theirs = partial(importlib.import_module("dask_image.ndmeasure").label, structure=structure)
                peer_took, peer_count = run(theirs, folder, output)
                peer = [f"{peer_took:.3g}" + "?" * (peer_count != counts[0]), f"{peer_took / took:.1f}x"]
            line = COLUMNS.format(
                name, arguments.chunk, connectivity, output, counts[0], f"{took:.3g}", *peer
            )
            print(line, f"{moved / 1e6:8.2f} {traffic(client).total() / 1e6:8.2f}", flush=True)
    if arguments.sizes:
        report_sizes(blobscope, client, da.from_zarr(folder / "in.zarr"))


def main() -> None:
    parser = options.workload_parser("./run bench cluster", __doc__)
    options.add_data_option(parser)
    parser.add_argument("--cases", default="", help="a pattern for the rows, such as '26 zarr'")
    parser.add_argument("--side", type=int, default=512, help="of the volumes")
    parser.add_argument("--chunk", type=int, default=256, help="the side of a chunk")
    parser.add_argument("--workers", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--alone", action="store_true", help="leave dask-image out")
    parser.add_argument("--sizes", action="store_true", help="also the bytes of faces, tables and the merge")
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.build / "python"))
    cluster = distributed.LocalCluster(
        n_workers=arguments.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client, tempfile.TemporaryDirectory() as folder:
        heading = COLUMNS.format(
            "volume", "chunk", "conn", "labels", "components", "seconds", "dask-image", "ratio"
        )
        print(heading, "MB moved   by peer")
        for name, make in volumes(arguments):
            if not re.search(arguments.only, name):
                continue
            try:
                zarr.create_array(
                    f"{folder}/in.zarr", data=make(), chunks=(arguments.chunk,) * 3, overwrite=True
                )
            except FileNotFoundError as error:
                print(f"{name:14} skipped: {error}")
                continue
            compare(arguments, client, name, Path(folder))


if __name__ == "__main__":
    main()
