//! A game with a cursor, for a program that draws the board itself and has no pages.

use super::{Cursor, Event, Game, Swap, Verdict, Wave};
use crate::{Direction, Pos};

/// What the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Input {
    /// Moves the cursor, which wraps at the edges, or swaps a held gem that way.
    Move(Direction),
    /// Picks up the gem under the cursor, or puts it down.
    Select,
    /// Puts a held gem down.
    Cancel,
    /// Aims a held gem at its next neighbour: up, right, down, left.
    Turn,
    /// Swaps a held gem with the neighbour that it aims at.
    Confirm,
    /// Marks the best move.
    Hint,
    /// Takes back a move.
    Undo,
}

/// What an [`Input`] did to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Outcome {
    /// A swap was checked. If it is legal, its waves wait for [`Session::step`].
    Tried(Swap, Verdict),
    /// This move is marked.
    Hinted(Swap),
    /// A move was taken back.
    Undone,
}

/// A [`Game`] with a cursor, a held gem, a hint and the last verdict.
///
/// ```
/// use gridfall_core::Direction;
/// use gridfall_core::diamond::{Game, Input, Session};
///
/// let mut session: Session = Session::new(Game::standard(7));
/// session.input(Input::Select);
/// session.input(Input::Move(Direction::North));
/// assert_eq!(session.verdict().unwrap().answer(), "Illegal move!");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Session<const ROWS: usize = 8, const COLS: usize = 8, const UNDO: usize = 16> {
    game: Game<ROWS, COLS, UNDO>,
    cursor: Cursor,
    hint: Option<Swap>,
    verdict: Option<Verdict>,
}

impl<const ROWS: usize, const COLS: usize, const UNDO: usize> Session<ROWS, COLS, UNDO> {
    /// Starts with the cursor at the top left.
    pub const fn new(game: Game<ROWS, COLS, UNDO>) -> Self {
        Self { game, cursor: Cursor::at(Pos::new(0, 0)), hint: None, verdict: None }
    }

    /// The game.
    pub const fn game(&self) -> &Game<ROWS, COLS, UNDO> {
        &self.game
    }

    /// The cell under the cursor.
    pub const fn cursor(&self) -> Pos {
        self.cursor.pos
    }

    /// Where the gem under the cursor aims, while it is held.
    pub const fn aim(&self) -> Option<Direction> {
        self.cursor.aim
    }

    /// The marked move, until the board changes.
    pub const fn hint(&self) -> Option<Swap> {
        self.hint
    }

    /// The verdict on the last swap, unless that was undone.
    pub const fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Acts on `input`. The cursor and the selection can change while a move is
    /// under way; a swap, a hint or an undo ends that move first.
    pub fn input(&mut self, input: Input) -> Option<Outcome> {
        let board = self.game.board();
        if let Some(swap) = self.cursor.input(input, (ROWS, COLS), &|pos| board.get(pos).is_some())
        {
            let verdict = self.game.start(swap);
            self.verdict = Some(verdict);
            self.hint.take_if(|_| verdict.is_legal());
            return Some(Outcome::Tried(swap, verdict));
        }
        match input {
            Input::Hint => {
                self.game.settle();
                self.hint = self.game.board().hint();
                self.hint.map(Outcome::Hinted)
            }
            Input::Undo if self.game.undo() => {
                (self.cursor.aim, self.hint, self.verdict) = (None, None, None);
                Some(Outcome::Undone)
            }
            _ => None,
        }
    }

    /// See [`Game::step`].
    pub fn step(&mut self, on_event: impl FnMut(Event)) -> Option<Wave> {
        self.game.step(on_event)
    }
}
