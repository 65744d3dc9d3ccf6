"""Times labeling beside the memory floor and each peer, and prints a table of milliseconds."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import options
import peers
import workloads
from workloads import Array, Workload

COLUMNS = "{:22} {:>4} {:15} {:>10} {:>9} {:>9} {:>7} {:>6}  {}"


def parse_arguments() -> argparse.Namespace:
    parser = options.workload_parser("./run bench", __doc__)
    options.add_data_option(parser)
    parser.add_argument("--peers", default="", help="a pattern for the names of the peers")
    parser.add_argument("--published", action="store_true", help="the published algorithms too")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--sweep", action="store_true", help="inputs that the engine is not tuned on")
    source.add_argument("--masks", type=Path, help="every mask in this folder and below")
    return parser.parse_args()


def chosen_workloads(arguments: argparse.Namespace) -> Iterable[Workload]:
    if arguments.masks:
        return workloads.folder_workloads(arguments.masks)
    if arguments.sweep:
        return workloads.sweep_workloads()
    real = options.real_images(arguments)
    return workloads.main_workloads(real)


def time_ours(arguments: argparse.Namespace, workload: Workload, image: Array) -> dict[str, Any]:
    """Google Benchmark's medians, by what follows the workload in their names."""
    rows_wanted = "." if arguments.published else "/(floor|labels|table)/"
    flags = ["--benchmark_format=json", f"--benchmark_filter={rows_wanted}"]
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run(
            [arguments.build / "bin/blobscope-label-bench", arguments.device, *flags],
            input=workload.stage(image, Path(folder) / "voxels"),
            capture_output=True,
            text=True,
            check=False,
        )
    if run.returncode != 0:
        sys.exit(run.stderr)
    rows = json.loads(run.stdout)["benchmarks"]
    if wrong := [row for row in rows if row.get("error_occurred")]:
        sys.exit(f"{wrong[0]['name']}: {wrong[0]['error_message']}")
    medians = (row for row in rows if row["aggregate_name"] == "median")
    return {row["name"].removeprefix(f"{workload.name}/").split("/iterations")[0]: row for row in medians}


def report(arguments: argparse.Namespace, workload: Workload, image: Array) -> Iterator[str]:
    ours = time_ours(arguments, workload, image)
    floor = ours.pop("floor")["real_time"]
    for key, row in ours.items():
        connectivity, output = key.split("/")
        threads = len(os.sched_getaffinity(0))
        case = peers.Case(
            workload, image, int(connectivity), output == "table", threads, int(row["components"])
        )
        # The published algorithms stand beside their recorded times only.
        times = dict(peers.time_peers(arguments.peers, case)) if output in ("labels", "table") else {}
        recorded = peers.RECORDED_ON_H100.get(workload.name, {}).get(case.connectivity)
        if recorded and arguments.device == "cuda" and not case.table:
            times["YACCLAB (recorded on an H100)"] = recorded
        yield COLUMNS.format(
            workload.name,
            connectivity,
            output,
            case.components,
            f"{row['real_time']:.4g}",
            f"{floor:.3g}",
            f"{row['scratch']:.2f}",
            f"{min(times.values()) / row['real_time']:.2f}x" if times else "",
            ", ".join(f"{name} {time:.4g}" for name, time in times.items()),
        )


def main() -> None:
    arguments = parse_arguments()
    arguments.peers = peers.installed(arguments.device, arguments.peers)
    print(
        COLUMNS.format("workload", "conn", "output", "components", "ms", "floor", "B/voxel", "ratio", "peers")
    )
    for workload, image in options.with_images(chosen_workloads(arguments), arguments.only):
        for line in report(arguments, workload, image):
            print(line, flush=True)


if __name__ == "__main__":
    main()
