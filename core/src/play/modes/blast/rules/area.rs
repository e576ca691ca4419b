//! Sets of cells.

use core::num::NonZero;
use core::ops::{BitAnd, BitOr, Sub};

use super::SIDE;
use crate::Pos;

/// Some of the board's cells: a bit a cell, and a byte a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area(u64);

impl Area {
    pub(crate) const ALL: Self = Self(u64::MAX);

    /// It must lie on the board.
    pub(crate) fn rectangle(corner: Pos, rows: usize, cols: usize) -> Self {
        let row: u64 = ((1 << cols) - 1) << corner.col;
        Self((corner.row..corner.row + rows).fold(0, |bits, i| bits | row << (SIDE * i)))
    }

    pub(crate) fn of(pos: Pos) -> Self {
        Self(1 << (SIDE * pos.row + pos.col))
    }

    pub(crate) fn contains(self, pos: Pos) -> bool {
        self.0.to_le_bytes()[pos.row] >> pos.col & 1 == 1
    }

    pub(crate) const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// In reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Pos> {
        let mut bits = self.0;
        core::iter::from_fn(move || {
            let cell = NonZero::new(bits)?.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Pos::new(cell / SIDE, cell % SIDE))
        })
    }

    /// These cells, and all that are above them.
    pub(crate) fn with_all_above(self) -> Self {
        let two_rows = self.0 | self.0 >> SIDE;
        let four_rows = two_rows | two_rows >> (2 * SIDE);
        Self(four_rows | four_rows >> (4 * SIDE))
    }

    /// These cells, and those that share a side with one.
    pub(crate) const fn with_neighbours(self) -> Self {
        const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
        let (left, right) = ((self.0 & !FIRST_COLUMN) >> 1, self.0 << 1 & !FIRST_COLUMN);
        Self(self.0 | left | right | self.0 >> SIDE | self.0 << SIDE)
    }

    /// These cells, and those opposite them from left to right.
    pub(crate) const fn with_mirror_image(self) -> Self {
        Self(self.0 | self.0.reverse_bits().swap_bytes())
    }
}

impl FromIterator<Pos> for Area {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut rows = [0; SIDE];
        cells.into_iter().for_each(|pos| rows[pos.row] |= 1 << pos.col);
        Self(u64::from_le_bytes(rows))
    }
}

impl BitOr for Area {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Area {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Area {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
