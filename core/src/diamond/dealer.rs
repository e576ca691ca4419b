//! Where gems come from. Stored seeds depend on every draw made here, and on their order.

use core::fmt;

use oorandom::Rand32;

use super::{Board, Gem};
use crate::save::{self, Reader, Writer};
use crate::{Direction, Pos};

/// Deals tried before one is given a move by construction.
const FREE_DEALS: usize = 8;
/// About one shuffle in twenty of six colours has no run.
const SHUFFLES: usize = 1000;
/// A deal bans up to two colours from a cell, and one must be left.
const FEWEST_COLOURS: usize = 3;

/// Why a game cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DealError {
    /// A game has 3 to 7 colours.
    Colours,
    /// No board of this size has a move and no run: 2x2, 1x3, 3x1 and smaller.
    TooSmall,
}

impl fmt::Display for DealError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Colours => "a game needs 3 to 7 colours",
            Self::TooSmall => "the board is too small to have a legal move",
        })
    }
}

impl core::error::Error for DealError {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dealer {
    /// PCG32, which is the same on every machine.
    random: Rand32,
    pub colours: usize,
}

impl Dealer {
    pub(super) fn with_all_colours(seed: u32) -> Self {
        Self { random: Rand32::new(seed as u64), colours: Gem::ALL.len() }
    }

    pub(super) fn new(seed: u32, colours: usize) -> Result<Self, DealError> {
        let dealer = Self { colours, ..Self::with_all_colours(seed) };
        (FEWEST_COLOURS..=Gem::ALL.len())
            .contains(&colours)
            .then_some(dealer)
            .ok_or(DealError::Colours)
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&[self.colours as u8]);
        writer.put(&self.random.state().0.to_le_bytes());
    }

    /// Every seed has the same stream, so that is not saved.
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, save::Error> {
        let dealer = Self::new(0, reader.byte()?.into()).map_err(|_| save::Error::Unfit)?;
        let state = (u64::from_le_bytes(reader.take()?), dealer.random.state().1);
        Ok(Self { random: Rand32::from_state(state), ..dealer })
    }

    /// One draw, with no retry, so that its time is bounded.
    #[inline]
    fn below(&mut self, n: usize) -> usize {
        ((self.random.rand_u32() >> 8) as usize * n) >> 24
    }

    #[inline]
    pub(super) fn any(&mut self) -> Gem {
        Gem::from_number(self.below(self.colours) as u8)
    }

    fn any_but(&mut self, banned: [Option<Gem>; 2]) -> Gem {
        let all = Gem::ALL.into_iter().take(self.colours);
        let mut allowed = all.filter(|&gem| !banned.contains(&Some(gem)));
        allowed.nth(self.below(allowed.clone().count())).unwrap_or(Gem::Red)
    }

    /// A board with no run and, if its size can have one, a legal move.
    pub(super) fn deal<const ROWS: usize, const COLS: usize>(&mut self) -> Board<ROWS, COLS> {
        let mut board = Board::new([[Gem::Red; COLS]; ROWS]);
        for _ in 0..FREE_DEALS {
            self.fill(&mut board, &[]);
            if board.legal_moves().next().is_some() {
                return board;
            }
        }
        let a = self.any();
        let b = self.any_but([Some(a), None]);
        // The first cells in reading order, one swap short of a run.
        let opening: &[Gem] = match COLS {
            2 => &[a, b, a, b, b, a],
            3 => &[a, a, b, b, b, a],
            _ => &[a, a, b, a],
        };
        self.fill(&mut board, opening);
        board
    }

    /// As `deal`, but of the board's own gems, unless they are too much alike for that.
    pub(super) fn shuffle<const R: usize, const C: usize>(&mut self, board: &mut Board<R, C>) {
        for _ in 0..SHUFFLES {
            let gems = board.gems.as_flattened_mut();
            (1..gems.len()).for_each(|i| gems.swap(i, self.below(i + 1)));
            if !board.has_run() && board.legal_moves().next().is_some() {
                return;
            }
        }
        *board = self.deal();
    }

    fn fill<const R: usize, const C: usize>(&mut self, board: &mut Board<R, C>, opening: &[Gem]) {
        for (i, pos) in Board::<R, C>::cells().enumerate() {
            let pair = |way| {
                let near: Pos = pos.step(way);
                board.get(near).filter(|&gem| board.get(near.step(way)) == Some(gem))
            };
            let banned = [pair(Direction::West), pair(Direction::North)];
            board.gems[pos.row][pos.col] =
                opening.get(i).copied().unwrap_or_else(|| self.any_but(banned));
        }
    }
}
