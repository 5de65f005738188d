//! The odds at the present σ: exact where the model is small enough, and sampled in any case.

use crate::controls::{Hint, Pending, Statistic};
use crate::figure::SeriesStyle;
use crate::hooks::use_answer;
use crate::panels::words::verdict_style;
use flippoint_core::Verdict;
use flippoint_core::analysis::noise::{Distribution, Interval, Odds, Quadrature, Tally};
use flippoint_workbench::readable::{counted, percent, short};
use flippoint_workbench::{Answer, State, Status, queries};
use std::rc::Rc;
use yew::prelude::*;

/// How a trial can turn out, with the word for it.
pub const VERDICTS: [(Verdict, &str); 4] = [
    (Verdict::Worse, "worse"),
    (Verdict::Equal, "equal"),
    (Verdict::Better, "better"),
    (Verdict::Undefined, "undefined"),
];

/// What the noise leads to, as far as that is known.
#[derive(Clone, PartialEq)]
pub struct Outcomes {
    quadrature: Answer<Option<Quadrature>>,
    pub sample: Answer<Tally>,
}

/// The trial with the lowest return.
#[derive(Clone, Copy, PartialEq)]
pub struct WorstDraw {
    pub trial: u32,
    pub value: f64,
}

#[hook]
pub fn use_outcomes(state: &State) -> Outcomes {
    Outcomes { quadrature: use_answer(state, queries::Quadrature), sample: use_answer(state, queries::Tally) }
}

impl Outcomes {
    pub fn exact(&self) -> Option<&Quadrature> {
        self.quadrature.value.as_deref()?.as_ref()
    }

    pub fn odds(&self) -> Option<Odds> {
        self.exact().map(|exact| exact.odds).or_else(|| self.sample.value.as_deref().map(Tally::odds))
    }

    pub fn distribution(&self) -> Option<&Distribution> {
        let sampled = self.sample.value.as_deref().map(|tally| &tally.distribution);
        self.exact().map(|exact| &exact.distribution).or(sampled)
    }

    /// The status of the odds and of the distribution.
    pub fn status(&self) -> Status {
        if self.exact().is_some() { self.quadrature.status } else { self.sample.status }
    }

    pub fn worst_draw(&self) -> Option<WorstDraw> {
        self.sample.current()?.worst.map(|(trial, value)| WorstDraw { trial, value })
    }

    fn method(&self) -> String {
        let Some(tally) = &self.sample.value else { return "Sampling…".into() };
        let trials = counted(tally.trials as usize, "trial");
        match self.exact() {
            Some(_) => format!("These are exact. Under each figure is a sample of {trials}."),
            None => format!("From {trials}, with 95% intervals. The chance of a flip is exact."),
        }
    }

    /// The line under a figure: the sample's own figure if the one above is exact, and otherwise its interval.
    fn detail(&self, read: impl Fn(&Tally) -> (f64, Interval), write: fn(f64) -> String) -> String {
        match self.sample.value.as_deref().map(read) {
            Some((sampled, _)) if self.exact().is_some() => write(sampled),
            Some((sampled, [low, high])) if sampled.is_finite() => format!("{} to {}", write(low), write(high)),
            _ => String::new(),
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct OddsProps {
    pub state: Rc<State>,
    pub outcomes: Outcomes,
}

#[function_component]
pub fn OddsFigures(OddsProps { state, outcomes }: &OddsProps) -> Html {
    let flips = use_answer(state, queries::Flips);
    let any_flip = flips.value.map_or("…".into(), |flips| percent(flips.any));
    let status = outcomes.status().and(flips.status).and(outcomes.sample.status.progress_only());
    html! {
        <Pending {status}>
            if let Some(odds) = outcomes.odds() {
                <dl class="statistics odds">
                    for (verdict, word) in VERDICTS { { chance(outcomes, odds, verdict, word) } }
                    <Statistic label="P(any flip)" style={SeriesStyle::Flip} value={any_flip} />
                    <Statistic label="Mean return" style={SeriesStyle::Noisy} value={short(odds.mean)}
                        detail={outcomes.detail(|tally| (tally.odds().mean, tally.mean_interval()), short)} />
                </dl>
            }
            <Hint text={outcomes.method()} />
        </Pending>
    }
}

fn chance(outcomes: &Outcomes, odds: Odds, verdict: Verdict, word: &str) -> Html {
    let (chance, label) = (odds.of(verdict), format!("P({word})"));
    let detail = outcomes.detail(|tally| (tally.odds().of(verdict), tally.interval(verdict)), percent);
    html! {
        if verdict != Verdict::Undefined || chance > 0.0 {
            <Statistic {label} style={verdict_style(verdict)} value={percent(chance)} {detail} />
        }
    }
}
