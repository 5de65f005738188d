"""Errors in V."""

from inputs import VALUE_ERRORS
from model import MODEL, Policy, Values, action_values, number


def estimate(reference: Policy, values: Values) -> dict[str, Values]:
    """A lookahead on the true values, each with its error."""
    return action_values({state: values[state] + number(VALUE_ERRORS.get(state, "0")) for state in MODEL})
