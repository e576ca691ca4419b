//! A swap, and what the rule says of it.

use core::fmt;

use super::Gem;
use crate::{Direction, Pos};

/// Two cells whose tiles are to change places. It need not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Swap(pub Pos, pub Pos);

/// Displays as the judge's move line: four numbers, counted from 1.
impl fmt::Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] =
            [self.0.row, self.0.col, self.1.row, self.1.col].map(|n| n.wrapping_add(1));
        write!(f, "{a} {b} {c} {d}")
    }
}

/// Three or more tiles of one colour in a row or a column, taken as far as they go. Some may be
/// [wild](super::Tile::is_wild). `C` is their [`Tile::Colour`](super::Tile::Colour).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Run<C = Gem> {
    /// Its colour.
    pub gem: C,
    /// Its top or left end.
    pub start: Pos,
    /// `East` or `South`.
    pub direction: Direction,
    /// How many tiles it has.
    pub len: usize,
}

pub(super) const SHORTEST_RUN: usize = 3;

impl<C> Run<C> {
    /// Its cells, from `start` on.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        core::iter::successors(Some(self.start), move |pos| Some(pos.step(self.direction)))
            .take(self.len)
    }

    pub(super) fn with_colour<D>(self, gem: D) -> Run<D> {
        Run { gem, start: self.start, direction: self.direction, len: self.len }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.direction == Direction::East { "across" } else { "down" };
        let letter = char::from(self.gem.letter());
        write!(f, "a run of {} {letter} {way} from {}", self.len, self.start)
    }
}

/// Whether a swap is legal, and why. It displays as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Verdict<C = Gem> {
    /// It makes this run. Of several, this is the first: through the swap's
    /// first cell before its second, across before down, and left or top first.
    Legal(Run<C>),
    /// A cell is not on the board.
    OffBoard,
    /// The cells do not share a side.
    NotNeighbours,
    /// No run would pass through either cell.
    NoRun,
    /// A cell is a hole, or holds a tile that cannot be swapped.
    CannotSwap,
    /// It is legal by a game's own rules. [`Board::check`](super::Board::check) never says so.
    Allowed,
}

impl<C> Verdict<C> {
    /// Whether the swap may be played.
    pub const fn is_legal(&self) -> bool {
        matches!(self, Self::Legal(_) | Self::Allowed)
    }
}

impl Verdict {
    /// The judge's words: `Ok!` or `Illegal move!`.
    pub const fn answer(&self) -> &'static str {
        Self::answer_line(self.is_legal()).trim_ascii_end()
    }

    #[inline]
    pub(crate) const fn answer_line(is_legal: bool) -> &'static str {
        if is_legal { "Ok!\n" } else { "Illegal move!\n" }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Legal(run) => write!(f, "it makes {run}"),
            Self::OffBoard => f.write_str("a cell is off the board"),
            Self::NotNeighbours => f.write_str("the cells are not neighbours"),
            Self::NoRun => f.write_str("it makes no run of three"),
            Self::Allowed => f.write_str("the game allows it"),
            Self::CannotSwap => f.write_str("a tile cannot be swapped"),
        }
    }
}
