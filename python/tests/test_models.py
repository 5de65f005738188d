"""Each kind of model, against NumPy's own solution of it."""

from collections import defaultdict
from fractions import Fraction

import gymnasium as gym
import numpy as np
import pytest
import scipy.sparse
from quantecon.markov import DiscreteDP

import flippoint

STATES_FIRST, ACTIONS_FIRST = "state, action, next", "action, state, next"
DESK = {("desk", "quit"): [(1.0, None, 0)], ("desk", "work"): [(1.0, "desk", 1)], ("desk", "burn"): [(1.0, "desk", -1)]}


def random_arrays(states=5, actions=3):
    generator = np.random.default_rng(1)
    weights = generator.random((states, actions, states)) * (generator.random((states, actions, states)) < 0.6)
    weights[:, :, 0] += 0.1
    return weights / weights.sum(axis=2, keepdims=True), generator.normal(size=(states, actions))


def values_of(policy, chances, rewards, gamma):
    moves = np.einsum("sa,san->sn", policy, chances)
    return np.linalg.solve(np.eye(len(moves)) - gamma * moves, (policy * rewards).sum(axis=1))


def arrays_of(environment):
    table = environment.unwrapped.P
    chances, rewards = np.zeros((len(table), len(table[0]), len(table))), np.zeros((len(table), len(table[0])))
    for state, actions in table.items():
        for action, outcomes in actions.items():
            for chance, after, reward, is_done in outcomes:
                chances[state, action, after] += 0 if is_done else chance
                rewards[state, action] += chance * reward
    return chances, rewards


# With as many actions as states, only the stated axes tell the two orders apart.
@pytest.mark.parametrize("actions", [3, 5])
def test_every_layout_of_arrays_gives_the_same_values(actions):
    chances, rewards = random_arrays(5, actions)
    swapped, sparse = chances.transpose(1, 0, 2), scipy.sparse.csr_array
    states, choices = np.divmod(np.arange(5 * actions), actions)
    models = [
        ((chances, rewards), STATES_FIRST),
        ((chances.tolist(), np.broadcast_to(rewards[:, :, None], chances.shape)), STATES_FIRST),
        ((swapped, rewards), ACTIONS_FIRST),
        ((sparse(chances.reshape(-1, 5)), rewards), STATES_FIRST),
        ((sparse(swapped.reshape(-1, 5)), rewards), ACTIONS_FIRST),
        (([sparse(matrix) for matrix in swapped], rewards), ACTIONS_FIRST),
        (DiscreteDP(rewards, chances, 0.5), None),
        (DiscreteDP(rewards.ravel(), sparse(chances.reshape(-1, 5)), 0.5, states, choices), None),
    ]
    expected = values_of(np.full((5, actions), 1 / actions), chances, rewards, 0.9)
    for model, axes in models:
        audit = flippoint.audit(model, gamma=0.9, axes=axes)
        np.testing.assert_allclose(audit.values.reference, expected, rtol=1e-12)
        np.testing.assert_allclose(audit.q, rewards + 0.9 * chances @ expected, rtol=1e-12)


def test_a_discrete_dp_keeps_its_discount_and_its_missing_actions():
    model = DiscreteDP([[5, 10], [-1, -np.inf]], [[(0.5, 0.5), (0, 1)], [(0, 1), (0.5, 0.5)]], 0.95)
    audit = flippoint.audit(model, reference="optimal")
    np.testing.assert_allclose(audit.values.reference, model.solve("policy_iteration").v)
    assert np.isnan(audit.q).tolist() == [[False, False], [False, True]]


@pytest.mark.parametrize(
    ("name", "options", "actions"),
    [
        ("FrozenLake-v1", {}, ("left", "down", "right", "up")),
        ("FrozenLake-v1", {"desc": ["FFH", "SFF", "HFG"]}, ("left", "down", "right", "up")),
        ("CliffWalking-v1", {}, ("up", "right", "down", "left")),
        ("Taxi-v4", {}, ("south", "north", "east", "west", "pickup", "dropoff")),
    ],
)
def test_an_environment_gives_its_table_start_and_action_names(name, options, actions):
    environment = gym.make(name, **options)
    chances, rewards = arrays_of(environment)
    q = np.random.default_rng(2).normal(size=rewards.shape)
    audit = flippoint.audit(environment, q, gamma=0.9, reference="optimal")
    greedy = np.eye(len(actions))[q.argmax(axis=1)]
    expected = environment.unwrapped.initial_state_distrib @ values_of(greedy, chances, rewards, 0.9)
    assert audit.returns.noisy == pytest.approx(expected, rel=1e-9, abs=1e-12)
    assert (audit.actions, audit.q.shape) == (actions, q.shape)


def test_a_policy_a_start_and_a_dictionary_may_use_gymnasiums_numbers():
    environment, policy = gym.make("FrozenLake-v1"), np.arange(16) % 4
    chances, rewards = arrays_of(environment)
    q = defaultdict(lambda: np.zeros(4), {np.int64(14): np.array([0, 0, 1.0, 0])})
    audit = flippoint.audit(environment, q, gamma=0.9, reference=policy, start=14)
    assert audit.returns.reference == pytest.approx(values_of(np.eye(4)[policy], chances, rewards, 0.9)[14])
    greedy = np.eye(4)[np.where(np.arange(16) == 14, 2, 0)]
    assert audit.returns.noisy == pytest.approx(values_of(greedy, chances, rewards, 0.9)[14])


