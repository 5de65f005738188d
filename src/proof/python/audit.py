"""The greedy step, on true values and on estimates."""

from fractions import Fraction

from discounted import evaluate
from given import reference_policy
from inputs import SCALE, SHIFTS, START, TIES
from model import MODEL, Policy, Shares, Value, Values, action_values, number, shares
from true_values import estimate


def greedy(scores: Values, present: Shares) -> Shares:
    best = [action for action, score in scores.items() if score == max(scores.values())]
    if TIES == "keep" and present.keys() <= set(best):
        return present
    taken = best if TIES == "split" else best[-1:] if TIES == "last" else best[:1]
    return dict.fromkeys(taken, Fraction(1, len(taken)))


def true_return(policy: Policy) -> Value:
    values = evaluate(policy)
    return sum(share * values[state] for state, share in shares(START).items() if state in MODEL)


def describe(choice: Shares) -> str:
    return " + ".join(repr(action) if share == 1 else f"{share} {action!r}" for action, share in choice.items())


def audit() -> list[Value]:
    """Prints the choices and the returns of the three policies, and gives the returns."""
    reference = reference_policy()
    values = evaluate(reference)
    q, estimated = action_values(values), estimate(reference, values)
    exact, noisy = Policy(), Policy()
    for state in MODEL:
        estimates = {}
        for action, true in q[state].items():
            error = estimated[state][action] - true + number(SHIFTS.get(state, {}).get(action, "0"))
            estimates[action] = true + number(SCALE) * error
        exact[state], noisy[state] = greedy(q[state], reference[state]), greedy(estimates, reference[state])
        print(f"At {state!r}: exact greedy takes {describe(exact[state])}, noisy greedy {describe(noisy[state])}")
    returns = [true_return(policy) for policy in (reference, exact, noisy)]
    for name, value in zip(("the reference", "exact greedy", "noisy greedy"), returns, strict=True):
        print(f"Return of {name}: {value}")
    return returns
