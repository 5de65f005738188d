//! Tells a finger that moves a slider or a marker from one that only lands on it to scroll.

use std::cell::Cell;
use yew::PointerEvent;

/// How far a finger goes, in pixels, before its direction is believed.
const SLOP: i32 = 10;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TouchIntent {
    /// A sideways drag or a tap, or anything but a finger.
    #[default]
    Adjust,
    /// A finger has landed, and has hardly moved.
    Unknown,
    Scroll,
}

#[derive(Default)]
pub struct Touch {
    intent: Cell<TouchIntent>,
    landed_at: Cell<(i32, i32)>,
}

impl Touch {
    pub fn intent(&self) -> TouchIntent {
        self.intent.get()
    }

    /// Takes each of a pointer's events, from down to up or cancel.
    pub fn follow(&self, event: &PointerEvent) {
        let (x, y) = (event.client_x(), event.client_y());
        let (across, down) = ((x - self.landed_at.get().0).abs(), (y - self.landed_at.get().1).abs());
        self.intent.set(match (&*event.type_(), self.intent()) {
            _ if event.pointer_type() != "touch" => TouchIntent::Adjust,
            ("pointerdown", _) => {
                self.landed_at.set((x, y));
                TouchIntent::Unknown
            }
            ("pointercancel", TouchIntent::Unknown) => TouchIntent::Scroll,
            (_, TouchIntent::Unknown) if down > SLOP && down >= across => TouchIntent::Scroll,
            (kind, TouchIntent::Unknown) if across > SLOP || kind == "pointerup" => TouchIntent::Adjust,
            (_, intent) => intent,
        });
    }

    /// The finger has left the screen, so whatever comes next is not its doing.
    pub fn lift(&self) {
        self.intent.set(TouchIntent::Adjust);
    }
}
