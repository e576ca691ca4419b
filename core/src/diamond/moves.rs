//! The moves that a board offers.

use core::cmp::Reverse;

use super::bits::{self, Planes};
use super::verdict::SHORTEST_RUN;
use super::{Board, Swap, Tile};
use crate::Pos;

struct Moves<'a, const ROWS: usize, const COLS: usize, T> {
    board: &'a Board<ROWS, COLS, T>,
    /// On a board with bit planes: the swaps still to give, across and down.
    found: [u64; 2],
    /// On any other: how many swaps have been checked.
    tried: usize,
}

#[inline]
const fn swap_from(row: usize, col: usize, is_down: bool) -> Swap {
    Swap(Pos::new(row, col), Pos::new(row + is_down as usize, col + !is_down as usize))
}

impl<const ROWS: usize, const COLS: usize, T: Tile> Iterator for Moves<'_, ROWS, COLS, T> {
    type Item = Swap;

    #[inline]
    fn next(&mut self) -> Option<Swap> {
        if bits::with_planes(self.board).is_some() {
            let is_down = self.found[0] == 0;
            let cells = &mut self.found[usize::from(is_down)];
            return swaps(core::mem::replace(cells, *cells & cells.wrapping_sub(1)), is_down)
                .next();
        }
        while self.tried < 2 * ROWS * COLS {
            let (row, col) = (self.tried / COLS, self.tried % COLS);
            let swap = swap_from(row % ROWS, col, row >= ROWS);
            self.tried += 1;
            if self.board.is_legal(swap) {
                return Some(swap);
            }
        }
        None
    }

    /// Two tight loops, which calls of `next` do not become.
    #[inline]
    fn fold<B, F: FnMut(B, Swap) -> B>(mut self, value: B, mut f: F) -> B {
        if bits::with_planes(self.board).is_none() {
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

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Every legal swap, once, with its top or left cell first: those across in
    /// reading order, then those down.
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = Swap> {
        let found = match bits::with_planes(self) {
            Some(gems) => Planes::of(gems).moves(),
            None => [0; 2],
        };
        Moves { board: self, found, tried: 0 }
    }

    #[inline]
    pub(super) fn has_move(&self) -> bool {
        self.legal_moves().next().is_some()
    }

    /// The first of the legal swaps whose first wave clears most. Later waves
    /// depend on tiles that the player cannot see, so they do not count.
    pub fn hint(&self) -> Option<Swap> {
        // Away from the swap every move clears the same, so only the change near it counts.
        let mut after = *self;
        self.legal_moves().min_by_key(|&swap| {
            after.swap(swap);
            let change = |pos| i32::from(after.is_matched(pos)) - i32::from(self.is_matched(pos));
            let gain: i32 = Self::cells_near(swap).map(change).sum();
            after.swap(swap);
            Reverse(gain)
        })
    }

    /// The cells that can join or leave a run by a swap with its top or left cell first.
    fn cells_near(Swap(a, b): Swap) -> impl Iterator<Item = Pos> {
        let span = |first: usize, last: usize, len: usize| {
            first.saturating_sub(SHORTEST_RUN - 1)..len.min(last + SHORTEST_RUN)
        };
        span(a.row, b.row, ROWS).flat_map(move |row| {
            let is_in_line = row == a.row || row == b.row;
            let cols = if is_in_line { span(a.col, b.col, COLS) } else { a.col..b.col + 1 };
            cols.map(move |col| Pos::new(row, col))
        })
    }
}
