use super::board::{Fare, Map};
use super::overview::{Overview, View};
use super::{Heat, Picture, ShownPolicy, graph};
use crate::figure::SeriesStyle;
use crate::figure::scene::{Colour, Ruler, Scene};
use flippoint_core::Problem;
use flippoint_core::analysis::Audit;
use flippoint_core::model::StateId;
use flippoint_core::scenario::textbook::{Kind, Textbook};
use flippoint_core::scenario::{Number, Reference, Scenario, Table, Transition, World, worlds};
use std::rc::Rc;
use std::sync::Arc;

fn picture(scenario: Scenario) -> Picture {
    let step = Audit::new(Problem::new(scenario.clone()).unwrap()).blocking().step();
    let policies = [
        (step.reference(), SeriesStyle::Reference, "reference"),
        (&*step.exact, SeriesStyle::Exact, "exact greedy"),
        (&step.noisy, SeriesStyle::Noisy, "noisy greedy"),
    ];
    Picture {
        problem: Rc::new(Problem::new(scenario).unwrap()),
        policies: policies.map(|(judged, style, name)| ShownPolicy::of(judged, style, name)).to_vec(),
        heat: Some(Heat { label: "value", values: step.reference().values.iter().map(|value| value.value).collect() }),
        flipped: Vec::new(),
        selected: None,
        on_sliders: None,
        baseline: Some(step.baseline.clone()),
        offers_export: true,
        subtitle: None,
        written_policy: None,
    }
}

fn solved(kind: Kind, gamma: &str) -> Picture {
    let scenario = Scenario::new(World::Textbook(Textbook::new(kind)), Number::parse(gamma).unwrap());
    picture(Scenario { reference: Reference::Optimal, ..scenario })
}

fn view(problem: &Problem) -> View {
    Overview::of(problem).view(|| Fare { passenger: Some(0), destination: 1 })
}

fn sheet(picture: &Picture) -> Scene {
    view(&picture.problem).sheet(picture, &Ruler::default())
}

fn renamed(scenario: &Scenario, state: impl Fn(&str) -> String, action: impl Fn(&str) -> String) -> Scenario {
    let World::Table(table) = &*scenario.world else { panic!("only a table has names to change") };
    let rename = |row: Transition| Transition {
        state: state(&row.state).into(),
        action: action(&row.action).into(),
        next: row.next.as_deref().map(|next| state(next).into()),
        ..row.clone()
    };
    let terminal = table.terminal.iter().map(|name| state(name).into()).collect();
    let table = Table { transitions: table.transitions.iter().map(rename).collect(), terminal };
    Scenario { world: Arc::new(World::Table(table)), ..scenario.clone() }
}

fn map_of(scenario: Scenario) -> Rc<Map> {
    let View::Board(map) = view(&Problem::new(scenario).unwrap()) else { panic!("it is no board") };
    map
}

/// Sutton and Barto's figure 4.3.
#[test]
fn the_gambler_shows_both_stakes_that_tie_at_capital_51() {
    let scene = sheet(&solved(Kind::Gambler, "1"));
    scene.assert_legible("gambler");
    let ties = scene.dots().filter(|(_, paint)| paint.colour == Colour::Exact && paint.opacity < 1.0);
    // The first is the legend's. Capital 1 can only stake 1, and capital 50 stakes everything.
    let ties: Vec<_> = ties.skip(1).map(|(centre, _)| centre).collect();
    let (first, last) = (ties[0], ties[ties.len() - 1]);
    let highest = ties.iter().map(|centre| centre.1).fold(f64::INFINITY, f64::min);
    let read = |&(x, y): &(f64, f64)| {
        [1.0 + 98.0 * (x - first.0) / (last.0 - first.0), 1.0 + 49.0 * (y - first.1) / (highest - first.1)]
            .map(f64::round)
    };
    let stakes: Vec<f64> =
        ties.iter().map(read).filter(|[capital, _]| *capital == 51.0).map(|[_, stake]| stake).collect();
    assert_eq!(stakes, [1.0, 49.0]);
}

/// Their figure 4.2: the first site goes up the side, five cars move at the top left, and four back at the bottom right.
#[test]
fn the_car_rental_is_a_heat_map_with_the_cars_moved() {
    let scene = sheet(&solved(Kind::CarRental, "0.9"));
    scene.assert_legible("car rental");
    let texts: Vec<&str> = scene.texts().map(|(text, ..)| text).collect();
    assert!(texts.contains(&"value 421.4") && texts.contains(&"637"), "{texts:?}");
    let cells = scene.texts().filter(|(.., font)| font.size == 10.0).map(|(text, ..)| text).collect::<Vec<_>>();
    assert_eq!((cells.len(), cells[0], cells[440]), (441, "5", "−4"));
}

