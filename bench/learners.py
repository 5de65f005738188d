"""What a Python user would write to train a tabular agent quickly: a loop that numba compiles."""

from random import random
from time import perf_counter
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from models import Floats, Model

Indices = NDArray[np.int64]

AGENTS = ["q-learning", "double-q", "sarsa", "expected-sarsa"]
SETTINGS: dict[str, Any] = {"episodes": 500, "runs": 40, "alpha": 0.1, "epsilon": 0.1, "max_steps": 200}


def _best(values: Floats) -> int:
    """A highest action, with ties broken at random."""
    choice, ties = 0, 1
    for action in range(1, len(values)):
        if values[action] > values[choice]:
            choice, ties = action, 1
        elif values[action] == values[choice]:
            ties += 1
            if random() * ties < 1:
                choice = action
    return choice


best = numba.njit(_best, inline="always")


def _act(values: Floats, epsilon: float) -> int:
    return int(random() * len(values)) if random() < epsilon else int(best(values))


act = numba.njit(_act, inline="always")


def _train(
    agent: int,
    table: tuple[Indices, Floats, Indices, Floats],
    start: Floats,
    q: Floats,
    settings: tuple[float, float, float, int, int],
) -> int:
    """Fills `q`, and gives the number of steps. `start` is cumulative, and so are the table's chances."""
    first, chances, targets, rewards = table
    gamma, alpha, epsilon, episodes, max_steps = settings
    double, steps = np.zeros((2, *q.shape)), 0
    for _ in range(episodes):
        state = int(np.searchsorted(start, random() * start[-1], side="right"))
        action = act(q[state], epsilon)
        for _ in range(max_steps):
            pair, draw = state * q.shape[1] + action, random()
            row = first[pair]
            while row < first[pair + 1] - 1 and chances[row] <= draw:
                row += 1
            after, ahead, following = targets[row], 0.0, -1
            steps += 1
            if agent == 1:
                own = int(random() < 0.5)
                if after >= 0:
                    ahead = double[1 - own, after, best(double[own, after])]
                double[own, state, action] += alpha * (rewards[row] + gamma * ahead - double[own, state, action])
                q[state, action] = (double[0, state, action] + double[1, state, action]) / 2
            else:
                if after >= 0 and agent == 2:
                    following = act(q[after], epsilon)
                    ahead = q[after, following]
                elif after >= 0:
                    ahead, total = q[after, 0], 0.0
                    for other in range(q.shape[1]):
                        ahead, total = max(ahead, q[after, other]), total + q[after, other]
                    if agent == 3:
                        ahead += epsilon * (total / q.shape[1] - ahead)
                q[state, action] += alpha * (rewards[row] + gamma * ahead - q[state, action])
            if after < 0:
                break
            state, action = after, following if following >= 0 else act(q[after], epsilon)
    return steps


train = numba.njit(_train)


def as_arrays(model: Model) -> tuple[Indices, Floats, Indices, Floats]:
    rows = sorted(model.rows, key=lambda row: row[:2])
    pairs = np.array([state * model.actions + action for state, action, *_ in rows])
    first = np.searchsorted(pairs, np.arange(model.states * model.actions + 1))
    totals = np.cumsum([0.0, *(row[3] for row in rows)])
    targets = np.array([-1 if row[2] is None else row[2] for row in rows])
    return first, totals[1:] - totals[first[pairs]], targets, np.array([row[4] for row in rows], dtype=float)


def learning(model: Model) -> dict[str, object]:
    """For each agent, the seconds for one step and what each run believes at the end."""
    table, start = as_arrays(model), np.cumsum(model.start_vector)
    settings = (model.gamma, SETTINGS["alpha"], SETTINGS["epsilon"], SETTINGS["episodes"], SETTINGS["max_steps"])
    train(0, table, start, np.zeros(model.direction.shape), settings)
    results = {}
    for number, agent in enumerate(AGENTS):
        tables = np.zeros((SETTINGS["runs"], *model.direction.shape))
        began = perf_counter()
        steps = sum(train(number, table, start, q, settings) for q in tables)
        seconds = (perf_counter() - began) / steps
        results[agent] = {"seconds": seconds, "believed": (tables.max(axis=2) @ model.start_vector).tolist()}
    return {"settings": SETTINGS, "agents": results}
