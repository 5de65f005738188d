//! A run's policy in one round, on the model's picture.

use super::Run;
use crate::controls::{Card, Hint, Pending, Statistic};
use crate::panels::picture::{Heat, ModelPicture, Picture, ShownPolicy};
use crate::panels::picture_card::PictureWithSliders;
use flippoint_core::analysis::Round;
use flippoint_workbench::Screen;
use flippoint_workbench::readable::{counted, short};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct PolicyProps {
    pub screen: Screen,
    pub run: Run,
    pub round: usize,
}

#[function_component]
pub fn PolicyCard(&PolicyProps { ref screen, ref run, round }: &PolicyProps) -> Html {
    let Some(iteration) = &run.answer.value else { return Html::default() };
    let title = format!("Iteration {round}, {}", run.name());
    let Some(recorded) = iteration.round_at(round) else {
        return html! { <Card {title}><Hint text="This run had stopped by then." /></Card> };
    };
    let Round { changes, value, values } = &iteration.rounds[recorded];
    let detail = match round {
        0 => "the reference".into(),
        _ => format!("{} changed", counted(changes.len(), "state")),
    };
    let policy = ShownPolicy { style: run.style(), name: run.name(), choices: iteration.policy_at(recorded) };
    let heat = Some(Heat { label: "value in this iteration", values: values.clone() });
    let picture =
        Picture { policies: vec![policy], heat, subtitle: Some(title.clone()), ..Picture::of_model(&screen.state) };
    html! {
        <Card {title}>
            <Pending status={run.answer.status}>
                <dl class="statistics">
                    <Statistic label="True return" style={run.style()} value={short(*value)} {detail} />
                </dl>
                if run.is_exact {
                    <ModelPicture {picture} />
                } else {
                    <PictureWithSliders state={screen.state.clone()} {picture} />
                }
            </Pending>
        </Card>
    }
}
