//! Boards of gems, up to 8x8, as bit planes, on which all cells are compared at once.
//!
//! Bit `8 * row + col` of a `u64` stands for a cell. The rules are `Board::check` and
//! the steps in `cascade.rs`; these copies serve the search for moves and a move played at once,
//! which are many times slower cell by cell.

use core::any::Any;

use super::dealer::Dealer;
use super::{Board, Gem, Tile};

const COLUMN: u64 = 0x0101_0101_0101_0101;
const TOP_ROW: u64 = 0xff;

// Steps between cells, which add up: `2 * N + E` is two rows up and one column right.
const E: i32 = 1;
const S: i32 = 8;
const W: i32 = -E;
const N: i32 = -S;

/// The cells that have one of `cells` a `step` away. A step over a side edge wraps to
/// the next row, so callers mask by a set that `alike` has limited to the board.
#[inline(always)]
const fn having(cells: u64, step: i32) -> u64 {
    if step < 0 { cells << -step } else { cells >> step }
}

/// `cells`, each moved by `step`.
#[inline(always)]
const fn moved(cells: u64, step: i32) -> u64 {
    having(cells, -step)
}

/// Whether a board of this shape has bit planes.
pub(super) const fn fits(rows: usize, cols: usize) -> bool {
    rows.wrapping_sub(1) < 8 && cols.wrapping_sub(1) < 8
}

/// The board, if it has bit planes: its tiles are gems and its shape fits. The answer depends
/// on the type alone, so an optimised build has no test here.
#[inline(always)]
pub(super) fn with_planes<const ROWS: usize, const COLS: usize, T: Tile>(
    board: &Board<ROWS, COLS, T>,
) -> Option<&Board<ROWS, COLS>> {
    if fits(ROWS, COLS) { (board as &dyn Any).downcast_ref() } else { None }
}

/// The top left `rows` by `cols` cells.
const fn block(rows: usize, cols: usize) -> u64 {
    if fits(rows, cols) { (COLUMN >> (64 - 8 * rows)) * ((1 << cols) - 1) } else { 0 }
}

/// The cells of all threes, given the cells that equal their neighbour a `step` on.
#[inline(always)]
const fn threes(pairs: u64, step: i32) -> u64 {
    let starts = three_starts(pairs, step);
    starts | moved(starts, step) | moved(starts, 2 * step)
}

/// The first cells of those.
#[inline(always)]
const fn three_starts(pairs: u64, step: i32) -> u64 {
    pairs & having(pairs, step)
}

/// Plane `i` has bit `i` of each gem's number.
#[derive(Clone, Copy)]
pub(super) struct Planes<const ROWS: usize, const COLS: usize>([u64; 3]);

impl<const ROWS: usize, const COLS: usize> Planes<ROWS, COLS> {
    #[inline]
    pub(super) fn of(board: &Board<ROWS, COLS>) -> Self {
        Self(split(
            #[inline(always)]
            |row| board.gems.get(row).map_or([0; 8], numbers),
        ))
    }

    /// The cells that equal the one `down` rows and `right` columns on.
    #[inline(always)]
    fn alike(&self, down: usize, right: isize) -> u64 {
        let shift = (8 * down).wrapping_add_signed(right);
        let [a, b, c] = self.0;
        let differ = (a ^ a >> shift) | (b ^ b >> shift) | (c ^ c >> shift);
        let with_partner =
            block(ROWS.saturating_sub(down), COLS.saturating_sub(right.unsigned_abs()));
        !differ & with_partner << (-right).max(0)
    }

    #[inline(always)]
    fn matched(&self) -> u64 {
        threes(self.alike(0, 1), E) | threes(self.alike(1, 0), S)
    }

