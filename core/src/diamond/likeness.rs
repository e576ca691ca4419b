//! Reads a board's tiles into the masks that `patterns.rs` searches.
//!
//! A colour is only `PartialEq`, and a board may have any number of them. So a mask is not of one
//! colour, but of the cells that are like a neighbour. A wild tile is like every other, so near
//! one the masks show too much, and `runs.rs` has the last word.

use super::masks::{Cells, split, with_column};
use super::patterns::{Likeness, NEIGHBOURS, SWAPPABLE};
use super::planes::Planes;
use super::tile::{colour_of, is_gem, is_swappable, is_wild};
use super::{Board, Tile};

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// The cells that are in a run, and perhaps others near a wild tile.
    #[cfg_attr(fast_paths, inline)]
    pub(super) fn cells_in_threes(&self) -> Cells<ROWS, COLS> {
        match Planes::of(self) {
            Some(planes) => Cells::from_fn(|_| planes.threes()),
            None => self.likeness(&NEIGHBOURS[..2]).threes(),
        }
    }

    /// The swaps across and down that are legal, and perhaps others near a wild tile.
    #[inline]
    pub(super) fn swaps_to_threes(&self) -> [Cells<ROWS, COLS>; 2] {
        let tiles = self.gems.as_flattened();
        let swappable = |index| test_pairs(tiles, index, 0, |tile, _| is_swappable(tile));
        if let Some(planes) = Planes::of(self) {
            return planes.swaps(if is_gem::<T>() { !0 } else { swappable(0) });
        }
        let mut likeness = self.likeness(&NEIGHBOURS);
        likeness.fill(SWAPPABLE, swappable);
        likeness.swaps()
    }

    /// Fills the masks of these, the first of [`NEIGHBOURS`].
    #[cfg_attr(fast_paths, inline(always))]
    #[cfg_attr(not(fast_paths), inline(never))]
    fn likeness(&self, neighbours: &[(isize, isize)]) -> Likeness<ROWS, COLS> {
        let (tiles, mut likeness) = (self.gems.as_flattened(), Likeness::empty());
        // Bare colours compare sooner than options, so a tile with none borrows one.
        let Some(any) = tiles.iter().find_map(|&tile| colour_of(tile)) else { return likeness };
        let mut colours = [[any; COLS]; ROWS];
        let colours = colours.as_flattened_mut();
        for (colour, &tile) in colours.iter_mut().zip(tiles) {
            *colour = colour_of(tile).unwrap_or(any);
        }
        let has_colour = |tile, _| colour_of(tile).is_some();
        let coloured =
            Cells::<ROWS, COLS>::from_fn(|index| test_pairs(tiles, index, 0, has_colour));
        let has_wild = self.wild_tiles() > 0;
        for (mask, &(down, right)) in neighbours.iter().enumerate() {
            let step = (down * COLS as isize + right) as usize;
            likeness.fill(mask, |index| {
                let mut alike = test_pairs(colours, index, step, |a, b| a == b);
                alike &= coloured.pairs(index, down, right);
                if has_wild {
                    let near_wild = test_pairs(tiles, index, step, |a, b| is_wild(a) || is_wild(b));
                    alike |= near_wild & with_column::<COLS>(index, right);
                }
                alike
            });
        }
        likeness
    }

    #[inline(always)]
    pub(super) fn wild_tiles(&self) -> usize {
        self.gems.as_flattened().iter().filter(|&&tile| is_wild(tile)).count()
    }
}

/// Of the cells of word `index`, those that pass `test` with the cell a `step` further on.
#[inline(always)]
fn test_pairs<T: Copy>(cells: &[T], index: usize, step: usize, test: impl Fn(T, T) -> bool) -> u64 {
    let cells = cells.get(64 * index..).unwrap_or_default();
    let others = cells.get(step..).unwrap_or_default();
    // With a byte for each cell, the compiler can test many at once.
    let mut passes = [0; 64];
    for ((passes, &a), &b) in passes.iter_mut().zip(cells).zip(others) {
        *passes = test(a, b).into();
    }
    split::<1>(&passes)[0]
}
