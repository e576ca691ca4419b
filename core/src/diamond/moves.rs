//! The moves that a board offers.

use core::cmp::Reverse;

use super::bits::{self, Planes};
use super::{Board, Swap};
use crate::Pos;

struct Moves<'a, const ROWS: usize, const COLS: usize> {
    board: &'a Board<ROWS, COLS>,
    /// On a board with bit planes: the swaps still to give, across and down.
    found: [u64; 2],
    /// On a larger one: how many swaps have been checked.
    tried: usize,
}

#[inline]
const fn swap_from(row: usize, col: usize, is_down: bool) -> Swap {
    Swap(Pos::new(row, col), Pos::new(row + is_down as usize, col + !is_down as usize))
}

impl<const ROWS: usize, const COLS: usize> Iterator for Moves<'_, ROWS, COLS> {
    type Item = Swap;

    #[inline]
    fn next(&mut self) -> Option<Swap> {
        if bits::fits(ROWS, COLS) {
            let both = u128::from(self.found[1]) << 64 | u128::from(self.found[0]);
            let bit = core::num::NonZero::new(both)?.trailing_zeros() as usize;
            let rest = both & (both - 1);
            self.found = [rest as u64, (rest >> 64) as u64];
            return Some(swap_from(bit / 8 % 8, bit % 8, bit >= 64));
        }
        while self.tried < 2 * ROWS * COLS {
            let (row, col) = (self.tried / COLS, self.tried % COLS);
            let swap = swap_from(row % ROWS, col, row >= ROWS);
            self.tried += 1;
            if self.board.check(swap).is_legal() {
                return Some(swap);
            }
        }
        None
    }
}

impl<const ROWS: usize, const COLS: usize> Board<ROWS, COLS> {
    /// Every legal swap, once, with its top or left cell first: those across in
    /// reading order, then those down.
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = Swap> {
        let found = if bits::fits(ROWS, COLS) { Planes::of(self).moves() } else { [0; 2] };
        Moves { board: self, found, tried: 0 }
    }

    /// The first of the legal swaps whose first wave clears most. Later waves
    /// depend on gems that the player cannot see, so they do not count.
    pub fn hint(&self) -> Option<Swap> {
        let cleared = |after: Self| after.matched().as_flattened().iter().filter(|&&m| m).count();
        self.legal_moves().min_by_key(|&swap| Reverse(self.swapped(swap).map(cleared)))
    }
}
