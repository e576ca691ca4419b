//! What a command asks of a board of gems.

use crate::Direction;
use crate::diamond::{Input, Outcome, Session};
use crate::play::{Button, Command};

pub(in crate::play) type Inputs = heapless::Vec<Input, 2, u8>;

pub(in crate::play) fn classic_inputs(command: Command, is_held: bool) -> Inputs {
    Inputs::from_iter(input_of(command, is_held))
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
