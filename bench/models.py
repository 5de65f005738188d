"""The benchmark's models, drawn from a seed. Every state offers the same actions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import bicgstab, spsolve
from scipy.stats import poisson

Floats = NDArray[np.float64]
# State, action, next state (None ends the episode), probability, reward.
Row = tuple[int, int, int | None, float, float]
# The rows, and the probability of each start state.
Table = tuple[list[Row], dict[int, float]]

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
# Above this, elimination on a random graph takes minutes. No timed solve depends on it.
DIRECT_SOLVE_STATES = 3000
# Gaps below this share of the largest value are ties, split only by rounding.
TIE = 1e-11


def from_gymnasium(name: str, **options: str) -> Table:
    environment: Any = gymnasium.make(name, **options).unwrapped
    rows: list[Row] = [
        (state, action, None if done else int(after), float(probability), float(reward))
        for state, actions in environment.P.items()
        for action, outcomes in actions.items()
        for probability, after, reward, done in outcomes
    ]
    return rows, {state: float(p) for state, p in enumerate(environment.initial_state_distrib) if p > 0}


def slippery_grid(side: int, rng: np.random.Generator) -> Table:
    """Each cell has its own cost, a move slips sideways one time in five, and the far corner ends the episode."""
    costs = rng.uniform(0, 0.1, side * side).round(4).tolist()
    goal = side * side - 1
    rows: list[Row] = []
    for state in range(goal):
        for action in range(4):
            for turn, probability in [(0, 0.8), (1, 0.1), (3, 0.1)]:
                down, right = MOVES[(action + turn) % 4]
                row, column = state // side + down, state % side + right
                after = row * side + column if 0 <= row < side and 0 <= column < side else state
                ends = after == goal
                rows.append((state, action, None if ends else after, probability, 1.0 if ends else -costs[after]))
    return rows, {0: 1.0}


def chain(states: int, rng: np.random.Generator) -> Table:
    """A corridor in which one step in ten goes the other way, and the far end finishes the episode."""
    costs = rng.uniform(0, 0.1, states).round(4).tolist()
    rows: list[Row] = []
    for state in range(states):
        for action, step in enumerate([-1, 1]):
            for after, probability in [(max(state + step, 0), 0.9), (max(state - step, 0), 0.1)]:
                ends = after == states
                rows.append((state, action, None if ends else after, probability, 1.0 if ends else -costs[after]))
    return rows, {0: 1.0}


def random_model(states: int, successors: int, rng: np.random.Generator) -> Table:
    rows: list[Row] = []
    for state in range(states):
        for action in range(4):
            targets = rng.choice(states, successors, replace=False).tolist()
            probabilities = rng.dirichlet(np.ones(successors)).tolist()
            reward = round(rng.normal(), 4)
            rows += [(state, action, after, p, reward) for after, p in zip(targets, probabilities, strict=True)]
    return rows, {0: 1.0}


def car_rental() -> Table:
    """Sutton and Barto's example 4.2. So that every state has every action, a move takes as many cars as there are."""
    room = 20

    def site(requests: float, returns: float) -> tuple[Floats, Floats]:
        """By the cars in the morning: the chance of each number in the evening, and the mean number rented."""
        evenings, rented = np.zeros((room + 1, room + 1)), np.zeros(room + 1)
        for cars in range(room + 1):
            for taken, chance in enumerate(capped_poisson(requests, cars)):
                evenings[cars, cars - taken :] += chance * capped_poisson(returns, room - cars + taken)
                rented[cars] += chance * taken
        return evenings, rented

    (first, first_rented), (second, second_rented) = site(3, 3), site(4, 2)
    rows: list[Row] = []
    for state, (here, there) in enumerate(np.ndindex(room + 1, room + 1)):
        for action, wanted in enumerate(range(-5, 6)):
            moved = min(max(wanted, -there), here)
            one, other = min(here - moved, room), min(there + moved, room)
            reward = round(float(10 * (first_rented[one] + second_rented[other]) - 2 * abs(wanted)), 4)
            chances = np.outer(first[one], second[other]).ravel().tolist()
            rows += [(state, action, after, chance, reward) for after, chance in enumerate(chances)]
    return rows, {10 * (room + 1) + 10: 1.0}


