use super::*;
use crate::data_table::{Cell, DataTable};
use crate::figure::SeriesStyle;
use flippoint_core::scenario::{Exercise, Reference};
use flippoint_workbench::jobs::Engine;
use flippoint_workbench::{Edit, Effect, Environment, Event, Location, Results, Workbench};

const HEIGHT: FrameHeight = FrameHeight { wide: 450, narrow: 700 };

fn column(cells: Vec<Cell>) -> DataTable {
    DataTable::new("Title", &["x"], cells.len(), move |row| vec![cells[row].clone()])
}

fn csv_of(cell: Cell) -> String {
    csv(&column(vec![cell])).strip_prefix("\"x\"\r\n").unwrap().strip_suffix("\r\n").unwrap().into()
}

#[test]
fn csv_keeps_every_digit() {
    for value in [0.1 + 0.2, -1.0 / 3.0, 1e-300, 123456789012345.6, 2e300] {
        assert_eq!(csv_of(Cell::Signed(value)).parse(), Ok(value));
    }
    assert_eq!(
        [Cell::Number(-0.0), Cell::Share(0.25), Cell::Number(1e-300), Cell::Number(f64::NEG_INFINITY)].map(csv_of),
        ["0", "0.25", "1e-300", "\"minus infinity\""]
    );
}

#[test]
fn csv_has_plain_words_for_verdicts_and_infinities() {
    let equal = Cell::Marked { style: SeriesStyle::Equal, mark: '=', words: "equal" };
    let cells = [equal, Cell::Signed(f64::INFINITY), Cell::Number(f64::NAN)];
    assert_eq!(cells.map(csv_of), ["\"equal\"", "\"infinity\"", "\"undefined\""]);
}

#[test]
fn csv_guards_only_the_names_that_a_spreadsheet_would_change() {
    for name in ["=1+1", " =A", "+a", "-a", "@a", "\t=a", "1/2", "007", "1e5", "(1)", "$5", "TRUE", "SEPT2", "#N/A"] {
        assert_eq!(csv_of(Cell::text(name)), format!("\"'{name}\""));
    }
    for name in ["s0", "march", "a, b", "two\nlines", "▲ better", "état"] {
        assert_eq!(csv_of(Cell::text(name)), format!("\"{name}\""));
    }
    assert_eq!(csv_of(Cell::text("say \"a\"")), "\"say \"\"a\"\"\"");
}

#[test]
fn latex_escapes_commands_and_the_pages_symbols() {
    let cells = vec![Cell::text("[a]_1 & 5% \\input{x}\n\n#$"), Cell::text("σ ≈ <b>"), Cell::Number(f64::NEG_INFINITY)];
    let expected = r"\begin{table}
\centering
\caption{Title}
\begin{tabular}{r}
\hline
x \\
\hline
{[}a]\_1 \& 5\% \textbackslash{}input\{x\}  \#\$ \\
$\sigma$ $\approx$ $<$b$>$ \\
$-\infty$ \\
\hline
\end{tabular}
\end{table}
";
    assert_eq!(latex(&column(cells)), expected);
    assert!(latex(&column(vec![Cell::text("±·×αγεσπ–’“”…‹›→−∞≈≤▲▼✓✗∑′")])).is_ascii());
}

#[test]
fn latex_sets_numbers_as_mathematics_and_leaves_names_as_text() {
    let cases = [
        (Cell::Number(-2.5e-12), r"$-2.5\times10^{-12}$"),
        (Cell::Signed(9e12), r"$+9\times10^{12}$"),
        (Cell::Share(1e-9), r"${<}0.0001\%$"),
        (Cell::Number(f64::NAN), "undefined"),
        (Cell::text("1e5 s_0 x^2"), r"1e5 s\_0 x\textasciicircum{}2"),
        (Cell::text("s₁₂ m⁻²"), "s$_{12}$ m$^{-2}$"),
    ];
    for (cell, expected) in cases {
        let text = latex(&column(vec![cell]));
        assert!(text.contains(&format!("\n{expected} \\\\\n")), "{text}");
    }
}

#[test]
fn latex_breaks_a_wide_cell_and_loses_no_letter() {
    // In \small a digit is 4.625 points wide, and the page 345 less 8 of padding: 72 to a line.
    let text = latex(&column(vec![Cell::Text("7".repeat(100))]));
    let lines = format!(r"{{@{{}}l@{{}}}}{} \\ {}\end{{tabular}}", "7".repeat(72), "7".repeat(28));
    assert!(text.contains(&lines), "{text}");
}

