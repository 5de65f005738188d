"""What a Python user would run instead: a loop over QuantEcon's DiscreteDP or SciPy's BiCGSTAB, on one thread.

Reads one JSON request a line, {"task", "name", "gamma", "seed"}, and writes one JSON answer a line. It stays
running so that imports and numba's compilation happen once, outside every timing.
"""

import json
import os
import sys
from collections.abc import Callable
from functools import cache
from time import perf_counter

import numpy as np
import quantecon
from numpy.typing import NDArray
from quantecon.markov import DiscreteDP
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

from learners import learning
from models import TIE, Floats, Model
from solvers import iterative
from whole_job import whole_job

Policy = NDArray[np.intp]

FORM_SECONDS = 0.1
TIMED_SECONDS = 0.4
ROUNDS = 2
MIN_TRIALS = 15
MIN_CURVE_SAMPLES = 20


class Iterative(DiscreteDP):  # type: ignore[misc]
    """Evaluates by BiCGSTAB, starting from the values that it found last."""

    guess: Floats | None = None

    def evaluate_policy(self, policy: Policy) -> Floats:
        rewards, moves = self.RQ_sigma(policy)
        system = sparse.identity(len(policy), format="csr") - self.beta * moves
        self.guess = iterative(system, rewards, np.zeros(len(policy)) if self.guess is None else self.guess)
        return self.guess


def forms(model: Model) -> dict[str, DiscreteDP]:
    states, actions = np.indices(model.rewards.shape).reshape(2, -1)
    dense = model.transitions.toarray().reshape(model.states, model.actions, model.states)
    return {
        "dense": DiscreteDP(model.rewards, dense, model.gamma),
        "sparse": DiscreteDP(model.rewards.ravel(), model.transitions, model.gamma, states, actions),
        "BiCGSTAB": Iterative(model.rewards.ravel(), model.transitions, model.gamma, states, actions),
    }


def repeat(action: Callable[[], float], seconds: float, at_least: int) -> tuple[float, list[float]]:
    """Gives the seconds for one call, and every result."""
    results: list[float] = []
    began = perf_counter()
    while len(results) < at_least or perf_counter() - began < seconds:
        results.append(action())
    return (perf_counter() - began) / len(results), results


class Baseline:
    """One model in the fastest of its forms."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.rng = np.random.default_rng(0)
        candidates = forms(model)
        self.form = min(candidates, key=lambda form: self.trial_seconds(candidates[form]))
        self.solver = candidates[self.form]

    def trial(self, solver: DiscreteDP) -> float:
        estimates = self.model.q + self.model.sigma * self.rng.standard_normal(self.model.q.shape)
        return float(self.model.start_vector @ solver.evaluate_policy(estimates.argmax(axis=1)))

    def trial_seconds(self, solver: DiscreteDP) -> float:
        self.trial(solver)
        return repeat(lambda: self.trial(solver), FORM_SECONDS, 2)[0]

    def evaluate(self, policy: Policy) -> float:
        return float(self.model.start_vector @ self.solver.evaluate_policy(policy))

    def optimal_values(self) -> Floats:
        """Policy iteration. `DiscreteDP.solve` refuses rows that end the episode, and can cycle on ties."""
        values: Floats = self.model.q.mean(axis=1)
        while True:
            before, values = values, self.solver.evaluate_policy(self.solver.compute_greedy(values))
            if (values - before).max() <= TIE * np.abs(values).max():
                return values

    def returns(self) -> dict[str, float]:
        """The returns that no tie rule can change."""
        model = self.model
        return {
            "reference": float(model.start_vector @ model.q.mean(axis=1)),
            "noisy": self.evaluate((model.q + model.perturbation).argmax(axis=1)),
            "optimal": float(model.start_vector @ self.optimal_values()),
        }

    def trials(self) -> dict[str, object]:
        rounds = [repeat(lambda: self.trial(self.solver), TIMED_SECONDS, MIN_TRIALS) for _ in range(ROUNDS)]
        return {
            "form": self.form,
            "returns": self.returns(),
            "seconds": min(seconds for seconds, _ in rounds),
            "samples": [result for _, results in rounds for result in results],
        }

    def curve(self) -> dict[str, object]:
        """Times an even sample of the steps and scales up. Finding the steps and their policies is not charged."""
        direction = self.model.direction / np.abs(self.model.direction).max()
        begins = step_beginnings(self.model.gaps, direction)
        middles = (begins + np.append(begins[1:], 2 * begins[-1] + 1)) / 2
        count = max(MIN_CURVE_SAMPLES, round(TIMED_SECONDS / self.trial_seconds(self.solver)))
        magnitudes = middles[np.unique(np.linspace(0, len(middles) - 1, count).astype(int))]
        policies = [(magnitude * direction - self.model.gaps).argmax(axis=1) for magnitude in magnitudes]
        seconds = []
        for _ in range(ROUNDS):
            began = perf_counter()
            returns = [self.evaluate(policy) for policy in policies]
            seconds.append(perf_counter() - began)
        return {
            "form": self.form,
            "returns": self.returns(),
            "seconds": min(seconds) / len(policies) * len(begins),
            "steps": len(begins),
            "probes": list(zip(magnitudes.tolist(), returns, strict=True)),
        }


def step_beginnings(gaps: Floats, direction: Floats) -> Floats:
    """0, and each magnitude at which some state's best line of `magnitude * direction - gap` changes."""
    found = [0.0]
    for gap, slope in zip(gaps, direction, strict=True):
        best = np.where(gap == 0, slope, -np.inf).argmax()
        while (steeper := np.flatnonzero(slope > slope[best])).size:
            crossings = (gap[steeper] - gap[best]) / (slope[steeper] - slope[best])
            found.append(crossings.min())
            best = steeper[crossings.argmin()]
    return np.unique(found)


def versions() -> str:
    kernels = sorted({library["architecture"] for library in threadpool_info() if "architecture" in library})
    return f"QuantEcon {quantecon.__version__}, NumPy {np.__version__} (BLAS kernel: {', '.join(kernels) or 'unknown'})"


draw = cache(Model.draw)


def answer(task: str, name: str = "", gamma: float = 0, seed: int = 0) -> object:
    if task == "versions":
        return versions()
    model = draw(name, gamma, seed)
    if task == "scenario":
        return model.scenario()
    if task == "whole":
        return whole_job(model, is_random=name.startswith(("sparse", "dense")))
    if task == "learning":
        return learning(model)
    return {"trials": Baseline.trials, "curve": Baseline.curve}[task](Baseline(model))


if __name__ == "__main__":
    # mdpsolver prints its warnings from C++, and they must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with threadpool_limits(limits=1):
        for line in sys.stdin:
            print(json.dumps(answer(**json.loads(line))), file=answers, flush=True)
