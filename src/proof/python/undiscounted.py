"""Evaluation at discount 1, where a policy can loop for ever."""

from fractions import Fraction

from model import Policy, Step, Value, Values, backup, follow, solve


def reachable(steps: dict[str, Step], state: str) -> set[str]:
    found, frontier = {state}, [state]
    while frontier:
        new = steps[frontier.pop()][1].keys() - found
        found |= new
        frontier += new
    return found


def loop_value(steps: dict[str, Step], loop: set[str]) -> Value:
    """A loop that is never left is worth 0 if it pays nothing, and otherwise has the sign of one round trip."""
    if all(steps[state][0] == 0 for state in loop):
        return Fraction(0)
    home, *others = loop
    trip = backup(steps[home], {home: Fraction(0), **solve({state: steps[state] for state in others})})
    return float("inf" if trip > 0 else "-inf" if trip < 0 else "nan")


def evaluate(policy: Policy) -> Values:
    steps = follow(policy)
    reach = {state: reachable(steps, state) for state in steps}
    loops: dict[str, Value] = {}
    for state, seen in reach.items():
        if state not in loops and all(state in reach[to] and sum(steps[to][1].values()) == 1 for to in seen):
            loops |= dict.fromkeys(seen, loop_value(steps, seen))
    endless = {state: sum(loops.get(to, Fraction(0)) for to in reach[state]) for state in steps}
    return {**endless, **solve({state: steps[state] for state in steps if state not in loops and endless[state] == 0})}
