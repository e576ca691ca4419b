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
            let is_down = self.found[0] == 0;
            let cells = &mut self.found[usize::from(is_down)];
            return swaps(core::mem::replace(cells, *cells & cells.wrapping_sub(1)), is_down)
                .next();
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

    /// Two tight loops, which calls of `next` do not become.
    #[inline]
    fn fold<B, F: FnMut(B, Swap) -> B>(mut self, value: B, mut f: F) -> B {
        if !bits::fits(ROWS, COLS) {
            return core::iter::from_fn(|| self.next()).fold(value, f);
        }
        let value = swaps(self.found[0], false).fold(value, &mut f);
        swaps(self.found[1], true).fold(value, f)
    }
}

#[inline]
fn swaps(mut cells: u64, is_down: bool) -> impl Iterator<Item = Swap> {
    core::iter::from_fn(move || {
        let bit = core::num::NonZero::new(cells)?.trailing_zeros() as usize;
        cells &= cells - 1;
        Some(swap_from(bit / 8, bit % 8, is_down))
    })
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