#[test]
fn a_long_latex_table_breaks_across_pages() {
    let text = latex(&column(vec![Cell::Number(1.0); 41]));
    assert!(text.contains("\\begin{longtable}{r}") && text.matches("$1$ \\\\").count() == 41);
}

/// The results of the first lesson, after `edit`.
fn results_after(edit: Edit) -> Results {
    let (mut workbench, mut engine) = (Workbench::new(Environment::default()), Engine::default());
    let mut events =
        vec![Event::Edit(edit), Event::Navigated(Location { fragment: "#lesson=no-gain".into(), ticket: None })];
    while let Some(event) = events.pop() {
        for effect in workbench.update(event, 0.0).effects {
            if let Effect::RunOnPage(slice) = effect {
                events.push(Event::RanOnPage(engine.run(slice, &|| 0.0)));
            }
        }
    }
    workbench.state().results()
}

#[test]
fn the_printout_has_the_model_the_error_the_choices_and_the_returns() {
    let Results::Revealed(screen) = results_after(Edit::Exercise(Exercise::default())) else { panic!("not revealed") };
    let text = printout(screen.problem(), &screen.step);
    for line in [
        "“Show the proof”",
        "Discount: 0.9\nStart: s0\n",
        "  s0     b       s0    1            1\n",
        "  s0     b       1       −1.1   −0.1\n",
        "  s0     a          b             a             flipped\n",
        "  reference     0\n  exact greedy  10\n  noisy greedy  0\n",
        "is equal to the reference’s",
    ] {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
}

#[test]
fn against_the_optimum_the_printout_calls_an_equal_return_optimal() {
    let optimal = Edit::Reference(Reference::Optimal);
    let Results::Revealed(screen) = results_after(optimal) else { panic!("not revealed") };
    // Now b leads by 10 − 0, which its error of −1.1 cannot undo.
    let text = printout(screen.problem(), &screen.step);
    assert!(text.ends_with("The noisy-greedy return is optimal.\n"), "{text}");
}

#[test]
fn a_concealed_printout_is_a_worksheet() {
    let Results::Concealed(worksheet) =
        results_after(Edit::Exercise(Exercise { predict: true, ..Exercise::default() }))
    else {
        panic!("not concealed")
    };
    let text = worksheet_printout(&worksheet);
    assert!(text.contains("  s0     b       1       −1\n") && text.contains("Predict"));
    assert!(["estimate", "exact greedy", "flipped", "returns"].iter().all(|word| !text.contains(word)), "{text}");
}

#[test]
fn a_title_is_inert_in_every_snippet() {
    let title = "\"><b>\n\n```{{#include x}} @A";
    for platform in Platform::ALL {
        let text = snippet(platform, "https://example.org/a/", "#v1xA&lock", title, HEIGHT);
        assert!(text.contains("&#34;&#62;&#60;b&#62;  &#96;&#96;&#96;&#123;&#123;#include x&#125;&#125; @A"), "{text}");
        assert!(text.contains("https://example.org/a/#v1xA&amp;lock") && !text.contains("<b>"), "{text}");
    }
}

#[test]
fn the_element_loads_its_script_from_beside_the_page() {
    let text = snippet(Platform::FittedHtml, "../tool/index.html?from=a/b", "#v1xA", "", HEIGHT);
    assert!(text.starts_with("<script src=\"../tool/embed.js\""), "{text}");
}

#[test]
fn an_address_is_cleaned_and_judged() {
    assert_eq!(page_address(" https://example.org/a b/\"(x)#old "), "https://example.org/a%20b/%22%28x%29");
    let cases: [(Reach, &[&str]); 4] = [
        (Reach::Anyone, &["https://example.org/", "HTTP://localhost.example.org:80", "https://127.example.org"]),
        (Reach::ThisComputer, &["file:///a.html", "http://localhost:8080/", "http://127.0.0.1/", "http://[::1]:80/"]),
        (Reach::SameSite, &["tool/index.html", "/a:b/", "../"]),
        (Reach::Nobody, &["", "about:srcdoc", "blob:https://example.org/1", "javascript:void(0)", "data:text/html,"]),
    ];
    for (expected, addresses) in cases {
        for address in addresses {
            assert_eq!(reach(address), expected, "{address}");
        }
    }
}

#[test]
fn file_names_are_plain() {
    assert_eq!(file_name("../One flip, no gain!", ".json"), "one-flip-no-gain.json");
    assert_eq!(file_name("図", ".svg"), "flip-point.svg");
}
