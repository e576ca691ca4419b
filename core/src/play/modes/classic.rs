//! Classic: the game with nothing added. The other modes of plain gems are built on it.

use crate::diamond::{Game, Gem, Swap, Verdict};
use crate::play::{
    About, Effects, Figure, Help, Look, Mode, Round, Rules, Sketch, Standing, Status,
};
use crate::save::{Error, Reader, Writer, require};
use crate::{Direction, Pos};

/// 8x8 with seven colours, until no move is left.
pub type Classic = Round<ClassicRules>;

/// The round has the undo, so the game keeps none of its own.
pub(super) type Gems<const SIDE: usize> = Game<SIDE, SIDE, 0>;

pub(super) const HELP: Help = Help {
    picture: Sketch {
        rows: &["RRG", "BYR"],
        key: &[],
        held: Some((Pos::new(1, 2), Direction::North)),
    },
    text: &[
        "Swap two gems to",
        "line up 3 alike.",
        "10 points a gem.",
        "Chains score more.",
        "It ends when no",
        "swap is left. Hint",
        "and undo are free.",
    ],
};

#[derive(Clone, Debug)]
pub struct ClassicRules(Gems<8>);

impl Rules for ClassicRules {
    const ABOUT: About = About::new(Mode::Classic, "Line up three or more", &[HELP]);

    fn deal(seed: u32) -> Option<Self> {
        Gems::deal(seed, Gem::ALL.len()).ok().map(Self)
    }

    fn check(&self, swap: Swap) -> Verdict {
        self.0.check(swap)
    }

    fn swap(&mut self, swap: Swap) {
        self.0.start(swap);
    }

    fn wave(&mut self, effects: &mut Effects) {
        wave(&mut self.0, effects);
    }

    fn hint(&self) -> Option<Swap> {
        self.0.board().hint()
    }

    fn status(&self) -> Status {
        status(&self.0)
    }

    fn look(&self, pos: Pos) -> Look {
        look(&self.0, pos)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        Record { level: 0, moves_left: 0, points: 0 }.write(&self.0, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let gems = Gems::read(reader)?;
        let Record { level, moves_left, points } = Record::read(&gems, Gem::ALL.len(), reader)?;
        require((level, moves_left, points) == (0, 0, 0))?;
        Ok(Self(gems))
    }
}

/// Plays a wave, and returns how many gems it has cleared.
pub(super) fn wave<const SIDE: usize>(gems: &mut Gems<SIDE>, effects: &mut Effects) -> u32 {
    gems.step(|event| effects.record(event)).map_or(0, |wave| wave.cleared)
}

pub(super) fn status<const SIDE: usize>(gems: &Gems<SIDE>) -> Status {
    let standing = if gems.is_over() { Standing::Lost } else { Standing::Playing };
    Status { score: gems.score(), seed: gems.seed(), standing, ..Status::default() }
}

pub(super) fn look<const SIDE: usize>(gems: &Gems<SIDE>, pos: Pos) -> Look {
    Look { figure: gems.board().get(pos).map(Figure::Gem), ground: None }
}

/// What follows the game in the record of each mode of plain gems. What a mode does not use is 0.
pub(super) struct Record {
    pub level: u8,
    pub moves_left: u8,
    pub points: u32,
}

impl Record {
    pub(super) fn write<const SIDE: usize>(self, gems: &Gems<SIDE>, writer: &mut Writer<'_>) {
        gems.write(writer);
        writer.put(&[self.level, self.moves_left]);
        writer.put(&self.points.to_le_bytes());
    }

    /// Reads what follows these gems, which must have been dealt in this many colours.
    pub(super) fn read<const SIDE: usize>(
        gems: &Gems<SIDE>,
        colours: usize,
        reader: &mut Reader<'_>,
    ) -> Result<Self, Error> {
        require(gems.seed().is_some() && gems.colours() == colours)?;
        let [level, moves_left] = reader.take()?;
        Ok(Self { level, moves_left, points: u32::from_le_bytes(reader.take()?) })
    }
}
