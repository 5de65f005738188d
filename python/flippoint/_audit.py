"""An audit and its results, each computed when it is first asked for."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _core, _page
from ._plain import to_json
from ._progress import Progress, reporter
from ._results import (
    Band,
    ByPolicy,
    Flip,
    Floats,
    Learning,
    Marks,
    Noise,
    Proof,
    Returns,
    Steps,
    Verdict,
    data_frame,
    figure,
)
from ._settings import configure

if TYPE_CHECKING:
    import pandas

Part = Literal["curve", "band", "noise", "learning", "proof", "link"]


class Audit:
    """One greedy step on estimates, and how it truly turns out. `flippoint.audit` and `flippoint.load` make one.

    It never changes. Its arrays have a row for each of `states` and a column for each of `actions`, as a Q table has.
    """

    def __init__(self, core: _core.Core, progress: Progress = None, is_one_table: bool = False) -> None:
        self._core, self._progress, self._is_one_table = core, progress, is_one_table

    def replace(self, q: Any = None, *, epsilon: float | None = None, **settings: Any) -> "Audit":
        """An audit of the same model with other estimates or settings, as `flippoint.audit` takes them."""
        core, tables = configure(self._core, q, epsilon, settings)
        is_one_table = (self._is_one_table if q is None else tables == 1) and "learning" not in settings
        return Audit(core, self._progress, is_one_table)

    def report(self, *parts: Part, omit: Iterable[Literal["scenario", "states"]] = ()) -> dict[str, Any]:
        """The page's report, with these further parts and without the keys in `omit`."""
        left_out = [omit] if isinstance(omit, str) else list(omit)
        with reporter(self._progress, ", ".join(map(str, parts)) or "the step") as progress:
            report: dict[str, Any] = json.loads(self._core.report(to_json(parts), to_json(left_out), progress))
        return report

    def _part(self, part: Part) -> Any:
        return self.report(part, omit=("scenario", "states"))[part]

    @cached_property
    def _summary(self) -> dict[str, Any]:
        return self.report(omit=("scenario", "states"))

    @cached_property
    def _tables(self) -> "_core.Tables":
        with reporter(self._progress, "the step") as progress:
            return self._core.tables(progress)

    def _check_has_runs(self) -> None:
        """The built-in agent's runs must not be taken for the caller's own."""
        if self._is_one_table:
            raise ValueError(
                "One table has no updates. Give checkpoints × states × actions, or train a built-in agent with "
                'learning={"agent": "q-learning"}.'
            )

    def _array(self, cells: bytes, *outer: int) -> Floats:
        return np.frombuffer(cells).reshape(*outer, len(self.states), len(self.actions))

    @cached_property
    def states(self) -> tuple[str, ...]:
        """The rows' names, terminals included. A grid has a row for every cell, as in Gymnasium."""
        return tuple(self._core.states())

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """The columns' names."""
        return tuple(self._core.actions())

    @property
    def returns(self) -> Returns:
        """Each policy's true return from the start."""
        return Returns.read(self._summary["returns"])

    @property
    def verdict(self) -> Verdict:
        """The noisy-greedy return against the reference's."""
        verdict: Verdict = self._summary["verdict"]
        return verdict

    @property
    def magnitude(self) -> float:
        """The largest error in any estimate."""
        return figure(self._summary["magnitude"])

    @property
    def believed(self) -> float:
        """The agent's own estimate of its choice at the start."""
        return figure(self._summary["believed"])

    @property
    def values(self) -> ByPolicy[Floats]:
        """Each state's true value. It is 0 where nobody acts."""
        return ByPolicy(*np.frombuffer(self._tables["values"]).reshape(3, -1))

    @property
    def policies(self) -> ByPolicy[Floats]:
        """The probability of each action in each state."""
        return ByPolicy(*self._array(self._tables["policies"], 3))

    @property
    def q(self) -> Floats:
        """The reference's true action values. An action that a state lacks is NaN."""
        return self._array(self._tables["q"])

    @property
    def estimates(self) -> Floats:
        """What the agent takes them to be. A state that cannot be reached has its true values."""
        return self._array(self._tables["estimates"])

    @cached_property
    def flips(self) -> list[Flip]:
        """The states whose choice is not truly best, the costliest first."""
        chosen, best, names = self.policies.noisy > 0, self._array(self._tables["gaps"]) == 0, np.array(self.actions)
        return [
            Flip(self.states[row], tuple(names[chosen[row]].tolist()), tuple(names[best[row]].tolist()), loss)
            for row, loss in self._tables["flips"]
        ]

    @property
    def blame(self) -> dict[str, float]:
        """Each state's part in the reference's return less the noisy one. A gain is negative."""
        return {self.states[row]: -amount for row, amount in sorted(self._tables["terms"], key=lambda term: term[1])}

    @cached_property
    def curve(self) -> Steps:
        """The true return as the error grows along its direction."""
        return Steps.read(self._part("curve"))

    @cached_property
    def band(self) -> Band | None:
        """What any error of each magnitude can do. None if the optimum is unbounded."""
        part = self._part("band")
        return None if part is None else Band.read(part)

    @cached_property
    def noise(self) -> Noise:
        """The odds under Gaussian noise, as set by `noise={"sigma": …, "trials": …, "seed": …}`."""
        return Noise.read(self._part("noise"))

    @cached_property
    def learning(self) -> Learning:
        """Your own checkpoints, or else the built-in agent's runs, as set by `learning={"agent": …}`."""
        self._check_has_runs()
        return Learning.read(self._part("learning"))

    @cached_property
    def proof(self) -> Proof | None:
        """The step in exact fractions. None past the limit on states or digits."""
        part = self._part("proof")
        return None if part is None else Proof.read(part)

    def inspect(self, run: int, checkpoint: int) -> "Audit":
        """The update from this checkpoint to the next, both from 0, with the earlier greedy policy as the reference."""
        self._check_has_runs()
        if run < 0 or checkpoint < 0:
            raise ValueError("Runs and checkpoints count from 0.")
        with reporter(self._progress, "the update") as progress:
            return Audit(self._core.inspect(run, checkpoint, progress), self._progress)

    def marks(self, task: "Audit | None" = None) -> Marks:
        """The marks for the exercise. For a course they say whether every step passes, and `report()` has each step's.

        Given the `task` that was handed out, an attempt at any other is `altered`, and does not pass.
        """
        if "course" in self._summary:
            steps = self._summary["course"].values()
            marks = Marks(all(step["passes"] for step in steps), any(step["altered"] for step in steps))
        elif "exercise" in self._summary:
            marks = Marks(**self._summary["exercise"])
        elif task is None:
            raise ValueError("This scenario has no exercise to mark.")
        else:
            return Marks(passes=False, altered=True)
        is_altered = marks.altered or task is not None and not self._core.has_task_of(task._core)
        return replace(marks, passes=False, altered=True) if is_altered else marks

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each action of each state."""
        rows, columns = np.nonzero(np.isfinite(self.q))
        arrays = {"q": self.q, "estimate": self.estimates, **vars(self.policies)}
        names = {"state": np.array(self.states)[rows], "action": np.array(self.actions)[columns]}
        return data_frame(names | {key: array[rows, columns] for key, array in arrays.items()})

    @property
    def scenario(self) -> dict[str, Any]:
        """The scenario file."""
        scenario: dict[str, Any] = json.loads(self._core.scenario())
        return scenario

    @cached_property
    def link(self) -> str:
        """The fragment, `#v1x…`, that opens this audit when it follows the address of any copy of the page."""
        return self._core.link()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the live page to a `.html` file, or the scenario to a `.json` file."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".html", ".htm", ".json"):
            raise ValueError("Name the file .html for the page, or .json for the scenario.")
        Path(path).write_text(self._core.scenario() if suffix == ".json" else _page.page(self.link), encoding="utf-8")

    def _repr_html_(self) -> str:
        return _page.frame(self.link, self._core.title())

    def __repr__(self) -> str:
        # A notebook asks for this too, and must not wait for a long solve that nobody wanted.
        size = f"{len(self.states)} × {len(self.actions)}"
        if "_summary" not in vars(self):
            return f"<flippoint.Audit: {size}>"
        return (
            f"<flippoint.Audit: {size}; {self.verdict}: {self.returns.noisy:.6g} against {self.returns.reference:.6g}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.link,)


def _restore(link: str) -> Audit:
    return Audit(_core.from_link(link))
