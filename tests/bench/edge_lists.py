"""Times `blobscope-cli graph` from file to file, beside pandas and SciPy, which this Python must have."""

import argparse
import filecmp
import statistics
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from processes import MIB, alternate, peak_bytes
from scipy.sparse import coo_array, csgraph

MIN_SCORE = 0.5
# The ids' spread, and how pandas saves and reads the file.
FORMS = {
    "dense": (False, {"sep": ",", "decimal": "."}),
    "sparse": (True, {"sep": ",", "decimal": "."}),
    "decimal_commas": (False, {"sep": ";", "decimal": ","}),
}


def write(path: Path, edges: int) -> None:
    sparse, dialect = FORMS[path.stem]
    random = np.random.default_rng(1)
    ids = random.integers(2**63, size=edges // 2) if sparse else np.arange(edges // 2)
    source, target = random.choice(ids, (2, edges))
    table = pd.DataFrame({"source": source, "target": target, "score": random.random(edges).round(6)})
    table.to_csv(path, index=False, **dialect)


def peer(path: Path, out: Path) -> None:
    table = pd.read_csv(path, engine="pyarrow", **FORMS[path.stem][1])
    nodes, ids = pd.factorize(np.concatenate([table.source, table.target]), sort=True)
    ends = nodes.reshape(2, -1)[:, table.score.to_numpy() >= MIN_SCORE]
    matrix = coo_array((np.ones(ends.shape[1], bool), ends), (len(ids), len(ids)))
    _, labels = csgraph.connected_components(matrix, directed=False)
    order = np.argsort(labels, kind="stable")
    pd.DataFrame({"node": ids[order], "component": labels[order] + 1}).to_csv(out, index=False)


def compare(build: Path, edges: int, repeats: int) -> None:
    cache = build / f"bench-cache/edge_lists/{edges}"
    cache.mkdir(parents=True, exist_ok=True)
    ours_out, their_out = cache / "ours.csv", cache / "theirs.csv"
    print("| Input | MiB | Ours, ms | pandas and SciPy, ms | Ratio | Our MiB | Their MiB |")
    print("|---|---|---|---|---|---|---|")
    for form in FORMS:
        path = cache / f"{form}.csv"
        if not path.exists():
            write(path, edges)
        commands: tuple[list[object], list[object]] = (
            [build / "bin/blobscope-cli", "graph", path, "--min-score", MIN_SCORE, "-o", ours_out],
            [sys.executable, __file__, build, "--peer", path, their_out],
        )
        runs = alternate(repeats, *commands)
        if not filecmp.cmp(ours_out, their_out, shallow=False):
            sys.exit(f"{form}: the two programs' groups differ")
        ours, theirs = (statistics.median(each.seconds for each in side) for side in runs)
        times = f"{1000 * ours:.0f} | {1000 * theirs:.0f} | {theirs / ours:.1f}"
        memory = " | ".join(f"{peak_bytes(*command) / MIB:.0f}" for command in commands)
        print(f"| {form} | {path.stat().st_size / MIB:.0f} | {times} | {memory} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--edges", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer", type=Path, nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        peer(*arguments.peer)
    else:
        compare(arguments.build, arguments.edges, arguments.repeats)


if __name__ == "__main__":
    main()
