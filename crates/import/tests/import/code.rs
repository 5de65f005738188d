use crate::{FOREST_ROWS, assert_refused, assert_says, read, rows};
use flippoint_core::format::read_scenario;
use flippoint_core::scenario::{Number, Pick};
use flippoint_import::{Given, Kind, read_model};

pub const SCRIPT: &str = r#"'''It's a forest. GAMMA = 0.5 would be too low.'''
import math, time
start = time.time()
GAMMA: float = 9 / 10  # the discount }
FIRE, PRICE = 1/4, 12
START = "grown"
TRANSITIONS: dict[tuple[str, str], list] = {
    # (probability, next, reward)
    ("young", "wait"): [(FIRE, "young", 0.), (1 - FIRE, 'grown', 0)],
    ("young", "cut"): [(1.0, "young", .5),],  # it's cheap
    ("grown", "wait"): ((0.25, "young", -0), (3/4, "grown", (2 + 3) / 2)),
    ("grown", "cut"): (1, "sold", +PRICE),
}
REFERENCE = {"young": "wait", "grown": {"wait": 1/3, "cut": 2/3}, "sold": None}

def evaluate(policy, GAMMA=0.1):
    REFERENCE = {}
    REFERENCE["young"] = [p for p, _, _ in TRANSITIONS[("young", "cut")]]
    return math.ceil(1 / (1 - GAMMA))

if __name__ == "__main__":
    PERTURBATION = {("young", "wait"): +0.1, ("grown", "cut"): -1.1, ("young", "cut"): 0}
    for key, value in PERTURBATION.items():
        print("%s: %+.2f" % (key, value), end="\n")
Q = {key: evaluate(REFERENCE) for key in TRANSITIONS}
"#;

pub const GYMNASIUM: &str = "{10: {1: [(np.float64(1.0), np.int64(2), np.float32(-1.5), np.True_)],
      0: [(0.5, np.int64(2), 1, np.False_),
          (0.5, 2, 3, False)]},
 2: {0: [(1.0, 10, 0, False)]}}";

pub const TOOLBOX: &str = r#"{"P": [[[0.25, 0.75], [0, 1]], [[1, 0], [1, 0]]], "R": [[1, 2], [3, 4]]}"#;
pub const QUANTECON: &str =
    r#"{"R": [[1, 2], [3, -Infinity]], "Q": [[[0.25, 0.75], [1, 0]], [[0, 1], [0.5, 0.5]]], "beta": 0.95}"#;
pub const SCENARIO: &str = r#"{"version": 1, "transitions": [["x", "a", "y", 1, 2], ["y", "a", null, 1, "1/3"]]}"#;

#[test]
fn a_whole_script_gives_its_model_and_settings() {
    let expected = read_scenario(
        r#"{"version": 1, "gamma": 0.9, "start": "grown", "transitions": [],
            "reference": {"young": "wait", "grown": {"wait": "1/3", "cut": "2/3"}},
            "perturbation": {"young": {"wait": 0.1, "cut": 0}, "grown": {"cut": -1.1}}}"#,
    )
    .unwrap();
    for text in
        [SCRIPT.into(), SCRIPT.replace('\n', "\r\n"), SCRIPT.replace('\n', "\n    ").replacen("'''", "    '''", 1)]
    {
        assert_eq!(rows(&text), FOREST_ROWS);
        let found = read(&text).complete().unwrap();
        assert_eq!((found.gamma.value(), &found.start), (0.9, &expected.start));
        assert_eq!((&found.reference, &found.perturbation), (&expected.reference, &expected.perturbation));
    }
}

#[test]
fn dictionaries_of_every_shape_agree() {
    for text in [
        "{('x', 'a'): [(1, 'y', 2)]}",
        "{'y': {}, 'x': {'a': [(1, 'y', 2)]}}",
        "// saved\n{\"\\u0078\": {\"a\": [[\"1/1\", \"y\", 2, false]]}}",
        "```python\nACTIONS = {0: [0, 1]}\nmy_model = {'x': {'a': [(1, 'y', 2)]}}\n```",
        ">>> P\ndefaultdict(<class 'dict'>, {'x': {'a': [(1, 'y', 2)]}})",
        "TERMINAL = {'y'}\nP = {'x': {'a': [(1, 'y', 2)]}, 'y': {'a': [(1, 'y', 5)]}}",
    ] {
        assert_eq!(rows(text), "x a y 1 2", "{text}");
    }
    assert_eq!(
        rows("{((0,1), 'up'): [(1, (0, 1), 2)], (1, 1): {'up': [(1, None, 3)]}}"),
        "(0, 1) up (0, 1) 1 2; (1, 1) up - 1 3"
    );
}

