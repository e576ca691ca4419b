//! Levels: each asks for points within twelve moves. Stored seeds depend on every number here.

use core::fmt::{self, Write};

use super::classic::{self, Gems, Record};
use crate::diamond::{Swap, Verdict};
use crate::play::{About, Effects, Goal, Help, Look, Mode, Round, Rules, Sketch, Standing, Status};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

/// Each level asks for points within a number of moves.
pub type Levels = Round<LevelsRules>;

const HELP: Help = Help {
    picture: Sketch {
        rows: &["RRGR", "BYRB"],
        key: &[],
        held: Some((Pos::new(1, 2), Direction::North)),
    },
    text: &[
        "Line up 3 alike to",
        "reach each goal in",
        "12 moves. Swap into",
        "4 for +250 points,",
        "or 5 for +500.",
        "A hint or an undo",
        "costs one move.",
    ],
};

/// One fewer than Classic, so that there is a choice of moves.
const COLOURS: usize = 6;
const MOVES: u8 = 12;
const LAST_LEVEL: u8 = 99;
/// For each gem beyond three that a swap itself lines up.
const BONUS: u32 = 250;

#[derive(Clone, Debug)]
pub struct LevelsRules {
    gems: Gems<8>,
    level: u8,
    moves_left: u8,
    score_at_start: u32,
}

const fn goal_of(level: u8) -> u32 {
    700 + 100 * level as u32
}

impl LevelsRules {
    /// What this level has scored so far.
    const fn earned(&self) -> u32 {
        self.gems.score().saturating_sub(self.score_at_start)
    }

    const fn is_won(&self) -> bool {
        self.earned() >= goal_of(self.level)
    }

    /// Tells whether it was stuck.
    fn shuffle_if_stuck(&mut self) -> bool {
        let is_stuck = self.moves_left > 0 && !self.is_won() && self.gems.is_over();
        if is_stuck {
            self.gems.shuffle();
        }
        is_stuck
    }
}

impl Rules for LevelsRules {
    const ABOUT: About =
        About { last_level: LAST_LEVEL, ..About::new(Mode::Levels, "12 moves per level", &[HELP]) };

    fn deal(seed: u32) -> Option<Self> {
        let gems = Gems::deal(seed, COLOURS).ok()?;
        Some(Self { gems, level: 1, moves_left: MOVES, score_at_start: 0 })
    }

    fn check(&self, swap: Swap) -> Verdict {
        self.gems.check(swap)
    }

    fn swap(&mut self, swap: Swap) {
        self.gems.start(swap);
    }

    fn wave(&mut self, effects: &mut Effects) {
        let cleared = classic::wave(&mut self.gems, effects);
        if cleared == 0 {
            effects.has_shuffled = self.shuffle_if_stuck();
        } else if effects.number == 1 {
            // Cascades are luck. A swap that lines up more than three is not.
            effects.bonus = BONUS * cleared.saturating_sub(3);
            self.gems.award(effects.bonus);
        }
    }

    fn hint(&self) -> Option<Swap> {
        self.gems.board().hint()
    }

    fn status(&self) -> Status {
        let classic = classic::status(&self.gems);
        Status {
            level: self.level,
            goal: Some(Goal {
                name: "Goal",
                count: self.earned(),
                needed: Some(goal_of(self.level)),
            }),
            moves_left: Some(self.moves_left),
            standing: if self.is_won() { Standing::Won } else { classic.standing },
            ..classic
        }
    }

    fn look(&self, pos: Pos) -> Look {
        classic::look(&self.gems, pos)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        let Self { level, moves_left, score_at_start: points, .. } = *self;
        Record { level, moves_left, points }.write(&self.gems, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let gems = Gems::read(reader)?;
        let Record { level, moves_left, points } = Record::read(&gems, COLOURS, reader)?;
        require(
            (1..=LAST_LEVEL).contains(&level) && moves_left <= MOVES && points <= gems.score(),
        )?;
        Ok(Self { gems, level, moves_left, score_at_start: points })
    }

    fn set_moves_left(&mut self, moves: u8) {
        self.moves_left = moves;
    }

    fn start_level(&mut self, level: u8) {
        (self.level, self.moves_left, self.score_at_start) = (level, MOVES, self.gems.score());
        self.shuffle_if_stuck();
    }

    fn remark(&self, words: &mut dyn Write) -> fmt::Result {
        if self.is_won() {
            return write!(words, "Next goal {}", goal_of(self.level + 1));
        }
        let short = goal_of(self.level) - self.earned();
        write!(words, "{short} points short\nof winning level {}", self.level)
    }
}
