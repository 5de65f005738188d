//! Where the estimates come from, and what follows from each source.

mod study;

pub use study::{bound, study};

use crate::components::Screen;
use crate::components::controls::{
    Field, Slider, button, div, labelled, number_field, paragraph, select, typed_number, whole,
};
use crate::store::{self, Dialog};
use flippoint_core::Result;
use flippoint_core::analysis::estimators::{aggregation, horizon, polynomial};
use flippoint_core::model::StateId;
use flippoint_core::readable::{count, round_up};
use flippoint_core::scenario::{Estimator, Named, Number};
use yew::prelude::*;

const KINDS: [&str; 6] = [
    "exact values",
    "a few evaluation sweeps",
    "errors in V",
    "linear features",
    "sampled rollouts",
    "your own table…",
];
const STATES_SHOWN: usize = 4;

fn kind(estimator: Option<&Estimator>) -> usize {
    estimator.map_or(0, |estimator| match estimator {
        Estimator::Sweeps { .. } => 1,
        Estimator::Values { .. } => 2,
        Estimator::Features { .. } => 3,
        Estimator::Rollouts { .. } => 4,
        Estimator::Table { .. } => 5,
    })
}

fn choose(estimator: Option<Estimator>) {
    store::edit(&|scenario| *scenario = scenario.with_estimator(estimator.clone()));
}