    /// The cells whose swap to the right is legal, and those whose swap down is.
    #[cfg_attr(fast_paths, inline(always))]
    pub(super) fn moves(&self) -> [u64; 2] {
        let (across, down) = (self.alike(0, 1), self.alike(1, 0));
        // For each diagonal, the cells that equal their neighbour that way.
        let (se, sw) = (self.alike(1, 1), self.alike(1, -1));
        let (nw, ne) = (having(se, N + W), having(sw, N + E));
        let (gap_across, gap_down) = (self.alike(0, 2), self.alike(2, 0));

        // A gem that moves meets two more ahead of it, on one side, or one on each side.
        let east = gap_across & having(across, 2 * E)
            | ne & (se | having(down, 2 * N + E))
            | se & having(down, S + E);
        let west = having(gap_across, 2 * W) & having(across, 3 * W)
            | nw & (sw | having(down, 2 * N + W))
            | sw & having(down, S + W);
        let south = gap_down & having(down, 2 * S)
            | sw & (se | having(across, S + 2 * W))
            | se & having(across, S + E);
        let north = having(gap_down, 2 * N) & having(down, 3 * N)
            | nw & (ne | having(across, N + 2 * W))
            | ne & having(across, N + E);
        let mut moves = [east | having(west, E), south | having(north, S)];
        if three_starts(across, E) | three_starts(down, S) != 0 {
            // Swapping equal gems is legal if one of them is in a run already.
            let matched = self.matched();
            moves[0] |= across & (matched | having(matched, E));
            moves[1] |= down & (matched | having(matched, S));
        }
        moves
    }

    /// `Game::step` without its events. Returns how many gems it cleared.
    #[inline]
    pub(super) fn wave(&mut self, dealer: &mut Dealer) -> u32 {
        let (mut gaps, mut vacant) = (self.matched(), 0);
        // Each round drops, in every column, all that is above its lowest gap by a row.
        while gaps != 0 {
            let mut above = gaps | moved(gaps, N);
            above |= moved(above, 2 * N);
            above |= moved(above, 4 * N);
            for plane in &mut self.0 {
                *plane = *plane & !above | moved(*plane, S) & above;
            }
            gaps = moved(gaps, S) & above;
            vacant = vacant & !above | (moved(vacant, S) | TOP_ROW) & above;
        }
        let mut cleared = 0;
        while vacant != 0 {
            let (cell, gem) = (vacant.trailing_zeros(), dealer.any() as u64);
            for (i, plane) in self.0.iter_mut().enumerate() {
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
            let bits = |i: usize| spread((self.0[i] >> (8 * row)) as u8) << i;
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
    (low as u64 | (high as u64) << 32) & COLUMN
}

/// A row's gems as numbers, padded with zeros.
#[inline(always)]
fn numbers<const COLS: usize>(gems: &[Gem; COLS]) -> [u8; 8] {
    let at = |col: usize| gems.get(col).map_or(0, |&gem| gem as u8);
    // Written out, because a build for size would leave a loop over single bytes.
    [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)]
}

/// The three low bits of each byte of eight rows, as planes.
#[cfg(fast_paths)]
#[inline(always)]
fn split(row: impl Fn(usize) -> [u8; 8]) -> [u64; 3] {
    let mut planes = [0; 3];
    for quarter in 0..4 {
        let words: wide::u16x8 = wide::bytemuck::cast([row(2 * quarter), row(2 * quarter + 1)]);
        for (bit, plane) in planes.iter_mut().enumerate() {
            let on_top: wide::u8x16 = wide::bytemuck::cast(words << (7 - bit as u32));
            *plane |= u64::from(on_top.to_bitmask()) << (16 * quarter);
        }
    }
    planes
}

#[cfg(not(fast_paths))]
use split_by_words as split;

/// The same, with no vectors.
#[cfg(any(test, not(fast_paths)))]
fn split_by_words(row_at: impl Fn(usize) -> [u8; 8]) -> [u64; 3] {
    let mut planes = [[0; 8]; 3];
    for row in 0..8 {
        let both = u64::from_le_bytes(row_at(row));
        let both = both as u32 | ((both >> 32) as u32) << 4;
        for (bit, plane) in planes.iter_mut().enumerate() {
            // The product's top byte collects one bit from each nibble.
            plane[row] = ((both >> bit & 0x1111_1111).wrapping_mul(0x0102_0408) >> 24) as u8;
        }
    }
    planes.map(u64::from_le_bytes)
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_splits_move_each_bit_to_its_plane() {
        let mut random = oorandom::Rand32::new(1);
        for _ in 0..1000 {
            let bytes = [(); 64].map(|()| random.rand_range(0..7) as u8);
            let row = |row: usize| bytes.as_chunks().0[row];
            let plane = |bit: u8| (0..64).map(|i| u64::from(bytes[i] >> bit & 1) << i).sum();
            assert_eq!(super::split(row), [0, 1, 2].map(plane));
            assert_eq!(super::split_by_words(row), [0, 1, 2].map(plane));
        }
    }
}
