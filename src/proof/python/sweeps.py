"""Truncated evaluation."""

from fractions import Fraction

from inputs import SWEEPS
from model import MODEL, Policy, Values, action_values, backup, follow


def estimate(reference: Policy, values: Values) -> dict[str, Values]:
    """A lookahead on the values after a few sweeps from 0."""
    steps = follow(reference)
    swept: Values = dict.fromkeys(MODEL, Fraction(0))
    for _ in range(SWEEPS):
        swept = {state: backup(step, swept) for state, step in steps.items()}
    return action_values(swept)
