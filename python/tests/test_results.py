"""Results, links, files and marks."""

import html
import json
import pickle
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import flippoint

CASES = sorted((Path(__file__).parents[2] / "crates/core/tests/cases").rglob("*.case.json"))
DESK = {
    "version": 1,
    "gamma": 0.9,
    "transitions": [["desk", "quit", None, 1, 0], ["desk", "work", "desk", 1, 1], ["desk", "burn", "desk", 1, -1]],
    "reference": {"desk": "quit"},
    "perturbation": {"desk": {"quit": 1.25, "work": -2.5, "burn": 2.5}},
}


def assert_holds(expected, found, tolerance):
    """Step functions are left to the core's tests, since a case lists only the steps that move."""
    if isinstance(expected, dict):
        for key in expected.keys() - {"curve", "band"}:
            assert_holds(expected[key], found[key], tolerance)
    elif isinstance(expected, list):
        for pair in zip(expected, found, strict=True):
            assert_holds(*pair, tolerance)
    else:
        assert found == (
            pytest.approx(expected, rel=1e-9, abs=tolerance)
            if type(expected) is float or type(expected) is int
            else expected
        )


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name)
def test_a_case_with_a_known_answer(path):
    case = json.loads(path.read_text("utf-8"))

    def report():
        return flippoint.load(case["request"]["scenario"]).report(*case["request"].get("parts", []))

    if "error" in case:
        with pytest.raises(ValueError, match="(?is)" + "".join(f"(?=.*{re.escape(word)})" for word in case["error"])):
            report()
    else:
        assert_holds(case.get("expect", {}), report(), case["tolerance"])


def test_the_curve_the_band_and_the_proof():
    # Q is 0, 1 and −1, so quit overtakes work at 1 / 1.5, and burn overtakes quit at 1 / 0.5.
    audit = flippoint.load(DESK)
    np.testing.assert_allclose([audit.curve.magnitude, audit.curve.value], [[0, 2 / 3, 2], [10, 0, -10]], atol=1e-9)
    assert audit.band.thresholds["flip"] == pytest.approx(0.5)
    assert audit.band.worst.to_frame()["value"].tolist() == pytest.approx([10, 0, -10])
    assert audit.proof.returns == flippoint.ByPolicy(Fraction(0), Fraction(10), Fraction(-10))
    assert audit.proof.thresholds["flip"] == Fraction(1, 2)


def test_sampled_noise_agrees_with_its_closed_form():
    # Thirteen separate coins are too many policies to list. Only the first counts, and is wrong with chance Φ(−1/√2).
    rows = [[f"s{state}", action, None, 1, reward] for state in range(13) for action, reward in (("a", 1), ("b", 0))]
    scenario = {"version": 1, "gamma": 0.9, "transitions": rows, "reference": "optimal"}
    noise = flippoint.load(scenario, noise={"sigma": 1, "trials": 300_000}).noise
    assert (noise.method, noise.trials) == ("sampled", 300_000)
    assert noise.worse == pytest.approx(0.23975, abs=0.004)


def test_harmful_updates_are_found_and_inspected():
    work, quit_, burn = [[0, 1, 0]], [[1, 0, 0]], [[0, 0, 1]]
    audit = flippoint.load(DESK, [[quit_, work, quit_], [work, burn]])
    np.testing.assert_allclose(audit.learning.returns, [[0, 10, 0], [10, -10, np.nan]], atol=1e-9)
    assert audit.learning.harmful == pytest.approx(2 / 3)
    worst, other = audit.learning.harmful_updates
    assert (worst, other[:2]) == ((1, 0, pytest.approx(20), {"desk": pytest.approx(20)}), (0, 1))
    update = flippoint.load(audit.inspect(worst.run, worst.checkpoint).link)
    assert (update.returns.reference, update.returns.noisy) == pytest.approx((10, -10))
    with pytest.raises(ValueError, match="no update 1 in run 1"):
        audit.inspect(1, 1)


def test_a_run_is_the_same_however_many_are_made_beside_it():
    learning = {"agent": "sarsa", "episodes": 20, "checkpoints": 4, "max_steps": 20}
    few, many = (flippoint.load(DESK, learning={**learning, "runs": runs}).learning for runs in (1, 9))
    assert few.believed.tolist() == many.believed[:1].tolist()
    assert many.to_frame()["episodes"].tolist() == [5, 10, 15, 20] * 9


def test_whatever_it_writes_opens_again(tmp_path):
    audit = flippoint.load(DESK, title='</script> "é" \U0001f600')
    (tmp_path / "results.json").write_text(json.dumps(audit.report("curve")))
    audit.save(tmp_path / "page.html")
    audit.save(tmp_path / "scenario.json")
    sources = [
        f"{audit.link[:40]}\n {audit.link[40:]}",
        audit.link,
        f" https://example.org/a.html{audit.link}&compact\n",
        audit.report(),
        *tmp_path.iterdir(),
    ]
    for opened in [*map(flippoint.load, sources), pickle.loads(pickle.dumps(audit))]:
        assert opened.scenario == audit.scenario
    assert flippoint.load("#lesson=strictly-worse").returns.noisy == pytest.approx(-10)
    with pytest.raises(ValueError, match="damaged"):
        flippoint.load(audit.link[:-3])


@pytest.mark.filterwarnings("ignore:Taken as terminal")
def test_a_file_of_transitions_and_one_of_estimates(tmp_path):
    (tmp_path / "model.csv").write_text("state,action,next,p,r\ndesk,quit,end,1,0\ndesk,work,desk,1,1\n")
    np.save(tmp_path / "q.npy", [[1.0, 0.0]])
    audit = flippoint.load(str(tmp_path / "model.csv"), tmp_path / "q.npy", gamma=0.5, reference="optimal")
    assert (audit.returns.reference, audit.returns.noisy, audit.states) == (pytest.approx(2), 0, ("desk", "end"))


def test_a_title_stays_text_in_a_notebook():
    output = flippoint.load(DESK, title='"><img src=x>')._repr_html_()
    assert "<img" not in output
    assert html.unescape(re.search(r'title="([^"]*)"', output)[1]) == '"><img src=x>'


def test_an_attempt_at_another_task_is_flagged():
    task = flippoint.load(DESK, exercise={"predict": True})
    right, wrong = (task.replace(attempt={"guess": guess}) for guess in ("2/3", 5))
    # With work worth 3, quit overtakes it at 3 / 1.5.
    rows = [[*row[:4], 3] if row[1] == "work" else row for row in DESK["transitions"]]
    forged = task.replace(transitions=rows, attempt={"guess": 2})
    assert forged.marks().passes
    marks = [flippoint.load(attempt.link).marks(task) for attempt in (right, wrong, forged, flippoint.load(DESK))]
    assert [(mark.passes, mark.altered) for mark in marks] == [
        (True, False),
        (False, False),
        (False, True),
        (False, True),
    ]


def test_one_table_has_no_runs_and_several_are_judged_against_the_optimum():
    model = {("desk", "quit"): [(1, None, 0)], ("desk", "work"): [(1, "desk", 1)]}
    one = flippoint.audit(model, "[[1. 0.]]", gamma=0.5, reference="optimal")
    with pytest.raises(ValueError, match="One table has no updates"):
        one.inspect(0, 0)
    assert one.replace(learning={"runs": 2}).learning.returns.shape == (2, 50)
    several = flippoint.audit(model, [[[0, 1]], [[1, 0]]], gamma=0.5)
    assert (several.returns.reference, several.verdict) == (pytest.approx(2), "worse")
