"""The optimal reference below discount 1."""

from fractions import Fraction

from discounted import evaluate
from model import MODEL, Policy, action_values


def reference_policy() -> Policy:
    """Each state's first optimal action, by policy iteration."""
    policy = {state: {next(iter(MODEL[state])): Fraction(1)} for state in MODEL}
    while True:
        q = action_values(evaluate(policy))
        better = {state: {max(q[state], key=q[state].__getitem__): Fraction(1)} for state in MODEL}
        if better == policy:
            return policy
        policy = better
