//! The swap rule on the judge's letters: vector compares, no board to build, and
//! no branch for a random case to mispredict.

use wide::u8x16;

use super::Swap;
use super::bits::in_runs;
use crate::Pos;

/// `Board::check(swap).is_legal()`, for a swap that is on the board.
#[inline(always)]
pub(crate) fn is_legal(letters: &[[u8; 8]; 8], Swap(a, b): Swap) -> bool {
    let cells = letters.as_flattened();
    let index = |pos: Pos| (pos.row * 8 + pos.col) % 64;
    let cells_of = |letter: u8| {
        let quarters = cells.as_chunks().0.iter().rev();
        quarters.fold(0, |mask, &quarter| {
            mask << 16
                | u64::from(u8x16::from_array(quarter).simd_eq(u8x16::splat(letter)).to_bitmask())
        })
    };
    let (first, second) = (cells[index(a)], cells[index(b)]);
    let both = 1 << index(a) | 1 << index(b);
    let moved = both * u64::from(first != second);
    let matched = in_runs(cells_of(first) ^ moved) | in_runs(cells_of(second) ^ moved);
    (a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1) & (matched & both != 0)
}
