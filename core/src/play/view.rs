//! What a front end draws.

use super::Micros;
use super::motion::Motion;
use crate::diamond::{Gem, Swap, Verdict, Wave};
use crate::{Direction, Pos};

/// Which game. Each keeps its place while another is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Mode {
    /// 8x8 with seven colours, until no move is left.
    Classic,
    /// 5x5 with three kinds, for twenty moves, on a micro:bit's LEDs.
    Leds,
    /// The classic game on a board that came from outside.
    Received,
}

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
    /// Changes whenever anything else here may have, but for `age`.
    pub revision: u32,
    /// What fills the display.
    pub page: Page,
    /// Which game.
    pub mode: Mode,
    /// Whether the player has turned the sound off.
    pub is_muted: bool,
    /// How long this motion, rest or page has lasted. A key starts a rest anew.
    pub age: Micros,
    /// Whether time alone will change the view.
    pub is_moving: bool,
    /// The board's rows, and its columns: at most 8.
    pub side: usize,
    /// The score.
    pub score: u32,
    /// In a mode that counts them.
    pub moves_left: Option<u8>,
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
    /// Whether that swap is being shown.
    pub is_swapping: bool,
    /// The wave whose gems are clearing or falling.
    pub wave: Option<Wave>,
    pub(super) gems: &'a [Gem],
    pub(super) motion: &'a Motion,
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
    pub(super) const TITLE: View<'static> = View {
        revision: 0,
        page: Page::Title,
        mode: Mode::Classic,
        is_muted: false,
        age: 0,
        is_moving: false,
        side: 8,
        score: 0,
        moves_left: None,
        seed: None,
        cursor: Pos::new(0, 0),
        aim: None,
        hint: None,
        verdict: None,
        is_swapping: false,
        wave: None,
        gems: &[],
        motion: &Motion::deal(0, 0, 1),
    };

    /// Every gem, in the reading order of their cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let ms = self.motion.ms(self.age);
        let rows = self.gems.chunks(self.side).enumerate();
        rows.flat_map(move |(row, gems)| {
            let piece = move |(col, &gem)| self.motion.piece(gem, Pos::new(row, col), ms);
            gems.iter().enumerate().map(piece)
        })
    }
}
