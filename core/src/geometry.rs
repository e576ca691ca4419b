//! Cells and the directions between them.

use core::fmt;

/// A cell, counted from 0 at the top left. It displays counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pos {
    /// Rows above this cell.
    pub row: usize,
    /// Columns to the left of this cell.
    pub col: usize,
}

impl Pos {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The next cell that way. A step over the top or left edge wraps to
    /// `usize::MAX`, which is outside every grid.
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.delta();
        Self::new(
            self.row.wrapping_add_signed(down as isize),
            self.col.wrapping_add_signed(right as isize),
        )
    }

    /// The next cell that way on a grid of this shape, coming back in at the other edge.
    pub(crate) const fn step_round(self, direction: Direction, rows: usize, cols: usize) -> Self {
        const fn wrap(index: usize, len: usize) -> usize {
            match index {
                usize::MAX => len.saturating_sub(1),
                _ if index >= len => 0,
                _ => index,
            }
        }
        let next = self.step(direction);
        Self::new(wrap(next.row, rows), wrap(next.col, cols))
    }

    /// The cell that text names, where anything below 1 is outside every grid.
    #[inline]
    pub(crate) fn counted_from_one(row: i32, col: i32) -> Self {
        let index = |n: i32| usize::try_from(n).map_or(usize::MAX, |n| n.wrapping_sub(1));
        Self::new(index(row), index(col))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row.wrapping_add(1), self.col.wrapping_add(1))
    }
}

/// A compass direction, with north at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// `W`
    West,
    /// `V`
    NorthWest,
    /// `N`
    North,
    /// `Y`
    NorthEast,
    /// `E`
    East,
    /// `Q`
    SouthEast,
    /// `S`
    South,
    /// `J`
    SouthWest,
}

impl Direction {
    /// All eight, clockwise from west.
    pub const ALL: [Self; 8] = [
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
    ];

    /// The four in which a tile can be swapped, clockwise from north.
    pub const ORTHOGONAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const LETTERS: &[u8; 8] = b"WVNYEQSJ";

    /// The ASCII capital that the judge writes.
    pub const fn letter(self) -> u8 {
        Self::LETTERS[self as usize]
    }

    /// The direction with this capital.
    #[inline]
    pub fn from_letter(letter: u8) -> Option<Self> {
        by_letter!(Direction, letter)
    }

    /// The nearest direction to a step this far down and to the right: of all eight, or of the
    /// four that are not diagonal.
    pub(crate) fn nearest(down: i32, right: i32, has_diagonals: bool) -> Option<Self> {
        let (height, width) = (down.unsigned_abs(), right.unsigned_abs());
        // The tangent of a sixteenth of a turn is about two fifths.
        let is_between = height.min(width).saturating_mul(5) > height.max(width).saturating_mul(2);
        let step = if has_diagonals && is_between {
            (down.signum(), right.signum())
        } else if height > width {
            (down.signum(), 0)
        } else {
            (0, right.signum())
        };
        Self::ALL.into_iter().find(|way| way.delta() == step)
    }

    /// One step, as a distance in a grid whose rows are `stride` apart.
    #[inline]
    pub(crate) const fn offset(self, stride: usize) -> isize {
        let (down, right) = self.delta();
        // It cannot overflow, and checking that costs a Cortex-M0 a call.
        (down as isize).wrapping_mul(stride as isize).wrapping_add(right as isize)
    }

    /// One step, as rows down and columns right.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i8, i8); 8] =
            [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];
        let (down, right) = DELTAS[self as usize];
        (down as i32, right as i32)
    }
}
