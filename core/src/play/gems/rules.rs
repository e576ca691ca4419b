//! What a mode may add to the classic game. Each default is Classic's own.

use core::fmt::Debug;
use core::panic::RefUnwindSafe;

use super::motion::Pace;
use crate::Direction;
use crate::diamond::{Game, Gem, Input, Wave};
use crate::play::words::{Facts, words};
use crate::play::{Button, Command, Line, Lines, Log, Message, Words};
use crate::save::{Error, Reader, Writer, require};

/// The rules of a game of gems on `SIDE` by `SIDE` cells.
pub(in crate::play) trait Rules<const SIDE: usize>:
    Copy + Debug + Sync + RefUnwindSafe
{
    const AT_START: Self;
    const COLOURS: usize = Gem::ALL.len();

    /// How a move's wave of this number is shown. The swap, and a deal, are wave 0.
    fn pace(_wave: u32) -> Pace {
        Pace::Usual
    }

    /// What a command asks of the board, on which a gem is held or not.
    fn inputs(command: Command, is_held: bool) -> Inputs {
        classic_inputs(command, is_held)
    }

    /// The game as it began, if "play again" means that same game.
    fn first_game<const UNDO: usize>(&self) -> Option<Game<SIDE, SIDE, UNDO>> {
        None
    }

    /// Where moves are counted, a swap, a hint and an undo each cost one.
    fn moves_left(&self) -> Option<u8> {
        None
    }

    fn spend_move(&mut self) {}

    /// Counts a wave, and returns the points to add to its classic ones.
    fn count(&mut self, _wave: Wave) -> u32 {
        0
    }

    fn score(&self, classic: u32) -> u32 {
        classic
    }

    fn level(&self) -> u8 {
        0
    }

    /// This level's points so far, and those that it asks for.
    fn progress(&self, _score: u32) -> Option<(u32, u32)> {
        None
    }

    /// Acts on the end of a move or an undo, and returns what to tell the player of that.
    fn come_to_rest<const UNDO: usize>(
        &mut self,
        _game: &mut Game<SIDE, SIDE, UNDO>,
        _log: Log<'_>,
    ) -> Option<Message> {
        None
    }

    fn facts(&self, _score: u32) -> Facts {
        Facts::new()
    }

    /// The banner for having reached this level.
    fn cheer(&self) -> Option<[Words; 2]> {
        None
    }

    fn result(&self, _score: u32) -> Lines {
        Lines::from_iter([Line::Heading(words!("No moves left"))])
    }

    /// What a save holds of these rules.
    fn counts(&self) -> Counts {
        Counts::default()
    }

    /// The rules of a game in progress whose classic score is `score`.
    fn from_counts(counts: Counts, _score: u32) -> Result<Self, Error> {
        require(counts == Counts::default())?;
        Ok(Self::AT_START)
    }
}

pub(in crate::play) type Inputs = heapless::Vec<Input, 2, u8>;

pub(in crate::play) fn classic_inputs(command: Command, is_held: bool) -> Inputs {
    let input = match command {
        Command::Move(way) => Input::Move(way),
        Command::Tap(Button::A) if is_held => Input::Turn,
        Command::Tap(Button::B) if is_held => Input::Confirm,
        Command::Tap(Button::A) => Input::Move(Direction::East),
        Command::Tap(Button::B) => Input::Move(Direction::South),
        Command::Select | Command::Hold(Button::A) => Input::Select,
        Command::Hint | Command::Hold(Button::B) => Input::Hint,
        Command::Cancel => Input::Cancel,
        Command::Undo => Input::Undo,
        _ => return Inputs::new(),
    };
    Inputs::from_iter([input])
}

/// What follows the game in the record of any mode of gems. What a mode does not use is 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::play) struct Counts {
    pub level: u8,
    pub moves_left: u8,
    pub points: u32,
}

impl Counts {
    pub(super) const LEN: usize = 6;

    pub(super) fn write(self, writer: &mut Writer<'_>) {
        writer.put(&[self.level, self.moves_left]);
        writer.put(&self.points.to_le_bytes());
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self { level: reader.byte()?, moves_left: reader.byte()?, points: reader.word()? })
    }
}
