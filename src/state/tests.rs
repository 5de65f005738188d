use super::*;
use flippoint_core::scenario::{Number, World};

fn opened(lesson: usize) -> State {
    let mut state = State::default();
    state.apply(Action::Open(LESSONS[lesson].scenario.clone())).unwrap();
    state
}

fn scale(state: &mut State, scale: i32, gesture: Option<Gesture>) -> Result<()> {
    state.apply(Action::Edit(Scenario { scale: scale.into(), ..state.scenario.clone() }, gesture))
}

#[test]
fn one_drag_is_one_undo_step() {
    let mut state = opened(0);
    (2..=5).for_each(|value| scale(&mut state, value, Some(("magnitude", 0))).unwrap());
    state.apply(Action::EndGesture).unwrap();
    scale(&mut state, 9, Some(("magnitude", 0))).unwrap();
    let mut scales = Vec::new();
    for action in [Action::Undo, Action::Undo, Action::Undo, Action::Redo] {
        state.apply(action).unwrap();
        scales.push(state.problem.scenario().scale.value());
    }
    assert_eq!(scales, [5.0, 1.0, 1.0, 5.0]);
}

#[test]
fn a_refused_edit_or_file_changes_nothing() {
    let mut state = opened(1);
    assert!(scale(&mut state, -1, None).is_err());
    assert!(state.apply(Action::Open(Scenario { gamma: 2.into(), ..LESSONS[0].scenario.clone() })).is_err());
    assert!(state.scenario == LESSONS[1].scenario && !state.can_undo());
}

#[test]
fn a_half_finished_model_keeps_the_last_valid_problem() {
    let mut state = opened(0);
    let World::Table(mut table) = (*state.scenario.world).clone() else { panic!("the lesson is a table") };
    table.transitions[1].probability = Number::parse("1/2").unwrap();
    state.apply(Action::Draft(Scenario { world: World::Table(table).into(), ..state.scenario.clone() }, None)).unwrap();
    assert_eq!(state.fault.as_ref().and_then(|fault| fault.place).map(|place| place.row), Some(1));
    assert!(*state.problem.scenario() == LESSONS[0].scenario);
    state.apply(Action::Undo).unwrap();
    assert!(state.fault.is_none());
}

#[test]
fn reset_restores_the_opened_error_and_can_be_undone() {
    let mut state = opened(1);
    scale(&mut state, 7, None).unwrap();
    state.apply(Action::Reset).unwrap();
    assert_eq!(state.scenario.scale.value(), 2.5);
    state.apply(Action::Undo).unwrap();
    assert_eq!(state.scenario.scale.value(), 7.0);
}

#[test]
fn view_options_survive_the_address() {
    let options = "&compact&lock&theme=dark&tabs=perturb,why&hide=notes,table";
    let (view, scenario) = read_address(&format!("#lesson=seesaw{options}&later=1"));
    assert_eq!((view.options(), &*scenario.unwrap().title), (options.into(), "The seesaw"));
    assert!(read_address("#compact").1.unwrap() == LESSONS[0].scenario);
    assert!(read_address("#lesson=seasaw").1.unwrap_err().message.contains("seasaw"));
}

#[test]
fn every_lesson_is_valid() {
    assert!(LESSONS.iter().all(|lesson| Problem::new(lesson.scenario.clone()).is_ok()));
}
