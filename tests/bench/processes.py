"""Times whole processes, and takes their peak memory."""

import subprocess
import tempfile
import time
from dataclasses import dataclass

MIB = 1 << 20


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str


def run(*command: object) -> Run:
    start = time.perf_counter()
    done = subprocess.run([str(each) for each in command], stdout=subprocess.PIPE, text=True, check=True)
    return Run(time.perf_counter() - start, done.stdout)


def peak_bytes(*command: object) -> int:
    """Through GNU time, since a child of this process would count this one's memory as its own."""
    with tempfile.NamedTemporaryFile("r") as figure:
        run("time", "--format=%M", f"--output={figure.name}", *command)
        return 1024 * int(figure.read())


def alternate(repeats: int, ours: list[object], theirs: list[object]) -> tuple[list[Run], list[Run]]:
    """The first pair only warms the file cache."""
    pairs = [(run(*ours), run(*theirs)) for _ in range(repeats + 1)][1:]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
