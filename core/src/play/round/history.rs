//! The swaps that undo can take back, and a round's part of a save.

use super::rules::{AnyRules, Moment};
use super::table::status_at_rest;
use super::{Rules, Table};
use crate::diamond::Swap;
use crate::play::{Effects, LONGEST_SIDE, Standing, Status, Undo};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

pub(super) const MOST_SWAPS: usize = 32;

/// Those that were made since the rules' `Moment::Start`.
pub(super) type Swaps = heapless::Vec<Made, MOST_SWAPS, u8>;

/// A swap that was made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Made {
    /// As `encode` gives it.
    swap: u8,
    /// How many moves were left once it was paid for, since its waves may depend on that.
    moves_left: u8,
}

/// The bits of the byte that follows the rules' own in a save.
const HAS_BOUGHT_HINT: u8 = 1;
/// It is set only where nothing else in the record shows that the game has been played.
const HAS_PLAYED: u8 = 2;

impl<R: Rules> Table<[R; 3]> {
    /// Reads a saved game into `place`, so that it is never copied on a small chip's stack.
    pub(super) fn read<'a>(
        place: &'a mut Option<Self>,
        reader: &mut Reader<'_>,
    ) -> Result<&'a Table, Error> {
        let table = Self::read_rules(place, reader)?;
        table.read_own_part(reader)?;
        Ok(table)
    }

    // Not inlined, so that the rules' scratch has left the stack before any swaps are replayed.
    #[inline(never)]
    fn read_rules<'a>(
        place: &'a mut Option<Self>,
        reader: &mut Reader<'_>,
    ) -> Result<&'a mut Table, Error> {
        match &R::read(reader) {
            Ok(rules) => Ok(Self::place(place, rules)),
            &Err(error) => Err(error),
        }
    }
}

impl Table {
    /// Call it before a legal swap is made.
    pub(super) fn remember(&mut self, swap: Swap) {
        let most = match self.about.undo {
            Undo::Moves(moves) => usize::from(moves).min(MOST_SWAPS),
            Undo::WholeLevel => MOST_SWAPS,
        };
        if most == 0 {
            return;
        }
        if self.swaps.len() == most {
            // The start moves on by the oldest swap.
            self.rules.copy(Moment::Now, Moment::BeforeWave);
            self.rules.copy(Moment::Start, Moment::Now);
            replay(&mut self.rules, self.swaps[0]);
            for i in 1..most {
                // `remove` would link over 1 KB of `memmove`.
                self.swaps.swap(i - 1, i);
            }
            self.swaps.pop();
            self.rules.copy(Moment::Now, Moment::Start);
            self.rules.copy(Moment::BeforeWave, Moment::Now);
        }
        let moves_left = self.status.moves_left.unwrap_or(0).saturating_sub(1);
        let _ = self.swaps.push(Made { swap: encode(swap), moves_left });
    }

    /// The moves that are left, less any that the last swap has won.
    pub(super) fn moves_if_undone(&self) -> Option<u8> {
        Some(self.status.moves_left?.min(self.swaps.last()?.moves_left))
    }

    pub(super) fn take_back(&mut self) {
        self.status.moves_left = self.moves_if_undone();
        self.swaps.pop();
        self.rules.copy(Moment::Start, Moment::Now);
        for &made in &self.swaps {
            replay(&mut self.rules, made);
        }
    }

    /// Plays out any move under way, so the caller must put the rules back afterwards. A level
    /// that is over is saved as the start of the one that follows.
    pub(super) fn play_out_and_write(&mut self, writer: &mut Writer<'_>) -> u32 {
        if let Some(waves) = self.waves {
            play_out(&mut self.rules, waves + 1);
        }
        let status = status_at_rest(&self.rules);
        let (has_bought_hint, swaps) = match self.next_level(&status) {
            Some(level) => {
                self.rules.start_level(level);
                (false, &[][..])
            }
            None if status.standing != Standing::Playing => return status.score,
            None => (self.hint.is_some() && self.price().is_some(), &self.swaps[..]),
        };
        self.rules.write(writer);
        let flags = if has_bought_hint {
            HAS_BOUGHT_HINT
        } else if self.has_played && !shows_play(&self.rules.status()) {
            HAS_PLAYED
        } else {
            0
        };
        writer.put(&[flags]);
        if self.about.undo == Undo::WholeLevel {
            writer.put(&[swaps.len() as u8]);
            swaps.iter().for_each(|made| writer.put(&[made.swap]));
        }
        status.score
    }

    /// Reads what follows the rules' own bytes.
    fn read_own_part(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        // Version 1 ends before this.
        let flags = if reader.is_empty() { 0 } else { reader.byte()? };
        require(flags <= HAS_PLAYED)?;
        if self.about.undo == Undo::WholeLevel {
            let (count, moves_left) = (reader.byte()?, self.rules.status().moves_left.unwrap_or(0));
            require(usize::from(moves_left) + usize::from(count) <= MOST_SWAPS)?;
            for &swap in reader.part(count.into())?.rest() {
                let is_playing = self.rules.status().standing == Standing::Playing;
                require(is_playing && self.rules.check(decode(swap)).is_legal())?;
                replay(&mut self.rules, Made { swap, moves_left });
                let _ = self.swaps.push(Made { swap, moves_left });
            }
        }
        if flags == HAS_BOUGHT_HINT {
            self.hint = self.rules.hint();
        }
        self.begin();
        self.has_played = flags != 0 || shows_play(&self.status);
        // A game that is over is never saved, but a board may come with no move.
        require(self.status.standing == Standing::Playing || self.about.is_received)
    }
}

const fn shows_play(status: &Status) -> bool {
    status.score > 0 || status.level > 1
}

/// Plays a whole move as it was played before.
fn replay(rules: &mut dyn AnyRules, made: Made) {
    rules.swap(decode(made.swap));
    rules.set_moves_left(made.moves_left);
    play_out(rules, 1);
}

/// Plays the rest of a move, from the wave of this number on.
fn play_out(rules: &mut dyn AnyRules, first: u32) {
    for number in first.. {
        let mut effects = Effects::default();
        effects.number = number;
        rules.wave(&mut effects);
        if effects.cleared.len() == 0 {
            break;
        }
    }
}

/// Four times the moved gem's cell in reading order, and then its way.
fn encode(Swap(from, to): Swap) -> u8 {
    let way = Direction::ORTHOGONAL.iter().position(|&way| from.step(way) == to);
    (4 * (LONGEST_SIDE * from.row + from.col) + way.unwrap_or_default()) as u8
}

fn decode(byte: u8) -> Swap {
    let (cell, way) = (usize::from(byte / 4), usize::from(byte % 4));
    let from = Pos::new(cell / LONGEST_SIDE, cell % LONGEST_SIDE);
    Swap(from, from.step(Direction::ORTHOGONAL[way]))
}
