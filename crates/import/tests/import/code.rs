use crate::{FOREST_ROWS, assert_refused, assert_says, read, rows};
use flippoint_core::Problem;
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

/// Four lines, so that what is added begins on line 5.
const TABLE: &str = "import copy, json, random
import numpy as np
ENDS = [(1, None, 2)]
P = {'s': {'a': [[1, None, 1]], 'b': ENDS}}
";

#[test]
fn a_table_that_is_changed_under_any_name_is_refused_with_the_line() {
    for (addition, line) in [
        ("for actions in P.values():\n    actions['a'] = []", 6),
        ("for s, actions in P.items():\n  for a in actions:\n    for o in actions[a]:\n      o[2] -= 1", 8),
        ("for i, (a, outcomes) in enumerate(sorted(P['s'].items())): outcomes.clear()", 5),
        ("alias = P\nother = alias\ndel other['s']['b']", 7),
        ("row = P['s']['a']\nrow += [(0, 's', 0)]", 6),
        ("n, row = 0, P['s'].get('a')\nrow[0] = (1, None, 9)", 6),
        ("(row,) = P['s']['a']\nrow[2] **= 2", 6),
        ("first = second = P['s']\nsecond |= {'c': []}", 6),
        ("row = [] if fast else P['s']['a']\nrow.reverse()", 6),
        ("if (row := P['s']['a']): row.pop()", 5),
        ("removed = P['s'].pop('b')", 5),
        ("print(P.setdefault('t', {}))", 5),
        ("P.get('s').update(b=[])", 5),
        ("P.__setitem__('s', {})", 5),
        ("dict.update(P, s={})", 5),
        ("add = P['s']['a'].append\nadd((0, 's', 0))", 5),
        ("[o.clear() for o in P['s'].values()]", 5),
        ("list(map(lambda actions: actions.clear(), P.values()))", 5),
        ("shallow = dict(P)\nshallow['s']['a'] = []", 6),
        ("shallow = {**P}.copy()\nshallow['s']['a'] = []", 6),
        ("shallow = {s: actions for s, actions in P.items()}\nshallow['s'].clear()", 6),
        ("rows = {}\nrows['x'] = []\nrows['x'].append(P['s'])\nrows['x'][0].clear()", 8),
        ("def main():\n    tweak(1, P)\ndef tweak(n, table):\n    table['s']['a'][0][2] = n", 8),
        ("def tweak(n=0, table=None): table.clear()\ntweak(table=P)", 5),
        ("def tweak(*tables): tables[0].clear()\ntweak(P)", 5),
        ("def row(s):\n    return P[s]\nrow('s')['a'] = []", 7),
        ("def each():\n    yield P['s']\nfor actions in each(): actions.clear()", 7),
        ("class M:\n  def __init__(self, t):\n    self.t = t\n  def cut(self):\n    self.t['s'] = {}\nM(P).cut()", 9),
        ("from shaping import add_bonus\nadd_bonus(P, 0.1)", 6),
        ("agent.fit([P])", 5),
        ("random.shuffle(P['s']['a'])", 5),
        ("more = ENDS\nmore.append((0, 's', 0))", 6),
        ("(P, R) = load()", 5),
        ("old = P = {}", 5),
        ("from other import P", 5),
        ("with load() as P: pass", 5),
        ("globals()['P'] = {}", 5),
    ] {
        assert_refused(format!("{TABLE}{addition}"), &["changed", &format!("line {line},")]);
    }
}

