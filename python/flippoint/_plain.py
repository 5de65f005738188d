"""Turns the caller's objects into the text that the page's importers read."""

import enum
import json
import math
from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np


def plain(value: object, path: tuple[object, ...] = ()) -> Any:
    """`value` as built-in dictionaries, lists, tuples, numbers and text. `path` is the keys that lead to it."""
    match value:
        case np.ndarray() | np.generic():
            return plain(value.tolist(), path)
        case enum.Enum():
            return plain(value.value, path)
        case None | bool() | str():
            return value
        case Integral():
            return int(value)
        case Fraction():
            return str(value)
        case Real() if math.isfinite(value):
            return float(value)
        case Mapping():
            return {plain(key, path): plain(item, (*path, key)) for key, item in value.items()}
        case tuple():
            return tuple(plain(item, path) for item in value)
        case list() | range():
            return [plain(item, (*path, index)) for index, item in enumerate(value)]
    place = "At " + "".join(f"[{key!r}]" for key in path) + ": " if path else ""
    raise ValueError(f"{place}{value!r} is not a finite number, a name, a list or a dictionary.")


def literal(value: object) -> bytes:
    """`value` as Python would print it."""
    return repr(plain(value)).encode()


def name(key: object) -> str:
    """What the importers call a dictionary's key."""
    key = plain(key)
    return f"({', '.join(map(name, key))})" if isinstance(key, tuple) else str(key)


def to_json(value: object) -> str:
    return json.dumps(_with_names(plain(value)))


def _with_names(value: object) -> object:
    if isinstance(value, dict):
        return {name(key): _with_names(item) for key, item in value.items()}
    return [_with_names(item) for item in value] if isinstance(value, list | tuple) else value
