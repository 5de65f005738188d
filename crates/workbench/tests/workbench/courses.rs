//! Taking a course, writing one, and setting and trying an exercise.

use crate::browser::{Browser, Profile};
use crate::{number, set};
use flippoint_core::analysis::ChallengeMark;
use flippoint_core::model::PairId;
use flippoint_core::scenario::{Challenge, Exercise, Goal, Guess, Reference, Tab};
use flippoint_workbench::edit::CourseEdit;
use flippoint_workbench::{Edit, Event, Setting};

fn course(edit: CourseEdit) -> Event {
    Event::Edit(Edit::Course(edit))
}

fn step_id(browser: &Browser) -> String {
    browser.scenario().step().unwrap().id.to_string()
}

fn step_titles(browser: &Browser) -> Vec<String> {
    browser.scenario().course.unwrap().steps.iter().map(|step| step.scenario.title.to_string()).collect()
}

fn set_exercise(browser: &mut Browser, predict: bool, challenge: Option<(Goal, &str)>) {
    let challenge = challenge.map(|(goal, most)| Challenge { goal, magnitude: Some(number(most)) });
    browser.act(Event::Edit(Edit::Exercise(Exercise { predict, challenge, ..Exercise::default() })));
}

#[test]
fn the_bare_address_is_the_course_and_options_alone_are_the_first_lesson() {
    assert!(Browser::open("").state().is_guided());
    assert_eq!(Browser::open("#compact").scenario(), Browser::open("#lesson=no-gain").scenario());
    assert_eq!(step_id(&Browser::open("#step=margin")), "margin");
    assert!(Browser::open("#step=margn").state().alert.as_ref().unwrap().contains("margn"));
}

#[test]
fn back_goes_to_the_last_step_and_keeps_the_work_on_all_of_them() {
    for refuses_storage in [false, true] {
        let mut browser = Profile { refuses_storage, ..Profile::default() }.open("");
        browser.act(set(Setting::Magnitude, "1"));
        browser.act(course(CourseEdit::GoTo(1)));
        browser.act(set(Setting::Magnitude, "0.25"));
        assert!(browser.reload() && browser.go(-1));
        assert_eq!(
            (&*step_id(&browser), browser.state().challenge_mark()),
            ("first-flip", Some(ChallengeMark::Solved))
        );
        assert!(browser.go(1));
        assert_eq!(
            (&*step_id(&browser), browser.state().live_value("magnitude").as_deref()),
            ("three-policies", Some("0.25"))
        );
    }
}

#[test]
fn an_untouched_step_has_a_short_address_and_undo_returns_to_its_tab() {
    let mut browser = Browser::open("#step=random-errors");
    browser.act(course(CourseEdit::GoTo(1)));
    assert_eq!(browser.fragment(), "#step=three-policies");
    browser.act(Event::Undo);
    assert_eq!((browser.state().tab(), browser.fragment()), (Tab::Noise, "#step=random-errors"));
}

#[test]
fn a_lecturer_gathers_screens_reorders_and_deletes_and_a_reload_keeps_it_all() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(course(CourseEdit::Begin));
    browser.act(Event::OpenLesson(1));
    browser.act(course(CourseEdit::AddScreen));
    browser.act(set(Setting::Magnitude, "1"));
    browser.act(course(CourseEdit::AddScreen));
    browser.act(course(CourseEdit::Text("$Q^\\pi$".into())));
    browser.act(course(CourseEdit::MoveTo(0)));
    assert!(browser.reload() && browser.state().is_author());
    assert_eq!(step_titles(&browser), ["New step", "One flip, no gain", "Strictly worse"]);
    let returns = [2, 1, 0].map(|place| {
        browser.act(course(CourseEdit::GoTo(place)));
        browser.noisy_return().round()
    });
    assert_eq!(returns, [-10.0, 0.0, 0.0]);
    browser.act(course(CourseEdit::DeleteStep));
    assert_eq!(step_titles(&browser), ["One flip, no gain", "Strictly worse"]);
    browser.act(Event::Undo);
    assert_eq!(&*browser.scenario().step().unwrap().text, "$Q^\\pi$");
}

#[test]
fn a_student_is_no_author_even_after_a_reload_on_another_model() {
    let mut lecturer = Browser::open("");
    lecturer.act(course(CourseEdit::CopyBuiltIn));
    let mut student = Browser::open(lecturer.fragment());
    student.act(course(CourseEdit::GoTo(8)));
    assert!(student.reload() && !student.state().is_author());
}

#[test]
fn a_challenge_starts_with_no_error_and_only_an_error_solves_it() {
    let mut teacher = Browser::open("#lesson=strictly-worse");
    set_exercise(&mut teacher, false, Some((Goal::StartWorse, "3")));
    let mut student = Browser::open(teacher.fragment());
    assert_eq!(student.state().challenge_mark(), Some(ChallengeMark::NotYet));
    assert!(student.state().hides_answers() && !student.state().shown_notes().contains("2/3"));

    student.act(Event::Edit(Edit::Reference(Reference::Optimal)));
    student.act(set(Setting::ActionError(PairId::new(2)), "3"));
    assert_eq!(student.state().challenge_mark(), Some(ChallengeMark::Altered));
    student.act(Event::Edit(Edit::BackToStart));
    student.act(set(Setting::ActionError(PairId::new(2)), "3"));
    assert_eq!(Browser::open(student.fragment()).state().challenge_mark(), Some(ChallengeMark::Solved));
    assert_eq!(student.scenario().as_set().unwrap(), teacher.scenario());
}

#[test]
fn a_guess_survives_a_reload_and_edited_notes_give_nothing_away() {
    let mut browser = Browser::open("#lesson=no-gain");
    let notes = format!("Work in pairs. {}", browser.scenario().notes.replace("Drag", "Now pull"));
    browser.act(Event::Edit(Edit::Notes(notes.into())));
    set_exercise(&mut browser, true, None);
    assert_eq!(browser.state().shown_notes().trim(), "Work in pairs.");
    browser.act(Event::Edit(Edit::Guess(Guess::Never)));
    assert!(browser.reload() && !browser.state().is_concealed() && browser.state().shown_notes().contains("11/12"));
}

#[test]
fn a_lessons_notes_are_marked_once_the_setup_changes_even_in_a_link() {
    let mut browser = Browser::open("#lesson=no-gain");
    assert!(!browser.state().is_text_outdated());
    browser.act(Event::Edit(Edit::Reference(Reference::Optimal)));
    let mut other = Browser::open(browser.fragment());
    assert!(other.state().is_text_outdated());
    other.act(Event::Edit(Edit::BackToStart));
    assert_eq!((other.state().is_text_outdated(), other.fragment()), (false, "#lesson=no-gain"));
}

#[test]
fn a_step_that_quotes_live_values_is_marked_only_by_deeper_changes() {
    let mut browser = Browser::open("#step=three-policies");
    browser.act(set(Setting::Magnitude, "0.5"));
    assert_eq!(
        (browser.state().is_text_outdated(), browser.state().live_value("noisy").as_deref()),
        (false, Some("10"))
    );
    browser.act(set(Setting::Discount, "0.5"));
    assert!(browser.state().is_text_outdated());
}

#[test]
fn the_course_is_taken_up_where_it_was_left() {
    let mut browser = Browser::open("#step=three-policies");
    browser.act(set(Setting::Magnitude, "0.5"));
    let left = browser.scenario();
    browser.act(Event::OpenLesson(3));
    browser.act(Event::OpenCourse);
    assert_eq!(browser.scenario(), left);
}