#[test]
fn a_script_that_only_reads_its_table_is_accepted() {
    for addition in [
        "V = {s: 0 for s in P}\nfor s in P:\n    V[s] = max(sum(p * r for p, _, r in o) for o in P[s].values())",
        "def sweep(table, V):\n    for s, actions in table.items():\n        V[s] = len(actions)\nsweep(P, {})",
        "for p, n, r in P['s']['a']:\n    r *= 2\n    log(r)\nr = np.zeros(2)\nr[0] = 1",
        "states = list(P)\nstates.append('end')\nstates.sort()\nfor s in P: graph.add_node(s)",
        "for s, actions in P.items(): graph.add_node(s)",
        "for i, row in enumerate(P['s']['a']): i += 1",
        "shallow = dict(P)\nshallow['t'] = {}\nother = P.copy()\ndel other['s']",
        "deep = copy.deepcopy(P)\ndeep['s']['a'].clear()",
        "longer = P['s']['a'] + ENDS\nlonger.pop()\nshorter = ENDS[:1]\nshorter.pop()",
        "rows = []\nfor actions in P.values():\n    rows.append(actions)\nrows.reverse()",
        "def show():\n    row = P['s']\n    print(row)\ndef other():\n    row = []\n    row.append(1)",
        "def fresh():\n    P = {}\n    P['s'] = 1\nsizes = [len(P) for P in tables]",
        "class M:\n  P = None\n  def __init__(self, t):\n    self.t, self.V = t, {}\n    self.V['s'] = 0\nm = M(P)",
        "value = lambda outcomes: sum(o[2] for o in outcomes)\nbest = max(P['s'], key=lambda a: value(P['s'][a]))",
        "with open('p.json', 'w') as file:\n    json.dump(P, file)  # P.clear()\nprint(f'{P}', 'P.clear()')",
        "total = 0 if P['s'] else 1\ntotal += P['s'] == {}",
    ] {
        assert_eq!(rows(&format!("{TABLE}{addition}")), "s a - 1 1; s b - 1 2", "{addition}");
    }
}

#[test]
fn an_array_is_changed_through_its_views_and_not_through_its_copies() {
    let arrays = "P = np.array([[(1, 0), (0, 1)]])\nR = np.array([3, 4])\n";
    for view in [
        "for matrix in P: matrix /= 2",
        "column = P[:, 0]; column[0] = 1",
        "flat = R.reshape(-1); flat *= 2",
        "np.fill_diagonal(P[0], 0)",
        "np.clip(R, 0, 1, out=R)",
    ] {
        assert_refused(format!("{arrays}{view}"), &["changed", "line 3,"]);
    }
    for copy in [
        "V = R.copy(); V[0] = 1; W = np.array(R); W += 1",
        "Q = R + 0.9 * P @ V; Q[0] = 0; V = np.max(P, axis=1); V[0] = 0",
        "total = P[0, 0, 1]; total += R[0]",
        "import mdptoolbox; mdptoolbox.mdp.ValueIteration(P, R, 0.9).run()",
    ] {
        assert_eq!(rows(&format!("{arrays}{copy}")), "0 0 0 1 3; 1 0 1 1 4", "{copy}");
    }
}

pub const CHANCES: &str = "transition_probs = {'sold': {},
    'young': {'wait': {'young': 0.25, 'grown': 0.75}, 'cut': {'young': 1}},
    'grown': {'wait': {'young': 0.25, 'grown': 0.75}, 'cut': {'sold': 1}}}
rewards = {'young': {'cut': {'young': 0.5}}, 'grown': {'wait': {'grown': 2.5}, 'cut': {'sold': 12}}}";

#[test]
fn nested_chances_take_their_rewards_from_beside_them() {
    let json = CHANCES.replace("transition_probs =", "{'T':").replace("\nrewards =", ", 'R':").replace('\'', "\"");
    assert_eq!((rows(CHANCES), rows(&(json + "}"))), (FOREST_ROWS.into(), FOREST_ROWS.into()));
    assert_says(&read(CHANCES).remarks[0], &["no reward", "There are 3"]);
    for chances in [
        "{'x': {'a': {'x': 0.5, None: 0.5}, 'b': {'y': 1}}}",
        "{('x', 'a'): {'x': 0.5, None: 0.5}, ('x', 'b'): {'y': 1}}",
        "{('x', 'a', 'x'): 0.5, ('x', 'a', None): 0.5, ('x', 'b', 'y'): 1}",
    ] {
        for (rewards, [stay, end, leave]) in [
            ("{'x': 7, 'y': 0}", [7, 7, 7]),
            ("{'x': {'a': 2, 'b': 3}}", [2, 2, 3]),
            ("{('x', 'b'): 3}", [0, 0, 3]),
            ("{('x', 'a', None): 4, ('x', 'b', 'x'): 5}", [0, 4, 0]),
        ] {
            let expected = format!("x a x 0.5 {stay}; x a - 0.5 {end}; x b y 1 {leave}");
            assert_eq!(rows(&format!("P = {chances}\nR = {rewards}")), expected);
        }
    }
    assert_eq!(rows("T = {(0, 1): {'up': {(0, 1): 1}}}\nR = {(0, 1): 5}"), "(0, 1) up (0, 1) 1 5");
}

