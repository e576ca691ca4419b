//! What a command asks of a board of gems.

use crate::diamond::{Input, Outcome, Session};
use crate::play::{Art, Button, Command};
use crate::{Direction, Pos};

/// What a key's command asks for, in a mode with this art.
pub(super) fn inputs_of(command: Command, is_held: bool, art: Art) -> [Option<Input>; 2] {
    let swap = |way| [Some(Input::Select), Some(Input::Move(way))];
    match (command, art) {
        (Command::Hold(Button::A), Art::Leds) => swap(Direction::East),
        (Command::Hold(Button::B), Art::Leds) => swap(Direction::South),
        (Command::Hint, Art::Leds) => [None; 2],
        _ => [input_of(command, is_held), None],
    }
}

/// What a click on `pos` asks for. `Select` is meant for that cell, so the cursor must go there.
pub(super) fn input_of_point(cursor: Pos, is_held: bool, pos: Pos) -> Input {
    match Direction::ORTHOGONAL.into_iter().find(|&way| cursor.step(way) == pos) {
        Some(way) if is_held => Input::Move(way),
        None if is_held && pos == cursor => Input::Cancel,
        _ => Input::Select,
    }
}

fn input_of(command: Command, is_held: bool) -> Option<Input> {
    Some(match command {
        Command::Move(way) => Input::Move(way),
        Command::Repeat(way) if !is_held => Input::Move(way),
        Command::Tap(Button::A) if is_held => Input::Turn,
        Command::Tap(Button::B) if is_held => Input::Confirm,
        Command::Tap(Button::A) => Input::Move(Direction::East),
        Command::Tap(Button::B) => Input::Move(Direction::South),
        Command::Select | Command::Hold(Button::A) => Input::Select,
        Command::Hint | Command::Hold(Button::B) => Input::Hint,
        Command::Cancel | Command::Back => Input::Cancel,
        Command::Undo => Input::Undo,
        _ => return None,
    })
}

impl<const ROWS: usize, const COLS: usize, const UNDO: usize> Session<ROWS, COLS, UNDO> {
    /// [`input`](Self::input) for a key's command, as `Keys` in gridfall-app gives it. A
    /// command that is meant for a menu does nothing.
    ///
    /// ```
    /// use gridfall_core::diamond::{Game, Outcome, Session};
    /// use gridfall_core::play::Command;
    ///
    /// let mut session = Session::new(Game::new(7));
    /// assert!(matches!(session.command(Command::Hint), Some(Outcome::Hinted(_))));
    /// ```
    pub fn command(&mut self, command: Command) -> Option<Outcome> {
        self.input(input_of(command, self.aim().is_some())?)
    }
}
