//! The game on a micro:bit's LEDs. Stored seeds depend on every number here.

use super::classic;
use crate::Direction;
use crate::diamond::{Input, Wave};
use crate::play::game::{About, Help};
use crate::play::gems::{Counts, Inputs, Pace, Round, Rules, classic_inputs};
use crate::play::{Button, Command, Message};

pub(super) const ABOUT: About = About { blurb: None, help: HELP };
pub(super) const RULES: &dyn Rules = &Twenty;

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
pub(super) type Game = Round<SIDE, 1>;

/// Its `points` are its own score.
struct Twenty;

impl Rules for Twenty {
    /// Dark, dim and bright are all that an LED can show at a glance.
    fn colours(&self) -> usize {
        3
    }

    fn counts_at_start(&self) -> Counts {
        Counts { level: 0, moves_left: MOVES, points: 0 }
    }

    /// The player's own swap is slow enough to follow. What chance does next scores nothing,
    /// and can go on for twenty waves.
    fn pace(&self, wave: u32) -> Pace {
        match wave {
            0 | 1 => Pace::Slow,
            2 => Pace::Usual,
            _ => Pace::Unseen,
        }
    }

    fn inputs(&self, command: Command, is_held: bool) -> Inputs {
        let swap = |way| Inputs::from_iter([Input::Select, Input::Move(way)]);
        match command {
            Command::Hold(Button::A) => swap(Direction::East),
            Command::Hold(Button::B) => swap(Direction::South),
            Command::Hint | Command::Undo => Inputs::new(),
            _ => classic_inputs(command, is_held),
        }
    }

    /// With three kinds, chance clears most gems, so only those of the swap itself score.
    fn count(&self, counts: &mut Counts, wave: Wave) -> u32 {
        if wave.number == 1 {
            counts.points += wave.cleared;
        }
        0
    }

    fn score(&self, counts: Counts, _classic: u32) -> u32 {
        counts.points
    }

    fn end_move(&self, counts: &mut Counts, _score: u32) -> Option<Message> {
        (counts.moves_left > 0).then_some(Message::MovesLeft(counts.moves_left))
    }

    /// The score has no lower bound: some saves have moves that were spent on hints.
    fn is_possible(&self, Counts { level, moves_left, points }: Counts, _score: u32) -> bool {
        level == 0
            && (1..=MOVES).contains(&moves_left)
            && points as usize <= SIDE * SIDE * usize::from(MOVES - moves_left)
    }
}