#[test]
fn every_named_world_is_drawn_legibly() {
    for kind in [Kind::Windy, Kind::RecyclingRobot, Kind::MaximisationBias, Kind::RiverSwim, Kind::Taxi] {
        sheet(&solved(kind, "0.9")).assert_legible(kind.name());
    }
}

#[test]
fn river_swim_is_a_row_or_on_a_phone_a_column() {
    let picture = solved(Kind::RiverSwim, "0.9");
    for (width, is_row) in [(422.0, true), (314.0, false)] {
        let scene = graph::drawn(&picture, width, &Ruler::default()).scene;
        scene.assert_legible("RiverSwim");
        let states: Vec<_> = scene.texts().filter(|(text, ..)| text.starts_with('s')).map(|(_, at, _)| at).collect();
        assert_eq!(states.len(), 6);
        let (ahead, aside) = if is_row { (0, 1) } else { (1, 0) };
        let moves = states.windows(2).map(|pair| [pair[1].0 - pair[0].0, pair[1].1 - pair[0].1]);
        assert!(moves.into_iter().all(|step| step[ahead] > 0.0 && step[aside] == 0.0), "{states:?}");
    }
}

#[test]
fn moves_say_which_way_up_a_table_of_pairs_is() {
    let grid = flippoint_core::scenario::Grid::from_map(&["S.....", "......", "......", "......"]).unwrap();
    let table = Scenario::new(World::Table(grid.table().unwrap()), Number::parse("0.9").unwrap());
    let digits = |name: &str| [1, 3].map(|place| i32::from(name.as_bytes()[place] - b'0'));
    let as_written = |name: &str| name.to_owned();
    let as_x_and_y = |name: &str| format!("({}, {})", digits(name)[1], -digits(name)[0]);
    let backwards = |name: &str| format!("[{} {}]", 9 - digits(name)[0], 9 - digits(name)[1]);
    for scenario in [renamed(&table, as_x_and_y, as_written), renamed(&table, backwards, as_written), table] {
        let map = map_of(scenario);
        assert!(map.columns == 6 && map.has_arrows);
        assert!(map.squares.iter().map(|square| square.state).eq((0..24).map(|state| Some(StateId::new(state)))));
    }
}

#[test]
fn numbers_and_positions_place_the_states_of_a_large_table() {
    let scenario = worlds::random_world(30, 2, 2, 1).unwrap();
    let overview = |scenario| Overview::of(&Problem::new(scenario).unwrap());
    assert!(matches!(overview(scenario.clone()), Overview::Unshaped(View::Line(_))));
    let numbered = renamed(&scenario, |name| name[1..].into(), |name| name[1..].into());
    assert!(matches!(overview(numbered), Overview::Shaped(View::Line(_))));

    let position = |state: i32| (format!("s{state}").into(), [(state % 6 * 20).into(), (state / 6 * 25).into()]);
    let map = map_of(Scenario { positions: Arc::new((0..30).map(position).collect()), ..scenario });
    assert_eq!((map.columns, map.square_of(StateId::new(8))), (6, Some(8)));
}

#[test]
fn a_numbered_action_is_not_run_together_with_its_reward() {
    let scenario = renamed(&worlds::blank_model(), |_| "0".into(), |_| "1".into());
    assert!(sheet(&picture(scenario)).texts().any(|(text, ..)| text == "action 1, reward 0"));
}

#[test]
fn three_states_are_legible_on_a_phone() {
    let long = |name: &str| format!("{name} with a long name");
    for (actions, successors) in [(2, 1), (2, 2), (2, 3), (3, 2), (3, 3)] {
        for seed in 1..=4 {
            let short = worlds::random_world(3, actions, successors, seed).unwrap();
            let numbered = renamed(&short, |name| name[1..].into(), |name| name[1..].into());
            for scenario in [renamed(&short, long, long), numbered, short] {
                let scene = graph::drawn(&picture(scenario), 314.0, &Ruler::default()).scene;
                scene.assert_legible(&format!("{actions} actions, {successors} successors, seed {seed}"));
            }
        }
    }
}

#[test]
fn an_action_that_is_shown_keeps_its_few_outcomes() {
    let picture = Picture { selected: Some(StateId::new(1)), ..solved(Kind::MaximisationBias, "1") };
    let scene = sheet(&picture);
    let count = |wanted: &str| scene.texts().filter(|(text, ..)| text.starts_with(wanted)).count();
    assert!(count("bet") > 0 && [count("0.5: +0.9"), count("0.5: −1.1")] == [count("bet"); 2]);
}
