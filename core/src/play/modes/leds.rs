//! The game on a micro:bit's LEDs. Stored seeds depend on every number here.

use super::classic;
use crate::Direction;
use crate::diamond::{Game, Input, Wave};
use crate::play::game::{About, Help, Home};
use crate::play::gems::{Counts, Inputs, Pace, Round, Rules, classic_inputs, record_len};
use crate::play::{Button, Command, Log, Message};
use crate::save::{Error, require};

pub(super) const ABOUT: About = About {
    name: "LEDs",
    blurb: None,
    help: HELP,
    home: Home::Leds,
    record_len: Some(record_len(SIDE)),
};

const HELP: Help = Help {
    text: &[
        "Tap A or B to move.",
        "Hold one to swap.",
        "1 point a gem that",
        "you line up, in 20",
        "moves.",
    ],
    ..classic::HELP
};

const SIDE: usize = 5;
const MOVES: u8 = 20;

/// It has no undo, and so keeps the least history.
pub(super) type Leds = Round<Twenty, SIDE, 1>;

#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct Twenty {
    moves_left: u8,
    score: u32,
}

impl Rules<SIDE> for Twenty {
    const AT_START: Self = Self { moves_left: MOVES, score: 0 };
    /// Dark, dim and bright are all that an LED can show at a glance.
    const COLOURS: usize = 3;

    /// The player's own swap is slow enough to follow. What chance does next scores nothing,
    /// and can go on for twenty waves.
    fn pace(wave: u32) -> Pace {
        match wave {
            0 | 1 => Pace::Slow,
            2 => Pace::Usual,
            _ => Pace::Unseen,
        }
    }

    fn inputs(command: Command, is_held: bool) -> Inputs {
        let swap = |way| Inputs::from_iter([Input::Select, Input::Move(way)]);
        match command {
            Command::Hold(Button::A) => swap(Direction::East),
            Command::Hold(Button::B) => swap(Direction::South),
            Command::Hint | Command::Undo => Inputs::new(),
            _ => classic_inputs(command, is_held),
        }
    }

    fn moves_left(&self) -> Option<u8> {
        Some(self.moves_left)
    }

    fn spend_move(&mut self) {
        self.moves_left = self.moves_left.saturating_sub(1);
    }

    /// With three kinds, chance clears most gems, so only those of the swap itself score.
    fn count(&mut self, wave: Wave) -> u32 {
        if wave.number == 1 {
            self.score += wave.cleared;
        }
        0
    }

    fn score(&self, _classic: u32) -> u32 {
        self.score
    }

    fn come_to_rest<const UNDO: usize>(
        &mut self,
        _game: &mut Game<SIDE, SIDE, UNDO>,
        _log: Log<'_>,
    ) -> Option<Message> {
        (self.moves_left > 0).then_some(Message::MovesLeft(self.moves_left))
    }

    fn counts(&self) -> Counts {
        Counts { level: 0, moves_left: self.moves_left, points: self.score }
    }

    /// The score has no lower bound: some saves have moves that were spent on hints.
    fn from_counts(Counts { level, moves_left, points }: Counts, _: u32) -> Result<Self, Error> {
        require(level == 0 && (1..=MOVES).contains(&moves_left))?;
        require(points as usize <= SIDE * SIDE * usize::from(MOVES - moves_left))?;
        Ok(Self { moves_left, score: points })
    }
}
