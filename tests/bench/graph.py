"""Times the components of graphs beside each peer, and prints a table of milliseconds."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np
import options
from numpy.typing import NDArray

Edges = NDArray[np.uint32]
LARGE = 2**24
COLUMNS = "{:10} {:>10} {:>10} {:>10} {:>9} {:>9}  {}"
# With the building of its adjacency lists.
ECL_CC_ON_H100 = {"event": 0.361, "tracks": 6.03, "grid": 9.01, "random": 20.35}


def random_edges(nodes: int, count: int) -> Edges:
    return np.random.default_rng(1).integers(nodes, size=(2, count), dtype=np.uint32)


def chains(nodes: int, length: int) -> Edges:
    order = np.random.default_rng(2).permutation(nodes).astype(np.uint32)
    return np.stack([order[:-1], order[1:]])[:, np.arange(1, nodes) % length != 0]


def tracks(nodes: int) -> Edges:
    return np.hstack([chains(nodes, 10), random_edges(nodes, nodes // 50)])


def grid(nodes: int) -> Edges:
    cells = np.arange(nodes, dtype=np.uint32).reshape(round(nodes**0.5), -1)
    pairs = [(cells[:, :-1], cells[:, 1:]), (cells[:-1], cells[1:])]
    return np.hstack([np.stack([a.ravel(), b.ravel()]) for a, b in pairs])


def path(nodes: int) -> Edges:
    return np.stack([np.arange(nodes - 1, dtype=np.uint32), np.arange(1, nodes, dtype=np.uint32)])


def star(nodes: int) -> Edges:
    return np.stack([np.arange(nodes, dtype=np.uint32), np.full(nodes, nodes - 1, dtype=np.uint32)])


def hubs(nodes: int) -> Edges:
    """Degrees follow a power law."""
    generator = np.random.default_rng(3)
    ranks = (generator.random((2, 8 * nodes)) ** 4 * nodes).astype(np.uint32)
    edges: Edges = generator.permutation(nodes).astype(np.uint32)[ranks]
    return edges


WORKLOADS: dict[str, tuple[int, Callable[[int], Edges]]] = {
    "event": (300_000, tracks),
    "tracks": (LARGE, tracks),
    "grid": (LARGE, grid),
    "random": (LARGE, lambda nodes: random_edges(nodes, 4 * nodes)),
    "tiny": (1000, tracks),
    "path": (LARGE // 4, path),
    "chain": (LARGE // 4, lambda nodes: chains(nodes, nodes)),
    "star": (LARGE // 4, star),
    "hubs": (LARGE // 16, hubs),
}


def time_scipy(nodes: int, edges: Edges, components: int) -> float:
    from scipy.sparse import coo_array, csgraph

    times: list[float] = []
    while len(times) < 11 and sum(times) < 1000:
        start = time.perf_counter()
        matrix = coo_array((np.ones(edges.shape[1], bool), edges.view(np.int32)), shape=(nodes, nodes))
        found, _ = csgraph.connected_components(matrix, directed=False)
        times.append(1000 * (time.perf_counter() - start))
        if found != components:
            sys.exit(f"SciPy finds {found} components, not {components}")
    return float(np.median(times))


def report(arguments: argparse.Namespace, name: str, nodes: int, edges: Edges) -> str:
    with tempfile.NamedTemporaryFile() as file:
        edges.tofile(file.name)
        program = arguments.build / "bin/blobscope-graph-bench"
        command = [program, arguments.device, str(nodes), file.name, "--benchmark_format=json"]
        rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["benchmarks"]
    medians = {row["name"].split("/")[0]: row for row in rows if row["aggregate_name"] == "median"}
    ours, components = medians["labels"]["real_time"], int(medians["labels"]["components"])
    if arguments.device == "cpu":
        peers = {"SciPy": time_scipy(nodes, edges, components)}
    else:
        peers = {"plain": medians["plain"]["real_time"]}
        if name in ECL_CC_ON_H100:
            peers["ECL-CC (recorded on an H100)"] = ECL_CC_ON_H100[name]
    beside = ", ".join(f"{peer} {took:.4g} ({took / ours:.2f}x)" for peer, took in peers.items())
    junctions = medians["junctions"]["real_time"]
    return COLUMNS.format(name, nodes, edges.shape[1], components, f"{ours:.4g}", f"{junctions:.4g}", beside)


def main() -> None:
    parser = options.workload_parser("./run bench graph", __doc__)
    parser.add_argument("--shuffle", action="store_true", help="edges in random order, not sorted by source")
    arguments = parser.parse_args()
    print(COLUMNS.format("workload", "nodes", "edges", "components", "ms", "junctions", "peers"))
    for name, (nodes, make) in WORKLOADS.items():
        if re.search(arguments.only, name):
            edges = make(nodes)
            # One sort of 64-bit numbers is far quicker than a sort of indices.
            pairs = edges[0].astype(np.uint64) << 32 | edges[1]
            np.random.default_rng(4).shuffle(pairs) if arguments.shuffle else pairs.sort()
            edges = np.stack([pairs >> 32, pairs]).astype(np.uint32)
            print(report(arguments, name, nodes, edges), flush=True)


if __name__ == "__main__":
    main()
