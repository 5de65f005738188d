"""Tells what kind of model the caller has, and has the core read it."""

import os
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._arrays import from_arrays, from_quantecon
from ._plain import literal, name, to_json

# Gymnasium gives these only in its documentation.
ACTION_NAMES = {
    "FrozenLakeEnv": ("left", "down", "right", "up"),
    "CliffWalkingEnv": ("up", "right", "down", "left"),
    "TaxiEnv": ("south", "north", "east", "west", "pickup", "dropoff"),
}
LINK = re.compile(r"(?:[^#]*#)?((?:v\d+x|lesson=|step=|saved=)[^#/\\.]*)")
SAVED_ADDRESS = re.compile(rb'<script id="page-address" type="application/json">"#?([^"]*)"</script></head>')


class Opened(NamedTuple):
    core: _core.Core
    needs_gamma: bool
    has_reference: bool
    gamma: float | None = None


@contextmanager
def without_lines() -> Iterator[None]:
    """The text of an object is ours, so its line numbers would mean nothing to the caller."""
    try:
        yield
    except ValueError as error:
        raise ValueError(re.sub(r"\bLine \d+: ", "", str(error))) from None


def open_model(model: Any, axes: str | None, start: object) -> Opened:
    """`start` serves a table that has none. The caller sets it properly once the states are known."""
    is_arrays = isinstance(model, tuple if axes is None else tuple | list) and len(model) == 2
    if axes is not None and not is_arrays:
        raise ValueError("Only a pair of arrays, (P, R), has axes.")
    if is_arrays:
        return Opened(from_arrays(model[0], model[1], axes), needs_gamma=True, has_reference=False)
    if isinstance(model, str | os.PathLike):
        return _from_link_or_file(model, start)
    if isinstance(model, Mapping | list):
        is_scenario = isinstance(model, Mapping) and "version" in model
        with without_lines():
            return _from_text("", to_json(model).encode() if is_scenario else literal(model), _as_written(start))
    if all(hasattr(model, key) for key in ("R", "Q", "beta", "s_indices")):
        return Opened(from_quantecon(model), needs_gamma=True, has_reference=False, gamma=model.beta)
    if hasattr(model, "action_space"):
        return _from_environment(model, start)
    raise ValueError(
        f"A {type(model).__name__} is not a model. Give a Gymnasium environment, a pair of arrays (P, R), "
        "a DiscreteDP, a dictionary, a link or a file."
    )


def _from_text(file_name: str, text: bytes, start: object, takes_built_in: bool = False) -> Opened:
    given = None if start is None else to_json(start)
    core, needs_gamma, has_reference, caution = _core.from_file(file_name, text, given, takes_built_in)
    if caution:
        warnings.warn(caution, stacklevel=2)
    return Opened(core, needs_gamma, has_reference)


def _as_written(start: object) -> object:
    if isinstance(start, list | np.ndarray):
        return {state: share for state, share in enumerate(start) if share}
    return start if start is None or isinstance(start, Mapping) else name(start)


def _from_link_or_file(source: str | os.PathLike[str], start: object) -> Opened:
    # Mail programs break a long link over lines.
    link = LINK.fullmatch("".join(source.split())) if isinstance(source, str) else None
    if link and not os.path.isfile(source):
        return Opened(_core.from_link(link[1]), needs_gamma=False, has_reference=True)
    if isinstance(source, str) and re.match(r"\s*(https?://|#)", source):
        raise ValueError("This address holds no scenario. Copy the link from Share, with all that follows its #.")
    path = Path(source)
    if re.fullmatch(r"\w+-v\d+", str(source)) and not path.exists():
        raise ValueError(f"Give the environment itself: gymnasium.make({str(source)!r}).")
    content = path.read_bytes()
    if page := SAVED_ADDRESS.search(content):
        return Opened(_core.from_link(page[1].decode()), needs_gamma=False, has_reference=True)
    return _from_text(path.name, content, _as_written(start))


def _from_environment(wrapped: Any, start: object) -> Opened:
    """A built-in world that equals the table is opened in its place, for its picture."""
    environment = getattr(wrapped, "unwrapped", wrapped)
    if not hasattr(environment, "P"):
        raise ValueError(f"{type(environment).__name__} has no table of transitions, P, so it cannot be solved.")
    if getattr(environment, "fickle_passenger", False):
        raise ValueError("A fickle passenger is not in Taxi's table of transitions. Make it without one.")
    own_start = getattr(environment, "initial_state_distrib", getattr(environment, "isd", None))
    first = _as_written(start if own_start is None else np.asarray(own_start))
    names = _action_names(environment)
    with without_lines():
        opened = _from_text("", literal(environment.P), first, takes_built_in=True)
        if opened.core.title():
            return opened
        if names and opened.core.actions() == [str(number) for number in range(len(names))]:
            table = environment.P
            named = {
                state: {names[action]: table[state][action] for action in range(len(names))}
                for state in range(len(table))
            }
            opened = _from_text("", literal(named), first)
    title = getattr(getattr(wrapped, "spec", None), "id", type(environment).__name__)
    return opened._replace(core=opened.core.changed(to_json({"title": title}), [None] * 3))


def _action_names(environment: Any) -> tuple[str, ...]:
    if hasattr(environment, "get_action_meanings"):
        return tuple(environment.get_action_meanings())
    known = (ACTION_NAMES.get(kind.__name__) for kind in type(environment).__mro__)
    return next(filter(None, known), ())