#[test]
fn what_is_computed_is_refused_with_its_line() {
    for (addition, words) in [
        ("TRANSITIONS[('young', 'cut')] = []", ["TRANSITIONS", "line 26"]),
        ("TRANSITIONS['young', 'cut'].append((0, 'x', 1))", ["TRANSITIONS", "line 26"]),
        ("def tweak():\n    REFERENCE.update(young='cut')", ["REFERENCE", "line 27"]),
        ("GAMMA *= 0.5", ["GAMMA", "line 26"]),
        ("for FIRE in (0.1, 0.2): pass", ["FIRE", "line 26"]),
        ("if fast: GAMMA = 0.5", ["GAMMA", "line 26"]),
    ] {
        assert_refused(format!("{SCRIPT}{addition}"), &words);
    }
    for computed in ["math.exp(-0.1)", "0.9 ** 2", "9 // 10", "0.9 if fast else 0.5"] {
        assert_refused(SCRIPT.replace("9 / 10", computed), &["Line 4", computed, "never run"]);
    }
    assert_refused("P = {('x', 'a'): [(1, 'x', 0)]}\nREFERENCE = {s: 'a' for s in 'x'}", &["Line 2", "never run"]);
    assert_refused("{('x', 'a'): [(1, 'x', 0)],\n('x', 'a'): [(1, 'x', 1)]}", &["Line 2", "twice"]);
    assert_refused("{('x', 'a'): [('x', 1, 0)]}", &["“x” is not a number"]);
}

#[test]
fn a_gymnasium_table_is_ordered_by_number_and_needs_its_start() {
    assert_eq!(rows(GYMNASIUM), "2 0 10 1 0; 10 0 2 0.5 1; 10 0 2 0.5 3; 10 1 - 1 -1.5");
    assert_eq!(read(GYMNASIUM).kind, Kind::Gymnasium);
    assert_says(&read(GYMNASIUM).complete().unwrap_err().message, &["gamma", "start"]);
    let exported =
        r#"{"P": {"0": {"0": [[1, 1, 0, false]]}, "1": {"0": [[1, 0, 0, true]]}}, "gamma": 1, "start": [0, 1]}"#;
    let start = read(exported).complete().unwrap().start.unwrap();
    assert_eq!(*start, Pick::Mix([("1".into(), 1.into())].into_iter().collect()));
}

#[test]
fn the_given_discount_and_start_apply_only_where_the_file_has_none() {
    let given = Given { gamma: Some(Number::clamped(0.5)), start: Some(Pick::One("y".into())) };
    let with_both = SCENARIO.replace('{', r#"{"gamma": 0.8, "start": "x", "#);
    for (text, gamma, start) in
        [(format!("\u{feff}{SCENARIO}"), 0.5, "y"), (with_both, 0.8, "x"), (SCRIPT.into(), 0.9, "grown")]
    {
        let scenario = read_model("", text.as_bytes(), &given).unwrap().complete().unwrap();
        assert_eq!((scenario.gamma.value(), &*scenario.start.unwrap()), (gamma, &Pick::One(start.into())));
    }
    assert_eq!((read(SCENARIO).kind, read(SCENARIO).needs_gamma), (Kind::Scenario, true));
    assert_refused(SCENARIO.replace("transitions", "rows"), &["“rows”"]);
}

#[test]
fn toolbox_rewards_may_have_one_two_or_three_axes() {
    let with = |rewards| rows(&TOOLBOX.replace("[[1, 2], [3, 4]]", rewards));
    assert_eq!(with("[5, 6]"), "0 0 0 0.25 5; 0 0 1 0.75 5; 0 1 0 1 5; 1 0 1 1 6; 1 1 0 1 6");
    assert_eq!(rows(TOOLBOX), "0 0 0 0.25 1; 0 0 1 0.75 1; 0 1 0 1 2; 1 0 1 1 3; 1 1 0 1 4");
    assert_eq!(
        with("[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]"),
        "0 0 0 0.25 1; 0 0 1 0.75 2; 0 1 0 1 5; 1 0 1 1 4; 1 1 0 1 7"
    );
    assert_refused(TOOLBOX.replace("[3, 4]", "[3]"), &["length 1", "states × actions"]);
    assert_refused(TOOLBOX.replace("[0, 1]", "[0, 0]"), &["sum to 0"]);
}

#[test]
fn both_quantecon_forms_leave_out_unavailable_actions() {
    let pairs = "s_indices = [1, 0, 0]\na_indices = [0, 0, 1]\nR = [3, 1, 2]\nbeta = 0.95\n\
        Q = np.array([(0, 1), (0.25, 0.75), (1, 0)], dtype=float)";
    let spelt = ["-np.inf", "-float('inf')", "\"-inf\""].map(|infinity| QUANTECON.replace("-Infinity", infinity));
    for text in [QUANTECON, pairs, &spelt[0], &spelt[1], &spelt[2]] {
        assert_eq!(rows(text), "0 0 0 0.25 1; 0 0 1 0.75 1; 0 1 0 1 2; 1 0 1 1 3", "{text}");
        assert_eq!(read(text).complete().unwrap().gamma.value(), 0.95);
    }
    assert_refused(QUANTECON.replace("[3,", "[-inf,"), &["State 1", "no available action"]);
}