def test_sarsas_table_is_judged_against_its_own_policy():
    chances, rewards = random_arrays()
    policy = 0.7 * np.eye(3)[rewards.argmax(axis=1)] + 0.1
    audit = flippoint.audit(
        (chances, rewards), rewards, gamma=0.9, axes=STATES_FIRST, reference="epsilon-greedy", epsilon=0.3
    )
    np.testing.assert_allclose(audit.values.reference, values_of(policy, chances, rewards, 0.9))


@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist])
def test_a_start_a_policy_and_shifts_as_arrays_or_lists(form):
    chances, rewards = random_arrays()
    start, policy, shifts = np.array([0, 0.25, 0, 0.75, 0]), np.tile([0.5, 0, 0.5], (5, 1)), 3 * rewards[::-1]
    settings = {"start": form(start), "reference": form(policy), "perturbation": form(shifts)}
    audit = flippoint.audit((chances, rewards), gamma=0.9, axes=STATES_FIRST, **settings)
    values = values_of(policy, chances, rewards, 0.9)
    assert audit.returns.reference == pytest.approx(start @ values)
    np.testing.assert_allclose(audit.estimates, rewards + 0.9 * chances @ values + shifts)


def test_dictionaries_of_transitions_and_shifts():
    shifts = {("desk", "work"): -1.1, ("desk", "burn"): 1.1}
    audit = flippoint.audit(DESK, gamma=Fraction(9, 10), reference={"desk": "quit"}, perturbation=shifts)
    assert (audit.returns.reference, audit.returns.exact, audit.returns.noisy) == pytest.approx((0, 10, -10))
    assert audit.verdict == "worse"
    assert audit.flips == [("desk", ("burn",), ("work",), pytest.approx(20))]
    assert audit.blame == {"desk": pytest.approx(10)}
    assert audit.to_frame().set_index("action")["estimate"].to_dict() == pytest.approx(
        {"quit": 0, "work": -0.1, "burn": 0.1}
    )


def faults():
    chances, rewards = random_arrays()
    leaky, empty, unknown = chances.copy(), chances.copy(), rewards.copy()
    leaky[2, 1] *= 0.5
    empty[2, 1] = 0
    unknown[2, 1] = np.nan
    arrays, place = {"gamma": 0.9, "axes": STATES_FIRST}, "State .?2.?, action .?1"
    return [
        ((leaky, rewards), arrays, place),
        ((chances, unknown), arrays, place),
        ((scipy.sparse.csr_array(empty.reshape(-1, 5)), rewards), arrays, place),
        ((chances, rewards), {**arrays, "q": unknown, "reference": "optimal"}, place),
        ((chances, rewards), {**arrays, "perturbation": unknown}, place),
        ((chances, rewards), {**arrays, "reference": np.array([0, 1, 7, 0, 0])}, "“2”"),
        ((chances, rewards), {**arrays, "start": np.ones(4)}, r"needs \(5,\)"),
        ((chances, rewards), {"gamma": 0.9}, "Say how P is laid out"),
        ((chances, rewards), {**arrays, "axes": ACTIONS_FIRST}, "does not fit the axes"),
        ((chances, rewards.T), arrays, r"needs \(5, 3\)"),
        ((chances, rewards), {"axes": STATES_FIRST}, "give gamma"),
        ((chances, rewards), {**arrays, "q": rewards}, "Say what q estimates"),
        ((chances, rewards), {**arrays, "q": rewards[:4], "reference": "optimal"}, "4 rows"),
        ((chances, rewards), {**arrays, "noize": {}}, "noize"),
        ({("s", "a"): [(0.5, None, 0)]}, {"gamma": 0.9}, "^(?!Line).*“s”.*“a”"),
        ({("s", "a"): [(1, None, float("nan"))]}, {"gamma": 0.9}, r"\('s', 'a'\)"),
        ((chances, rewards), {"axes": STATES_FIRST, "gama": 0.9}, "gama"),
        ((chances, rewards), {**arrays, "reference": "best"}, "epsilon-greedy"),
        ("FrozenLake-v1", {"gamma": 1}, "gymnasium.make"),
        (gym.make("Blackjack-v1"), {"gamma": 1}, "no table of transitions"),
        (chances, arrays, "pair of arrays"),
    ]


@pytest.mark.parametrize(("model", "arguments", "words"), faults())
def test_a_fault_is_a_value_error_that_names_its_place(model, arguments, words):
    with pytest.raises(ValueError, match=words):
        flippoint.audit(model, **arguments)


def test_a_next_state_without_rows_is_terminal_with_a_warning():
    with pytest.warns(UserWarning, match="Taken as terminal.*“dsek”.*misspelt"):
        audit = flippoint.audit({("desk", "work"): [(1, "dsek", 1)]}, gamma=0.9)
    assert audit.returns.reference == 1
