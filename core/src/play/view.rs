//! What a front end draws.

use super::dominoes::Dominoes;
use super::menu::Menu;
use super::motion::Motion;
use super::{Message, Micros};
use crate::diamond::{Gem, Verdict};
use crate::domino::Cell;
use crate::{Direction, Pos};

/// Which game. Each keeps its place while another is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Mode {
    /// 8x8 with seven colours, until no move is left.
    Classic,
    /// Each level asks for points within a number of moves.
    Levels,
    /// One push must topple every domino.
    Dominoes,
    /// 5x5 with three kinds, for twenty moves, on a micro:bit's LEDs.
    Leds,
    /// The classic game on a board or a seed from outside. It is not saved.
    Received,
}

/// What fills the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Page {
    /// The modes and their best scores.
    Title,
    /// A seed is being entered.
    Seed,
    /// Whether to give up a game in progress.
    GiveUp,
    /// A game in play.
    Board,
    /// The last board, under the result.
    GameOver,
    /// A domino grid from outside, which a [`Replay`](super::Replay) topples.
    Grid,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cells<'a> {
    Gems(&'a [Gem], &'a Motion),
    Dominoes(&'a Dominoes),
}

/// The game at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// Changes whenever anything else here may have, but for `age`.
    pub revision: u32,
    /// What fills the display. All but the board and a grid have [`lines`](Self::lines).
    pub page: Page,
    /// Which game.
    pub mode: Mode,
    /// Whether the player has turned the sound off.
    pub is_muted: bool,
    /// How long this motion, rest or page of gems has lasted. A key starts a rest anew.
    pub age: Micros,
    /// Whether pieces are on the move.
    pub is_moving: bool,
    /// The board's rows, and its columns: at most 8.
    pub side: usize,
    /// The score.
    pub score: u32,
    /// The mode's best score, if it keeps one.
    pub best: Option<u32>,
    /// From 1, or 0 in a mode with no levels.
    pub level: u8,
    /// The level's points so far, and those that it asks for.
    pub progress: Option<(u32, u32)>,
    /// In a mode that counts them.
    pub moves_left: Option<u8>,
    /// The seed, unless the board was received.
    pub seed: Option<u32>,
    /// The cell under the cursor.
    pub cursor: Pos,
    /// Where the piece under the cursor aims, while it is held.
    pub aim: Option<Direction>,
    /// The marked cells, which may be one and the same.
    pub hint: Option<[Pos; 2]>,
    /// The verdict on the last swap.
    pub verdict: Option<Verdict>,
    /// Whether that swap is being shown.
    pub is_swapping: bool,
    /// What has just happened. It goes by itself.
    pub message: Option<Message>,
    pub(super) cells: Cells<'a>,
    pub(super) menu: &'a Menu,
    pub(super) bests: &'a [u32; 4],
    /// Which of the title's modes have a game in progress.
    pub(super) going: [bool; 3],
}

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A gem.
    Gem(Gem),
    /// A domino that stands.
    Standing,
    /// One that a failed push left standing.
    Missed,
    /// One that is held, and would be pushed this way.
    Aimed(Direction),
    /// One that fell this way.
    Fallen(Direction),
}

/// A gem or a domino on the board, at rest or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub figure: Figure,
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

    pub(super) const fn at_rest(figure: Figure, pos: Pos) -> Self {
        Self { figure, pos, down: 0, right: 0, fading: None }
    }
}

impl View<'_> {
    pub(super) const EMPTY: View<'static> = View {
        revision: 0,
        page: Page::Title,
        mode: Mode::Classic,
        is_muted: false,
        age: 0,
        is_moving: false,
        side: 0,
        score: 0,
        best: None,
        level: 0,
        progress: None,
        moves_left: None,
        seed: None,
        cursor: Pos::new(0, 0),
        aim: None,
        hint: None,
        verdict: None,
        is_swapping: false,
        message: None,
        cells: Cells::Gems(&[], &Motion::deal(0, 0, 1)),
        menu: &Menu::TITLE,
        bests: &[0; 4],
        going: [false; 3],
    };

    /// Every piece, in the reading order of their cells.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let ms = if let Cells::Gems(_, motion) = self.cells { motion.ms(self.age) } else { 0 };
        let cells =
            (0..self.side).flat_map(|row| (0..self.side).map(move |col| Pos::new(row, col)));
        cells.filter_map(move |pos| match self.cells {
            Cells::Gems(gems, motion) => {
                Some(motion.piece(gems[pos.row * self.side + pos.col], pos, ms))
            }
            Cells::Dominoes(chain) => {
                self.domino(chain.get(pos)?, pos).map(|f| Piece::at_rest(f, pos))
            }
        })
    }

    fn domino(&self, cell: Cell, pos: Pos) -> Option<Figure> {
        Some(match (cell, self.aim, self.message) {
            (Cell::Empty, ..) => return None,
            (Cell::Fallen(way), ..) => Figure::Fallen(way),
            (_, Some(way), _) if pos == self.cursor => Figure::Aimed(way),
            (_, _, Some(Message::Standing(_))) => Figure::Missed,
            _ => Figure::Standing,
        })
    }
}
