use super::document::{Block, Document, Span};
use super::{argument, latex::latex, markdown::markdown, python::python};
use flippoint_core::analysis::Audit;
use flippoint_core::proof::Proof;
use flippoint_core::{Problem, format};
use math_core::{LatexToMathML, MathDisplay};
use std::io::Write;
use std::process::{Command, Stdio};

const DESK: &str = r#""gamma": 0.9, "reference": {"desk": "quit"},
    "transitions": [["desk", "quit", null, 1, 0], ["desk", "work", "desk", 1, 1], ["desk", "burn", "desk", 1, -1]]"#;

/// `None` if the scenario with these keys is refused.
fn solved(keys: &str) -> Option<(Problem, Proof)> {
    let problem = Problem::new(format::read_scenario(&format!(r#"{{"version": 1, {keys}}}"#)).unwrap()).ok()?;
    let proof = Audit::new(problem.clone()).blocking().proof().unwrap().clone();
    Some((problem, proof))
}

fn document(keys: &str) -> Document {
    let (problem, proof) = solved(keys).unwrap();
    argument::write(&problem, &proof, None)
}

#[track_caller]
fn assert_says(keys: &str, passages: &[&str]) {
    let text = markdown(&document(keys)).replace(r"\text", "");
    for passage in passages {
        assert!(text.contains(passage), "{passage} is not in\n{text}");
    }
}

#[test]
fn a_counterexample_has_every_step_of_the_argument() {
    // Burning for ever is −1/(1 − 9/10).
    assert_says(
        &format!(r#"{DESK}, "perturbation": {{"desk": {{"work": -1.25, "burn": 1.25}}}}"#),
        &[
            r"Q^{\pi}({desk}, {work}) = 1 + \frac{9}{10} \cdot V^{\pi}({desk}) = 1",
            r"\hat{Q}({desk}, {burn}) = \frac{1}{4} > -\frac{1}{4} = \hat{Q}({desk}, {work})",
            r"Q^{\pi}({desk}, {burn}) = -1 < 0 = V^{\pi}({desk})",
            r"V^{\pi'}({desk}) = -1 + \frac{9}{10} \cdot V^{\pi'}({desk})",
            r"J(\pi') = -10 < 0 = J(\pi)",
            "would take ${work}$ at ${desk}$. Solved in the same way, its return is $10$.",
        ],
    );
}

#[test]
fn without_an_error_the_theorem_applies() {
    assert_says(DESK, &["No choice flips", "the theorem applies", r"J(\pi') = 10 > 0 = J(\pi)"]);
}

#[test]
fn each_tie_rule_is_named_with_what_it_takes() {
    for (rule, passage) in [
        ("keep", r"keeps the reference’s choice, so $\pi'$ takes ${quit}$"),
        ("first", r"the first of them, so $\pi'$ takes ${quit}$"),
        ("last", r"the last of them, so $\pi'$ takes ${work}$"),
        ("split", r"${quit}$ with probability $\frac{1}{2}$ and ${work}$ with probability $\frac{1}{2}$"),
    ] {
        assert_says(&format!(r#"{DESK}, "ties": "{rule}", "perturbation": {{"desk": {{"work": -1}}}}"#), &[passage]);
    }
}

#[test]
fn against_the_optimum_the_words_are_its_own() {
    let optimal = DESK.replace(r#"{"desk": "quit"}"#, r#""optimal""#);
    assert_says(&optimal, &[r"So $\pi'$ earns the optimal return"]);
    assert_says(&format!(r#"{optimal}, "perturbation": {{"desk": {{"quit": 11}}}}"#), &["is below optimal"]);
}

#[test]
fn endless_loops_are_explained() {
    let seesaw = |back: i32| {
        format!(
            r#""gamma": 1, "reference": {{"a": "end", "b": "go"}}, "perturbation": {{"a": {{"go": 9}}}},
            "transitions": [["a", "end", null, 1, 0], ["a", "go", "b", 1, 1], ["b", "go", "a", 1, {back}]]"#
        )
    };
    assert_says(&seesaw(-2), &["negative average reward", r"J(\pi') = -\infty < 0"]);
    assert_says(&seesaw(-1), &["rewards average 0", "that is not enough", r"$J(\pi')$ is undefined"]);
    assert_says(&seesaw(0), &["positive average reward", r"J(\pi') = \infty > 0"]);
}

#[test]
fn a_long_number_is_written_out_once() {
    let keys = r#""gamma": 0, "transitions": [["s", "a", null, 1, "-1/300000000000007"]]"#;
    assert_says(keys, &[r"$c_{1} \approx -3.33333 \times 10^{-15}$", "$c_{1}$ = −1 / 300000000000007"]);
}

#[test]
fn names_stay_text() {
    let document = document(r#""gamma": 0, "transitions": [["$a_1$ <b>|\n*\\x{ 字", "b", null, 1, 0]]"#);
    assert!(markdown(&document).contains(r"the state “\$a\_1\$ &#60;b&#62;\| \*\\x\{ 字”."));
    let latex = latex(&document);
    assert!(latex.contains(r"``\$a\_1\$ $<$b$>$$|$ {*}\textbackslash{}x\{ 字''."), "{latex}");
    assert!(latex.contains(r"\DeclareUnicodeCharacter{5B57}"));
}

/// A small scenario with many ties and loops.
fn random_scenario(draw: &mut impl FnMut(usize) -> usize) -> String {
    let mut pick = |choices: &[&str]| choices[draw(choices.len())].to_owned();
    let (mut rows, mut shifts) = (Vec::new(), Vec::new());
    for state in ["p", "q", "r"] {
        for action in ["a", "b"] {
            for chance in pick(&["1", "1", r#""1/3" "2/3""#]).split(' ') {
                let next = pick(&[r#""p""#, r#""q""#, r#""r""#, "null"]);
                rows.push(format!(r#"["{state}", "{action}", {next}, {chance}, {}]"#, pick(&["0", "0", "-1", "1"])));
            }
        }
        shifts.push(format!(r#""{state}": {{"a": {}}}"#, pick(&["0", "0", "1", "-1", "3", "-2.5"])));
    }
    format!(
        r#""transitions": [{}], "perturbation": {{{}}}, "gamma": {}, "ties": "{}", "scale": {}, "start": {},
        "reference": {}, "estimator": {}"#,
        rows.join(", "),
        shifts.join(", "),
        pick(&["0", "0.9", "1", "1", "1"]),
        pick(&["keep", "first", "last", "split"]),
        pick(&["0", "1", "1", "1.5"]),
        pick(&["null", r#"{"q": 0.25, "r": 0.75}"#]),
        pick(&[r#""uniform""#, r#""optimal""#, r#"{"p": "b", "q": {"a": 0.1, "b": 0.9}, "r": "a"}"#]),
        pick(&[
            "null",
            "null",
            r#"{"kind": "sweeps", "sweeps": 2}"#,
            r#"{"kind": "values", "error": {"q": -2}}"#,
            r#"{"kind": "features", "features": {"p": [1, 2, 0], "q": [1, 2, 1], "r": [1, 2, 3]}}"#,
            r#"{"kind": "table", "q": {"p": {"b": 1, "a": 1}}}"#,
        ]),
    )
}

fn formulas(document: &Document) -> Vec<&str> {
    let mut all = Vec::new();
    for block in &document.blocks {
        let spans: Vec<&Span> = match block {
            Block::Paragraph(spans) => spans.iter().collect(),
            Block::Table(rows) => rows.iter().flatten().collect(),
            Block::Equation(tex) => {
                all.extend(tex.split('\n'));
                continue;
            }
            Block::Heading(_) | Block::LongNumber(..) => continue,
        };
        all.extend(spans.into_iter().filter_map(|span| if let Span::Maths(tex) = span { Some(&**tex) } else { None }));
    }
    all
}

#[test]
fn random_scenarios_have_valid_formulas_and_scripts_that_agree() {
    let mut seed = 1_usize;
    let mut draw = |count: usize| {
        seed = (seed as u64 * 48_271 % 2_147_483_647) as usize;
        seed % count
    };
    let mut scripts = Vec::new();
    for (problem, proof) in (0..500).filter_map(|_| solved(&random_scenario(&mut draw))) {
        for formula in formulas(&argument::write(&problem, &proof, None)) {
            assert!(
                LatexToMathML::default().convert_with_local_state(formula, MathDisplay::Inline).is_ok(),
                "{formula}"
            );
        }
        scripts.push(python(&problem, &proof));
    }
    assert!(scripts.len() > 300);
    let runner = "import sys\nfor script in sys.stdin.read().split('\\0'):\n \
        try: exec(script, {})\n except Exception as error: sys.exit(script + repr(error))";
    let mut command = Command::new("python3");
    command.args(["-c", runner]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the tests need Python 3.11 or later");
    child.stdin.take().unwrap().write_all(scripts.join("\0").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("The verdict holds.").count(), scripts.len());
}
