"""A table of estimates."""

from inputs import TABLE
from model import Policy, Values, action_values, number


def estimate(reference: Policy, values: Values) -> dict[str, Values]:
    """The table. A state that it leaves out has no error."""
    given: dict[str, Values] = {
        state: {action: number(text) for action, text in TABLE[state].items()} for state in TABLE
    }
    return action_values(values) | given
