//! Points, curves and a map of the room that is taken. Lengths are in pixels.

use std::ops::{Add, Mul, Sub};

/// The distance between a curve's points, and the side of a square of [`Room`].
const GRAIN: f64 = 4.0;
/// What a square of a node, a label or the outside costs, where a square of a line costs 1.
pub const SOLID: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at this many turns clockwise from the right.
    pub fn at_turn(turns: f64) -> Self {
        let (y, x) = (turns * std::f64::consts::TAU).sin_cos();
        point(x, y)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// Turned a quarter to the left.
    pub fn normal(self) -> Self {
        point(self.y, -self.x)
    }

    pub fn grown(self, by: f64) -> Self {
        self + point(by, by)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// A box with rounded corners, by its centre and half its size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub at: Point,
    pub half: Point,
    pub radius: f64,
}

impl Shape {
    pub fn dot(at: Point) -> Self {
        Self { at, ..Self::default() }
    }

    /// The points of its edge, clockwise.
    pub fn outline(&self) -> Vec<Point> {
        const STEPS: u32 = 8;
        let core = self.half.grown(-self.radius);
        let corners = (0..).zip([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]);
        let arc = |(quarter, (x, y)): (u32, (f64, f64))| {
            let (centre, radius) = (self.at + point(x * core.x, y * core.y), self.radius);
            (0..=STEPS).map(move |step| {
                centre + Point::at_turn(f64::from(quarter * STEPS + step) / f64::from(4 * STEPS)) * radius
            })
        };
        corners.flat_map(arc).collect()
    }

    /// How far outside `place` is.
    pub fn distance(&self, place: Point) -> f64 {
        let (offset, core) = (place - self.at, self.half.grown(-self.radius));
        point((offset.x.abs() - core.x).max(0.0), (offset.y.abs() - core.y).max(0.0)).length() - self.radius
    }
}

/// The part outside both shapes of the Bézier curve between their centres, as two or more points.
pub fn curve(from: &Shape, first: Point, second: Point, to: &Shape) -> Vec<Point> {
    let at = |t: f64| {
        let s = 1.0 - t;
        from.at * (s * s * s) + first * (3.0 * s * s * t) + second * (3.0 * s * t * t) + to.at * (t * t * t)
    };
    let border = |shape: &Shape, mut inside: f64, mut outside: f64| {
        for _ in 0..9 {
            let middle = (inside + outside) / 2.0;
            if shape.distance(at(middle)) < 1.0 {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        outside
    };
    let (begin, end) = (border(from, 0.0, 0.6), border(to, 1.0, 0.4));
    let middle = at((begin + end) / 2.0);
    let steps = (((middle - at(begin)).length() + (middle - at(end)).length()) / GRAIN) as u32 + 4;
    (0..=steps).map(|step| at(begin + (end - begin) * f64::from(step) / f64::from(steps))).collect()
}

/// A curve whose middle lies `bend` to the left of the straight way.
pub fn bow(from: &Shape, to: &Shape, bend: f64) -> Vec<Point> {
    let way = to.at - from.at;
    let aside = way.unit().normal() * (bend / 0.75);
    curve(from, from.at + way * 0.28 + aside, from.at + way * 0.72 + aside, to)
}

/// What it costs to draw on each square of a frame.
pub struct Room {
    columns: i32,
    rows: i32,
    costs: Vec<f32>,
}

impl Room {
    pub fn new(size: Point) -> Self {
        let (columns, rows) = ((size.x / GRAIN) as i32, (size.y / GRAIN) as i32);
        Self { columns, rows, costs: vec![0.0; (columns * rows) as usize] }
    }

    /// Adds `weight` to each square under a box, and returns what they cost before.
    pub fn cover(&mut self, at: Point, half: Point, weight: f32) -> f32 {
        let (low, high) = ((at - half) * (1.0 / GRAIN), (at + half) * (1.0 / GRAIN));
        let mut total = 0.0;
        for row in low.y.floor() as i32..=high.y.floor() as i32 {
            for column in low.x.floor() as i32..=high.x.floor() as i32 {
                if (0..self.rows).contains(&row) && (0..self.columns).contains(&column) {
                    let cost = &mut self.costs[(row * self.columns + column) as usize];
                    total += *cost;
                    *cost += weight;
                } else {
                    total += SOLID;
                }
            }
        }
        total
    }

    /// [`Room::cover`] for the squares within `reach` of each point.
    pub fn trace(&mut self, points: &[Point], reach: f64, weight: f32) -> f32 {
        points.iter().map(|&at| self.cover(at, point(reach, reach), weight)).sum()
    }
}
