//! A contact's levels as presses, taps, holds and repeats.

use crate::{MILLISECOND, Micros};

/// How long a contact must keep a new level before that counts.
const SETTLE: Micros = 10 * MILLISECOND;
/// A level that was first seen this long ago may have lasted for `SETTLE` between two polls.
const UNSEEN: Micros = 15 * MILLISECOND;
const HOLD: Micros = 500 * MILLISECOND;
const FIRST_REPEAT: Micros = 300 * MILLISECOND;
const NEXT_REPEAT: Micros = 90 * MILLISECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Press,
    /// Let go before it became a hold.
    Tap,
    /// Down for half a second. Comes once.
    Hold,
    /// Still down. Comes again and again.
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// Not seen up since the start. Whatever holds it down is not a press.
    Unknown,
    Up,
    /// `pressed` is dropped once the hold is told, so a wrap cannot tell it again.
    Down {
        pressed: Option<Micros>,
        repeated: Micros,
        wait: Micros,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Debouncer {
    state: State,
    /// Since when the contact has disagreed with `state`.
    changing: Option<Micros>,
    /// It was pressed while nobody polled.
    pub was_pressed: bool,
}

impl Debouncer {
    pub(super) const fn new() -> Self {
        Self { state: State::Unknown, changing: None, was_pressed: false }
    }

    pub(super) fn is_up(&self) -> bool {
        !matches!(self.state, State::Down { .. }) && self.changing.is_none() && !self.was_pressed
    }

    /// Whether it is up, or has been down for so long that it may be stuck.
    pub(super) fn is_steady(&self) -> bool {
        let is_held = matches!(self.state, State::Down { pressed: None, .. });
        self.is_up() || is_held && self.changing.is_none()
    }

    /// How long it is until a poll may give something, if the contact stays as it is.
    pub(super) fn wait(&self, now: Micros) -> Option<Micros> {
        match (self.changing, self.state) {
            _ if self.was_pressed => Some(0),
            (Some(since), _) => Some(SETTLE.saturating_sub(now.wrapping_sub(since))),
            (None, State::Down { .. }) => Some(SETTLE),
            (None, State::Up | State::Unknown) => None,
        }
    }

    pub(super) fn poll(&mut self, is_down: bool, now: Micros) -> Option<Gesture> {
        let was_missed = core::mem::take(&mut self.was_pressed) && self.state == State::Up;
        let has_changed = is_down == (self.state == State::Up);
        if !has_changed && self.changing.is_some_and(|since| now.wrapping_sub(since) >= UNSEEN) {
            // It went and came back while the board was busy, and both changes count.
            let gesture = self.flip(now);
            self.changing = Some(now);
            return gesture;
        }
        if was_missed || has_changed {
            let since = *self.changing.get_or_insert(now);
            let has_settled = was_missed || now.wrapping_sub(since) >= SETTLE;
            return if has_settled { self.flip(now) } else { None };
        }
        self.changing = None;
        let State::Down { pressed, repeated, wait } = &mut self.state else { return None };
        if pressed.take_if(|pressed| now.wrapping_sub(*pressed) >= HOLD).is_some() {
            return Some(Gesture::Hold);
        }
        if now.wrapping_sub(*repeated) < *wait {
            return None;
        }
        *repeated = now;
        *wait = NEXT_REPEAT;
        Some(Gesture::Repeat)
    }

    /// If the contact is down and not yet held, its tap or hold will not be told.
    /// Returns whether that was so.
    pub(super) const fn spend(&mut self) -> bool {
        let State::Down { pressed, .. } = &mut self.state else { return false };
        pressed.take().is_some()
    }

    fn flip(&mut self, now: Micros) -> Option<Gesture> {
        let down = State::Down { pressed: Some(now), repeated: now, wait: FIRST_REPEAT };
        let (state, gesture) = match self.state {
            State::Up => (down, Some(Gesture::Press)),
            State::Down { pressed, .. } => (State::Up, pressed.and(Some(Gesture::Tap))),
            State::Unknown => (State::Up, None),
        };
        self.state = state;
        self.changing = None;
        gesture
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::Gesture::*;
    use super::*;

    /// The gestures, and their times in ms, of a contact that is up and down in
    /// turn for `spans` ms. They must not depend on when the counter wraps.
    fn gestures(spans: &[u32]) -> Vec<(u32, Gesture)> {
        let from = |start: Micros| -> Vec<_> {
            let mut button = Debouncer::new();
            let levels =
                spans.iter().zip(0..).flat_map(|(&ms, i)| (0..ms).map(move |_| i % 2 == 1));
            let poll = |(is_down, ms): (bool, u32)| {
                Some((ms, button.poll(is_down, start.wrapping_add(ms * MILLISECOND))?))
            };
            levels.zip(0..).filter_map(poll).collect()
        };
        for ms in 1..spans.iter().sum() {
            assert_eq!(from((ms * MILLISECOND).wrapping_neg()), from(0));
        }
        from(0)
    }

    #[test]
    fn a_bouncing_contact_gives_one_press_and_one_tap() {
        assert_eq!(gestures(&[20, 1, 2, 3, 4, 70, 2, 1, 3, 4, 50]), [(40, Press), (120, Tap)]);
    }

    /// A board that is drawing a whole page polls about this often.
    #[test]
    fn no_short_tap_is_lost_between_polls_that_are_far_apart() {
        for gaps in [[12, 9], [13, 8], [14, 14]] {
            for start in 100..150 {
                let (mut button, mut ms, mut seen) = (Debouncer::new(), 0, Vec::new());
                for gap in gaps.into_iter().cycle().take(30) {
                    ms += gap;
                    let is_down = [start, start + 60].iter().any(|&at| (at..at + 30).contains(&ms));
                    seen.extend(button.poll(is_down, ms * MILLISECOND));
                }
                assert_eq!(seen, [Press, Tap, Press, Tap], "{gaps:?} from {start}");
            }
        }
    }

    #[test]
    fn a_glitch_is_no_press() {
        assert_eq!(gestures(&[20, 9, 20, 1, 20]), []);
    }

    #[test]
    fn a_hold_repeats_outlasts_a_glitch_and_ends_with_no_tap() {
        let expected =
            [(30, Press), (330, Repeat), (420, Repeat), (510, Repeat), (530, Hold), (600, Repeat)];
        assert_eq!(gestures(&[20, 200, 9, 400, 50]), expected);
    }

    #[test]
    fn a_button_down_at_the_start_is_ignored_until_let_go() {
        assert_eq!(gestures(&[0, 700, 20, 20, 20]), [(730, Press), (750, Tap)]);
    }
}
