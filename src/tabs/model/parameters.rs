//! A named world: its picture, and a slider for each of its parameters.

use super::controls::{EditButton, discount};
use crate::app::StateProps;
use crate::controls::{Card, Hint, Slider, Track};
use crate::panels::picture::StepPicture;
use crate::panels::sliders::SelectedSliders;
use crate::tabs::TabProps;
use flippoint_core::limits;
use flippoint_core::scenario::textbook::Parameter;
use flippoint_core::scenario::{Number, World};
use flippoint_workbench::Setting;
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::readable::count;
use yew::prelude::*;

#[function_component]
pub fn WorldPicture(TabProps { state, screen }: &TabProps) -> Html {
    html! {
        <Card title="World">
            if let Some(screen) = screen.clone() {
                <div class="stack"><StepPicture {screen} /><SelectedSliders state={state.clone()} /></div>
            }
        </Card>
    }
}

#[function_component]
pub fn Parameters(StateProps { state }: &StateProps) -> Html {
    let World::Textbook(textbook) = &*state.scenario.world else { return Html::default() };
    let (rows, most) = (state.model().outcome_count(), limits::WRITTEN_OUT.most);
    let hint = if rows <= most {
        "A table can have any actions and rewards, but has no parameters.".into()
    } else {
        format!("It has {} rows. With at most {}, it can be turned into a table.", count(rows), count(most))
    };
    html! {
        <Card title="Parameters" class="inspector">
            <div class="parameters">{ for textbook.parameters().map(slider) }</div>
            { discount(state) }
            if rows <= most {
                <div class="row">
                    <EditButton label="Turn into a table" edit={ModelEdit::ToTable} then_focus={Some(".add-state")} />
                </div>
            }
            <Hint text={hint} />
        </Card>
    }
}

fn slider((parameter, value): (&Parameter, &Number)) -> Html {
    let &Parameter { key, label, range, is_whole, .. } = parameter;
    let track = if is_whole { Track::Whole } else { Track::Fine };
    html! {
        <Slider {key} {label} target={Setting::Parameter(key)} value={value.value()} text={value.to_string()} {range}
            {track} />
    }
}
