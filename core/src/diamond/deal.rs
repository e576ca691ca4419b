//! Dealing and shuffling a board of any tiles. Stored seeds depend on every draw that
//! `fill` and `permute` make, and on their order.

use core::fmt;

use super::tile::{colour_of, is_wild, joins};
use super::{Board, Gravity, Random, Swap, Tile};
use crate::Pos;

/// Deals or shuffles that are tried before giving up. The hardest board to deal has four
/// cells, and with seven colours about one try in sixty has a move there.
const TRIES: usize = 1000;

/// Why a board cannot be dealt or shuffled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DealError {
    /// A game has 3 to 7 colours.
    Colours,
    /// No board of this size has a move and no run: 2x2, 1x3, 3x1 and smaller.
    TooSmall,
    /// [`Board::deal`] or [`Board::shuffle`] tried 1,000 times, and found no way to lay out
    /// these tiles on this board with a legal move and no run. The shape may have no room for a
    /// move, the tiles that stay may form a run, or a shuffle's tiles may be too much or too
    /// little alike.
    NotFound,
}

impl fmt::Display for DealError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Colours => "a game needs 3 to 7 colours",
            Self::TooSmall => "the board is too small to have a legal move",
            Self::NotFound => "found no layout of these tiles with a legal move and no run",
        })
    }
}

impl core::error::Error for DealError {}

/// Whether a deal replaces this tile, and a shuffle moves it.
fn is_loose(tile: impl Tile) -> bool {
    tile.gravity() == Gravity::Falls && tile.can_swap() && !tile.outlives_deal()
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Replaces every tile that falls and can be swapped with one of `kinds`, so that the board
    /// has no run and at least one legal move. That includes special pieces, unless
    /// [`Tile::outlives_deal`] keeps them. `kinds` should have at least three colours.
    ///
    /// # Errors
    ///
    /// [`DealError::NotFound`], which leaves the board as it was.
    pub fn deal(&mut self, kinds: &[T], random: &mut Random) -> Result<(), DealError> {
        self.find_layout(&mut |board| board.fill(&[], kinds, random))
    }

    /// Moves the tiles that [`deal`](Self::deal) would replace among their cells, so that the
    /// board has no run and at least one legal move.
    ///
    /// # Errors
    ///
    /// [`DealError::NotFound`] if the tiles are too much or too little alike for that. It leaves
    /// the board as it was, and a deal may still succeed.
    pub fn shuffle(&mut self, random: &mut Random) -> Result<(), DealError> {
        self.find_layout(&mut |board| {
            board.permute(random);
            // By chance alone, a large board would hardly ever come out with no run.
            Self::cells().try_for_each(|pos| board.move_out_of_run(pos, random))
        })
    }

    /// Tries `lay_out`, which gives `None` at a dead end, on copies of the board.
    fn find_layout(
        &mut self,
        lay_out: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Result<(), DealError> {
        for _ in 0..TRIES {
            let mut board = *self;
            if lay_out(&mut board).is_some() && !board.has_run() && board.has_move() {
                *self = board;
                return Ok(());
            }
        }
        Err(DealError::NotFound)
    }

    /// Replaces the loose tiles in reading order: the board's first cells with `opening`, and
    /// each other with one of `kinds` that makes no run. It stops at a cell where all would.
    pub(super) fn fill(&mut self, opening: &[T], kinds: &[T], random: &mut Random) -> Option<()> {
        for (i, pos) in Self::cells().enumerate() {
            if !is_loose(self.gems[pos.row][pos.col]) {
                continue;
            }
            self.gems[pos.row][pos.col] = match opening.get(i) {
                Some(&tile) => tile,
                None => {
                    let banned = self.banned_colours(pos);
                    let mut allowed =
                        kinds.iter().filter(|&&kind| !banned.iter().any(|&it| joins(kind, it)));
                    *allowed.nth(random.index(allowed.clone().count()))?
                }
            };
        }
        Some(())
    }

    /// The colours that would complete a run at `pos`, with tiles before it, which are dealt, or
    /// with tiles after it that stay.
    fn banned_colours(&self, pos: Pos) -> heapless::Vec<T::Colour, 6> {
        let mut banned = heapless::Vec::new();
        for line in &[[(0, -2), (0, -1), (0, 1), (0, 2)], [(-2, 0), (-1, 0), (1, 0), (2, 0)]] {
            let (mut last, mut last_is_wild) = (None, false);
            for &(down, right) in line {
                let other =
                    Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
                let tile = self.get(other).filter(|&it| other < pos || !is_loose(it));
                let (colour, is_wild) = (tile.and_then(colour_of), tile.is_some_and(is_wild));
                if let Some(shared) = colour.or(last)
                    && (colour == last || is_wild || last_is_wild)
                {
                    // There is room for all six.
                    let _ = banned.push(shared);
                }
                (last, last_is_wild) = (colour, is_wild);
            }
        }
        banned
    }

    /// Puts the loose tiles in a random order.
    pub(super) fn permute(&mut self, random: &mut Random) {
        let tiles = self.gems.as_flattened_mut();
        for i in 1..tiles.len() {
            if is_loose(tiles[i]) {
                // A draw that names a tile which stays is drawn again. Tile `i` itself will do.
                let mut other = random.index(i + 1);
                while !is_loose(tiles[other]) {
                    other = random.index(i + 1);
                }
                tiles.swap(i, other);
            }
        }
    }

    /// If a loose tile at `pos` is in a run, trades it for another so that neither is in one.
    /// Returns `None` if no other will do.
    fn move_out_of_run(&mut self, pos: Pos, random: &mut Random) -> Option<()> {
        if !is_loose(self.gems[pos.row][pos.col]) || !self.is_matched(pos) {
            return Some(());
        }
        let first = random.index(ROWS * COLS);
        for other in (first..first + ROWS * COLS).map(|cell| Self::position(cell % (ROWS * COLS))) {
            if is_loose(self.gems[other.row][other.col]) {
                self.swap(Swap(pos, other));
                if !self.is_matched(pos) && !self.is_matched(other) {
                    return Some(());
                }
                self.swap(Swap(pos, other));
            }
        }
        None
    }
}
