//! A seed as it is being entered.

use super::Command;
use crate::Direction::{East, North, South, West};

pub(super) const SEED_DIGITS: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct SeedEntry {
    /// It may be too large.
    pub number: u64,
    /// The digit that Up and Down change, counted from the right.
    pub digit: u8,
}

impl SeedEntry {
    pub(super) fn edited(mut self, command: Command) -> Self {
        let has_room = self.number < 10u64.pow(u32::from(SEED_DIGITS) - 1);
        match command {
            Command::Move(North) => self.add_to_digit(1),
            Command::Move(South) => self.add_to_digit(9),
            Command::Move(West) => self.digit = (self.digit + 1) % SEED_DIGITS,
            Command::Move(East) => self.digit = (self.digit + SEED_DIGITS - 1) % SEED_DIGITS,
            Command::Digit(digit) if has_room => {
                self.number = self.number * 10 + u64::from(digit % 10);
            }
            Command::Erase => self.number /= 10,
            _ => {}
        }
        self
    }

    /// With no carry: after 9 comes 0.
    fn add_to_digit(&mut self, amount: u64) {
        let unit = 10u64.pow(self.digit.into());
        let old = self.number / unit % 10;
        self.number = self.number - old * unit + (old + amount) % 10 * unit;
    }
}
