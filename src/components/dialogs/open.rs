//! Opens a model or estimates, after a preview of what was understood.

use super::opening::{Reading, Role, completed, guess, read};
use super::{announced, bold, caution, hint, only_if, refusal, stack, text_field};
use crate::browser::files::{self, File};
use crate::components::controls::{button, checkbox, div, element, labelled, modal, named_button, paragraph, select};
use crate::state::{Action, State};
use crate::store::{self, Dialog};
use flippoint_core::readable::{count, counted, short};
use flippoint_core::scenario::{Reference, Run, Tab, World};
use flippoint_core::{Problem, Result, quoted};
use flippoint_import::Imported;
use std::cell::{Cell, RefCell};
use web_sys::{FileList, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// A text box grows slow with more than this, so longer text that is pasted on the page stays out of it.
const LONGEST_TEXT: usize = 200_000;
const MOST_LISTED: usize = 12;

#[derive(Default)]
struct Form {
    text: String,
    files: Vec<File>,
    loading: bool,
    role: Role,
    reading: Option<Reading>,
    refusal: String,
    gamma: String,
    start: String,
    optimal: bool,
}

thread_local! {
    static FORM: RefCell<Form> = RefCell::default();
    /// Counts what has been chosen, so that a slow file does not replace a later choice.
    static CHOICE: Cell<u32> = const { Cell::new(0) };
}

pub fn forget() {
    FORM.take();
    CHOICE.set(CHOICE.get() + 1);
}

fn change(edit: &mut dyn FnMut(&mut Form)) {
    FORM.with_borrow_mut(|form| {
        form.refusal.clear();
        edit(form);
    });
    store::show_dialog(Some(Dialog::Open));
}

impl Form {
    fn note(&mut self, reading: Result<Reading>) {
        self.reading = reading.map_err(|error| self.refusal = error.message).ok();
    }
}

fn take(files: Result<Vec<File>>) {
    CHOICE.set(CHOICE.get() + 1);
    // What is typed stays, in case the file was a mistake.
    let mut form = Form { text: FORM.take().text, ..Form::default() };
    match files {
        Ok(files) if files.is_empty() => {}
        Ok(files) => {
            let (role, reading) = guess(&files, &store::state());
            (form.role, form.files) = (role, files);
            form.note(reading);
        }
        Err(error) => form.refusal = error.message,
    }
    FORM.set(form);
    store::show_dialog(Some(Dialog::Open));
}

pub fn take_files(list: &FileList) {
    take(Ok(Vec::new()));
    let choice = CHOICE.get();
    match files::read(list, Box::new(move |files| _ = (choice == CHOICE.get()).then(|| take(files)))) {
        Ok(()) => change(&mut |form| form.loading = true),
        Err(error) => take(Err(error)),
    }
}

pub fn take_text(text: String) {
    take_typed(if text.len() > LONGEST_TEXT { "" } else { &text }, &text);
}

fn take_typed(shown: &str, text: &str) {
    FORM.with_borrow_mut(|form| form.text = shown.into());
    take(Ok(if text.is_empty() { Vec::new() } else { vec![File { name: String::new(), bytes: text.into() }] }));
}

fn confirm() {
    let action = FORM.with_borrow(|form| match form.reading.as_ref()? {
        Reading::Model(model) => {
            let problem = completed(&model.0, &model.1, &form.gamma, &form.start);
            Some(problem.map(|problem| Action::Open(problem.scenario().clone())))
        }
        Reading::Estimates(runs) => {
            let mut scenario = store::state().problem.with_tables(runs.clone());
            scenario.tab = Tab::Perturb;
            if form.optimal {
                scenario.reference = Reference::Optimal;
            }
            Some(Ok(Action::Edit(scenario, None)))
        }
    });
    match action.map(|action| action.and_then(store::try_apply)) {
        Some(Err(error)) => change(&mut |form| form.refusal = error.message.clone()),
        _ => store::show_dialog(None),
    }
}

pub fn view(state: &State) -> Html {
    let onchange = |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().inspect(take_files);
        // Otherwise a file that has been corrected could not be chosen again.
        input.set_value("");
    };
    let oninput = |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        take_typed(&text, &text);
    };
    let chooser = html! { <input type="file" class="unseen" multiple=true {onchange} /> };
    let kinds = "A scenario, a table of transitions, a Python dictionary, a Gymnasium, pymdptoolbox or QuantEcon \
                 model, or your agent’s Q tables as CSV, JSON or .npy. Nothing leaves your browser.";
    let invitation = element("span", "", vec![bold("Choose files"), " or drop them anywhere on the page".into()]);
    FORM.with_borrow(|form| {
        let (summary, details) = match &form.reading {
            Some(Reading::Model(model)) => model_preview(&model.0, &model.1, form),
            Some(Reading::Estimates(runs)) => estimates_preview(runs, form, state),
            None => (if form.loading { "Reading…".into() } else { String::new() }, Html::default()),
        };
        let verb = if form.role == Role::Model { "Open this model" } else { "Audit these estimates" };
        let body = vec![
            element("label", "drop", vec![chooser, invitation]),
            hint(kinds),
            labelled(
                "Or paste text",
                html! { <textarea class="code" rows="4" spellcheck="false" value={form.text.clone()} {oninput} /> },
            ),
            only_if(!form.files.is_empty(), role_choice(form)),
            div("understood", vec![announced("status", &summary), details]),
            refusal(&form.refusal),
            div(
                "row end",
                vec![
                    button("Cancel", "", || store::show_dialog(None)),
                    named_button(verb, "", "primary", form.reading.is_some(), confirm),
                ],
            ),
        ];
        modal("Open", stack(body))
    })
}

