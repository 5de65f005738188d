"""The two ways to get an audit."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ._audit import Audit
from ._models import open_model
from ._progress import Progress
from ._settings import OWN_POLICY, configure


def audit(
    model: Any,
    q: Any = None,
    *,
    gamma: Any = None,
    reference: Any = None,
    start: Any = None,
    axes: str | None = None,
    epsilon: float | None = None,
    progress: Progress = None,
    **settings: Any,
) -> Audit:
    """Audits a greedy step on the estimates `q` in `model`.

    Args:
        model: A Gymnasium environment with a table `P`, a pair of arrays `(P, R)`, QuantEcon's `DiscreteDP`,
            a dictionary of transitions, or anything that `load` opens.
        q: States × actions, with checkpoints or runs × checkpoints in front if there are several. It may be an array,
            a dictionary, a data frame or a file. Without it the estimates are exact.
        gamma: The discount, unless the model has its own.
        reference: What `q` estimates the values of: "optimal" for Q-learning, "epsilon-greedy" for SARSA, "uniform",
            or a policy. A policy has an action, or probabilities, for each state. Several tables are judged
            against the optimum unless you say otherwise.
        start: A state, or probabilities by state.
        axes: For arrays, the order of the axes of `P`: "state, action, next" or "action, state, next".
        epsilon: The chance of a random action in the "epsilon-greedy" reference. It is 0.1 if left out.
        progress: Whether long calls show their progress, or a function to give the share that is done. If left out,
            they show it in a terminal or a notebook.
        **settings: Other keys of the scenario file, such as `perturbation`, `ties`, `noise` or `learning`.

    Raises:
        ValueError: If something is missing or does not fit. The message names the state and the action.
    """
    opened = open_model(model, axes, start)
    gamma = opened.gamma if gamma is None else gamma
    core, tables = configure(
        opened.core, q, epsilon, {"gamma": gamma, "start": start, "reference": reference} | settings
    )
    if gamma is None and opened.needs_gamma:
        raise ValueError("The model has no discount, so give gamma, as in gamma=0.99.")
    # Judged against the wrong policy, an optimal action would be called a flip.
    if tables == 1 and reference is None and not opened.has_reference:
        raise ValueError(
            'Say what q estimates: reference="optimal" for Q-learning, '
            f'reference="{OWN_POLICY}" for SARSA, reference="uniform", or the policy itself.'
        )
    result = Audit(core, progress, tables == 1 and "learning" not in settings)
    if tables > 1 and not opened.has_reference:
        result = result.replace(tab=settings.get("tab", "learn"))
        # At discount 1 there may be no optimum.
        with suppress(ValueError):
            result = result.replace(reference="optimal") if reference is None else result
    return result


def load(source: str | os.PathLike[str] | Mapping[str, Any], q: Any = None, **settings: Any) -> Audit:
    """Opens a link, a file that the page opens, a downloaded page, or a scenario or report as a dictionary.

    The other arguments are those of `audit`, and replace what the source holds.
    """
    return audit(source, q, **settings)
