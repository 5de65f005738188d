//! How often the step fails to improve.

use super::odds::use_outcomes;
use crate::panels::ScreenProps;
use crate::panels::headline::TabHeadline;
use crate::panels::sliders::sigma_text;
use flippoint_core::Verdict;
use flippoint_workbench::readable::{counted, percent};
use yew::prelude::*;

#[function_component]
pub fn Headline(ScreenProps { screen }: &ScreenProps) -> Html {
    let (outcomes, sigma) = (use_outcomes(&screen.state), sigma_text(&screen.state));
    let (screen, status) = (screen.clone(), outcomes.status());
    let Some(odds) = outcomes.odds() else {
        let answer = format!("At σ = {sigma}, how often does the step fail to improve?");
        return html! { <TabHeadline {screen} {status} tone={Verdict::Equal} {answer} detail="Counting…" /> };
    };
    let (fails, worse) = (odds.not_better(), odds.of(Verdict::Worse));
    let answer = format!("At σ = {sigma} the step fails to improve {} of the time.", percent(fails));
    let mut detail = format!("It makes the return worse {} of the time.", percent(worse));
    if screen.step.exact.verdict != Verdict::Better {
        detail += " Even an exact step gains nothing here.";
    }
    if let (None, Some(tally)) = (outcomes.exact(), &outcomes.sample.value) {
        detail += &format!(" These are shares of {}.", counted(tally.trials as usize, "trial"));
    }
    let tone = match (worse > 0.0, fails > 0.0) {
        (true, _) => Verdict::Worse,
        (false, true) => Verdict::Equal,
        (false, false) => Verdict::Better,
    };
    html! { <TabHeadline {screen} {status} {tone} {answer} {detail} /> }
}
