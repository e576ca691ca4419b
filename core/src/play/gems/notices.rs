//! What a board of gems shows for a moment, and then takes away by itself.

use crate::play::game::MESSAGE_TIME;
use crate::play::{Award, Message, Micros};

/// How long points stay over the board once it is at rest.
const AWARD_TIME: Micros = 700_000;

#[derive(Clone, Debug)]
pub(in crate::play) struct Notices {
    pub message: Option<Message>,
    /// The last wave's points, and the swap's bonus.
    pub awards: [Option<Award>; 2],
    /// Since when those have stood still.
    pub since: Micros,
}

impl Notices {
    pub(in crate::play) const fn new(message: Option<Message>, since: Micros) -> Self {
        Self { message, awards: [None; 2], since }
    }

    /// When the next of them will go.
    pub(in crate::play) fn alarm(&self) -> Option<Micros> {
        if self.awards[0].is_some() {
            Some(self.since.wrapping_add(AWARD_TIME))
        } else {
            self.message.map(|_| self.since.wrapping_add(MESSAGE_TIME))
        }
    }

    /// Takes away those whose time is up, and tells whether there were any.
    pub(in crate::play) fn expire(&mut self, now: Micros) -> bool {
        let pause = now.wrapping_sub(self.since);
        let mut has_changed = false;
        if pause >= AWARD_TIME && self.awards[0].is_some() {
            self.awards = [None; 2];
            has_changed = true;
        }
        if pause >= MESSAGE_TIME && self.message.is_some() {
            self.message = None;
            has_changed = true;
        }
        has_changed
    }
}
