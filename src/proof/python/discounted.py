"""Evaluation below discount 1."""

from model import Policy, Values, follow, solve


def evaluate(policy: Policy) -> Values:
    return solve(follow(policy))
