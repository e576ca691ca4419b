//! What a mode adds to the classic game: its gems, its score, its goal and its pace.
//! Stored seeds depend on every number here.

use super::Mode;
use crate::diamond::Wave;
use crate::save::{Reader, Writer};

const LED_MOVES: u8 = 20;
const LEVEL_MOVES: u8 = 12;
pub(super) const LAST_LEVEL: u8 = 99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rules {
    pub mode: Mode,
    /// From 1, in Levels.
    pub level: u8,
    moves_left: u8,
    /// In Levels, the score at which this level began. On the LEDs, the score.
    points: u32,
}

impl Rules {
    pub const RECORD_LEN: usize = 6;

    pub const fn new(mode: Mode) -> Self {
        let (level, moves_left) = match mode {
            Mode::Levels => (1, LEVEL_MOVES),
            Mode::Leds => (0, LED_MOVES),
            _ => (0, 0),
        };
        Self { mode, level, moves_left, points: 0 }
    }

    pub const fn colours(self) -> usize {
        match self.mode {
            // Dark, dim and bright are all that an LED can show at a glance.
            Mode::Leds => 3,
            // One fewer than Classic, so that there is a choice of moves.
            Mode::Levels => 6,
            _ => 7,
        }
    }

    /// How many times longer than on a screen each motion lasts.
    pub fn slowness(self) -> u32 {
        if self.mode == Mode::Leds { 3 } else { 1 }
    }

    pub fn moves_left(self) -> Option<u8> {
        matches!(self.mode, Mode::Levels | Mode::Leds).then_some(self.moves_left)
    }

    pub const fn spend_move(&mut self) {
        self.moves_left = self.moves_left.saturating_sub(1);
    }

    /// Counts a wave, and returns the points to add to its classic ones.
    pub const fn count(&mut self, wave: Wave) -> u32 {
        match (self.mode, wave.number) {
            // Cascades are luck. A swap that lines up more than three is not.
            (Mode::Levels, 1) => return 250 * wave.cleared.saturating_sub(3),
            // With three kinds, chance clears most gems, so only the swap's own score.
            (Mode::Leds, 1) => self.points += wave.cleared,
            _ => {}
        }
        0
    }

    pub fn score(self, classic: u32) -> u32 {
        if self.mode == Mode::Leds { self.points } else { classic }
    }

    /// In Levels, this level's points so far, and those that it asks for.
    pub fn progress(self, score: u32) -> Option<(u32, u32)> {
        let goal = 700 + 100 * u32::from(self.level);
        (self.mode == Mode::Levels).then_some((score.saturating_sub(self.points), goal))
    }

    /// Starts the next level if this one is done, and tells whether it did.
    pub fn climb(&mut self, score: u32) -> bool {
        let is_done = self.progress(score).is_some_and(|(points, goal)| points >= goal);
        match (is_done, self.level) {
            (false, _) => {}
            (true, LAST_LEVEL) => self.moves_left = 0,
            (true, level) => {
                *self = Self { level: level + 1, points: score, ..Self::new(self.mode) };
                return true;
            }
        }
        false
    }

    pub fn write(self, writer: &mut Writer<'_>) {
        writer.put(&[self.level, self.moves_left]);
        writer.put(&self.points.to_le_bytes());
    }

    /// Those of a game in progress whose classic score is `score`.
    pub fn read(reader: &mut Reader<'_>, mode: Mode, score: u32) -> Option<Self> {
        let ([level, moves_left], points, new) = (reader.take()?, reader.word()?, Self::new(mode));
        let (rules, moves) =
            (Self { mode, level, moves_left, points }, new.moves_left.checked_sub(moves_left)?);
        let is_possible = match mode {
            Mode::Levels => {
                let is_open = rules.progress(score).is_some_and(|(points, goal)| points < goal);
                (1..=LAST_LEVEL).contains(&level) && points <= score && is_open
            }
            Mode::Leds => {
                level == 0 && (3 * u32::from(moves)..=25 * u32::from(moves)).contains(&points)
            }
            _ => rules == new,
        };
        (is_possible && rules.moves_left() != Some(0)).then_some(rules)
    }
}
