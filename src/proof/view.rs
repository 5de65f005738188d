//! The proof on the page, with its downloads.

use super::document::{Block, Document, Span};
use super::{argument, latex::latex, markdown::markdown, python::python};
use crate::app::StateProps;
use crate::controls::{Hint, Pending, mathml};
use crate::dialogs::{Content, Download, Downloads};
use crate::export::file_name;
use crate::hooks::use_answer;
use flippoint_core::Problem;
use flippoint_core::model::StateId;
use flippoint_core::proof::{NoProof, Proof};
use flippoint_workbench::queries;
use std::rc::Rc;
use yew::prelude::*;

#[function_component]
pub fn ProofView(StateProps { state }: &StateProps) -> Html {
    let answer = use_answer(state, queries::Proof);
    // The words must be about the same inputs as the numbers, so an outdated proof stays as it was drawn.
    let drawn = use_mut_ref(|| html! { <Hint text="Solving in exact fractions…" /> });
    let finished = answer.finished().map(|_| state.problem.clone());
    let blamed = state.answer(&queries::Step).finished().and_then(|step| Some(step.account.telling.as_ref()?.state));
    let fresh =
        use_memo((finished, blamed), |_| answer.finished().map(|outcome| draw(&state.problem, outcome, blamed)));
    if let Some(fresh) = &*fresh {
        *drawn.borrow_mut() = fresh.clone();
    }
    if state.is_concealed() || state.hides_answers() {
        return html! { <Hint text="The proof would give the answer away. It is here once the exercise is done." /> };
    }
    html! { <Pending status={answer.status}>{ drawn.borrow().clone() }</Pending> }
}

fn draw(problem: &Rc<Problem>, outcome: &Rc<Result<Proof, NoProof>>, blamed: Option<StateId>) -> Html {
    let proof = match &**outcome {
        Ok(proof) => proof,
        Err(reason) => return html! { <p class="caution">{ reason.to_string() }</p> },
    };
    let document = Rc::new(argument::write(problem, proof, blamed));
    let written = |write: fn(&Document) -> String| {
        let document = document.clone();
        Content::text(move || write(&document))
    };
    let script = {
        let (problem, outcome) = (problem.clone(), outcome.clone());
        Content::text(move || (*outcome).as_ref().map(|proof| python(&problem, proof)).unwrap_or_default())
    };
    let offer = |title, about, verb, ending, content| Download {
        title,
        about,
        verb,
        file: file_name(&problem.scenario().title, ending),
        content,
    };
    let list = vec![
        offer(
            "Python",
            "A script that solves the model by itself and checks the verdict.",
            "Download as Python",
            "-proof.py",
            script,
        ),
        offer("LaTeX", "This proof as a document for pdflatex.", "Download LaTeX", "-proof.tex", written(latex)),
        offer(
            "Markdown",
            "This proof, with TeX between dollar signs.",
            "Download Markdown",
            "-proof.md",
            written(markdown),
        ),
    ];
    // Keyed, so that a text that is on show goes when the proof changes.
    let key = Rc::as_ptr(&document) as usize;
    html! {
        <div class="stack">
            <div class="proof" tabindex="0" role="group" aria-label="The proof">
                { for document.blocks.iter().map(block) }
            </div>
            <div class="stack" {key}><Downloads {list} /></div>
        </div>
    }
}

fn element(tag: &'static str, class: Option<&'static str>, children: Html) -> Html {
    html! { <@{tag} {class}>{ children }</@> }
}

fn block(block: &Block) -> Html {
    match block {
        Block::Heading(heading) => element("h3", None, (*heading).into()),
        Block::Paragraph(spans) => element("p", None, sentence(spans)),
        Block::Equation(tex) => {
            // MathML does not wrap, so each piece is a formula. The empty group gives a leading sign its spaces.
            let piece = |piece: &str| formula(&format!(r"\displaystyle {{}}{piece}"));
            element("p", Some("equation"), tex.split('\n').map(piece).collect())
        }
        Block::LongNumber(symbol, number) => {
            html! { <details><summary>{ formula(symbol) }{ " in full" }</summary>{ number }</details> }
        }
        Block::Table(rows) => {
            let row = |(place, cells): (usize, &Vec<Span>)| {
                let tag = if place == 0 { "th" } else { "td" };
                element("tr", None, cells.chunks(1).map(|cell| element(tag, None, sentence(cell))).collect())
            };
            element("table", None, element("tbody", None, rows.iter().enumerate().map(row).collect()))
        }
    }
}

/// A browser would break a line between a formula and the comma after it, so the two are kept together.
fn sentence(spans: &[Span]) -> Html {
    let mut parts = Vec::new();
    for span in spans {
        match span {
            Span::Maths(tex) => parts.push(formula(tex)),
            Span::Words(text) => {
                let (marks, rest) = text.split_at(text.len() - text.trim_start_matches([',', '.', ';', ':']).len());
                if let Some(before) = parts.pop_if(|_| !marks.is_empty()) {
                    parts.push(element("span", Some("unbroken"), [before, marks.into()].into_iter().collect()));
                }
                parts.push(rest.into());
            }
        }
    }
    parts.into_iter().collect()
}

/// Without a font for mathematics, a prime that is set as a superscript floats far above its letter.
fn formula(tex: &str) -> Html {
    mathml(&tex.replace('\'', r"\prime "))
}
