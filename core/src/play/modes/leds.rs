//! The game on a micro:bit's LEDs. Stored seeds depend on every number here.

use super::classic::{self, Gems, Record};
use crate::Pos;
use crate::diamond::{Swap, Verdict};
use crate::play::{About, Art, Effects, Look, Mode, Round, Rules, Status, Undo};
use crate::save::{Error, Reader, Writer, require};

/// 5x5 with three kinds, for twenty moves, on a micro:bit's LEDs.
pub type Leds = Round<LedsRules>;

const SIDE: usize = 5;
/// Dark, dim and bright are all that an LED can show at a glance.
const COLOURS: usize = 3;
const MOVES: u8 = 20;

#[derive(Clone, Debug)]
pub struct LedsRules {
    gems: Gems<SIDE>,
    moves_left: u8,
    score: u32,
}

impl Rules for LedsRules {
    // The LEDs have a demonstration in place of words.
    const ABOUT: About = About {
        side: SIDE,
        art: Art::Leds,
        undo: Undo::Moves(0),
        ..About::new(Mode::Leds, "", &[])
    };

    fn deal(seed: u32) -> Option<Self> {
        Some(Self { gems: Gems::deal(seed, COLOURS).ok()?, moves_left: MOVES, score: 0 })
    }

    fn check(&self, swap: Swap) -> Verdict {
        self.gems.check(swap)
    }

    fn swap(&mut self, swap: Swap) {
        self.gems.start(swap);
    }

    /// With three kinds, chance clears most gems, so only those of the swap itself score.
    fn wave(&mut self, effects: &mut Effects) {
        let cleared = classic::wave(&mut self.gems, effects);
        if effects.number == 1 {
            self.score += cleared;
        }
    }

    fn hint(&self) -> Option<Swap> {
        None
    }

    fn status(&self) -> Status {
        let moves_left = Some(self.moves_left);
        Status { score: self.score, moves_left, ..classic::status(&self.gems) }
    }

    fn look(&self, pos: Pos) -> Look {
        classic::look(&self.gems, pos)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        Record { level: 0, moves_left: self.moves_left, points: self.score }
            .write(&self.gems, writer);
    }

    /// The score has no lower bound: some saves have moves that were spent on hints.
    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let gems = Gems::read(reader)?;
        let Record { level, moves_left, points } = Record::read(&gems, COLOURS, reader)?;
        require(level == 0 && moves_left <= MOVES)?;
        require(points as usize <= SIDE * SIDE * usize::from(MOVES - moves_left))?;
        Ok(Self { gems, moves_left, score: points })
    }

    fn set_moves_left(&mut self, moves: u8) {
        self.moves_left = moves;
    }
}
