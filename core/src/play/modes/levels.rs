//! Levels: each asks for points within twelve moves. Stored seeds depend on every number here.

use crate::diamond::{Game, Wave};
use crate::play::game::{About, Help, Home};
use crate::play::gems::{Counts, Round, Rules, record_len};
use crate::play::words::{Facts, words};
use crate::play::{Line, Lines, Log, Message, Note, Sketch, Words};
use crate::save::{Error, require};
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About {
    name: "Levels",
    blurb: Some("12 moves per level"),
    help: Help {
        picture: Sketch {
            rows: &[b"RRGR", b"BYRB"],
            held: Pos::new(1, 2),
            aim: Direction::North,
            targets: &[],
        },
        text: &[
            "Line up 3 alike to",
            "reach each goal in",
            "12 moves. 10 points",
            "a gem; 4 at once is",
            "+250, 5 is +500..",
            "A hint or an undo",
            "costs one move.",
        ],
    },
    home: Home::Screen,
    record_len: Some(record_len(8)),
};

const MOVES: u8 = 12;
const LAST_LEVEL: u8 = 99;
/// For each gem beyond three that a swap itself lines up.
const BONUS: u32 = 250;

pub(super) type Levels<const UNDO: usize> = Round<Climb, 8, UNDO>;

#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct Climb {
    /// From 1.
    level: u8,
    moves_left: u8,
    /// The score at which this level began.
    start_score: u32,
}

impl Climb {
    fn goal(self) -> u32 {
        700 + 100 * u32::from(self.level)
    }

    /// What this level has scored so far.
    fn points(self, score: u32) -> u32 {
        score.saturating_sub(self.start_score)
    }
}

impl Rules<8> for Climb {
    const AT_START: Self = Self { level: 1, moves_left: MOVES, start_score: 0 };
    /// One fewer than Classic, so that there is a choice of moves.
    const COLOURS: usize = 6;

    fn moves_left(&self) -> Option<u8> {
        Some(self.moves_left)
    }

    fn spend_move(&mut self) {
        self.moves_left = self.moves_left.saturating_sub(1);
    }

    /// Cascades are luck. A swap that lines up more than three is not.
    fn count(&mut self, wave: Wave) -> u32 {
        if wave.number == 1 { BONUS * wave.cleared.saturating_sub(3) } else { 0 }
    }

    fn level(&self) -> u8 {
        self.level
    }

    fn progress(&self, score: u32) -> Option<(u32, u32)> {
        Some((self.points(score), self.goal()))
    }

    fn come_to_rest<const UNDO: usize>(
        &mut self,
        game: &mut Game<8, 8, UNDO>,
        log: Log<'_>,
    ) -> Option<Message> {
        let mut message = None;
        let is_won = self.points(game.score()) >= self.goal();
        if is_won && self.level == LAST_LEVEL {
            self.moves_left = 0;
        } else if is_won {
            *self = Self { level: self.level + 1, moves_left: MOVES, start_score: game.score() };
            game.forget_moves();
            log(Note::Level(self.level));
            message = Some(Message::Level(self.level));
        }
        if self.moves_left > 0 && game.is_over() {
            game.shuffle();
            message = Some(Message::Shuffled);
        }
        message
    }

    fn facts(&self, score: u32) -> Facts {
        let moves = match self.moves_left {
            1 => words!("Last move"),
            moves => words!("{moves} moves left"),
        };
        let progress = words!("Goal {}/{}", self.points(score), self.goal());
        Facts::from_iter([words!("Level {}", self.level), moves, progress])
    }

    fn cheer(&self) -> Option<[Words; 2]> {
        Some([words!("Level {} won!", self.level - 1), words!("Next goal {}", self.goal())])
    }

    fn result(&self, score: u32) -> Lines {
        let (points, goal) = (self.points(score), self.goal());
        if points >= goal {
            let all = Line::Small(words!("All {LAST_LEVEL} levels"));
            return Lines::from_iter([Line::Heading(words!("You won!")), all]);
        }
        Lines::from_iter([
            Line::Heading(words!("Out of moves")),
            Line::Small(words!("{} points short", goal - points)),
            Line::Small(words!("of winning level {}", self.level)),
        ])
    }

    fn counts(&self) -> Counts {
        Counts { level: self.level, moves_left: self.moves_left, points: self.start_score }
    }

    fn from_counts(counts: Counts, score: u32) -> Result<Self, Error> {
        let Counts { level, moves_left, points: start_score } = counts;
        let climb = Self { level, moves_left, start_score };
        require((1..=LAST_LEVEL).contains(&level) && (1..=MOVES).contains(&moves_left))?;
        require(start_score <= score && climb.points(score) < climb.goal())?;
        Ok(climb)
    }
}
