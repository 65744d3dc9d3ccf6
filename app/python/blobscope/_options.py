"""Checks the keywords that mirror the command line's options, and hands them to the engine."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypedDict

import numpy as np

from blobscope import _engine

Unit = Literal["m", "mm", "um", "nm"]


class Options(TypedDict, total=False):
    """The rule and the filters. None is the same as leaving one out."""

    min: float | None
    max: float | None
    otsu: bool
    invert: bool
    two_sided: bool
    join: Literal["range", "equal", "difference", "color"] | None
    tolerance: float | Sequence[float | tuple[float, float]] | None
    connectivity: int | None
    min_size: int | None
    max_size: int | None
    exclude_border: bool
    largest: int | None
    per_class: bool
    where: Mapping[str, float | tuple[float | None, float | None]] | None
    threads: int | None


def number(name: str, value: Any) -> float:
    """Integers stay exact."""
    if type(value) is int:
        return value if abs(value) < 2**64 else float(value)
    try:
        if isinstance(value, str | bytes) or _is_sequence(value):
            raise TypeError
        result: float = value.item() if hasattr(value, "item") else value
        result = result if isinstance(result, int) else float(result)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {type(value).__name__}") from None
    if result != result:
        raise ValueError(f"{name} cannot be NaN")
    return result + 0


def whole(name: str, value: Any, least: int = 0, most: int = 2**63) -> int:
    try:
        result = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if result < least:
        raise ValueError(f"{name} must be at least {least}, not {result}")
    return result if result < most else most


def flag(name: str, value: Any) -> bool:
    if type(value) is not bool and not (isinstance(value, int | np.bool_) and value in (0, 1)):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return value.lower()


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _ends(name: str, value: Any) -> tuple[Any, Any]:
    if not _is_sequence(value):
        return value, value
    if len(value) != 2:
        raise ValueError(f"{name} takes a number or a pair (low, high), not {value!r}")
    return value[0], value[1]


def _connectivity(name: str, value: Any) -> int:
    if (type(value) is int or not _is_sequence(value)) and (count := whole(name, value)) in (4, 8, 6, 18, 26):
        return count
    raise ValueError(f"{name} is the number of neighbours, 4 or 8 in 2D and 6, 18 or 26 in 3D, not {value!r}")


def _tolerance(name: str, value: Any) -> list[tuple[float, float]]:
    pairs = [_ends(name, each) for each in (value if _is_sequence(value) else [value])]
    return [(number(name, low), number(name, high)) for low, high in pairs]


def _where(name: str, value: Any) -> list[tuple[Any, ...]]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a dict such as {{'sphericity': (0.8, None)}}, not {value!r}")
    return [
        (text("a column", column), *(None if end is None else number(name, end) for end in _ends(name, ends)))
        for column, ends in value.items()
    ]


_CHECKS: dict[str, Callable[[str, Any], object]] = {
    **dict.fromkeys(["min", "max"], number),
    **dict.fromkeys(["otsu", "invert", "two_sided", "exclude_border", "per_class"], flag),
    **dict.fromkeys(["min_size", "max_size"], whole),
    "join": text,
    "tolerance": _tolerance,
    "connectivity": _connectivity,
    "largest": partial(whole, least=1),
    "where": _where,
    "threads": partial(whole, most=2**16),
}


def settings_from(
    options: Mapping[str, Any], rounded: Callable[[float], float] | None = None
) -> _engine.Settings:
    """`rounded` takes a bound to the image's type, if the engine sees a wider one."""
    settings = _engine.Settings()
    for name, value in options.items():
        if name not in _CHECKS:
            raise TypeError(f"label() got an unexpected keyword argument {name!r}")
        if value is not None:
            checked: Any = _CHECKS[name](name, value)
            getattr(settings, name)(rounded(checked) if rounded and name in ("min", "max") else checked)
    if options.get("per_class") and options.get("largest") is None:
        raise ValueError("per_class needs largest")
    return settings


_UNCALIBRATED = _engine.Geometry()


def geometry_from(
    spacing: float | Sequence[float] | None, unit: Unit | None, axes: int, origin: Sequence[float] = ()
) -> _engine.Geometry:
    if spacing is None and unit is None:
        return _UNCALIBRATED
    if spacing is None or unit is None:
        raise ValueError("spacing and unit go together, such as spacing=(2, 0.5, 0.5), unit='um'")
    given: Any = spacing if _is_sequence(spacing) else [spacing] * axes
    steps = [float(number("spacing", step)) for step in given]
    if len(steps) != axes or not all(0 < step < math.inf for step in steps):
        raise ValueError(f"spacing takes one number above 0, or one for each of {axes} axes, not {spacing!r}")
    return _engine.calibrated(steps[::-1], text("unit", unit), origin[::-1])
