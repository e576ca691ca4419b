//! The swaps that undo can take back, and a round's part of a save.

use super::rules::{AnyRules, Moment};
use super::table::status_at_rest;
use super::{Rules, Table};
use crate::diamond::Swap;
use crate::play::{Effects, LONGEST_SIDE, Standing, Undo};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

const MOST_SWAPS: usize = 32;

/// Those that were made since the rules' `Moment::Start`, as `encode` gives them.
pub(super) type Swaps = heapless::Vec<u8, MOST_SWAPS, u8>;

impl<R: Rules> Table<[R; 3]> {
    /// Reads a saved game into `place`, so that it is never copied on a small chip's stack.
    pub(super) fn read<'a>(
        place: &'a mut Option<Self>,
        reader: &mut Reader<'_>,
    ) -> Result<&'a Table, Error> {
        let table = place.insert(Self::new(R::read(reader)?)).any_mut();
        table.read_own_part(reader)?;
        Ok(table)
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
            replay(&mut self.rules, self.swaps.remove(0));
            self.rules.copy(Moment::Now, Moment::Start);
            self.rules.copy(Moment::BeforeWave, Moment::Now);
        }
        let _ = self.swaps.push(encode(swap));
    }

    pub(super) fn take_back(&mut self) {
        self.swaps.pop();
        self.rules.copy(Moment::Start, Moment::Now);
        for &byte in &self.swaps {
            replay(&mut self.rules, byte);
        }
    }

    /// A level that is over is saved as the start of the one that follows.
    pub(super) fn write(&self, writer: &mut Writer<'_>) -> u32 {
        let mut score = 0;
        self.rules.with_clone(&mut |rules| {
            if let Some(waves) = self.waves {
                play_out(rules, waves + 1);
            }
            let status = status_at_rest(rules);
            score = status.score;
            let (has_bought_hint, swaps) = match self.next_level(status) {
                Some(level) => {
                    rules.start_level(level);
                    (false, &[][..])
                }
                None if status.standing != Standing::Playing => return,
                None => (self.hint.is_some() && self.price().is_some(), &self.swaps[..]),
            };
            rules.write(writer);
            writer.put(&[has_bought_hint.into()]);
            if self.about.undo == Undo::WholeLevel {
                writer.put(&[swaps.len() as u8]);
                writer.put(swaps);
            }
        });
        score
    }

    /// Reads what follows the rules' own bytes.
    fn read_own_part(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        // Version 1 ends before this.
        let has_bought_hint = !reader.is_empty() && reader.flag()?;
        if self.about.undo == Undo::WholeLevel {
            let count = reader.byte()?;
            let most =
                usize::from(self.rules.status().moves_left.unwrap_or(0)) + usize::from(count);
            require(most <= MOST_SWAPS)?;
            for &byte in reader.part(count.into())?.rest() {
                let is_playing = self.rules.status().standing == Standing::Playing;
                require(is_playing && self.rules.check(decode(byte)).is_legal())?;
                replay(&mut self.rules, byte);
                let _ = self.swaps.push(byte);
            }
        }
        if has_bought_hint {
            self.hint = self.rules.hint();
        }
        self.begin();
        self.has_played = self.status.score > 0 || self.status.level > 1 || has_bought_hint;
        // A game that is over is never saved, but a board may come with no move.
        require(self.status.standing == Standing::Playing || self.about.is_received)
    }
}

/// Plays a whole move that was made before, and costs nothing now.
fn replay(rules: &mut dyn AnyRules, byte: u8) {
    rules.swap(decode(byte));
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
