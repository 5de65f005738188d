//! Whether the theorem's premise holds, and what follows.

use super::proof::name_and_style;
use super::{new_policy, use_cautious_first};
use crate::panels::ScreenProps;
use crate::panels::headline::TabHeadline;
use flippoint_core::Verdict;
use flippoint_core::analysis::{Premise, Standing};
use flippoint_workbench::readable::{counted, digits_to_tell_apart, with_digits};
use yew::prelude::*;

/// It is about the policy of the stage that comes first.
#[function_component]
pub fn Headline(ScreenProps { screen }: &ScreenProps) -> Html {
    let (step, is_cautious_first) = (&screen.step, use_cautious_first(&screen.state));
    let (name, new) = match step.cautious.as_ref().filter(|_| is_cautious_first) {
        Some(cautious) => ("cautious", cautious),
        None => (name_and_style(screen.scenario().why.policy()).0, new_policy(screen)),
    };
    let returns = [step.reference().start.value, new.start.value];
    let [from, to] = returns.map(|value| with_digits(value, digits_to_tell_apart(&returns)));
    let detail = if new.policy == step.reference().policy {
        format!("The {name} step changes no choice, so the return stays at {from}.")
    } else if new.verdict == Verdict::Equal {
        format!("The {name} step leaves the return at {from}.")
    } else {
        format!("The {name} step takes the return from {from} to {to}.")
    };
    let premise = step.premise(new);
    let tone = match premise.standing {
        Standing::Holds => Verdict::Better,
        Standing::HoldsYetWorse | Standing::BrokenAndWorse => Verdict::Worse,
        _ => Verdict::Equal,
    };
    html! { <TabHeadline screen={screen.clone()} {tone} answer={standing(&premise)} {detail} /> }
}

fn standing(premise: &Premise) -> String {
    let needs = "the theorem needs γ < 1, or policies that end";
    let breaks = format!("The premise breaks in {}", counted(premise.broken, "state"));
    match premise.standing {
        Standing::Holds => "The premise holds in every state, so no state is worse.".into(),
        Standing::HoldsYetWorse => format!("The premise holds, yet a state is worse: {needs}."),
        Standing::HoldsYetUndefined => format!("The premise holds, yet a state’s value is undefined: {needs}."),
        Standing::BrokenYetHarmless => format!("{breaks}, yet none is worse. Losing the guarantee is not yet harm."),
        Standing::BrokenAndWorse => format!("{breaks}, so nothing is promised, and some state is worse."),
        Standing::BrokenAndUndefined => format!("{breaks}, and a state’s value is undefined."),
    }
}
