"""The ways in which Python can evaluate a policy. QuantEcon's dense and sparse forms use the first two."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse.linalg import bicgstab, spsolve

from models import Floats

# From the matrix I − γP, the rewards and a guess, to the values.
Solve = Callable[[Any, Floats, Floats], Floats]


def dense(system: Any, rewards: Floats, _guess: Floats) -> Floats:
    return np.asarray(np.linalg.solve(system, rewards), dtype=np.float64)


def direct(system: Any, rewards: Floats, _guess: Floats) -> Floats:
    return np.asarray(spsolve(system.tocsc(), rewards))


def iterative(system: Any, rewards: Floats, guess: Floats) -> Floats:
    """Falls back on elimination where BiCGSTAB breaks down, as a careful script would."""
    values, failure = bicgstab(system, rewards, guess, rtol=1e-12, maxiter=2000)
    return direct(system, rewards, guess) if failure else np.asarray(values)
