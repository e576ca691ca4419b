//! The steps of a wave: tiles are cleared, others fall, and new ones come in.

use super::tile::is_hole;
use super::{Board, Gem, Gravity, Tile};
use crate::Pos;

/// What happened to a cell. A wave gives all its `Cleared` events, then all
/// `Fell` (lowest first in each column), then all `Appeared`.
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
/// was there.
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
    /// as the special piece that a match has earned.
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
    /// board or named again, are skipped, so a blast need not be trimmed to the board.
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
    /// The gaps end at the top of each column, or just under a fixed tile.
    pub fn fall(&mut self, gaps: &mut Gaps<ROWS, COLS>, mut on_event: impl FnMut(Event<T>)) {
        let is_gap = &mut gaps.0;
        // In each column, the row of the lowest gap that a tile from here can reach.
        let mut landings = [None; COLS];
        for row in (0..ROWS).rev() {
            for (col, landing) in landings.iter_mut().enumerate() {
                let gem = self.gems[row][col];
                if is_gap[row][col] {
                    landing.get_or_insert(row);
                    continue;
                }
                match (gem.gravity(), *landing) {
                    (Gravity::Falls, Some(to)) => {
                        self.gems[to][col] = gem;
                        (is_gap[row][col], is_gap[to][col]) = (true, false);
                        *landing = (row..to).rfind(|&above| is_gap[above][col]);
                        let (from, to) = (Pos::new(row, col), Pos::new(to, col));
                        on_event(Event::Fell { from, to, gem });
                    }
                    (Gravity::Fixed, _) => *landing = None,
                    (Gravity::Falls, None) | (Gravity::Hole, _) => {}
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
        // In each column, how far the next new tile falls.
        let mut drops: [usize; COLS] =
            core::array::from_fn(|col| self.gaps_down_from(Pos::new(0, col), &gaps));
        for row in 0..ROWS {
            for (col, drop) in drops.iter_mut().enumerate() {
                let pos = Pos::new(row, col);
                if gaps.0[row][col] {
                    let gem = new_tile(pos);
                    self.gems[row][col] = gem;
                    on_event(Event::Appeared { pos, gem, drop: *drop });
                } else if self.gems[row][col].gravity() == Gravity::Fixed {
                    *drop = self.gaps_down_from(Pos::new(row + 1, col), &gaps);
                } else {
                    *drop += 1;
                }
            }
        }
    }

    /// Counts the gaps from `top` down to the next fixed tile or the bottom of the board.
    fn gaps_down_from(&self, top: Pos, gaps: &Gaps<ROWS, COLS>) -> usize {
        let mut count = 0;
        for row in top.row..ROWS {
            if gaps.0[row][top.col] {
                count += 1;
            } else if self.gems[row][top.col].gravity() == Gravity::Fixed {
                break;
            }
        }
        count
    }
}
