"""The optimal reference at discount 1."""

from inputs import REFERENCE
from model import MODEL, Policy, action_values, shares
from undiscounted import evaluate


def reference_policy() -> Policy:
    """At discount 1 no rule singles out one optimal policy, so REFERENCE names the one meant, and this checks it."""
    policy = {state: shares(REFERENCE[state]) for state in MODEL}
    values = evaluate(policy)
    q = action_values(values)
    assert all(max(q[state].values()) == values[state] > float("-inf") for state in MODEL), "An action is better."
    # Earning nothing for ever beats a negative value, although no single step towards that gains.
    idle = {state for state in MODEL if values[state] < 0}
    while stuck := {state for state in idle if all(r != 0 or to.keys() - idle for r, to in MODEL[state].values())}:
        idle -= stuck
    assert not idle, "Idling is better."
    return policy
