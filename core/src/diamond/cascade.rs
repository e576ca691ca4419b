//! The steps of a wave: tiles are cleared, others fall, and new ones come in.

use super::tile::is_hole;
use super::{Board, Gem, Gravity, Tile};
use crate::Pos;

/// What happened to a cell. A wave gives all its `Cleared` events, then all
/// `Fell` (lowest first in each column), then all `Appeared`. Pass `drop` to ignore them.
///
/// Applied in order to the old board, the events give the new one. A swap, [`Board::set`], a deal
/// and a shuffle send none, so a replay must record those itself. Record a special piece when you
/// set it, because a later `Fell` may move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event<T = Gem> {
    /// A tile is gone.
    Cleared {
        /// Where it was.
        pos: Pos,
        /// What it was.
        gem: T,
    },
    /// A tile moved down its column.
    Fell {
        /// Where it was.
        from: Pos,
        /// Where it landed.
        to: Pos,
        /// What it is.
        gem: T,
    },
    /// A new tile came in from above the board, or from beneath a fixed tile.
    Appeared {
        /// Where it landed.
        pos: Pos,
        /// What it is.
        gem: T,
        /// How many rows it fell. The new tiles of a column start in a stack, whose lowest
        /// is just above the board or in the fixed tile's cell.
        drop: usize,
    },
}

/// The cells that are empty in the middle of a wave, from [`Board::clear`] to [`Board::refill`].
///
/// A board has no empty tile, so until a gap is filled its cell reads as the last tile that
/// was there. So you can ask for the matches again after `clear`, and should ask
/// [`contains`](Self::contains) before you draw a cell.
///
/// For a game in which cleared cells stay empty, refill with a blank tile that has no colour and
/// cannot be swapped. Add the blanks to the cells of each later `clear`, and tiles fall into them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "the cleared tiles stay on the board until `Board::refill` fills the gaps"]
pub struct Gaps<const ROWS: usize = 8, const COLS: usize = 8>([[bool; COLS]; ROWS]);

impl<const ROWS: usize, const COLS: usize> Gaps<ROWS, COLS> {
    /// Whether the cell is a gap.
    pub fn contains(&self, pos: Pos) -> bool {
        pos.row < ROWS && pos.col < COLS && self.0[pos.row][pos.col]
    }

    /// Counts the cell as filled. Call it when you [`set`](Board::set) a tile in a gap, such
    /// as the special piece that a match has earned, before [`Board::fall`].
    pub fn remove(&mut self, pos: Pos) {
        if self.contains(pos) {
            self.0[pos.row][pos.col] = false;
        }
    }
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Clears the tiles in `cells`, fixed ones too, and returns the gaps that they leave.
    ///
    /// Each is reported once, in the order of `cells`. Holes, and cells that are off the
    /// board or named again, are skipped, so a blast need not be trimmed to the board. If one
    /// special piece can set off another, work out all their cells first, and clear them at once.
    pub fn clear(
        &self,
        cells: impl IntoIterator<Item = Pos>,
        mut on_event: impl FnMut(Event<T>),
    ) -> Gaps<ROWS, COLS> {
        let mut gaps = Gaps([[false; COLS]; ROWS]);
        for pos in cells {
            if let Some(gem) = self.get(pos)
                && !is_hole(gem)
                && !gaps.0[pos.row][pos.col]
            {
                gaps.0[pos.row][pos.col] = true;
                on_event(Event::Cleared { pos, gem });
            }
        }
        gaps
    }

    /// Lets tiles fall straight down into the gaps, past holes but never past a fixed tile.
    /// The gaps end at the top of each column, or just under a fixed tile. A game with no gravity
    /// leaves this step out.
    pub fn fall(&mut self, gaps: &mut Gaps<ROWS, COLS>, mut on_event: impl FnMut(Event<T>)) {
        let is_gap = &mut gaps.0;
        // In each column, the row of the lowest gap that a tile from here can reach.
        let mut landings = [None; COLS];
        // Nothing moves under the lowest gap of all.
        let rows =
            is_gap.as_flattened().iter().rposition(|&gap| gap).map_or(0, |cell| cell / COLS + 1);
        for row in (0..rows).rev() {
            for (col, landing) in landings.iter_mut().enumerate() {
                if is_gap[row][col] {
                    landing.get_or_insert(row);
                    continue;
                }
                let Some(to) = *landing else { continue };
                let gem = self.gems[row][col];
                match gem.gravity() {
                    Gravity::Falls => {
                        self.gems[to][col] = gem;
                        (is_gap[row][col], is_gap[to][col]) = (true, false);
                        *landing = (row..to).rfind(|&above| is_gap[above][col]);
                        let (from, to) = (Pos::new(row, col), Pos::new(to, col));
                        on_event(Event::Fell { from, to, gem });
                    }
                    Gravity::Fixed => *landing = None,
                    Gravity::Hole => {}
                }
            }
        }
    }

    /// Fills every gap, in reading order, with the tile that `new_tile` gives for its cell.
    /// Gaps under a fixed tile are filled too, so the board is full afterwards.
    pub fn refill(
        &mut self,
        gaps: Gaps<ROWS, COLS>,
        mut new_tile: impl FnMut(Pos) -> T,
        mut on_event: impl FnMut(Event<T>),
    ) {
        for (cell, _) in gaps.0.as_flattened().iter().enumerate().filter(|&(_, &is_gap)| is_gap) {
            let pos @ Pos { row, col } = Self::position(cell);
            // It starts in a stack of new tiles, just above the cells that are open to it.
            let is_gap = |row: &usize| gaps.0[*row][col];
            let is_open =
                |row: &usize| is_gap(row) || self.gems[*row][col].gravity() != Gravity::Fixed;
            let rows_above = (0..row).rev().take_while(is_open).count();
            let drop = rows_above + (row..ROWS).take_while(is_open).filter(is_gap).count();
            let gem = new_tile(pos);
            self.gems[row][col] = gem;
            on_event(Event::Appeared { pos, gem, drop });
        }
    }
}
