from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

version: str

def gpu_status() -> tuple[bool, str]: ...

class Workspace:
    stream: int
    def __init__(self, card: int | None) -> None: ...

class Geometry: ...

def calibrated(spacing: Sequence[float], unit: str, /) -> Geometry: ...

class Settings: ...

def label(
    workspace: Workspace,
    image: object,
    batch: bool,
    channels: bool,
    settings: Settings,
    geometry: Geometry,
    intensity: object | None,
    labels: object,
) -> Any: ...
def measure(
    workspace: Workspace,
    labels: object,
    settings: Settings,
    geometry: Geometry,
    columns: Sequence[str],
    intensity: object | None,
    pieces: object,
) -> dict[str, NDArray[Any]]: ...
def label_graph(
    workspace: Workspace,
    sources: object,
    targets: object,
    scores: object | None,
    min_score: float | None,
    remove_junctions: bool,
    min_size: int,
    labels: object,
    kept: object,
) -> int: ...
def group(
    workspace: Workspace, labels: object, ids: object | None, members: object, offsets: object
) -> None: ...
