//! A seed as it is being entered.

use super::{Command, Words};
use crate::Direction::{East, North, South, West};

pub(super) const SEED_DIGITS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct SeedEntry {
    /// From the left. They may make too large a number.
    digits: [u8; SEED_DIGITS],
    /// The index of the digit that Up and Down change.
    pub cursor: usize,
}

impl SeedEntry {
    pub(super) fn new(mut seed: u32) -> Self {
        let mut digits = [0; SEED_DIGITS];
        for digit in digits.iter_mut().rev() {
            *digit = (seed % 10) as u8;
            seed /= 10;
        }
        Self { digits, cursor: SEED_DIGITS - 1 }
    }

    /// `None` if it is too large.
    pub(super) fn seed(&self) -> Option<u32> {
        let mut seed: u32 = 0;
        for digit in self.digits {
            seed = seed.checked_mul(10)?.checked_add(digit.into())?;
        }
        Some(seed)
    }

    pub(super) fn text(&self) -> Words {
        let mut text = Words::new();
        for digit in self.digits {
            let _ = text.push(char::from(b'0' + digit));
        }
        text
    }

    pub(super) fn edited(mut self, command: Command) -> Self {
        let Self { digits, cursor } = &mut self;
        match command {
            // With no carry: after 9 comes 0.
            Command::Move(North) => digits[*cursor] = (digits[*cursor] + 1) % 10,
            Command::Move(South) => digits[*cursor] = (digits[*cursor] + 9) % 10,
            Command::Move(West) => *cursor = (*cursor + SEED_DIGITS - 1) % SEED_DIGITS,
            Command::Move(East) => *cursor = (*cursor + 1) % SEED_DIGITS,
            Command::Digit(digit) if digits[0] == 0 => shift(digits.iter_mut().rev(), digit % 10),
            Command::Erase => shift(digits.iter_mut(), 0),
            _ => {}
        }
        self
    }
}

/// Moves each digit on by one place. A copy within the array would link over 1 KB of `memmove`.
fn shift<'a>(digits: impl Iterator<Item = &'a mut u8>, mut incoming: u8) {
    for digit in digits {
        incoming = core::mem::replace(digit, incoming);
    }
}
