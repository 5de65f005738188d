//! The sentence at the top of a tab, which answers that tab's question.

use super::verdict::headline;
use super::words::verdict_style;
use crate::controls::Statistic;
use crate::figure::SeriesStyle;
use flippoint_core::Verdict;
use flippoint_core::analysis::Step;
use flippoint_workbench::readable::{digits_to_tell_apart, with_digits};
use flippoint_workbench::{Screen, Status};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TabHeadlineProps {
    pub screen: Screen,
    /// The status of whatever the answer needs beside the step.
    #[prop_or(Status::DONE)]
    pub status: Status,
    /// Colours the answer as good news, bad news or neither.
    pub tone: Verdict,
    pub answer: String,
    /// What follows from it.
    pub detail: String,
    /// Figures to go beside the words.
    #[prop_or_default]
    pub children: Html,
}

#[function_component]
pub fn TabHeadline(TabHeadlineProps { screen, status, tone, answer, detail, children }: &TabHeadlineProps) -> Html {
    let content = html! { <><p><strong>{ answer }</strong>{ " " }{ detail }</p>{ children.clone() }</> };
    let class = classes!("card", "answer", tone_class(*tone));
    use_headline_frame(screen, screen.status.and(*status), class, format!("{answer} {detail}"), content)
}

pub fn tone_class(tone: Verdict) -> &'static str {
    match tone {
        Verdict::Worse => "is-worse",
        Verdict::Better => "is-better",
        Verdict::Equal | Verdict::Undefined | Verdict::TooClose => "is-equal",
    }
}

/// What every tab's headline stands in. Tests and the benchmark wait on its `id`, `aria-busy` and `data-revision`.
#[hook]
pub fn use_headline_frame(screen: &Screen, status: Status, class: Classes, spoken: String, content: Html) -> Html {
    // A screen reader hears the answer only once a drag, or a run of trials, has settled.
    let (state, announced) = (&screen.state, use_mut_ref(String::new));
    if !state.is_in_gesture && status == Status::DONE {
        announced.replace(spoken);
    }
    let stale = if state.fault.is_some() { Some("outdated") } else { (!status.current).then_some("stale") };
    html! {
        <>
            <section id="verdict" class={classes!(class, stale)} aria-label="Verdict"
                aria-busy={(!status.current).to_string()} data-magnitude={screen.step.magnitude().to_string()}
                data-revision={status.current.then(|| state.revision.to_string())}>
                { content }
                if let Some(share) = screen.status.progress.filter(|&share| share > 0.0) {
                    <progress aria-label="Computing" value={share.to_string()} />
                }
            </section>
            <p class="unseen" role="status" id="announcement">{ announced.borrow().clone() }</p>
        </>
    }
}

/// The verdict on the sliders' error in a few words, for a tab that is about something else.
pub fn verdict_in_short(screen: &Screen) -> Html {
    let verdict = headline(screen);
    html! { <p aria-live="polite" class={verdict_style(verdict.tone).class()}><b>{ verdict.mark }{ verdict.words }</b></p> }
}

/// The three returns that the verdict compares.
pub fn returns(step: &Step) -> Html {
    let returns = [step.reference().start.value, step.exact.start.value, step.noisy.start.value];
    let digits = digits_to_tell_apart(&returns);
    let [reference, exact, noisy] = returns.map(|value| with_digits(value, digits));
    html! {
        <dl class="statistics">
            <Statistic label="Reference" style={SeriesStyle::Reference} value={reference} />
            <Statistic label="Exact greedy" style={SeriesStyle::Exact} value={exact} />
            <Statistic label="Noisy greedy" style={SeriesStyle::Noisy} value={noisy} />
        </dl>
    }
}