/// Changes a setting of the estimator, and leaves the sliders on top of it as they are.
fn adjust(gesture: (&'static str, usize), change: &dyn Fn(&mut Estimator)) -> Result<()> {
    store::try_edit(Some(gesture), &|scenario| {
        scenario.estimator.iter_mut().for_each(|estimator| change(std::sync::Arc::make_mut(estimator)))
    })
}

pub fn chooser(screen: &Screen) -> Html {
    let present = kind(screen.scenario().estimator.as_deref());
    let list = select("Estimates from", &KINDS, Some(present), |index| match index {
        0 => choose(None),
        1 => choose(Some(Estimator::Sweeps { sweeps: 5 })),
        2 => choose(Some(Estimator::Values { error: Named::default() })),
        3 => choose(Some(polynomial(
            &store::state().problem,
            (store::state().problem.model().state_count() as u32 / 3).min(2),
        ))),
        4 => choose(Some(Estimator::Rollouts { episodes: 5, seed: 1 })),
        _ => store::show_dialog(Some(Dialog::Open)),
    });
    let mut rows = vec![labelled("Estimates from", list)];
    if let Some(Estimator::Features { features }) = screen.scenario().estimator.as_deref() {
        let presets = [
            "aggregate: all in one",
            "aggregate: halves",
            "aggregate: thirds",
            "aggregate: fifths",
            "position, linear",
            "position, quadratic",
        ];
        rows.push(labelled(
            "Features",
            select("Choose ready-made features", &presets, None, |index| {
                let problem = &store::state().problem;
                choose(Some(
                    [1, 2, 3, 5]
                        .get(index)
                        .map_or_else(|| polynomial(problem, index as u32 - 3), |&parts| aggregation(problem, parts)),
                ));
            }),
        ));
        rows.extend(shown_states(screen).map(|state| features_of(screen, features, state)));
    }
    div("", rows)
}

fn shown_states(screen: &Screen) -> impl Iterator<Item = StateId> {
    super::sliders::listed_states(screen).into_iter().take(if screen.model().state_count() <= 12 {
        12
    } else {
        STATES_SHOWN
    })
}

/// One state's features. A longer list gives the other states zeros, and a shorter one is filled with them.
fn features_of(screen: &Screen, features: &Named<Vec<Number>>, state: StateId) -> Html {
    let name = screen.model().name(state).clone();
    let (label, numbers) = (format!("Features of {name}"), features.get(&name).into_iter().flatten());
    let value = numbers.map(Number::to_string).collect::<Vec<_>>().join(" ");
    let commit = Callback::from(move |text: String| {
        let typed = text
            .replace(", ", " ")
            .split([' ', ';'])
            .filter(|word| !word.is_empty())
            .map(typed_number)
            .collect::<Result<Vec<_>>>()?;
        adjust(("features", state.index()), &|estimator| {
            let Estimator::Features { features } = estimator else { return };
            features.insert(name.clone(), typed.clone());
            let used = features.values().filter_map(|row| row.iter().rposition(|number| number.value() != 0.0)).max();
            features.values_mut().for_each(|row| row.resize(used.map_or(1, |last| last + 1), 0.into()));
        })
    });
    labelled(&label, html! { <Field label={label.clone()} {value} {commit} /> })
}

/// The estimator's own sliders, which stand above those of the error.
pub fn slider(screen: &Screen) -> Html {
    let counter = |label, value: u32, least: f64, set: fn(&mut Estimator, u32)| {
        let most = crate::components::controls::steady_range(
            label,
            &screen.state,
            round_up(f64::from(value.max(20))),
            value.into(),
        );
        let slider = Slider::new(label, value.into(), (least, most), move |number| {
            let count = whole(&number)?.try_into().unwrap_or(u32::MAX);
            adjust((label, 0), &|estimator| set(estimator, count))
        });
        Slider { step: 1.0, ..slider }.view()
    };
    let rows = match screen.scenario().estimator.as_deref() {
        None => return Html::default(),
        Some(&Estimator::Sweeps { sweeps }) => {
            vec![counter("Sweeps", sweeps, 0.0, |estimator, sweeps| *estimator = Estimator::Sweeps { sweeps })]
        }
        Some(&Estimator::Rollouts { episodes, seed }) => vec![
            counter("Episodes", episodes, 1.0, |estimator, count| {
                if let Estimator::Rollouts { episodes, .. } = estimator {
                    *episodes = count
                }
            }),
            div(
                "row",
                vec![
                    labelled(
                        "Seed",
                        number_field("Seed of the rollouts", seed.to_string(), move |seed| {
                            let seed = whole(&seed)?;
                            adjust(("seed", 0), &|estimator| *estimator = Estimator::Rollouts { episodes, seed })
                        }),
                    ),
                    paragraph(
                        "hint",
                        &format!(
                            "at most {} steps an episode",
                            count(horizon(screen.problem().mdp().discount) as usize)
                        ),
                    ),
                ],
            ),
        ],
        Some(Estimator::Values { error }) => {
            shown_states(screen).map(|state| value_error(screen, error, state)).collect()
        }
        Some(Estimator::Features { .. }) => {
            vec![paragraph("hint", "The estimates look ahead on the best fit of V by the features.")]
        }
        Some(Estimator::Table { .. }) => vec![table_note(screen)],
    };
    div("estimator", rows)
}

fn value_error(screen: &Screen, error: &Named<Number>, state: StateId) -> Html {
    let name = screen.model().name(state).clone();
    let (shift, range) =
        (error.get(&name).map_or(0.0, Number::value), round_up(2.0 * screen.step.baseline.natural_error()));
    Slider::new(&format!("V({name})"), shift, (-range, range), move |shift| {
        adjust(("value", state.index()), &|estimator| {
            if let Estimator::Values { error } = estimator {
                error.insert(name.clone(), shift.clone());
            }
        })
    })
    .view()
}

fn table_note(screen: &Screen) -> Html {
    use flippoint_core::scenario::Reference;
    let mut words: Vec<Html> = vec!["The estimates are your own table. ".into()];
    if screen.scenario().reference != Reference::Optimal && screen.step.optimal.is_some() && !screen.state.view.lock {
        words.push("A Q-learning table estimates the optimal policy’s values, not this reference’s. ".into());
        words.push(button("Use the optimal reference", "link", || {
            store::edit(&|scenario| scenario.reference = Reference::Optimal)
        }));
    }
    crate::components::controls::element("p", "hint", words)
}
