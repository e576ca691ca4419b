//! The shapes of a run and of a move, found at 64 cells at once. Nothing here knows a tile.

use super::masks::{Cells, Masks};

/// All that the shapes depend on: a mask for each of [`NEIGHBOURS`], of the cells whose tile is
/// like that neighbour's, and then one of the tiles that can be swapped.
pub(super) type Likeness<const ROWS: usize, const COLS: usize> = Masks<ROWS, COLS, 7>;

/// As rows down and columns right.
pub(super) const NEIGHBOURS: [(isize, isize); 6] =
    [(0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0)];
const EAST: usize = 0;
const SOUTH: usize = 1;
const SOUTH_EAST: usize = 2;
const SOUTH_WEST: usize = 3;
const TWO_EAST: usize = 4;
const TWO_SOUTH: usize = 5;
pub(super) const SWAPPABLE: usize = 6;

impl<const ROWS: usize, const COLS: usize> Likeness<ROWS, COLS> {
    /// The cells that are one of three like tiles in a line.
    #[inline(never)]
    pub(super) fn threes(&self) -> Cells<ROWS, COLS> {
        Cells::from_fn(|index| self.threes_in_word(index))
    }

    /// The cells whose swap to the right leaves one of its tiles in a three, and those whose swap
    /// down does.
    #[cfg_attr(fast_paths, inline(always))]
    pub(super) fn swaps(&self) -> [Cells<ROWS, COLS>; 2] {
        let threes = Cells::from_fn(|index| self.threes_in_word(index));
        let across = Cells::from_fn(|index| self.swaps_across(&threes, index));
        [across, Cells::from_fn(|index| self.swaps_down(&threes, index))]
    }

    #[inline(always)]
    pub(super) fn threes_in_word(&self, index: usize) -> u64 {
        let at = |mask, down, right| self.having(index, mask, down, right);
        let (left, right) = (at(EAST, 0, -1), at(EAST, 0, 0));
        let (above, below) = (at(SOUTH, -1, 0), at(SOUTH, 0, 0));
        let across = left & (right | at(EAST, 0, -2)) | right & at(EAST, 0, 1);
        let down = above & (below | at(SOUTH, -2, 0)) | below & at(SOUTH, 1, 0);
        across | down
    }

    /// A tile that moves meets two more: ahead of it, on one side, or one on each side. Like tiles
    /// change nothing by a swap, so theirs counts if one of them is in a three already.
    #[inline(always)]
    fn swaps_across(&self, threes: &Cells<ROWS, COLS>, index: usize) -> u64 {
        let at = |mask, down, right| self.having(index, mask, down, right);
        let (above, below) = (at(SOUTH_WEST, -1, 1), at(SOUTH_EAST, 0, 0));
        let going_right = at(TWO_EAST, 0, 0) & at(EAST, 0, 2)
            | above & (below | at(SOUTH, -2, 1))
            | below & at(SOUTH, 1, 1);
        let (above, below) = (at(SOUTH_EAST, -1, 0), at(SOUTH_WEST, 0, 1));
        let going_left = at(TWO_EAST, 0, -1) & at(EAST, 0, -2)
            | above & (below | at(SOUTH, -2, 0))
            | below & at(SOUTH, 1, 0);
        let in_three = threes.word(0, index) | threes.having(index, 0, 0, 1);
        let can_swap = at(SWAPPABLE, 0, 0) & at(SWAPPABLE, 0, 1);
        can_swap & (going_right | going_left | at(EAST, 0, 0) & in_three)
    }

    #[inline(always)]
    fn swaps_down(&self, threes: &Cells<ROWS, COLS>, index: usize) -> u64 {
        let at = |mask, down, right| self.having(index, mask, down, right);
        let (left, right) = (at(SOUTH_WEST, 0, 0), at(SOUTH_EAST, 0, 0));
        let going_down = at(TWO_SOUTH, 0, 0) & at(SOUTH, 2, 0)
            | left & (right | at(EAST, 1, -2))
            | right & at(EAST, 1, 1);
        let (left, right) = (at(SOUTH_EAST, 0, -1), at(SOUTH_WEST, 0, 1));
        let going_up = at(TWO_SOUTH, -1, 0) & at(SOUTH, -2, 0)
            | left & (right | at(EAST, 0, -2))
            | right & at(EAST, 0, 1);
        let in_three = threes.word(0, index) | threes.having(index, 0, 1, 0);
        let can_swap = at(SWAPPABLE, 0, 0) & at(SWAPPABLE, 1, 0);
        can_swap & (going_down | going_up | at(SOUTH, 0, 0) & in_three)
    }
}
