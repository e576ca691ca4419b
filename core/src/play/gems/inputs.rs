//! What a command asks of a board of gems, and how the keys for that are described.

use crate::diamond::{Input, Outcome, Session};
use crate::play::words::KeyUses;
use crate::play::{Button, Command, KeyUse, Price};
use crate::{Direction, Pos};

pub(in crate::play) type Inputs = heapless::Vec<Input, 2, u8>;

pub(in crate::play) fn classic_inputs(command: Command, is_held: bool) -> Inputs {
    Inputs::from_iter(input_of(command, is_held))
}

/// What a click on `pos` asks for. `Select` is meant for that cell, so the cursor must go there.
#[inline]
pub(in crate::play) fn input_of_point(cursor: Pos, is_held: bool, pos: Pos) -> Input {
    let sides = [Direction::West, Direction::North, Direction::East, Direction::South];
    match sides.into_iter().find(|&way| cursor.step(way) == pos) {
        Some(way) if is_held => Input::Move(way),
        None if is_held && pos == cursor => Input::Cancel,
        _ => Input::Select,
    }
}

/// What the directions and the key for `Select` do.
// These two are not inlined, so that boards of every size share one copy.
#[inline(never)]
pub(in crate::play) fn swap_keys(is_held: bool) -> KeyUses {
    let (directions, select) = if is_held { ("swap", "put down") } else { ("move", "pick") };
    KeyUses::from_iter([KeyUse::directions(directions), KeyUse::new(Command::Select, select)])
}

#[inline(never)]
pub(in crate::play) fn add_help_keys(
    keys: &mut KeyUses,
    can_hint: bool,
    can_undo: bool,
    price: Option<Price>,
) {
    if can_hint {
        let _ = keys.push(KeyUse::new(Command::Hint, "hint").at(price));
    }
    if can_undo {
        let _ = keys.push(KeyUse::new(Command::Undo, "undo").at(price));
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