fn role_choice(form: &Form) -> Html {
    let source = match &form.files[..] {
        [file] if file.name.is_empty() => "Pasted text".into(),
        [file] => quoted(&file.name),
        files => counted(files.len(), "file"),
    };
    let roles = ["a model", "estimates for this model"].map(String::from);
    let choice = select("Open as", &roles, Some(form.role as usize), |index| {
        change(&mut |form| {
            form.role = [Role::Model, Role::Estimates][index];
            form.note(read(&form.files, form.role, &store::state()));
        });
    });
    div("row", vec![bold(&source), labelled("Open as", choice)])
}

fn listed(total: usize, item: &dyn Fn(usize) -> String) -> String {
    let shown = (0..total.min(MOST_LISTED)).map(item).collect::<Vec<_>>().join(", ");
    if total > MOST_LISTED { format!("{shown} and {} more", count(total - MOST_LISTED)) } else { shown }
}

fn model_preview(imported: &Imported, problem: &Problem, form: &Form) -> (String, Html) {
    let (scenario, model, starts) = (&imported.scenario, problem.model(), &problem.mdp().start);
    let summary = format!(
        "Read as {}: {}, {}, {} and {}.",
        imported.kind.describe(),
        counted(model.state_count(), "state"),
        counted(model.names().len() - model.state_count(), "terminal"),
        counted(model.pair_count(), "action"),
        counted(model.outcome_count(), "outcome"),
    );
    let fact = |label: &str, value: &str| div("fact", vec![label.into(), bold(value)]);
    let gamma = if imported.needs_gamma {
        text_field("Discount", "needed, such as 0.9", &form.gamma, |text| change(&mut |form| form.gamma = text.clone()))
    } else {
        fact("Discount", &scenario.gamma.to_string())
    };
    let start = if scenario.start.is_none() && matches!(*scenario.world, World::Table(_)) {
        let usual = if imported.needs_start { "needed".into() } else { format!("{}, the first", model.name(0)) };
        text_field("Start state", &usual, &form.start, |text| change(&mut |form| form.start = text.clone()))
    } else {
        fact("Start state", &listed(starts.len(), &|index| model.name(starts[index].0).to_string()))
    };
    let ends = &imported.assumed_terminal;
    let terminals = format!(
        "Taken as terminal, since they have no rows: {}. Check that none is a misspelt state.",
        listed(ends.len(), &|index| quoted(&ends[index]))
    );
    let details = vec![
        div("pair", vec![gamma, start]),
        only_if(!ends.is_empty(), caution(&terminals)),
        hint(&imported.remarks.join(" ")),
    ];
    (summary, stack(details))
}

fn estimates_preview(runs: &[Run], form: &Form, state: &State) -> (String, Html) {
    let names = listed(runs.len(), &|index| quoted(&runs[index].name));
    let states = counted(state.problem.model().state_count(), "state");
    let summary = format!("Read as {} of estimates for {states}: {names}.", counted(runs.len(), "table"));
    // A row in the reader's own numbers shows whether unnamed columns went to the right actions.
    let sample = runs.last().and_then(|run| run.q.0.first()).map_or(String::new(), |(name, row)| {
        let values = listed(row.0.len(), &|index| format!("{} = {}", row.0[index].0, short(row.0[index].1.value())));
        let table = if runs.len() > 1 { "The last table goes on the sliders. It" } else { "It" };
        format!("{table} has {values} at {}, and replaces the present error.", quoted(name))
    });
    let advice = "Estimates are compared with the reference’s true values. A Q-learning table estimates the optimal \
                  policy’s values, so that is the reference to choose for one.";
    let optimal = checkbox("Use the optimal policy as the reference", form.optimal, |on| {
        change(&mut |form| form.optimal = on);
    });
    let offered = state.scenario.reference != Reference::Optimal;
    (summary, stack(vec![paragraph("", &sample), hint(advice), only_if(offered, optimal)]))
}
