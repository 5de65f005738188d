"""Models from dense and sparse arrays. Only the axes are checked here, and the core checks the numbers."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

STATES_FIRST = "state, action, next"
ACTIONS_FIRST = "action, state, next"


def from_arrays(probabilities: Any, rewards: Any, axes: str | None) -> _core.Core:
    actions_first = _has_actions_first(axes)
    if _is_sparse(probabilities):
        return _from_stacked(probabilities, _floats(rewards), actions_first)
    if len(probabilities) > 0 and _is_sparse(probabilities[0]):
        return _from_matrices(list(probabilities), rewards, actions_first)
    probabilities, rewards = _floats(probabilities), _floats(rewards)
    shape = probabilities.shape
    if len(shape) != 3 or shape[2] != shape[actions_first]:
        raise ValueError(f"P has shape {shape}, which does not fit the axes {axes!r}.")
    states, actions = shape[actions_first], shape[1 - actions_first]
    if rewards.shape != shape:
        rewards = _by_pair(rewards, states, actions, f", or {shape} like P")
    return _core.from_dense(states, actions, probabilities, rewards, actions_first)


def from_quantecon(model: Any) -> _core.Core:
    """A `DiscreteDP`, in its product form or its form of state-action pairs."""
    if model.s_indices is None:
        return from_arrays(model.Q, model.R, STATES_FIRST)
    return _from_rows(model.Q, np.asarray(model.s_indices), np.asarray(model.a_indices), _floats(model.R))


def _has_actions_first(axes: str | None) -> bool:
    order = ", ".join(re.findall(r"state|action|next", re.sub(r"next[ _]state", "next", axes or "")))
    if order not in (STATES_FIRST, ACTIONS_FIRST):
        raise ValueError(
            f"Say how P is laid out: axes={STATES_FIRST!r}, as in QuantEcon, or axes={ACTIONS_FIRST!r}, "
            "as in pymdptoolbox."
        )
    return order == ACTIONS_FIRST


def _is_sparse(array: object) -> bool:
    return hasattr(array, "tocoo")


def _floats(array: Any) -> NDArray[np.float64]:
    return np.ascontiguousarray(array.toarray() if _is_sparse(array) else array, dtype=np.float64)


def _by_pair(rewards: NDArray[np.float64], states: int, actions: int, others: str = "") -> NDArray[np.float64]:
    if rewards.shape == (states,):
        return np.repeat(rewards[:, None], actions, axis=1)
    if rewards.shape != (states, actions):
        raise ValueError(f"R has shape {rewards.shape}. It needs {(states, actions)}: states × actions{others}.")
    return rewards


def _from_stacked(matrix: Any, rewards: NDArray[np.float64], actions_first: bool) -> _core.Core:
    """One sparse matrix, with a row for each state and action."""
    if matrix.ndim == 3:
        matrix = matrix.tocoo().reshape((-1, matrix.shape[2]))
    rows, count = matrix.shape
    if count == 0 or rows % count:
        raise ValueError(f"A sparse P needs a row for each state and action, and it has shape {matrix.shape}.")
    outer, inner = np.divmod(np.arange(rows), count if actions_first else rows // count)
    states, actions = (inner, outer) if actions_first else (outer, inner)
    by_row = rewards if rewards.shape == (rows,) else _by_pair(rewards, count, rows // count)[states, actions]
    return _from_rows(matrix, states, actions, by_row)


def _from_matrices(matrices: list[Any], rewards: Any, actions_first: bool) -> _core.Core:
    """A sparse matrix for each action, as in pymdptoolbox, or for each state."""
    import scipy.sparse

    count = matrices[0].shape[-1]
    shape = (count, count) if actions_first else (matrices[0].shape[0], count)
    if any(matrix.shape != shape for matrix in matrices) or not (actions_first or len(matrices) == count):
        raise ValueError(f"P is {len(matrices)} matrices of shape {matrices[0].shape}, which does not fit its axes.")
    return _from_stacked(scipy.sparse.vstack(matrices), _floats(rewards), actions_first)


def _from_rows(matrix: Any, states: NDArray[Any], actions: NDArray[Any], rewards: NDArray[np.float64]) -> _core.Core:
    """Each row of `matrix` has a state, an action and a reward."""
    import scipy.sparse

    rows = scipy.sparse.csr_array(matrix)
    if not rows.shape[0] == len(states) == len(actions) == len(rewards):
        raise ValueError(f"P has {rows.shape[0]} rows, and each needs one state, one action and one reward.")
    compressed = rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32), _floats(rows.data)
    return _core.from_sparse(rows.shape[1], compressed, np.column_stack([states, actions]).astype(np.uint32), rewards)
