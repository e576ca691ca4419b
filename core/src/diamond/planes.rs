//! Boards of up to 8x8 whose colours are gems, as bit planes. They give the masks of `patterns.rs`
//! far sooner than comparing cells does, and play a game's move when it needs no events.

use core::any::Any;

use super::dealer::Dealer;
use super::masks::{Cells, split, with_column};
use super::patterns::{Likeness, NEIGHBOURS};
use super::tile::{colour_of, is_gem};
use super::{Board, Gem, Tile};

const NO_COLOUR: u8 = 0b111;

pub(super) struct Planes<const ROWS: usize, const COLS: usize> {
    /// Plane `i` is a mask of bit `i` of each colour's number.
    bits: [u64; 3],
    coloured: u64,
}

impl<const ROWS: usize, const COLS: usize> Planes<ROWS, COLS> {
    /// The board's planes, if its shape fits, its colours are gems and no tile is wild.
    #[inline(always)]
    pub(super) fn of<T: Tile>(board: &Board<ROWS, COLS, T>) -> Option<Self> {
        let fits = matches!((ROWS, COLS), (1..=8, 1..=8));
        if !fits || board.wild_tiles() > 0 {
            return None;
        }
        let mut numbers = [NO_COLOUR; 64];
        for (number, &tile) in numbers.iter_mut().zip(board.gems.as_flattened()) {
            let colour: &dyn Any = &colour_of(tile);
            *number = colour.downcast_ref::<Option<Gem>>()?.map_or(NO_COLOUR, |gem| gem as u8);
        }
        let bits @ [a, b, c] = split(&numbers);
        let all = u64::MAX >> (64 - ROWS * COLS);
        Some(Self { bits, coloured: if is_gem::<T>() { all } else { all & !(a & b & c) } })
    }

    /// The cells that are like this one of the [`NEIGHBOURS`].
    #[inline(always)]
    fn like(&self, mask: usize) -> u64 {
        let ((down, right), [a, b, c]) = (NEIGHBOURS[mask], self.bits);
        let step = down * COLS as isize + right;
        let differ = (a ^ a >> step) | (b ^ b >> step) | (c ^ c >> step);
        !differ & self.coloured >> step & with_column::<COLS>(0, right)
    }

    #[inline(always)]
    fn likeness(&self, swappable: u64) -> Likeness<ROWS, COLS> {
        // Written out, so that every shift is by a constant.
        let [a, b, c] = [self.like(0), self.like(1), self.like(2)];
        Likeness::from_words([a, b, c, self.like(3), self.like(4), self.like(5), swappable])
    }

    #[cfg_attr(fast_paths, inline(always))]
    #[cfg_attr(not(fast_paths), inline(never))]
    pub(super) fn threes(&self) -> u64 {
        self.likeness(0).threes_in_word(0)
    }

    #[cfg_attr(fast_paths, inline(always))]
    #[cfg_attr(not(fast_paths), inline(never))]
    pub(super) fn swaps(&self, swappable: u64) -> [Cells<ROWS, COLS>; 2] {
        self.likeness(swappable).swaps()
    }

    /// `Game::step` without its events. Returns how many gems it cleared.
    #[inline]
    pub(super) fn wave(&mut self, dealer: &mut Dealer) -> u32 {
        let (mut gaps, mut vacant, top_row) = (self.threes(), 0, (1 << COLS) - 1);
        // Each round drops, in every column, all that is above its lowest gap by a row.
        while gaps != 0 {
            let mut above = gaps | gaps >> COLS;
            above |= above >> (2 * COLS);
            above |= above >> (4 * COLS);
            for plane in &mut self.bits {
                *plane = *plane & !above | *plane << COLS & above;
            }
            gaps = gaps << COLS & above;
            vacant = vacant & !above | (vacant << COLS | top_row) & above;
        }
        let mut cleared = 0;
        while vacant != 0 {
            let (cell, gem) = (vacant.trailing_zeros(), dealer.any() as u64);
            for (i, plane) in self.bits.iter_mut().enumerate() {
                *plane |= (gem >> i & 1) << cell;
            }
            vacant &= vacant - 1;
            cleared += 1;
        }
        cleared
    }

    #[inline]
    pub(super) fn store(&self, board: &mut Board<ROWS, COLS>) {
        for (row, gems) in board.gems.iter_mut().enumerate() {
            let bits = |i: usize| spread((self.bits[i] >> (COLS * row)) as u8) << i;
            let numbers = (bits(0) | bits(1) | bits(2)).to_le_bytes();
            for (gem, number) in gems.iter_mut().zip(numbers) {
                *gem = Gem::from_number(number);
            }
        }
    }
}

/// Each bit of a byte in a byte of its own.
#[inline(always)]
const fn spread(byte: u8) -> u64 {
    const SPREADER: u32 = 0x0020_4081;
    let low = ((byte & 15) as u32).wrapping_mul(SPREADER);
    let high = ((byte >> 4) as u32).wrapping_mul(SPREADER);
    (low as u64 | (high as u64) << 32) & 0x0101_0101_0101_0101
}
