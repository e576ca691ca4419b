//! What a front end draws.

use super::motion::Motion;
use crate::diamond::{Gem, Swap, Verdict};
use crate::{Direction, Pos};

/// What fills the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Page {
    /// Before the first game.
    Title,
    /// A game in play.
    Board,
    /// The last board, under the result.
    GameOver,
}

/// The game at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// Changes whenever anything else here may have.
    pub revision: u32,
    /// What fills the display.
    pub page: Page,
    /// Whether time alone will change the view.
    pub is_moving: bool,
    /// The board's rows, and its columns: at most 8.
    pub side: usize,
    /// The score.
    pub score: u32,
    /// The seed, unless the board was received.
    pub seed: Option<u32>,
    /// The cell under the cursor.
    pub cursor: Pos,
    /// Where the gem under the cursor aims, while it is held.
    pub aim: Option<Direction>,
    /// The marked move.
    pub hint: Option<Swap>,
    /// The verdict on the last swap.
    pub verdict: Option<Verdict>,
    pub(super) gems: &'a [Gem],
    pub(super) motion: &'a Motion,
    pub(super) now: super::Micros,
}

/// A gem on the board, at rest or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub gem: Gem,
    /// The cell that it is in, or is on its way to.
    pub pos: Pos,
    /// How far below that cell it is, where a cell is [`Piece::CELL`].
    pub down: i32,
    /// How far to the right. At most one of the two is not 0.
    pub right: i32,
    /// From [`Piece::CELL`] down to 0 while it is being cleared.
    pub fading: Option<i32>,
}

impl Piece {
    /// A cell's side, in the units of a piece.
    pub const CELL: i32 = 256;
}

impl View<'_> {
    /// Every gem, in the reading order of their cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let ms = self.motion.ms(self.now);
        let rows = self.gems.chunks(self.side).enumerate();
        rows.flat_map(move |(row, gems)| {
            let piece = move |(col, &gem)| self.motion.piece(gem, Pos::new(row, col), ms);
            gems.iter().enumerate().map(piece)
        })
    }
}
