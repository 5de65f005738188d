//! How often work is saved.

/// Safari throws after 100 changes of address in 30 seconds. A burst and then this pace stay below that, and a drag
/// leaves enough of the burst for its end to be saved at once.
const MS_A_SAVE: f64 = 450.0;
const BURST: f64 = 16.0;
const BURST_IN_A_GESTURE: f64 = 6.0;
/// A drag is saved when it pauses, so that no move waits for a link.
const PAUSE_MS: f64 = 100.0;
/// Saving a large scenario takes a while. It waits until the change has been drawn, and in a gesture for a pause.
const LARGE_DELAY_MS: f64 = 50.0;
const LARGE_PAUSE_MS: f64 = 500.0;

#[derive(Default)]
pub(super) struct Pace {
    /// When the saves so far would have ended at the steady pace.
    paid_until: f64,
    pub changed_at: f64,
}

impl Pace {
    /// The earliest time for the next save.
    pub fn due(&self, is_small: bool, is_in_gesture: bool) -> f64 {
        let (burst, delay) = match (is_small, is_in_gesture) {
            (true, false) => (BURST, 0.0),
            (true, true) => (BURST_IN_A_GESTURE, PAUSE_MS),
            (false, false) => (BURST, LARGE_DELAY_MS),
            (false, true) => (BURST_IN_A_GESTURE, LARGE_PAUSE_MS),
        };
        (self.paid_until - burst * MS_A_SAVE).max(self.changed_at + delay)
    }

    pub fn pay(&mut self, now: f64) {
        self.paid_until = self.paid_until.max(now) + MS_A_SAVE;
    }
}
