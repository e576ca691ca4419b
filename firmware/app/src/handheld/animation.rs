//! Where each gem is drawn while a move plays out. The core's events say what
//! moves; this only says how fast.

use embedded_graphics::prelude::Point;
use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Event, Session, Swap};

use super::tiles::{FULL_SIZE, SIDE, Scene, TILE};
use crate::{MILLISECOND, Micros};

const SWAP_MS: i32 = 140;
const CLEAR_MS: i32 = 180;
/// A gem falls `ms * ms / GRAVITY` pixels: one row in 140 ms, and eight in 400.
const GRAVITY: i32 = 750;
/// How long the last board stays before the game-over page covers it.
const LAST_LOOK_MS: i32 = 900;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Still,
    Deal,
    Swap(Swap),
    /// An illegal swap: half way there, and back.
    Refusal(Swap),
    /// Shows the board as it was before the wave.
    Clear(Board),
    Fall,
    LastLook,
}

pub struct Animation {
    phase: Phase,
    since: Micros,
    cleared: [[bool; SIDE]; SIDE],
    /// How many rows the gem now in each cell fell to get there.
    drops: [[u8; SIDE]; SIDE],
}

impl Animation {
    pub const fn still() -> Self {
        let (cleared, drops) = ([[false; SIDE]; SIDE], [[0; SIDE]; SIDE]);
        Self { phase: Phase::Still, since: 0, cleared, drops }
    }

    pub fn is_still(&self) -> bool {
        self.phase == Phase::Still
    }

    pub fn deal(&mut self, now: Micros) {
        let drops = [[SIDE as u8; SIDE]; SIDE];
        *self = Self { phase: Phase::Deal, since: now, drops, ..Self::still() };
    }

    pub fn swap(&mut self, swap: Swap, is_legal: bool, now: Micros) {
        self.phase = if is_legal { Phase::Swap(swap) } else { Phase::Refusal(swap) };
        self.since = now;
    }

    /// Goes on to the next phase if it is time, and tells whether that ended a move.
    pub fn advance(&mut self, session: &mut Session, now: Micros) -> bool {
        let ms = self.ms(now);
        let is_done = match self.phase {
            Phase::Still => false,
            Phase::Swap(_) => ms >= SWAP_MS,
            Phase::Refusal(_) => ms >= 2 * SWAP_MS,
            Phase::Clear(_) => ms >= CLEAR_MS,
            Phase::Deal | Phase::Fall => {
                self.drops.as_flattened().iter().all(|&d| lift(d, ms) == 0)
            }
            Phase::LastLook => ms >= LAST_LOOK_MS,
        };
        is_done && self.next_phase(session, now)
    }

    /// Jumps to the end, and tells whether that ended a move.
    pub fn skip(&mut self, session: &mut Session, now: Micros) -> bool {
        while !matches!(self.phase, Phase::Still | Phase::LastLook) {
            if self.next_phase(session, now) {
                return true;
            }
        }
        false
    }

    fn next_phase(&mut self, session: &mut Session, now: Micros) -> bool {
        let is_between_waves = matches!(self.phase, Phase::Swap(_) | Phase::Fall);
        self.since = now;
        if is_between_waves && self.next_wave(session) {
            return false;
        }
        self.phase = match self.phase {
            Phase::Clear(_) => Phase::Fall,
            _ if is_between_waves && session.game().is_over() => Phase::LastLook,
            _ => Phase::Still,
        };
        is_between_waves
    }

    fn next_wave(&mut self, session: &mut Session) -> bool {
        *self = Self { phase: self.phase, since: self.since, ..Self::still() };
        let before = *session.game().board();
        let wave = session.step(|event| match event {
            Event::Cleared { pos, .. } => self.cleared[pos.row][pos.col] = true,
            Event::Fell { from, to, .. } => self.drops[to.row][to.col] = (to.row - from.row) as u8,
            Event::Appeared { pos, drop, .. } => self.drops[pos.row][pos.col] = drop as u8,
            _ => {}
        });
        wave.inspect(|_| self.phase = Phase::Clear(before)).is_some()
    }

    /// Puts every gem into `scene`, as it is at `now`.
    pub fn pose(&self, board: &Board, now: Micros, scene: &mut Scene) {
        let ms = self.ms(now);
        let board = if let Phase::Clear(before) = &self.phase { before } else { board };
        for pos in Board::<SIDE, SIDE>::cells() {
            let (mut offset, mut size) = (Point::zero(), FULL_SIZE);
            match self.phase {
                Phase::Swap(swap) => offset = towards(pos, swap) * (SWAP_MS - ms) / SWAP_MS,
                Phase::Refusal(swap) => {
                    offset = towards(pos, swap) * ms.min(2 * SWAP_MS - ms) / (2 * SWAP_MS);
                }
                Phase::Clear(_) if self.cleared[pos.row][pos.col] => {
                    size = FULL_SIZE * (CLEAR_MS - ms) / CLEAR_MS;
                    scene.flash(pos);
                }
                Phase::Deal | Phase::Fall => offset.y = -lift(self.drops[pos.row][pos.col], ms),
                _ => {}
            }
            scene.put(board.gems()[pos.row][pos.col], pos, offset, size);
        }
    }

    /// Time in this phase, capped past the end of the longest.
    fn ms(&self, now: Micros) -> i32 {
        (now.wrapping_sub(self.since) / MILLISECOND).min(LAST_LOOK_MS as u32) as i32
    }
}

/// How far above its cell a gem still is, `ms` into a fall of `rows`.
fn lift(rows: u8, ms: i32) -> i32 {
    (i32::from(rows) * TILE - ms * ms / GRAVITY).max(0)
}

/// From `pos` to the other cell of `swap`, in pixels, or zero if it is neither cell.
fn towards(pos: Pos, Swap(a, b): Swap) -> Point {
    // The casts turn a cell over the top or left edge into -1.
    let step = Point::new(b.col as i32 - a.col as i32, b.row as i32 - a.row as i32);
    step * TILE * (i32::from(pos == a) - i32::from(pos == b))
}
