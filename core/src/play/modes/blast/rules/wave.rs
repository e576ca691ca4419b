//! What one wave clears, and which special gems it leaves.

use core::cmp::Reverse;

use super::{Area, COLOURS, Content, Grid, Power, SIDE};
use crate::diamond::{Gem, Match, Swap, Tile};
use crate::play::{Spread, Strike};
use crate::{Direction, Pos};

/// A long chain of special gems is shown as if its end came all at once, at this step.
const LAST_STEP: usize = 40;

#[derive(Clone, Debug)]
pub(crate) struct Wave {
    /// The board as the wave finds it.
    before: Grid,
    /// How and when each cell is cleared.
    pub strikes: [[Strike; SIDE]; SIDE],
    made: [[Option<Content>; SIDE]; SIDE],
    cleared: Area,
}

impl Wave {
    /// The wave that `board` starts. A move's first has the `swap` that has just been made.
    pub(crate) fn on(board: &Grid, swap: Option<Swap>) -> Self {
        let mut wave = Self {
            before: *board,
            strikes: [[Strike::default(); SIDE]; SIDE],
            made: [[None; SIDE]; SIDE],
            cleared: Area::default(),
        };
        for found in board.matches() {
            found.cells().for_each(|pos| wave.strike(pos, None, pos, 0));
            if let Some(special) = special_for(found) {
                let pos = place_of_special(found, swap);
                wave.made[pos.row][pos.col] = Some(special);
            }
        }
        let mut spent = Area::default();
        if let Some(swap) = swap.filter(|&swap| is_combination(board, swap)) {
            wave.combine(swap);
            spent = Area::of(swap.0) | Area::of(swap.1);
        }
        // Each turn spends one of at most 64 special gems.
        while let Some((pos, step)) = wave.next_to_go_off(spent) {
            spent = spent | Area::of(pos);
            match board.get(pos) {
                Some(Content::Special(_, power)) => wave.set_off(power, pos, step),
                _ => wave.strike_colour(commonest_colour(board), None, pos, step),
            }
        }
        wave
    }

    /// The special gem that the wave leaves in this cell, once the gem there has been cleared.
    pub(crate) const fn made_at(&self, pos: Pos) -> Option<Content> {
        self.made[pos.row][pos.col]
    }

    pub(crate) const fn cleared(&self) -> Area {
        self.cleared
    }

    /// Of the special gems that are struck and not `spent`, the one that was struck first.
    fn next_to_go_off(&self, spent: Area) -> Option<(Pos, usize)> {
        (self.cleared - spent)
            .cells()
            .filter(|&pos| self.before.get(pos).is_some_and(Content::is_special))
            .map(|pos| (pos, self.strikes[pos.row][pos.col].step.into()))
            .min_by_key(|&(_, step)| step)
    }

    /// Both gems are spent on it. The moved one has landed at `at`.
    fn combine(&mut self, Swap(other, at): Swap) {
        use Content::{Plain, Prism, Special};
        let [a, b] = [other, at].map(|pos| self.before.gems()[pos.row][pos.col]);
        let prism = if a == Prism { other } else { at };
        match (a, b) {
            (Prism, Plain(gem)) | (Plain(gem), Prism) => self.strike_colour(gem, None, prism, 0),
            (Prism, Special(gem, power)) | (Special(gem, power), Prism) => {
                self.strike_colour(gem, Some(power), prism, 0);
            }
            (Prism, Prism) => self.burst(at, SIDE, 0),
            (Special(_, Power::Bomb), Special(_, Power::Bomb)) => self.burst(at, 2, 0),
            (Special(_, Power::Bomb), _) | (_, Special(_, Power::Bomb)) => {
                for way in [Direction::North, Direction::South] {
                    self.set_off(Power::Row, at.step(way), 0);
                }
                for way in [Direction::West, Direction::East] {
                    self.set_off(Power::Column, at.step(way), 0);
                }
                self.cross(at);
            }
            _ => self.cross(at),
        }
    }