#[test]
fn rewards_that_do_not_fit_the_chances_are_refused() {
    for (rewards, words) in [
        ("", ["Line 1", "no rewards"]),
        ("R = {'y': 1}", ["“y”", "arriving"]),
        ("R = {'z': 1}", ["Line 2", "“z”"]),
        ("R = {'x': {'y': 1}}", ["“y”", "not an action"]),
        ("R = {'x': {'a': {'z': 1}}}", ["“z”", "not a state"]),
        ("R = {'x': 1, 'x': 2}", ["Line 2", "twice"]),
        ("R = {'x': 1, ('x', 'a'): 2}", ["Line 2", "both"]),
    ] {
        assert_refused(format!("T = {{'x': {{'a': {{'y': 1}}}}}}\n{rewards}"), &words);
    }
    assert_refused(CHANCES.replace("'sold': 1}", "'sold': 0.5}"), &["Line 3", "sum to 0.5"]);
    assert_refused("{'x': {'a': [(1, 'x', 0)]},\n'x': {'b': [(1, 'x', 1)]}}", &["Line 2", "twice"]);
}

#[test]
fn arrays_named_t_and_r_are_read_by_their_shape() {
    let expected = "0 0 0 0.25 1; 0 0 1 0.75 1; 1 0 1 1 2";
    for text in [
        "T = np.array([[[0.25, 0.75], [0, 1]]])\nR = [1, 2]",
        "T = [[[0.25, 0.75]], [[0, 1]]]\nR = [[1], [2]]\nQ = np.zeros((2, 1))",
        r#"{"T": [[[0.25, 0.75]], [[0, 1]]], "R": [[[1, 1]], [[9, 2]]]}"#,
        r#"{"T": [[[0.25, 0.75], [0, 1]]], "R": [[[1, 1], [9, 2]]]}"#,
        "T = 100\nQ = [[[0.25, 0.75]], [[0, 1]]]\nR = [[1], [2]]",
    ] {
        assert_eq!(rows(text), expected, "{text}");
    }
    assert_refused(TOOLBOX.replace('P', "T"), &["as many actions as states", "Name it P"]);
    let the_same_either_way = "T = [[[1, 0], [0, 1]], [[0, 1], [1, 0]]]\nR = [[1, 2], [3, 4]]";
    assert_eq!(rows(the_same_either_way), "0 0 0 1 1; 0 1 1 1 2; 1 0 1 1 3; 1 1 0 1 4");
}

#[test]
fn a_probability_below_zero_by_rounding_is_zero() {
    let outcomes = "{('x', 'a'): [(0.8, 'x', 1), (0.2, None, 2), (1 - 0.8 - 0.2, 'x', 3)]}";
    assert_eq!(rows(outcomes), "x a x 0.8 1; x a - 0.2 2; x a x 0 3");
    assert_eq!(rows("P = [[[1, -5e-17], [0, 1]]]\nR = [1, 2]"), "0 0 0 1 1; 0 0 1 0 1; 1 0 1 1 2");
    assert_refused(outcomes.replace("1 - 0.8 - 0.2", "-1e-7"), &["negative"]);
}

#[test]
fn an_accent_is_one_letter_in_the_table_and_its_settings() {
    let text = "P = {'x': {'é': [(1, 'mûr', 0)]}, 'mu\u{302}r': {'e\u{301}': [(1, None, 1)]}}
GAMMA = 0.5
START = 'mu\u{302}r'
REFERENCE = {'x': 'e\u{301}', 'mu\u{302}r': 'é'}
PERTURBATION = {('mu\u{302}r', 'e\u{301}'): 1}";
    assert_eq!(rows(text), "x é mûr 1 0; mûr é - 1 1");
    assert!(Problem::new(read(text).complete().unwrap()).is_ok());
}
