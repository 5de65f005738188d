"""No estimator."""

from model import Policy, Values, action_values


def estimate(reference: Policy, values: Values) -> dict[str, Values]:
    """The true action values, so that the shifts are the whole error."""
    return action_values(values)
