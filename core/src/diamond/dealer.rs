//! Where a game's gems come from. Stored seeds depend on every draw made here, and on their order.

use super::{Board, DealError, Gem, Random};
use crate::save::{self, Reader, Writer};

/// Deals tried before one is given a move by construction.
const FREE_DEALS: usize = 8;
/// About one shuffle in twenty of six colours has no run.
const SHUFFLES: usize = 1000;
/// A deal bans up to two colours from a cell, and one must be left.
const FEWEST_COLOURS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dealer {
    random: Random,
    pub colours: usize,
}

impl Dealer {
    pub(super) fn with_all_colours(seed: u32) -> Self {
        Self { random: Random::new(seed), colours: Gem::ALL.len() }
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
        writer.put(&self.random.state.to_le_bytes());
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, save::Error> {
        let dealer = Self::new(0, reader.byte()?.into()).map_err(|_| save::Error::Unfit)?;
        Ok(Self { random: Random { state: u64::from_le_bytes(reader.take()?) }, ..dealer })
    }

    #[inline]
    pub(super) fn any(&mut self) -> Gem {
        // With a count that fits a byte, a Cortex-M0 scales the draw with one multiplication.
        Gem::from_number(self.random.below((self.colours as u8).into()) as u8)
    }

    /// A board with no run and, if its size can have one, a legal move. It starts as
    /// [`Board::deal`] does, but cannot fail.
    pub(super) fn deal<const ROWS: usize, const COLS: usize>(&mut self) -> Board<ROWS, COLS> {
        let (mut board, kinds) = (Board::new([[Gem::Red; COLS]; ROWS]), &Gem::ALL[..self.colours]);
        for _ in 0..FREE_DEALS {
            board.fill(&[], kinds, &mut self.random);
            if board.has_move() {
                return board;
            }
        }
        let a = self.any();
        // Any colour but `a`.
        let nth = self.random.index(self.colours - 1) as u8;
        let b = Gem::from_number(if nth < a as u8 { nth } else { nth + 1 });
        // The first cells in reading order, one swap short of a run.
        let opening: &[Gem] = match COLS {
            2 => &[a, b, a, b, b, a],
            3 => &[a, a, b, b, b, a],
            _ => &[a, a, b, a],
        };
        board.fill(opening, kinds, &mut self.random);
        board
    }

    /// As `deal`, but of the board's own gems, unless they are too much alike for that.
    /// [`Board::shuffle`] would need fewer tries, but would change what stored seeds give.
    pub(super) fn shuffle<const R: usize, const C: usize>(&mut self, board: &mut Board<R, C>) {
        for _ in 0..SHUFFLES {
            board.permute(&mut self.random);
            if !board.has_run() && board.has_move() {
                return;
            }
        }
        *board = self.deal();
    }
}
