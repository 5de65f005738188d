"""The whole job, from a model to its four returns, by each way that Python offers and by the flippoint package.

The returns are those of the uniform reference, of the exact and the noisy greedy step from it, and of the optimum.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, TypeVar

import mdpsolver
import numpy as np
from numpy.typing import NDArray
from quantecon.markov import DiscreteDP
from scipy import sparse

import flippoint
from models import TIE, Floats, Model
from solvers import Solve, dense, direct, iterative

T = TypeVar("T")
Returns = dict[str, float]

ROUNDS = 5
# A method is not timed again once it has taken this long.
LONG_SECONDS = 1.0
# Answers must agree to this share of the largest return.
ACCURACY = 1e-8
# Beyond these, a dense matrix, and elimination on a random graph, are far from the fastest and take minutes.
MOST_DENSE_STATES = 1100
MOST_RANDOM_STATES = 1100


@dataclass(frozen=True)
class Arrays:
    """What a user has in hand. `transitions` has a row for each state and action, and every row sums to 1."""

    transitions: Any
    rewards: Floats
    start: Floats
    shifts: Floats
    gamma: float

    @classmethod
    def read(cls, path: Path) -> "Arrays":
        """From a scenario file. If episodes can end, they go to one more state, which they never leave."""
        scenario = json.loads(path.read_bytes())
        rows = scenario["transitions"]
        states = {name: place for place, name in enumerate(scenario["perturbation"])}
        actions = {name: place for place, name in enumerate(next(iter(scenario["perturbation"].values())))}
        if any(row[2] is None for row in rows):
            states[None] = len(states)
            rows += [[None, action, None, 1.0, 0.0] for action in actions]
        count, width = len(states), len(actions)
        pairs = np.array([states[row[0]] * width + actions[row[1]] for row in rows])
        chances, rewards = np.array([row[3] for row in rows]), np.array([row[4] for row in rows])
        matrix = sparse.csr_matrix((chances, (pairs, [states[row[2]] for row in rows])), shape=(count * width, count))
        start, shifts = np.zeros(count), np.zeros((count, width))
        start[[states[name] for name in scenario["start"]]] = list(scenario["start"].values())
        shifts[: len(scenario["perturbation"])] = [list(row.values()) for row in scenario["perturbation"].values()]
        expected = np.bincount(pairs, chances * rewards, count * width).astype(np.float64).reshape(count, width)
        return cls(matrix, expected, start, shifts, scenario["gamma"])

    def made_dense(self) -> "Arrays":
        return replace(self, transitions=self.transitions.toarray()) if sparse.issparse(self.transitions) else self

    def look_ahead(self, values: Floats) -> Floats:
        return np.asarray(self.rewards + self.gamma * (self.transitions @ values).reshape(self.rewards.shape))

    def system(self, moves: Any) -> Any:
        count = len(self.start)
        return (sparse.identity(count, format="csr") if sparse.issparse(moves) else np.eye(count)) - self.gamma * moves

    def evaluate(self, policy: NDArray[np.intp], solve: Solve, guess: Floats) -> Floats:
        pairs = np.arange(len(policy)) * self.rewards.shape[1] + policy
        return solve(self.system(self.transitions[pairs]), self.rewards.ravel()[pairs], guess)


def by_policy_iteration(arrays: Arrays, solve: Solve, values: Floats) -> Floats:
    while ((q := arrays.look_ahead(values)).max(axis=1) - values).max() > TIE * np.abs(values).max():
        values = arrays.evaluate(q.argmax(axis=1), solve, values)
    return values


def by_quantecon(arrays: Arrays, _solve: Solve, values: Floats) -> Floats:
    """Modified policy iteration."""
    states, actions = np.indices(arrays.rewards.shape).reshape(2, -1)
    solver = DiscreteDP(arrays.rewards.ravel(), arrays.transitions, arrays.gamma, states, actions)
    return np.asarray(solver.solve("mpi", values, ACCURACY / 10 * np.abs(values).max(), max_iter=1000).v)


def by_mdpsolver(arrays: Arrays, _solve: Solve, values: Floats) -> Floats:
    matrix, width, solver = arrays.transitions, arrays.rewards.shape[1], mdpsolver.model()

    def by_state(entries: NDArray[Any]) -> list[list[Any]]:
        flat, ends = entries.tolist(), matrix.indptr.tolist()
        rows = [flat[first:end] for first, end in zip(ends, ends[1:], strict=False)]
        return [rows[first : first + width] for first in range(0, len(rows), width)]

    rewards = arrays.rewards.tolist()
    solver.mdp(arrays.gamma, rewards, tranMatProbs=by_state(matrix.data), tranMatColumns=by_state(matrix.indices))
    solver.solve(tolerance=ACCURACY / 10 * np.abs(values).max(), initValueVector=values.tolist(), parallel=False)
    return np.array(solver.getValueVector())


def four_returns(solve: Solve, optimise: Callable[[Arrays, Solve, Floats], Floats], arrays: Arrays) -> Returns:
    arrays = arrays.made_dense() if solve is dense else arrays
    count, width = arrays.rewards.shape
    average = sum(arrays.transitions[action::width] for action in range(width)) / width
    reference = solve(arrays.system(average), arrays.rewards.mean(axis=1), np.zeros(count))
    q = arrays.look_ahead(reference)
    exact = arrays.evaluate(q.argmax(axis=1), solve, reference)
    noisy = arrays.evaluate((q + arrays.shifts).argmax(axis=1), solve, exact)
    values = {"reference": reference, "exact": exact, "noisy": noisy, "optimal": optimise(arrays, solve, exact)}
    return {key: float(arrays.start @ value) for key, value in values.items()}


def with_flippoint(arrays: Arrays) -> Returns:
    count, width = arrays.rewards.shape
    chances = (
        arrays.transitions if sparse.issparse(arrays.transitions) else arrays.transitions.reshape(count, width, -1)
    )
    settings: dict[str, Any] = {"gamma": arrays.gamma, "start": arrays.start, "perturbation": arrays.shifts}
    return vars(flippoint.audit((chances, arrays.rewards), axes="state, action, next", **settings).returns)


def timed(job: Callable[[], T]) -> tuple[float, T]:
    seconds: list[float] = []
    while not seconds or len(seconds) < ROUNDS and sum(seconds) < LONG_SECONDS:
        began = perf_counter()
        result = job()
        seconds.append(perf_counter() - began)
    return min(seconds), result


def agree(ours: Returns, theirs: Returns) -> bool:
    """The exact step is left out, since rounding breaks its ties."""
    allowed = ACCURACY * max(map(abs, theirs.values()))
    return all(abs(ours[key] - theirs[key]) <= allowed for key in ("reference", "noisy", "optimal"))


def whole_job(model: Model, is_random: bool) -> dict[str, object]:
    """The seconds of the fastest way whose answers agree with the package's, and those of the package."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "scenario.json")
        path.write_text(json.dumps(model.scenario()))
        reading, arrays = timed(partial(Arrays.read, path))
        from_file, _ = timed(lambda: flippoint.load(path).returns)
    in_hand = arrays.made_dense() if arrays.transitions.nnz > arrays.rewards.size * model.states / 2 else arrays
    from_arrays, ours = timed(partial(with_flippoint, in_hand))

    solve = iterative if is_random else direct
    ways = {
        "BiCGSTAB": partial(four_returns, iterative, by_policy_iteration, arrays),
        "QuantEcon": partial(four_returns, solve, by_quantecon, arrays),
        "mdpsolver": partial(four_returns, solve, by_mdpsolver, arrays),
    }
    if not is_random or model.states <= MOST_RANDOM_STATES:
        ways["direct"] = partial(four_returns, direct, by_policy_iteration, arrays)
    if model.states <= MOST_DENSE_STATES:
        ways["dense"] = partial(four_returns, dense, by_policy_iteration, in_hand)
    results = {name: timed(way) for name, way in ways.items()}
    agreeing = [name for name, (_, theirs) in results.items() if agree(ours, theirs)]
    if not agreeing:
        return {"fault": f"the package gives {ours}, and no peer agrees"}
    form = min(agreeing, key=lambda name: results[name][0])
    solving, returns = results[form]
    del returns["exact"]
    seconds = {"reading": reading, "solving": solving, "fromFile": from_file, "fromArrays": from_arrays}
    return {"form": form, "returns": returns, **seconds}
