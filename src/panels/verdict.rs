//! The verdict as a sentence, and the returns.

use super::ScreenProps;
use super::headline::{tone_class, use_headline_frame};
use super::words::{Sentence, choice, is_against_optimum, state_name};
use crate::controls::Statistic;
use crate::figure::SeriesStyle;
use flippoint_core::Verdict;
use flippoint_core::analysis::Term;
use flippoint_core::model::Choice;
use flippoint_core::scenario::Tab;
use flippoint_workbench::Screen;
use flippoint_workbench::readable::{counted, digits_to_tell_apart, figure, signed, with_digits};
use yew::prelude::*;

pub struct Headline {
    pub mark: &'static str,
    pub words: String,
    /// Whether it is good news, bad news or neither.
    pub tone: Verdict,
}

/// No agent starts from the optimal policy, so against that the verdict is how far short it falls.
pub fn headline(screen: &Screen) -> Headline {
    let (verdict, loss) = (screen.step.verdict(), -screen.step.noisy.change.value);
    let headline = |mark, words: &str| Headline { mark, words: words.into(), tone: verdict };
    match (verdict, is_against_optimum(screen.scenario())) {
        (Verdict::Worse, true) if loss.is_infinite() => headline("▼ ", "Infinitely far below optimal."),
        (Verdict::Worse, true) => headline("▼ ", &format!("{} below optimal.", figure(screen.problem(), loss))),
        (Verdict::Equal, true) => Headline { tone: Verdict::Better, ..headline("✓ ", "Optimal.") },
        (Verdict::Worse, false) => headline("▼ ", "Worse than where it started."),
        (Verdict::Equal, false) => headline("= ", "No better than where it started."),
        (Verdict::Better, _) => headline("▲ ", "Better than where it started."),
        (Verdict::Undefined, _) => headline("? ", "The return is undefined: its rewards never settle."),
        (Verdict::TooClose, _) => headline("≈ ", "Too close to call."),
    }
}

/// On a course's Perturb step it is two short sentences, without the row of figures.
#[function_component]
pub fn VerdictBar(ScreenProps { screen }: &ScreenProps) -> Html {
    let Screen { state, step, status } = screen;
    let returns = [step.reference().start.value, step.exact.start.value, step.noisy.start.value];
    let digits = digits_to_tell_apart(&returns);
    let [reference, exact, noisy] = returns.map(|value| with_digits(value, digits));
    let believed = with_digits(step.believed, digits);
    let Headline { mark, words, tone } = headline(screen);
    let is_brief = state.is_guided() && state.tab() == Tab::Perturb;
    let mut sentence = if is_brief { brief_explanation(screen) } else { explanation(screen) };
    if is_brief {
        sentence.say(" It expects # and gets #.", &[&believed, &noisy]);
        sentence.say(" The reference got #, and exact greedy gets #.", &[&reference, &exact]);
    } else {
        sentence.say(&format!(" The agent expects {believed} and gets {noisy}."), &[]);
    }
    if noisy == reference && matches!(step.verdict(), Verdict::Worse | Verdict::Better) {
        sentence.say(&format!(" The change is too small for these digits: {}.", signed(step.noisy.change.value)), &[]);
    }

    let content = html! {
        <>
            <p><strong><span aria-hidden="true">{ mark }</span>{ &words }</strong>{ sentence.view() }</p>
            if !is_brief {
                <dl class="statistics">
                    <Statistic label="Reference" style={SeriesStyle::Reference} value={reference} />
                    <Statistic label="Exact greedy" style={SeriesStyle::Exact} value={exact} />
                    <Statistic label="Noisy greedy" style={SeriesStyle::Noisy} value={noisy} />
                    <Statistic label="Agent expects" style={SeriesStyle::Muted} value={believed} />
                </dl>
            }
        </>
    };
    let class = classes!(if is_brief { "brief" } else { "card" }, tone_class(tone));
    use_headline_frame(screen, *status, class, format!("{words}{}", sentence.text()), content)
}

fn brief_explanation(screen: &Screen) -> Sentence {
    let (step, model) = (&screen.step, screen.model());
    let state = step.account.telling.as_ref().map_or_else(|| screen.state.focus(), |term| term.state);
    let taken = choice(model, &step.noisy.policy[state]);
    let mut sentence = if step.account.flips.first().is_some_and(|flip| !flip.is_visited) {
        Sentence::of(" At # the agent would take #, but it never goes there.", &[&state_name(model, state), &taken])
    } else {
        Sentence::of(" At # the agent takes #.", &[&state_name(model, state), &taken])
    };
    add_hidden_loss(&mut sentence, screen);
    sentence
}

/// Names the state that falls furthest, where the return alone would hide that.
fn add_hidden_loss(sentence: &mut Sentence, screen: &Screen) {
    if let Some((state, loss)) = screen.step.worst_loss().filter(|_| screen.step.verdict() != Verdict::Worse) {
        sentence.say(
            &format!(" The value of # falls by {}.", figure(screen.problem(), loss)),
            &[&state_name(screen.model(), state)],
        );
    }
}

fn explanation(screen: &Screen) -> Sentence {
    let (step, model) = (&screen.step, screen.model());
    let Some(Term { state, advantage, visits, .. }) = step.account.telling else {
        return Sentence::of(" The reference is greedy already, so the step changes nothing.", &[]);
    };
    let (new, old) = (&step.noisy.policy[state], &step.reference().policy[state]);
    let names = [&*state_name(model, state), &choice(model, new), &choice(model, old)];
    let worth = if advantage == 0.0 {
        "only ties with".into()
    } else {
        format!(
            "is really worth {} {} per visit than",
            figure(screen.problem(), advantage.abs()),
            if advantage < 0.0 { "less" } else { "more" }
        )
    };
    let flips = step.account.flips.len();
    let mut sentence = if flips == 0 {
        Sentence::of(&format!(" No choice flips. At # it takes #, which {worth} the reference’s #."), &names)
    } else if step.estimates.best(model, state).count() > 1 {
        let against = if new == old {
            "the reference’s own choice".into()
        } else {
            format!("which {worth} the reference’s #")
        };
        Sentence::of(&format!(" At # the estimates tie, and the tie rule takes #, {against}."), &names)
    } else if new == old {
        let best = step.baseline.best(model, state).next().map_or(old.clone(), Choice::One);
        let lead = figure(screen.problem(), new.mean(&step.baseline.gaps).value);
        let words = format!(
            " At # the estimates favour the reference’s own #, although # is really worth {lead} more per visit."
        );
        Sentence::of(&words, &[names[0], names[1], &choice(model, &best)])
    } else {
        Sentence::of(&format!(" At # the estimates favour #, which {worth} the reference’s #."), &names)
    };
    // Beating the reference does not explain a flip.
    if let Some(best) = step.baseline.best(model, state).next().filter(|_| flips > 0 && advantage > 0.0) {
        let lead = figure(screen.problem(), new.mean(&step.baseline.gaps).value);
        sentence.say(&format!(" But # is worth {lead} more still."), &[&choice(model, &Choice::One(best))]);
    }
    if flips > 1 {
        sentence.say(&format!(" In all, {} flip.", counted(flips, "choice")), &[]);
    }
    if flips > 0 && visits == 0.0 {
        sentence.say(" The agent never goes there.", &[]);
    } else {
        add_hidden_loss(&mut sentence, screen);
    }
    sentence
}
