"""Applies the caller's estimates and settings, whose states and actions may be given by number."""

import io
import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._models import without_lines
from ._plain import literal, name, to_json

OWN_POLICY = "epsilon-greedy"
# These decide what a table must hold and is judged against. The rest come after it, since opening one clears some.
BEFORE_ESTIMATES = ("gamma", "start", "reference")
ARRAY_KEYS = ("start", "reference", "perturbation")


class Names:
    """The states or the actions of a model, in the order of a Q table's rows or columns."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.known = names, set(names)

    def of(self, key: object) -> str:
        """A key that is no name of the model's may be a row's or a column's number. The core refuses any other."""
        if name(key) not in self.known and isinstance(key, Integral) and 0 <= int(key) < len(self.names):
            return self.names[int(key)]
        return name(key)

    def pick(self, pick: Any, what: str) -> object:
        """One name, or probabilities by name or by position."""
        if isinstance(pick, list) or np.ndim(pick) == 1 and not isinstance(pick, tuple):
            if len(pick) != len(self.names):
                raise ValueError(f"{what} has {len(pick)} probabilities, and needs {len(self.names)}.")
            pick = {key: share for key, share in zip(self.names, pick, strict=True) if share != 0}
        return {self.of(key): share for key, share in pick.items()} if isinstance(pick, Mapping) else self.of(pick)


def configure(core: _core.Core, estimates: Any, epsilon: object, settings: dict[str, Any]) -> tuple[_core.Core, int]:
    """The audit with these estimates and keys of the scenario file, and the number of tables that were read."""
    first = {key: settings[key] for key in BEFORE_ESTIMATES if settings.get(key) is not None}
    rest = {key: value for key, value in settings.items() if key not in BEFORE_ESTIMATES}
    word = first["reference"].replace("_", "-") if isinstance(first.get("reference"), str) else None
    if word not in (None, "optimal", "uniform", OWN_POLICY):
        raise ValueError(f'The reference is "optimal", "{OWN_POLICY}", "uniform" or a policy, not {word!r}.')
    follows_own_policy = word == OWN_POLICY
    if follows_own_policy:
        del first["reference"]
    elif epsilon is not None:
        raise ValueError(f"Only reference={OWN_POLICY!r} has an epsilon. An agent's goes in learning={{…}}.")
    if estimates is None:
        core, tables = _changed(core, first | rest), 0
    else:
        core, tables = _with_estimates(_changed(core, first), estimates)
        core = _changed(core, rest)
    if follows_own_policy:
        core = core.against_own_policy(to_json(0.1 if epsilon is None else epsilon))
    return core, tables


def _changed(core: _core.Core, settings: dict[str, Any]) -> _core.Core:
    arrays = {key: _cells(core, key, settings[key]) for key in ARRAY_KEYS if _is_array(settings.get(key))}
    others = {key: value for key, value in settings.items() if key not in arrays}
    return core.changed(to_json(_by_name(core, others)), [arrays.get(key) for key in ARRAY_KEYS])


def _is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0 and value.dtype.kind in "biuf"


def _cells(core: _core.Core, key: str, array: NDArray[Any]) -> NDArray[np.float64]:
    states, actions = core.shape()
    if key == "reference" and array.shape == (states,):
        array = array[:, None] == np.arange(actions)
    shape = (states,) if key == "start" else (states, actions)
    if array.shape != shape:
        raise ValueError(f"The {key} has shape {array.shape}, and the model needs {shape}.")
    return np.ascontiguousarray(array, dtype=np.float64)


def _by_name(core: _core.Core, settings: dict[str, Any]) -> dict[str, Any]:
    has_policy = not isinstance(settings.get("reference", ""), str)
    if not (has_policy or {"start", "perturbation"} & settings.keys()):
        return settings
    states, actions = Names(core.states()), Names(core.actions())
    idle = {state for state, acts in zip(states.names, core.acting(), strict=True) if not acts}

    def by_state(table: Any, what: str) -> dict[str, Any]:
        if not isinstance(table, Mapping):
            if len(table) != len(states.names):
                raise ValueError(f"The {what} has {len(table)} rows, and the model has {len(states.names)} states.")
            table = dict(zip(states.names, table, strict=True))
        return {states.of(key): row for key, row in table.items() if states.of(key) not in idle}

    if "start" in settings:
        settings["start"] = states.pick(settings["start"], "The start")
    if has_policy:
        choices = by_state(settings["reference"], "reference").items()
        settings["reference"] = {state: actions.pick(choice, f"State {state}") for state, choice in choices}
    if "perturbation" in settings:
        rows = by_state(_nested(settings["perturbation"]), "perturbation").items()
        settings["perturbation"] = {state: actions.pick(row, f"State {state}") for state, row in rows}
    return settings


def _nested(table: Any) -> Any:
    """`{state: {action: shift}}` for `{(state, action): shift}`."""
    if not isinstance(table, Mapping) or any(np.ndim(row) or isinstance(row, Mapping) for row in table.values()):
        return table
    nested: dict[object, dict[object, object]] = {}
    for key, shift in table.items():
        if not (isinstance(key, tuple) and len(key) == 2):
            raise ValueError(f"State {name(key)} of the perturbation needs a shift for each action, not one number.")
        nested.setdefault(key[0], {})[key[1]] = shift
    return nested


def _with_estimates(core: _core.Core, estimates: Any) -> tuple[_core.Core, int]:
    if isinstance(estimates, str) and ("[" in estimates or "\n" in estimates) and not os.path.isfile(estimates):
        return core.with_estimates("q", estimates.encode())
    if isinstance(estimates, str | os.PathLike):
        path = Path(estimates)
        return core.with_estimates(path.name, path.read_bytes())
    with without_lines():
        if hasattr(estimates, "to_csv"):
            return core.with_estimates("q", estimates.to_csv().encode())
        if _holds_dictionaries(estimates):
            return core.with_estimates("q", literal(estimates))
        file = io.BytesIO()
        if runs := _ragged_runs(estimates):
            np.savez(file, **runs)
        else:
            np.save(file, np.asarray(estimates, dtype=np.float64))
        return core.with_estimates("q", file.getvalue())


def _holds_dictionaries(value: object) -> bool:
    return isinstance(value, Mapping) or isinstance(value, list | tuple) and any(map(_holds_dictionaries, value[:1]))


def _ragged_runs(estimates: object) -> dict[str, Any]:
    """The runs by name, if they have different numbers of checkpoints."""
    if not isinstance(estimates, list | tuple) or not estimates or np.ndim(estimates[0]) < 3:
        return {}
    runs = {f"run{number}": np.asarray(run, dtype=np.float64) for number, run in enumerate(estimates)}
    return runs if len({len(run) for run in runs.values()}) > 1 else {}
