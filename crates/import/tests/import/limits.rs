use crate::estimates::{npy, problem};
use crate::{FOREST_CSV, assert_refused, assert_says, read};
use flippoint_import::read_estimates;

fn table(rows: usize, row: impl Fn(usize) -> String) -> String {
    format!("s,a,next,p,r\n{}", (0..rows).map(|index| row(index) + "\n").collect::<String>())
}

#[test]
fn each_limit_is_refused_by_name() {
    let chain = |states| table(states, |state| format!("{state},a,{},1,0", state + 1));
    assert_eq!(read(&chain(10_000)).assumed_terminal, ["10000".into()]);
    assert_refused(chain(10_001), &["10,000 states"]);
    assert_refused(table(257, |action| format!("x,{action},x,1,0")), &["256 actions"]);
    assert_refused("s,a,next,p,r\n".to_string() + &"0,0,,0,0\n".repeat(4_000_001), &["4,000,000 rows"]);
    assert_refused(FOREST_CSV.replace("sold", &"x".repeat(201)), &["Line 7", "200 characters"]);
    assert_refused(FOREST_CSV.replace("12", "2e15"), &["Line 7", "1e15"]);
    assert_refused(vec![0; (256 << 20) + 1], &["256 MB"]);
    assert_refused(",".repeat(3 << 20), &["1 MB"]);
}

#[test]
fn nesting_and_names_within_names_are_bounded() {
    assert_refused("[".repeat(100_000), &["nested"]);
    assert_refused("A = B\nB = A\nP = {('x', 'a'): [(1, 'x', A)]}", &["nested"]);
    let doubling: String =
        (0..8).map(|level| format!("A{level} = 0{}\n", format!(" + A{}", level + 1).repeat(50))).collect();
    assert_refused(format!("{doubling}A8 = 1.{}\nP = {{('x', 'a'): [(1, 'x', A0)]}}", "0".repeat(9999)), &["limit"]);
}

#[test]
fn arrays_are_refused_by_their_shape() {
    let message = |shape, bytes| {
        read_estimates("q", &npy("|u1", "False", shape, &vec![0; bytes]), &problem(FOREST_CSV)).unwrap_err().message
    };
    assert_says(&message("(10001, 2, 2)", 40_004), &["10,000 tables"]);
    assert_says(&message("(101, 100, 2, 2)", 40_400), &["10,000 tables"]);
    assert_says(&message("(2000001, 2)", 4_000_002), &["4,000,000 estimates"]);
    // The shape alone is judged, since these tables would not even fit the model.
    let wide = problem(&table(500, |state| format!("{state},a,{},1,0", state + 1)));
    let runs = npy("|u1", "False", "(100, 81, 1, 1)", &[0; 8100]);
    assert_says(&read_estimates("q", &runs, &wide).unwrap_err().message, &["4,000,000 estimates"]);
    assert_says(&message("(4294967296, 4294967296)", 0), &["damaged"]);
}
