//! A rectangle of a grid as SVG. A cell is 100 units wide, and all cells of one kind share one path.

use super::shades::{self, SHADES, Scale};
use super::{Board, Window};
use crate::panels::picture::Picture;
use crate::panels::picture::markup::{Markup, ems, put};
use flippoint_core::readable::{signed, with_digits};
use flippoint_core::scenario::Cell;

/// The least sizes of a cell, in pixels, with room for arrows and for a number under them.
pub const ROOM_FOR_ARROWS: f64 = 16.0;
const ROOM_FOR_VALUES: f64 = 33.0;

/// Each kind of cell in the order of [`Cell`]: its name, and its sign drawn from the cell's centre.
pub const KINDS: [(&str, &str); 6] = [
    ("floor", ""),
    ("start", "m-47-47h94v94h-94z"),
    ("wall", ""),
    ("goal", "m0-28 8 19 21 2-16 13 5 21-18-11-18 11 5-21-16-13 21-2z"),
    ("pit", "m-23 0a23 23 0 1 0 46 0a23 23 0 1 0-46 0"),
    ("cliff", "m-32 20 20-40 14 24 10-14 20 30z"),
];

/// One kind of cell alone, for a legend or a brush.
pub fn sample(cell: Cell) -> Markup {
    let (mut svg, (name, sign)) = (Markup::default(), KINDS[cell as usize]);
    svg.path(&format!("tile {name}"), "M0 0h100v100H0z");
    svg.path(&format!("sign {name}"), &format!("M50 50{sign}"));
    svg
}

struct Tiles<'a> {
    board: &'a Board<'a>,
    window: Window,
    /// How far above a cell's centre its arrows lie, to leave room for a number.
    lift: f64,
    font: f64,
}