def capped_poisson(mean: float, most: int) -> Floats:
    return np.append(poisson.pmf(np.arange(most), mean), poisson.sf(most - 1, mean))


KINDS: dict[str, Callable[[int, np.random.Generator], Table]] = {
    "frozen-lake": lambda _size, _rng: from_gymnasium("FrozenLake-v1", map_name="8x8"),
    "taxi": lambda _size, _rng: from_gymnasium("Taxi-v4"),
    "grid": lambda size, rng: slippery_grid(round(size**0.5), rng),
    "car-rental": lambda _size, _rng: car_rental(),
    "chain": chain,
    "sparse": lambda size, rng: random_model(size, 5, rng),
    "dense": lambda size, rng: random_model(size, size, rng),
}


@dataclass
class Model:
    """A table at one discount, with the uniform reference. Matrices have one row for each state and action."""

    rows: list[Row]
    start: dict[int, float]
    gamma: float
    # One draw from [-1, 1] for each state and action.
    direction: Floats

    @classmethod
    def draw(cls, name: str, gamma: float, seed: int) -> "Model":
        """`name` is a kind and a number of states, as in "grid-484"."""
        kind, size = name.rsplit("-", 1)
        rng = np.random.default_rng([seed, *name.encode()])
        rows, start = KINDS[kind](int(size), rng)
        shape = (max(row[0] for row in rows) + 1, max(row[1] for row in rows) + 1)
        return cls(rows, start, gamma, rng.uniform(-1, 1, shape))

    @property
    def states(self) -> int:
        return int(self.direction.shape[0])

    @property
    def actions(self) -> int:
        return int(self.direction.shape[1])

    @cached_property
    def transitions(self) -> sparse.csr_matrix:
        """Rows that can end the episode sum to less than 1."""
        entries = [(p, s * self.actions + a, after) for s, a, after, p, _ in self.rows if after is not None]
        probabilities, pairs, targets = zip(*entries, strict=True)
        return sparse.csr_matrix((probabilities, (pairs, targets)), shape=(self.direction.size, self.states))

    @cached_property
    def rewards(self) -> Floats:
        expected = np.zeros(self.direction.shape)
        for state, action, _, probability, reward in self.rows:
            expected[state, action] += probability * reward
        return expected

    @cached_property
    def start_vector(self) -> Floats:
        return np.array([self.start.get(state, 0.0) for state in range(self.states)])

    @cached_property
    def q(self) -> Floats:
        """The reference's action values."""
        identity = sparse.identity(self.states, format="csr")
        average = sparse.kron(identity, np.full((1, self.actions), 1 / self.actions), format="csr")
        system, rewards = identity - self.gamma * average @ self.transitions, self.rewards.mean(axis=1)
        if self.states <= DIRECT_SOLVE_STATES:
            values = spsolve(system, rewards)
        else:
            values, failure = bicgstab(system, rewards, rtol=1e-13)
            if failure:
                raise ArithmeticError("The reference's values did not converge.")
        return np.asarray(self.rewards + self.gamma * (self.transitions @ values).reshape(self.rewards.shape))

    @cached_property
    def gaps(self) -> Floats:
        gaps = self.q.max(axis=1, keepdims=True) - self.q
        return np.where(gaps > TIE * np.abs(self.q).max(), gaps, 0.0)

    @cached_property
    def sigma(self) -> float:
        """The median action gap: noise of this size changes many choices, but not all."""
        return float(f"{np.median(self.gaps[self.gaps > 0]):.2g}")

    @cached_property
    def perturbation(self) -> Floats:
        return self.sigma * self.direction

    def scenario(self) -> dict[str, object]:
        return {
            "version": 1,
            "gamma": self.gamma,
            "start": {f"s{state}": p for state, p in self.start.items()},
            "transitions": [
                [f"s{state}", f"a{action}", None if after is None else f"s{after}", probability, reward]
                for state, action, after, probability, reward in self.rows
            ],
            "perturbation": {
                f"s{state}": {f"a{action}": shift for action, shift in enumerate(shifts)}
                for state, shifts in enumerate(self.perturbation.tolist())
            },
            "noise": {"sigma": self.sigma},
        }
