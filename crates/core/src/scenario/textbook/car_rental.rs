//! Jack's car rental: Sutton and Barto, Reinforcement Learning, second edition, example 4.2.
//!
//! An action has one outcome for each next state. Its reward is the mean over the days that end in that state, which
//! is the book's r(s, a, s′). No Poisson tail is cut off.

use super::{Action, Branch, Definition, Parameter, Rules};
use crate::scenario::{Name, Number};

const MEANS: (f64, f64) = (0.0, 10.0);
const CARS: Parameter = Parameter::count("cars", "Room at each site", 20, (1, 20));
const MOVES: Parameter = Parameter::count("moves", "Most cars moved", 5, (0, 10));
const RENT: Parameter = Parameter::reward("rent", "Rent for a car", 10.0, (0.0, 20.0));
const MOVE_COST: Parameter = Parameter::reward("move_cost", "Cost of moving a car", 2.0, (0.0, 10.0));
const FIRST_REQUESTS: Parameter = Parameter::between("first_requests", "Requests, first site", 3.0, MEANS);
const SECOND_REQUESTS: Parameter = Parameter::between("second_requests", "Requests, second site", 4.0, MEANS);
const FIRST_RETURNS: Parameter = Parameter::between("first_returns", "Returns, first site", 3.0, MEANS);
const SECOND_RETURNS: Parameter = Parameter::between("second_returns", "Returns, second site", 2.0, MEANS);

pub(super) const DEFINITION: Definition = Definition {
    name: "car-rental",
    parameters: &[CARS, MOVES, RENT, MOVE_COST, FIRST_REQUESTS, SECOND_REQUESTS, FIRST_RETURNS, SECOND_RETURNS],
    rules: |world| {
        let (room, value) = (world.count(&CARS), |parameter| world.value(parameter).value());
        Box::new(CarRental {
            room,
            moves: world.count(&MOVES),
            rent: value(&RENT),
            move_cost: value(&MOVE_COST),
            first: days(room, value(&FIRST_REQUESTS), value(&FIRST_RETURNS)),
            second: days(room, value(&SECOND_REQUESTS), value(&SECOND_RETURNS)),
        })
    },
};

struct CarRental {
    room: usize,
    moves: usize,
    rent: f64,
    move_cost: f64,
    first: Days,
    second: Days,
}

/// A site's days, by its cars in the morning and then by its cars in the evening.
type Days = Vec<Vec<Day>>;

#[derive(Clone, Copy, Default)]
struct Day {
    probability: f64,
    /// The mean number of cars rented out on such a day.
    rented: f64,
}

/// The distribution of a Poisson count that is capped at `cap`, which takes the whole tail.
fn capped_poisson(mean: f64, cap: usize) -> Vec<f64> {
    /// At the largest mean, the terms beyond these are below 1e-60.
    const TERMS: usize = 100;
    let mut chances = vec![0.0; cap + 1];
    let mut term = libm::exp(-mean);
    // One minus the head would lose every digit of a small tail.
    for count in 0..TERMS {
        chances[count.min(cap)] += term;
        term *= mean / (count + 1) as f64;
    }
    chances
}

/// Cars that come back can be rented out only on the next day.
fn days(room: usize, requests: f64, returns: f64) -> Days {
    let returns_by_cars_left: Vec<_> = (0..=room).map(|left| capped_poisson(returns, room - left)).collect();
    let from = |morning: usize| {
        let mut days = vec![Day::default(); room + 1];
        for (rented, chance) in capped_poisson(requests, morning).into_iter().enumerate() {
            let left = morning - rented;
            for (day, chance_of_returns) in days[left..].iter_mut().zip(&returns_by_cars_left[left]) {
                day.probability += chance * chance_of_returns;
                day.rented += chance * chance_of_returns * rented as f64;
            }
        }
        for day in days.iter_mut().filter(|day| day.probability > 0.0) {
            day.rented /= day.probability;
        }
        days
    };
    (0..=room).map(from).collect()
}

impl CarRental {
    fn state_count(&self) -> usize {
        (self.room + 1).pow(2)
    }

    fn cars(&self, state: usize) -> (usize, usize) {
        (state / (self.room + 1), state % (self.room + 1))
    }

    /// The numbers of cars that can go from the first site to the second.
    fn moves(&self, state: usize) -> std::ops::RangeInclusive<isize> {
        let (first, second) = self.cars(state);
        -(second.min(self.moves) as isize)..=first.min(self.moves) as isize
    }

    fn action(&self, state: usize, moved: isize) -> Action {
        let (first, second) = self.cars(state);
        let morning = |cars: usize, gained| cars.saturating_add_signed(gained).min(self.room);
        let cost = self.move_cost * moved.abs() as f64;
        let mut branches = Vec::with_capacity(self.state_count());
        for first in &self.first[morning(first, -moved)] {
            for second in &self.second[morning(second, moved)] {
                branches.push(Branch {
                    next: Some(branches.len()),
                    probability: Number::clamped(first.probability * second.probability),
                    reward: Number::clamped(self.rent * (first.rented + second.rented) - cost),
                });
            }
        }
        Action::new(moved.to_string(), branches)
    }
}

impl Rules for CarRental {
    fn states(&self) -> Vec<Name> {
        let cars = (0..self.state_count()).map(|state| self.cars(state));
        cars.map(|(first, second)| format!("{first},{second}").into()).collect()
    }

    fn start(&self) -> Vec<usize> {
        let half = self.room / 2;
        vec![half * (self.room + 1) + half]
    }

    fn actions(&self, state: usize) -> Vec<Action> {
        self.moves(state).map(|moved| self.action(state, moved)).collect()
    }

    fn capacity(&self) -> usize {
        (0..self.state_count()).map(|state| self.moves(state).count() * self.state_count()).sum()
    }
}
