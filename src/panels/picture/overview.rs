//! Which picture shows all of a model's states.

use super::board::{Board, Fare, Map};
use super::coordinates::{self, Coordinates};
use super::line::Line;
use super::{Picture, graph};
use crate::figure::Heading;
use crate::figure::scene::{Ruler, Scene};
use flippoint_core::Problem;
use flippoint_core::scenario::textbook::Kind;
use std::rc::Rc;

/// The width of a drawing in a file.
const FILE_WIDTH: f64 = 640.0;

#[derive(Clone, Debug, PartialEq)]
pub enum View {
    Board(Rc<Map>),
    Line(Rc<Line>),
    /// The whole of a small model, or one state of a large one.
    Graph,
}

#[derive(Debug, PartialEq)]
pub enum Overview {
    /// A grid or a small graph, which needs no other picture.
    Only(View),
    /// A map for each fare.
    Taxi,
    /// A picture of all the states, beside which the reader may want one state's graph.
    Shaped(View),
    /// States in an order that means little, so one state's graph comes first.
    Unshaped(View),
}

impl Overview {
    pub fn of(problem: &Problem) -> Self {
        let (model, world) = (problem.model(), &problem.scenario().world);
        let axes = world.kind().map_or(&[][..], Kind::axes);
        if let Some(grid) = world.grid() {
            return Self::Only(View::Board(Rc::new(Map::of_grid(grid, Some(problem)))));
        }
        if world.kind() == Some(Kind::Taxi) {
            return Self::Taxi;
        }
        if axes.is_empty() && (graph::is_small(model) || graph::is_short_chain(problem)) {
            return Self::Only(View::Graph);
        }
        let line = |label, xs| View::Line(Rc::new(Line::new(problem, label, xs)));
        let in_order = || line("state, counted from 0", model.states().map(|state| state.index() as f64).collect());
        match coordinates::of(problem) {
            Some(Coordinates::Line(xs)) => Self::Shaped(line(axes.first().copied().unwrap_or("state"), xs)),
            Some(Coordinates::Plane(plane)) => Self::Shaped(View::Board(Rc::new(Map::of_plane(plane, problem)))),
            None if graph::is_chain(model) => Self::Shaped(in_order()),
            None => Self::Unshaped(in_order()),
        }
    }

    /// Whether the states mean more in the picture than by name.
    pub fn is_telling(&self) -> bool {
        !matches!(self, Self::Only(View::Graph) | Self::Unshaped(_))
    }

    pub fn view(&self, fare: impl FnOnce() -> Fare) -> View {
        match self {
            Self::Only(view) | Self::Shaped(view) | Self::Unshaped(view) => view.clone(),
            Self::Taxi => View::Board(Rc::new(Map::of_taxi(fare()))),
        }
    }
}

impl View {
    /// The picture with its title and legend on white, without the reader's cursor.
    pub fn sheet(&self, picture: &Picture, ruler: &Ruler) -> Scene {
        let drawn = match self {
            Self::Board(map) => Board { map, picture: Some(picture), cursor: None, ruler }.drawn(FILE_WIDTH),
            Self::Line(line) => line.drawn(picture, FILE_WIDTH, ruler),
            Self::Graph => graph::drawn(picture, FILE_WIDTH, ruler),
        };
        let width = drawn.scene.size.0.max(FILE_WIDTH) + 2.0 * Heading::MARGIN;
        Heading::new(&picture.title(), &drawn.keys, drawn.caption.as_deref(), width, ruler).above(&drawn.scene)
    }
}
