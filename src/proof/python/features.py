"""Linear features."""

from fractions import Fraction

from inputs import FEATURES
from model import MODEL, Policy, Values, action_values, number


def estimate(reference: Policy, values: Values) -> dict[str, Values]:
    """A lookahead on the least-squares fit of the values, by Gram-Schmidt."""
    basis: list[Values] = []

    def project(vector: Values) -> Values:
        fit: Values = dict.fromkeys(MODEL, Fraction(0))
        for axis in basis:
            along = sum(axis[state] * vector[state] for state in MODEL) / sum(entry**2 for entry in axis.values())
            fit = {state: fit[state] + along * axis[state] for state in MODEL}
        return fit

    for column in zip(*(FEATURES[state] for state in MODEL), strict=True):
        feature = dict(zip(MODEL, map(number, column), strict=True))
        known = project(feature)
        if known != feature:
            basis.append({state: feature[state] - known[state] for state in MODEL})
    return action_values(project(values))
