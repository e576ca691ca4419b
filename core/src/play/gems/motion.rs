//! How long each part of a move lasts, and where its gems are meanwhile.

use crate::Pos;
use crate::diamond::{Event, Swap};
use crate::play::{Figure, Micros, Piece};

const SWAP_MS: i32 = 140;
const CLEAR_MS: i32 = 180;
pub(in crate::play) const CLEAR_TIME: Micros = 1000 * CLEAR_MS as Micros;
/// A gem falls `ms * ms / GRAVITY`: one row in 140 ms, and eight in 400.
const GRAVITY: i32 = 76;
/// How long the last board stays before the result covers it.
const LAST_LOOK_MS: i32 = 900;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Phase {
    Still,
    Deal,
    Swap(Swap),
    /// An illegal swap: half way there, and back.
    Refusal(Swap),
    /// Shows the board as it was before the wave.
    Clear,
    Fall,
    /// The game has ended, and its last board is still in view.
    LastLook,
    Over,
}

/// How quickly a part of a move is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Pace {
    /// For LEDs, which have no steps between two cells.
    Slow,
    Usual,
    /// The board only jumps to its result.
    Unseen,
}

#[derive(Clone, Debug)]
pub(in crate::play) struct Motion {
    pub phase: Phase,
    pub since: Micros,
    pub pace: Pace,
    /// A bit a cell, and a byte a row.
    cleared: [u8; 8],
    /// How many rows the gem now in each cell fell to get there.
    drops: [[u8; 8]; 8],
}

impl Motion {
    pub(in crate::play) const fn deal(rows: u8, since: Micros, pace: Pace) -> Self {
        Self { phase: Phase::Deal, since, pace, cleared: [0; 8], drops: [[rows; 8]; 8] }
    }

    pub(in crate::play) const fn start(&mut self, phase: Phase, now: Micros) {
        self.phase = phase;
        self.since = now;
    }

    pub(in crate::play) const fn is_moving(&self) -> bool {
        !matches!(self.phase, Phase::Still | Phase::Over)
    }

    pub(in crate::play) const fn forget_wave(&mut self) {
        self.cleared = [0; 8];
        self.drops = [[0; 8]; 8];
    }

    pub(in crate::play) fn record<T>(&mut self, event: Event<T>) {
        match event {
            Event::Cleared { pos, .. } => self.cleared[pos.row] |= 1 << pos.col,
            Event::Fell { from, to, .. } => self.drops[to.row][to.col] = (to.row - from.row) as u8,
            Event::Appeared { pos, drop, .. } => self.drops[pos.row][pos.col] = drop as u8,
        }
    }

    /// The middle one of the cleared cells, in reading order.
    pub(in crate::play) fn middle_of_cleared(&self) -> Pos {
        let all = (0..64).map(|i| Pos::new(i / 8, i % 8));
        let cleared = all.filter(|&pos| self.is_cleared(pos));
        cleared.clone().nth(cleared.count() / 2).unwrap_or_default()
    }

    const fn is_cleared(&self, pos: Pos) -> bool {
        self.cleared[pos.row] & (1 << pos.col) != 0
    }

    /// Time in this phase at the usual pace, capped at the end of the longest.
    fn ms(&self, age: Micros) -> i32 {
        let is_slow = self.pace == Pace::Slow && self.phase != Phase::LastLook;
        let micros_a_ms = if is_slow { 2500 } else { 1000 };
        (age / micros_a_ms).min(LAST_LOOK_MS as u32) as i32
    }

    pub(in crate::play) fn is_due(&self, now: Micros) -> bool {
        let ms = self.ms(now.wrapping_sub(self.since));
        match self.phase {
            Phase::Still | Phase::Over => false,
            Phase::Swap(_) => ms >= SWAP_MS,
            Phase::Refusal(_) => ms >= 2 * SWAP_MS,
            Phase::Clear => ms >= CLEAR_MS,
            Phase::Deal | Phase::Fall => {
                lift(self.drops.as_flattened().iter().copied().max().unwrap_or(0), ms) == 0
            }
            Phase::LastLook => ms >= LAST_LOOK_MS,
        }
    }

    pub(in crate::play) fn piece(&self, figure: Figure, pos: Pos, age: Micros) -> Piece {
        let ms = self.ms(age);
        let at_rest = Piece::at_rest(figure, pos);
        let towards = |Swap(a, b), part: i32, whole: i32| {
            let sign = i32::from(pos == a) - i32::from(pos == b);
            if sign == 0 {
                return at_rest;
            }
            let far = sign * Piece::CELL * part.max(0) / whole;
            // The casts turn a cell over the top or left edge into -1.
            let (down, right) = (b.row as i32 - a.row as i32, b.col as i32 - a.col as i32);
            Piece { down: down * far, right: right * far, ..at_rest }
        };
        match self.phase {
            Phase::Swap(swap) => towards(swap, SWAP_MS - ms, SWAP_MS),
            Phase::Refusal(swap) => towards(swap, ms.min(2 * SWAP_MS - ms), 2 * SWAP_MS),
            Phase::Clear if self.is_cleared(pos) => {
                Piece { fading: Some(Piece::CELL * (CLEAR_MS - ms).max(0) / CLEAR_MS), ..at_rest }
            }
            Phase::Deal | Phase::Fall => {
                Piece { down: -lift(self.drops[pos.row][pos.col], ms), ..at_rest }
            }
            Phase::Still | Phase::Clear | Phase::LastLook | Phase::Over => at_rest,
        }
    }
}

/// How far above its cell a gem still is, `ms` into a fall of `rows`.
fn lift(rows: u8, ms: i32) -> i32 {
    if rows == 0 { 0 } else { (i32::from(rows) * Piece::CELL - ms * ms / GRAVITY).max(0) }
}
