//! How a wave is shown before its gems fall: each blast spreads from cell to cell, and then the
//! special gems that the wave has earned grow in their cells.

use super::rules::{Area, Cause, Content, Grid, Power, Wave};
use crate::Pos;
use crate::play::gems::{CLEAR_TIME, Motion};
use crate::play::{Figure, Flare, Micros, Piece, Spread};

/// How long a beam takes to cross a cell.
const STEP_TIME: Micros = 40_000;

#[derive(Clone, Debug)]
pub(super) struct Clearing {
    wave: Wave,
    /// The frost before the wave.
    frost: Area,
    /// When the last cell is struck.
    last_strike: Micros,
    makes_any: bool,
}

impl Clearing {
    pub(super) fn new(wave: Wave, frost: Area) -> Self {
        let steps = Grid::cells().filter_map(|pos| wave.strike_at(pos)).map(|strike| strike.step);
        let last_strike = STEP_TIME * Micros::from(steps.max().unwrap_or(0));
        let makes_any = Grid::cells().any(|pos| wave.made_at(pos).is_some());
        Self { wave, frost, last_strike, makes_any }
    }

    pub(super) fn duration(&self) -> Micros {
        self.last_strike + CLEAR_TIME * (1 + Micros::from(self.makes_any))
    }

    /// How long ago this cell was struck, if it has been.
    fn since_strike(&self, pos: Pos, age: Micros) -> Option<Micros> {
        age.checked_sub(STEP_TIME * Micros::from(self.wave.strike_at(pos)?.step))
    }

    pub(super) fn has_frost(&self, pos: Pos, age: Micros) -> bool {
        self.frost.contains(pos) && self.since_strike(pos, age).is_none()
    }

    pub(super) fn piece(&self, motion: &Motion, pos: Pos, age: Micros) -> Option<Piece> {
        if let Some(special) = self.wave.made_at(pos)
            && let Some(growth) = age.checked_sub(self.last_strike + CLEAR_TIME)
        {
            let piece = motion.piece(figure(special)?, pos, growth);
            return Some(Piece { fading: piece.fading.map(|left| Piece::CELL - left), ..piece });
        }
        let old = figure(self.wave.before.get(pos)?)?;
        match self.since_strike(pos, age) {
            None => Some(Piece::at_rest(old, pos)),
            Some(since @ ..CLEAR_TIME) => Some(motion.piece(old, pos, since)),
            Some(_) => None,
        }
    }

    pub(super) fn flare(&self, pos: Pos, age: Micros) -> Option<Flare> {
        let strike = self.wave.strike_at(pos)?;
        let since = self.since_strike(pos, age).filter(|&since| since < CLEAR_TIME)? as i32;
        let spread = match strike.cause {
            Cause::Match => return None,
            Cause::Power(Power::Row) => Spread::Across,
            Cause::Power(Power::Column) => Spread::Down,
            Cause::Power(Power::Bomb) => Spread::Ring,
            Cause::Prism => Spread::Star,
        };
        // It strikes a cell as it comes to the near edge.
        let cells = i32::from(strike.offset[0].abs().max(strike.offset[1].abs()));
        let beyond = Piece::CELL * since / (STEP_TIME as i32 * strike.cause.slowness() as i32);
        let reach = (cells * Piece::CELL - Piece::CELL / 2 + beyond) as i16;
        let strength = (Piece::CELL - Piece::CELL * since / CLEAR_TIME as i32) as i16;
        Some(Flare { spread, offset: strike.offset, reach, strength })
    }
}

pub(super) const fn figure(content: Content) -> Option<Figure> {
    Some(match content {
        Content::Hole => return None,
        Content::Plain(gem) => Figure::Gem(gem),
        Content::Special(gem, Power::Row) => Figure::RowBeam(gem),
        Content::Special(gem, Power::Column) => Figure::ColumnBeam(gem),
        Content::Special(gem, Power::Bomb) => Figure::Bomb(gem),
        Content::Prism => Figure::Prism,
    })
}
