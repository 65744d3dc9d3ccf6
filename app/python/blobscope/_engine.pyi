from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

version: str
row_bytes: int

_Span = tuple[float, float, bool]
_Array = NDArray[Any]

def gpu_status() -> tuple[bool, str]: ...
def card_count() -> int: ...

class Workspace:
    stream: int
    def __init__(self, card: int | None) -> None: ...

class Geometry: ...

def calibrated(spacing: Sequence[float], unit: str, origin: Sequence[float], /) -> Geometry: ...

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
def compares_values(empty: _Array, channels: bool, settings: Settings, /) -> bool: ...
def seams(lengths: Sequence[Sequence[int]], settings: Settings, dimensions: int, /) -> list[list[Any]]: ...
def label_block(
    workspace: Workspace,
    block: _Array,
    channels: bool,
    settings: Settings,
    box: object,
    whole: Sequence[int],
    labels: _Array,
    /,
) -> _Array: ...
def paint_block(
    workspace: Workspace, block: _Array, channels: bool, settings: Settings, map: _Array, out: _Array, /
) -> bool: ...
def link_seam(
    workspace: Workspace,
    axis: int,
    box: object,
    faces: Sequence[object],
    channels: bool,
    settings: Settings,
    /,
) -> _Array: ...
def merge_blocks(
    whole: Sequence[int], tables: Sequence[_Array], links: Sequence[_Array], settings: Settings, /
) -> tuple[_Array, _Array, _Array]: ...
def table_columns(
    table: _Array, whole: Sequence[int], dimensions: int, geometry: Geometry, /
) -> dict[str, _Array]: ...
def block_span(workspace: Workspace, block: _Array, channels: bool, threads: int, /) -> _Span: ...
def whole_span(spans: Sequence[_Span], /) -> _Span: ...
def block_counts(
    workspace: Workspace, block: _Array, channels: bool, threads: int, span: _Span, /
) -> _Array: ...
def otsu_minimum(sample: _Array, channels: bool, span: _Span, counts: _Array, /) -> float: ...
