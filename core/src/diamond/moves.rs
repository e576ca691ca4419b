//! The moves that a board offers.

use core::cmp::Reverse;

use super::{Board, Swap};
use crate::Direction;

impl<const ROWS: usize, const COLS: usize> Board<ROWS, COLS> {
    /// Every legal swap, once, with its top or left cell first: those across in
    /// reading order, then those down.
    pub fn legal_moves(&self) -> impl Iterator<Item = Swap> {
        [Direction::East, Direction::South]
            .into_iter()
            .flat_map(|way| Self::cells().map(move |pos| Swap(pos, pos.step(way))))
            .filter(|&swap| self.check(swap).is_legal())
    }

    /// The first of the legal swaps whose first wave clears most. Later waves
    /// depend on gems that the player cannot see, so they do not count.
    pub fn hint(&self) -> Option<Swap> {
        let cleared = |after: Self| after.matched().as_flattened().iter().filter(|&&m| m).count();
        self.legal_moves().min_by_key(|&swap| Reverse(self.swapped(swap).map(cleared)))
    }
}
