//! What the mid-end tells a log.

use super::Mode;
use crate::diamond::Outcome;
use crate::{Direction, Pos};

/// One line of the log. With the seed, the moves and undos replay a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A game was dealt from this seed.
    Seed(u32),
    /// A board came over the serial line, and is now in play.
    BoardReceived,
    /// A swap, a hint or an undo.
    Did(Outcome),
    /// A move or an undo ended with this score.
    Score(u32),
    /// No move is left.
    GameOver,
    /// This level has begun.
    Level(u8),
    /// This domino was pushed, this way.
    Pushed(Pos, Direction),
    /// The keys now play this mode.
    Playing(Mode),
    /// A save has failed, and the game goes on without.
    NotSaving,
}

#[cfg(feature = "defmt")]
impl defmt::Format for Note {
    fn format(&self, f: defmt::Formatter<'_>) {
        let numbers =
            |crate::diamond::Swap(a, b)| [a.row, a.col, b.row, b.col].map(|n| n.wrapping_add(1));
        match *self {
            Self::Seed(seed) => defmt::write!(f, "seed {=u32}", seed),
            Self::BoardReceived => defmt::write!(f, "board received"),
            Self::Did(Outcome::Tried(swap, verdict)) => {
                let [a, b, c, d] = numbers(swap);
                defmt::write!(f, "move {} {} {} {}: {=str}", a, b, c, d, verdict.answer());
            }
            Self::Did(Outcome::Hinted(swap)) => {
                let [a, b, c, d] = numbers(swap);
                defmt::write!(f, "hint {} {} {} {}", a, b, c, d);
            }
            Self::Did(Outcome::Undone) => defmt::write!(f, "undo"),
            Self::Score(score) => defmt::write!(f, "score {=u32}", score),
            Self::GameOver => defmt::write!(f, "game over"),
            Self::Level(level) => defmt::write!(f, "level {=u8}", level),
            Self::Pushed(pos, way) => {
                let (row, col) = (pos.row.wrapping_add(1), pos.col.wrapping_add(1));
                defmt::write!(f, "push {} {} {=char}", row, col, way.letter().into());
            }
            Self::Playing(mode) => defmt::write!(f, "playing {}", mode),
            Self::NotSaving => defmt::write!(f, "not saving: the flash has failed"),
        }
    }
}
