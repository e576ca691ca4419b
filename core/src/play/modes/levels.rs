//! Levels: each asks for points within twelve moves. Stored seeds depend on every number here.

use crate::diamond::Wave;
use crate::play::game::{About, Help};
use crate::play::gems::{Counts, Rules};
use crate::play::words::{Facts, all_levels_won, moves_in_words, words};
use crate::play::{Message, PageLine, PageLines, Sketch, Words};
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About {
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
            "12 moves. Swap into",
            "4 for +250 points,",
            "or 5 for +500.",
            "A hint or an undo",
            "costs one move.",
        ],
    },
};
pub(super) const RULES: &dyn Rules = &Climb;

const MOVES: u8 = 12;
const LAST_LEVEL: u8 = 99;
/// For each gem beyond three that a swap itself lines up.
const BONUS: u32 = 250;

/// Its `points` are the score at which the level began.
struct Climb;

fn goal(counts: Counts) -> u32 {
    700 + 100 * u32::from(counts.level)
}

/// What this level has scored so far.
fn earned(counts: Counts, score: u32) -> u32 {
    score.saturating_sub(counts.points)
}

impl Rules for Climb {
    /// One fewer than Classic, so that there is a choice of moves.
    fn colours(&self) -> usize {
        6
    }

    fn counts_at_start(&self) -> Counts {
        Counts { level: 1, moves_left: MOVES, points: 0 }
    }

    /// Cascades are luck. A swap that lines up more than three is not.
    fn count(&self, _counts: &mut Counts, wave: Wave) -> u32 {
        if wave.number == 1 { BONUS * wave.cleared.saturating_sub(3) } else { 0 }
    }

    fn progress(&self, counts: Counts, score: u32) -> Option<(u32, u32)> {
        Some((earned(counts, score), goal(counts)))
    }

    fn end_move(&self, counts: &mut Counts, score: u32) -> Option<Message> {
        if earned(*counts, score) < goal(*counts) {
            None
        } else if counts.level == LAST_LEVEL {
            counts.moves_left = 0;
            None
        } else {
            *counts = Counts { level: counts.level + 1, moves_left: MOVES, points: score };
            Some(Message::Level(counts.level))
        }
    }

    fn shuffles(&self) -> bool {
        true
    }

    fn facts(&self, counts: Counts, score: u32) -> Facts {
        let moves = moves_in_words(counts.moves_left);
        let progress = words!("Goal {}/{}", earned(counts, score), goal(counts));
        Facts::from_iter([words!("Level {}", counts.level), moves, progress])
    }

    fn cheer(&self, counts: Counts) -> Option<[Words; 2]> {
        Some([words!("Level {} won!", counts.level - 1), words!("Next goal {}", goal(counts))])
    }

    fn result(&self, counts: Counts, score: u32) -> PageLines {
        let (points, goal) = (earned(counts, score), goal(counts));
        if points >= goal {
            return all_levels_won(LAST_LEVEL);
        }
        PageLines::from_iter([
            PageLine::Heading(words!("Out of moves")),
            PageLine::Small(words!("{} points short", goal - points)),
            PageLine::Small(words!("of winning level {}", counts.level)),
        ])
    }

    fn is_possible(&self, counts: Counts, score: u32) -> bool {
        (1..=LAST_LEVEL).contains(&counts.level)
            && (1..=MOVES).contains(&counts.moves_left)
            && counts.points <= score
            && earned(counts, score) < goal(counts)
    }
}
