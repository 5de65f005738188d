"""The parts of a report, as typed values. docs/formats.md defines each figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")
Floats = NDArray[np.float64]
Json = Mapping[str, Any]
Verdict = Literal["better", "equal", "worse", "undefined", "too_close"]
# A float stands for an infinite or undefined value.
Exact = Fraction | float


def figure(value: float | str) -> float:
    """A report writes the numbers that JSON lacks as "inf", "-inf" and "undefined"."""
    return float("nan" if value == "undefined" else value)


def _optional(value: float | str | None) -> float | None:
    return None if value is None else figure(value)


def _padded(rows: Sequence[Sequence[float | str]]) -> Floats:
    """A run that is shorter than the longest ends in NaN."""
    array = np.full((len(rows), max(map(len, rows), default=0)), np.nan)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = [figure(value) for value in row]
    return array


def _exact(text: str) -> Exact:
    return figure(text) if text in ("inf", "-inf", "undefined") else Fraction(text)


def data_frame(columns: Mapping[str, Any]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise ImportError("A data frame needs pandas: pip install pandas") from error
    return pandas.DataFrame(dict(columns))


@dataclass(frozen=True)
class ByPolicy(Generic[T]):
    """Something of the reference, of the policy that is greedy on its true values, and of that on the estimates."""

    reference: T
    exact: T
    noisy: T


@dataclass(frozen=True)
class Returns(ByPolicy[float]):
    """True returns from the start. `optimal` is None if it is unbounded, and `cautious` unless it was asked for."""

    optimal: float | None
    cautious: float | None

    @classmethod
    def read(cls, part: Json) -> Self:
        reference, exact, noisy = (figure(part[key]) for key in ("reference", "exact", "noisy"))
        return cls(reference, exact, noisy, _optional(part["optimal"]), _optional(part.get("cautious")))


class Flip(NamedTuple):
    """A state whose chosen action is not truly best, with its part in the exact-greedy return less the noisy one."""

    state: str
    chosen: tuple[str, ...]
    best: tuple[str, ...]
    loss: float


@dataclass(frozen=True, eq=False)
class Steps:
    """A step function: each value holds from just above its magnitude to the next."""

    magnitude: Floats
    value: Floats

    @classmethod
    def read(cls, part: Sequence[Sequence[float | str]]) -> Self:
        return cls(*_padded(part).T)

    def to_frame(self) -> "pandas.DataFrame":
        return data_frame({"magnitude": self.magnitude, "value": self.value})


@dataclass(frozen=True, eq=False)
class Band:
    """The extremes over all errors of each magnitude, and the least magnitude with each effect, if there is one."""

    worst: Steps
    best: Steps
    thresholds: dict[str, float | None]

    @classmethod
    def read(cls, part: Json) -> Self:
        thresholds = {goal: _optional(value) for goal, value in part["thresholds"].items()}
        return cls(Steps.read(part["worst"]), Steps.read(part["best"]), thresholds)


@dataclass(frozen=True)
class Noise:
    """The chances under Gaussian noise, and the mean return. Sampled figures have 95% intervals."""

    worse: float
    equal: float
    better: float
    undefined: float
    flip: float
    mean: float
    method: Literal["quadrature", "sampled"]
    trials: int | None
    intervals: dict[str, tuple[float, float]]

    @classmethod
    def read(cls, part: Json) -> Self:
        figures = {key: figure(part[key]) for key in ("worse", "equal", "better", "undefined", "flip", "mean")}
        intervals = {key: (figure(low), figure(high)) for key, (low, high) in part.get("intervals", {}).items()}
        return cls(**figures, method=part["method"], trials=part.get("trials"), intervals=intervals)


class Update(NamedTuple):
    """The update from this checkpoint to the next, the return that it loses, and the states to blame."""

    run: int
    checkpoint: int
    loss: float
    blame: dict[str, float]


@dataclass(frozen=True, eq=False)
class Learning:
    """Training runs. The arrays are runs × checkpoints, but `flips` is runs × updates."""

    harmful: float
    settled: int | None
    within: float | None
    steps: int | None
    returns: Floats = field(repr=False)
    believed: Floats = field(repr=False)
    flips: Floats = field(repr=False)
    followed: Floats | None = field(repr=False)
    wrong_start: Floats | None = field(repr=False)
    episodes: NDArray[np.int64] | None = field(repr=False)
    harmful_updates: list[Update] = field(repr=False)
    """The costliest first."""
    rival: "Learning | None" = field(repr=False)

    @classmethod
    def read(cls, part: Json) -> Self:
        returns = _padded(part["returns"])
        updates = [
            Update(run, at, float(returns[run, at] - returns[run, at + 1]), _figures(part["blame"][run][at]))
            for run, harms in enumerate(part["harms"])
            for at, does_harm in enumerate(harms)
            if does_harm
        ]
        return cls(
            harmful=figure(part["harmful"]),
            settled=part["settled"],
            within=_optional(part["within"]),
            steps=part.get("steps"),
            returns=returns,
            believed=_padded(part["believed"]),
            flips=_padded(part["flips"]),
            followed=_padded(part["followed"]) if "followed" in part else None,
            wrong_start=_padded(part["wrong_start"]) if "wrong_start" in part else None,
            episodes=np.array(part["episodes"], dtype=np.int64) if "episodes" in part else None,
            harmful_updates=sorted(updates, key=lambda update: -update.loss),
            rival=cls.read(part["rival"]) if "rival" in part else None,
        )

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each run and checkpoint."""
        runs, checkpoints = np.indices(self.returns.shape).reshape(2, -1)
        columns: dict[str, Any] = {"run": runs, "checkpoint": checkpoints}
        if self.episodes is not None:
            columns["episodes"] = self.episodes[checkpoints]
        arrays = {"return": self.returns, "believed": self.believed, "followed": self.followed}
        return data_frame(columns | {key: array.ravel() for key, array in arrays.items() if array is not None})


def _figures(named: Json) -> dict[str, float]:
    return {key: figure(value) for key, value in named.items()}


@dataclass(frozen=True)
class Proof:
    """The step in exact fractions, on the numbers as written."""

    returns: ByPolicy[Exact]
    verdict: Verdict
    magnitude: Exact
    thresholds: dict[str, Exact | None]
    values: dict[str, ByPolicy[Exact]] = field(repr=False)
    q: dict[str, dict[str, Exact]] = field(repr=False)
    best: dict[str, tuple[str, ...]] = field(repr=False)

    @classmethod
    def read(cls, part: Json) -> Self:
        def by_policy(texts: Json) -> ByPolicy[Exact]:
            return ByPolicy(_exact(texts["reference"]), _exact(texts["exact"]), _exact(texts["noisy"]))

        states = {state["name"]: state for state in part["states"]}
        return cls(
            returns=by_policy(part["returns"]),
            verdict=part["verdict"],
            magnitude=_exact(part["magnitude"]),
            thresholds={goal: text and _exact(text) for goal, text in (part["thresholds"] or {}).items()},
            values={key: by_policy(state["values"]) for key, state in states.items()},
            q={key: {action: _exact(text) for action, text in state["q"].items()} for key, state in states.items()},
            best={key: tuple(state["best"]) for key, state in states.items()},
        )


@dataclass(frozen=True)
class Marks:
    """How an attempt at an exercise does. A mark is None if that part was not set or not answered."""

    passes: bool
    altered: bool
    prediction: Literal["right", "close", "wrong"] | None = None
    challenge: Literal["solved", "too_large", "not_yet", "untried", "altered"] | None = None
    question: bool | None = None
