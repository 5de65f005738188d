"""The model in fractions, and the solution of Bellman equations."""

from collections.abc import Mapping
from fractions import Fraction

from inputs import DISCOUNT, ROWS

Shares = dict[str, Fraction]  # A probability for each state, or for each action.
Policy = dict[str, Shares]
Step = tuple[Fraction, Shares]  # The expected reward, and where it leads unless the episode ends.
Value = Fraction | float  # A float is infinite or undefined.
Values = Mapping[str, Value]


def number(text: str) -> Fraction:
    above, _, below = text.partition("/")
    return Fraction(above) / Fraction(below or 1)


def shares(written: dict[str, str]) -> Shares:
    positive = {name: number(text) for name, text in written.items() if number(text) > 0}
    total = sum(positive.values())
    return {name: share / total for name, share in positive.items()}


def mix(steps: list[tuple[Fraction, Step]]) -> Step:
    """The average of these steps, each with its weight."""
    total = sum(weight for weight, _ in steps)
    reward, chances = Fraction(0), Shares()
    for weight, (earned, onward) in steps:
        reward += earned * weight / total
        for state, chance in onward.items():
            chances[state] = chances.get(state, 0) + chance * weight / total
    return reward, chances


def read_model() -> dict[str, dict[str, Step]]:
    rows: dict[str, dict[str, list[tuple[Fraction, Step]]]] = {row[0]: {} for row in ROWS}
    for state, action, after, chance, reward in ROWS:
        outcomes = rows[state].setdefault(action, [])
        if number(chance) > 0:
            outcomes.append((number(chance), (number(reward), {after: Fraction(1)} if after in rows else {})))
    return {state: {action: mix(outcomes) for action, outcomes in rows[state].items()} for state in rows}


GAMMA, MODEL = number(DISCOUNT), read_model()


def follow(policy: Policy) -> dict[str, Step]:
    return {state: mix([(share, MODEL[state][action]) for action, share in policy[state].items()]) for state in MODEL}


def backup(step: Step, values: Values) -> Value:
    reward, chances = step
    return reward + GAMMA * sum(chance * values[state] for state, chance in chances.items())


def action_values(values: Values) -> dict[str, Values]:
    return {state: {action: backup(step, values) for action, step in MODEL[state].items()} for state in MODEL}


def solve(steps: dict[str, Step]) -> Values:
    """Solves V = r + GAMMA P V by elimination. A state that has no step here counts as 0."""
    known = {state: reward for state, (reward, _) in steps.items()}
    rows = {state: {to: GAMMA * chance for to, chance in steps[state][1].items() if to in steps} for state in steps}
    for state, row in rows.items():
        pivot = 1 - row.pop(state, Fraction(0))
        known[state] /= pivot
        row.update({to: weight / pivot for to, weight in row.items()})
        for other, other_row in rows.items():
            if factor := other_row.pop(state, 0):
                known[other] += factor * known[state]
                other_row.update({to: other_row.get(to, 0) + factor * weight for to, weight in row.items()})
    return known
