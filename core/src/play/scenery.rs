//! What a cell shows apart from its piece: what is under that, and a blast that passes over it.

use core::fmt;

use super::Piece;

/// What a cell has in place of the plain board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// Frost, which stays where it is until the gem on it is cleared.
    Frost,
    /// A hole, which holds no piece.
    Hole,
}

/// It is for a player who cannot see the screen, and follows the name of any piece in the cell.
impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Frost => "on frost",
            Self::Hole => "hole",
        })
    }
}

/// How a [`Flare`] spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spread {
    /// A beam's, along its row.
    Across,
    /// A beam's, along its column.
    Down,
    /// A bomb's, in a ring.
    Ring,
    /// A prism's, as a star on each gem that it takes.
    Star,
}

/// How bright a point of a [`Flare`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glow {
    /// It is at the edge.
    Warm,
    /// It is in the middle.
    Hot,
}

/// The part of a special gem's blast that is in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flare {
    /// How it spreads.
    pub spread: Spread,
    /// How many rows this cell is below the one where it began, and how many columns to the right.
    pub(super) offset: [i8; 2],
    /// How far it has come from the middle of that cell.
    pub(super) reach: i16,
    /// From [`Piece::CELL`] down to 0, as it dies away here.
    pub(super) strength: i16,
}

impl Flare {
    /// Whether it lights the point this far below the middle of its cell and to the right of it,
    /// where a cell is [`Piece::CELL`].
    #[inline]
    pub fn glow(self, down: i32, right: i32) -> Option<Glow> {
        let (reach, strength) = (i32::from(self.reach), i32::from(self.strength));
        let y = (i32::from(self.offset[0]) * Piece::CELL + down).abs();
        let x = (i32::from(self.offset[1]) * Piece::CELL + right).abs();
        // How far the point is from the blast's middle line, and how far its light goes.
        let (distance, width) = match self.spread {
            Spread::Across if x <= reach => (y, Piece::CELL / 16 + strength / 3),
            Spread::Down if y <= reach => (x, Piece::CELL / 16 + strength / 3),
            Spread::Across | Spread::Down => return None,
            Spread::Ring => {
                // An octagon, which takes no square root.
                let radius = x.max(y).max((x + y) * 11 / 16);
                ((radius + Piece::CELL / 4 - reach).abs(), Piece::CELL / 3)
            }
            Spread::Star => {
                let (down, right) = (down.abs(), right.abs());
                (down.max(right) + 3 * down.min(right), Piece::CELL / 4 + strength / 2)
            }
        };
        if distance <= width / 2 {
            Some(Glow::Hot)
        } else {
            (distance <= width).then_some(Glow::Warm)
        }
    }
}
