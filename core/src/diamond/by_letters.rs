//! The swap rule on the judge's letters: vector compares, no board to build, and
//! no branch for a random case to mispredict.

use wide::u8x16;

/// For each cell, where a three across and a three down that include it may start.
static STARTS: [[u64; 2]; 64] = {
    let (mut table, mut start) = ([[0; 2]; 64], 0);
    while start < 64 {
        let mut nth = 0;
        while nth < 3 {
            if start % 8 < 6 {
                table[start + nth][0] |= 1 << start;
            }
            if start / 8 < 6 {
                table[start + 8 * nth][1] |= 1 << start;
            }
            nth += 1;
        }
        start += 1;
    }
    table
};

/// `Board::check(swap).is_legal()`, for a move line whose numbers are 1 to 8.
#[inline(always)]
pub(crate) fn is_legal(letters: &[[u8; 8]; 8], [row_a, col_a, row_b, col_b]: [i32; 4]) -> bool {
    let cells = letters.as_flattened();
    let (a, b) = ((8 * row_a + col_a - 9) as usize % 64, (8 * row_b + col_b - 9) as usize % 64);
    let (first, second) = (cells[a], cells[b]);
    // A gem leaves its cell, unless an equal one comes in.
    let leaves = u64::from(first != second);
    let runs = runs_through(b, cells_of(first, cells) ^ leaves << a)
        | runs_through(a, cells_of(second, cells) ^ leaves << b);
    ((row_a - row_b).pow(2) + (col_a - col_b).pow(2) == 1) & (runs != 0)
}

#[inline(always)]
fn cells_of(letter: u8, cells: &[u8]) -> u64 {
    let mut mask = 0;
    for (i, &quarter) in cells.as_chunks().0.iter().enumerate() {
        let equal = u8x16::from_array(quarter).simd_eq(u8x16::splat(letter));
        mask |= u64::from(equal.to_bitmask()) << (16 * i);
    }
    mask
}

/// The starts of the threes that a gem makes at `cell` with `others` of its colour.
#[inline(always)]
fn runs_through(cell: usize, others: u64) -> u64 {
    let (all, [across, down]) = (others | 1 << cell, STARTS[cell]);
    all & (all >> 1 & all >> 2 & across | all >> 8 & all >> 16 & down)
}
