//! Classic on a board that came over the port.

use super::classic::{self, Gems};
use crate::Pos;
use crate::diamond::{Board, Gem, Swap, Verdict};
use crate::play::{About, Effects, Look, Mode, Round, Rules, Status};
use crate::save::{Error, Reader, Writer};

/// The classic game on a board from outside, for a device that is also a judge. It is not saved.
pub type Received = Round<ReceivedRules>;

/// Where a received board gets its new gems.
const SEED: u32 = 0;

#[derive(Clone, Debug)]
pub struct ReceivedRules {
    as_it_came: Board,
    gems: Gems<8>,
}

impl ReceivedRules {
    fn new(board: Board) -> Option<Self> {
        Some(Self { as_it_came: board, gems: Gems::from_board(board, SEED, Gem::ALL.len()).ok()? })
    }
}

impl Rules for ReceivedRules {
    const ABOUT: About =
        About { is_received: true, ..About::new(Mode::Received, "", &[classic::HELP]) };

    fn deal(_seed: u32) -> Option<Self> {
        None
    }

    fn check(&self, swap: Swap) -> Verdict {
        self.gems.check(swap)
    }

    fn swap(&mut self, swap: Swap) {
        self.gems.start(swap);
    }

    fn wave(&mut self, effects: &mut Effects) {
        classic::wave(&mut self.gems, effects);
    }

    fn hint(&self) -> Option<Swap> {
        self.gems.board().hint()
    }

    fn status(&self) -> Status {
        classic::status(&self.gems)
    }

    fn look(&self, pos: Pos) -> Look {
        classic::look(&self.gems, pos)
    }

    fn write(&self, _writer: &mut Writer<'_>) {}

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let mut rows = [[0; 8]; 8];
        for row in &mut rows {
            *row = reader.take()?;
        }
        Board::from_letters(rows.each_ref()).and_then(Self::new).ok_or(Error::Unfit)
    }

    fn start_level(&mut self, _level: u8) {
        if let Some(again) = Self::new(self.as_it_came) {
            *self = again;
        }
    }
}