impl Tiles<'_> {
    /// Visits each cell in the window with its centre.
    fn each(&self, visit: &mut dyn FnMut(usize, usize, usize)) {
        let Window { left, top, columns, rows, .. } = self.window;
        for row in top..top + rows {
            (left..left + columns)
                .for_each(|column| visit(row * self.board.grid.width + column, column * 100 + 50, row * 100 + 50));
        }
    }

    /// Fills each cell by its shade or its kind. Equal neighbours in a row are one rectangle.
    fn ground(&self, svg: &mut Markup) {
        let (board, Window { left, top, columns, rows, .. }) = (self.board, self.window);
        let heat = board.picture.and_then(|picture| picture.heat.as_ref()).map(|heat| (heat, Scale::of(&heat.values)));
        let fill = |index: usize| match (&heat, board.states[index]) {
            (Some((heat, scale)), Some(state)) => scale.shade(heat.values[state.index()]),
            _ => SHADES + board.grid.cells[index] as usize,
        };
        let mut outlines = vec![String::new(); SHADES + KINDS.len()];
        for row in top..top + rows {
            let fills: Vec<usize> =
                (left..left + columns).map(|column| fill(row * board.grid.width + column)).collect();
            let mut column = left;
            for run in fills.chunk_by(|one, other| one == other) {
                put!(outlines[run[0]], "M{column} {row}h{0}v1h-{0}z", run.len());
                column += run.len();
            }
        }
        svg.0 += r#"<g transform="scale(100)" shape-rendering="crispEdges">"#;
        for (index, outline) in outlines.iter().enumerate() {
            match index.checked_sub(SHADES) {
                Some(kind) => svg.path(&format!("tile {}", KINDS[kind].0), outline),
                None => shades::fill(svg, index, outline),
            }
        }
        svg.0 += "</g>";
    }

    /// The rules between the cells, and the signs of the special ones.
    fn signs(&self, svg: &mut Markup) {
        let Window { left, top, columns, rows, cell } = self.window;
        let (grid, mut rules) = (self.board.grid, String::new());
        if cell >= 8.0 {
            (left + 1..left + columns).for_each(|column| put!(rules, "M{column}00 {top}00v{rows}00"));
            (top + 1..top + rows).for_each(|row| put!(rules, "M{left}00 {row}00h{columns}00"));
        }
        svg.path("rules", &rules);
        let (mut outlines, mut texts) = (vec![String::new(); KINDS.len()], Markup::default());
        self.each(&mut |index, x, y| {
            let kind = if self.board.starts[index] { Cell::Start } else { grid.cells[index] };
            let reward = match kind {
                Cell::Goal => &grid.goal,
                Cell::Pit => &grid.pit,
                Cell::Cliff => &grid.cliff,
                Cell::Start if self.board.starts[index] => {
                    if cell >= ROOM_FOR_VALUES {
                        texts.text("initial", x as f64 - 31.0, y as f64 - 28.0, "S");
                    }
                    return put!(outlines[kind as usize], "M{x} {y}{}", KINDS[kind as usize].1);
                }
                _ => return,
            };
            if cell >= 8.0 {
                put!(outlines[kind as usize], "M{x} {}{}", y - self.lift as usize, KINDS[kind as usize].1);
            }
            self.number(&mut texts, x, y, &signed(reward.value()));
        });
        KINDS.iter().zip(&outlines).for_each(|(kind, outline)| svg.path(&format!("sign {}", kind.0), outline));
        svg.0 += &texts.0;
    }

    /// Writes `text` at the foot of a cell, if it fits.
    fn number(&self, svg: &mut Markup, x: usize, y: usize, text: &str) -> bool {
        let fits = self.lift > 0.0 && ems(text) * self.font < 98.0;
        if fits {
            svg.text("value", x as f64, y as f64 + 44.0 - self.font / 2.0, text);
        }
        fits
    }

    /// A certain choice is an arrow through the centre. A mixture is a head at each side, sized by its share.
    fn arrows(&self, svg: &mut Markup, picture: &Picture) {
        let (model, policies) = (picture.problem.model(), &picture.policies);
        let scale = 1.0 - self.lift / 50.0;
        let mut outlines = vec![(String::new(), String::new()); policies.len()];
        self.each(&mut |index, x, y| {
            let Some(state) = self.board.states[index] else { return };
            let mut arrows = Vec::new();
            for (policy, (_, _, choices)) in policies.iter().enumerate() {
                for (pair, share) in choices[state].shares() {
                    let way = self.board.grid.actions[pair.index() - model.pairs(state).first().index()] as usize;
                    // Arrows on the same track would hide each other, so they run side by side.
                    arrows.push((policy, way, share, if share < 1.0 { 2 + way } else { way % 2 }));
                }
            }
            for (rank, &(policy, way, share, track)) in arrows.iter().enumerate() {
                let sharing = |arrows: &[(usize, usize, f64, usize)]| {
                    arrows.iter().filter(|other| other.3 == track).count() as f64
                };
                let lanes = sharing(&arrows);
                let lane = (sharing(&arrows[..rank]) - (lanes - 1.0) / 2.0) * if lanes > 2.0 { 20.0 } else { 24.0 };
                let (across, down) = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][way];
                let at = |text: &mut String, along: f64, aside: f64| {
                    let (dx, dy) =
                        if way % 2 == 0 { (lane + aside, down * along) } else { (across * along, lane + aside) };
                    put!(
                        *text,
                        "{} {} ",
                        (x as f64 + dx * scale) as usize,
                        (y as f64 - self.lift + dy * scale) as usize
                    );
                };
                let size = 5.0 + 8.0 * share;
                let (tail, tip, wing) = if share < 1.0 { (44.0 - size * 1.4, 44.0, size) } else { (-27.0, 29.0, 11.0) };
                let ((shafts, heads), neck) = (&mut outlines[policy], tail.max(tip - 19.0));
                if tail < neck {
                    shafts.push('M');
                    at(shafts, neck + 1.0, 0.0);
                    at(shafts, tail, 0.0);
                }
                heads.push('M');
                for (along, aside) in [(tip, 0.0), (neck, wing), (neck, -wing)] {
                    at(heads, along, aside);
                }
            }
        });
        for ((style, _, _), (shafts, heads)) in policies.iter().zip(&outlines) {
            svg.stroke(*style, (90.0 / self.window.cell).min(2.4), shafts);
            svg.solid(*style, heads);
        }
    }

    /// The values and the flips.
    fn marks(&self, svg: &mut Markup, picture: &Picture) {
        let mut flags = String::new();
        let flag =
            if self.window.cell < ROOM_FOR_ARROWS { "m0-50 50 50-50 50-50-50z" } else { "m33-47 14 14-14 14-14-14z" };
        self.each(&mut |index, x, y| {
            let Some(state) = self.board.states[index] else { return };
            if picture.is_flipped(state) {
                put!(flags, "M{x} {y}{flag}");
            }
            if let Some(value) =
                picture.heat.as_ref().filter(|_| self.lift > 0.0).map(|heat| heat.values[state.index()])
            {
                let text = |digits| if value.is_nan() { "?".into() } else { with_digits(value, digits) };
                _ = [3, 2, 1].into_iter().any(|digits| self.number(svg, x, y, &text(digits)));
            }
        });
        svg.path("flag", &flags);
    }
}

/// Draws `window`, with the cursor outlined, or else the cells of `framed`.
pub fn svg(board: &Board, window: Window, framed: Option<Window>) -> Markup {
    let Window { left, top, columns, rows, cell } = window;
    let font = (cell * 0.2).clamp(9.0, 12.0) * 100.0 / cell;
    let tiles = Tiles { board, window, font, lift: if cell >= ROOM_FOR_VALUES { font * 0.5 + 2.0 } else { 0.0 } };
    let mut svg = Markup(format!(
        r#"<svg width="{:.1}" height="{:.1}" viewBox="{left}00 {top}00 {columns}00 {rows}00" font-size="{:.1}" aria-hidden="true">"#,
        columns as f64 * cell,
        rows as f64 * cell,
        font
    ));
    tiles.ground(&mut svg);
    tiles.signs(&mut svg);
    if let Some(picture) = board.picture {
        if cell >= ROOM_FOR_ARROWS {
            tiles.arrows(&mut svg, picture);
        }
        tiles.marks(&mut svg, picture);
    }
    let width = board.grid.width;
    let cursor =
        board.cursor.map(|index| Window { left: index % width, top: index / width, columns: 1, rows: 1, cell });
    if let Some(Window { left, top, columns, rows, .. }) = framed.or(cursor) {
        svg.path("cursor", &format!("M{left}00 {top}00h{columns}00v{rows}00h-{columns}00z"));
    }
    svg.0 += "</svg>";
    svg
}