    fn cross(&mut self, at: Pos) {
        self.set_off(Power::Row, at, 0);
        self.set_off(Power::Column, at, 0);
    }

    fn set_off(&mut self, power: Power, from: Pos, step: usize) {
        match power {
            Power::Row => {
                for col in 0..SIDE {
                    self.strike(Pos::new(from.row, col), Some(Spread::Across), from, step);
                }
            }
            Power::Column => {
                for row in 0..SIDE {
                    self.strike(Pos::new(row, from.col), Some(Spread::Down), from, step);
                }
            }
            Power::Bomb => self.burst(from, 1, step),
        }
    }

    fn burst(&mut self, from: Pos, radius: usize, step: usize) {
        let span = |middle: usize| middle.saturating_sub(radius)..SIDE.min(middle + radius + 1);
        for row in span(from.row) {
            for col in span(from.col) {
                self.strike(Pos::new(row, col), Some(Spread::Ring), from, step);
            }
        }
    }

    /// Strikes the prism at `from` and every gem of this colour, which goes off with any `power`.
    fn strike_colour(&mut self, gem: Gem, power: Option<Power>, from: Pos, step: usize) {
        self.strike(from, Some(Spread::Star), from, step);
        for pos in Grid::cells() {
            if self.before.get(pos).and_then(Content::colour) == Some(gem) {
                self.strike(pos, Some(Spread::Star), from, step);
                if let Some(power) = power {
                    self.set_off(power, pos, step + distance(pos, from));
                }
            }
        }
    }

    /// A blast that began at `from`, at this step, reaches `pos`. That may be off the board.
    /// A match has no `spread`.
    fn strike(&mut self, pos: Pos, spread: Option<Spread>, from: Pos, step: usize) {
        if matches!(self.before.get(pos), None | Some(Content::Hole)) {
            return;
        }
        let steps_a_cell = if spread == Some(Spread::Ring) { 2 } else { 1 };
        let step = (step + steps_a_cell * distance(pos, from)).min(LAST_STEP) as u8;
        self.cleared = self.cleared | Area::of(pos);
        // The first blast to arrive is the one that is shown, but for the cell's own.
        let old = &mut self.strikes[pos.row][pos.col];
        if old.spread.is_none() || pos == from || step < old.step {
            let offset = [pos.row as i8 - from.row as i8, pos.col as i8 - from.col as i8];
            *old = Strike { spread, step, offset };
        }
    }
}

/// Whether these neighbours may be swapped with no run.
pub(super) fn is_combination(board: &Grid, Swap(a, b): Swap) -> bool {
    match (board.get(a), board.get(b)) {
        (None | Some(Content::Hole), _) | (_, None | Some(Content::Hole)) => false,
        (Some(Content::Prism), _) | (_, Some(Content::Prism)) => true,
        (Some(a), Some(b)) => a.is_special() && b.is_special(),
    }
}

fn special_for(found: Match) -> Option<Content> {
    let run = found.longest;
    match run.len {
        5.. => Some(Content::Prism),
        _ if found.crossing.is_some() => Some(Content::Special(run.gem, Power::Bomb)),
        4 if run.direction == Direction::East => Some(Content::Special(run.gem, Power::Row)),
        4 => Some(Content::Special(run.gem, Power::Column)),
        _ => None,
    }
}

fn place_of_special(found: Match, swap: Option<Swap>) -> Pos {
    let swapped = swap.and_then(|Swap(a, b)| found.cells().find(|&pos| pos == a || pos == b));
    let middle = found.longest.cells().nth(found.longest.len / 2);
    swapped.or(found.crossing).or(middle).unwrap_or(found.longest.start)
}

/// Of several, the first of [`COLOURS`].
fn commonest_colour(board: &Grid) -> Gem {
    let tiles = board.gems().as_flattened();
    let count = |gem| tiles.iter().filter(|tile| tile.colour() == Some(gem)).count();
    COLOURS.into_iter().min_by_key(|&gem| Reverse(count(gem))).unwrap_or(COLOURS[0])
}

/// In a king's moves.
fn distance(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}
