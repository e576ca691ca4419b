//! The gems and dominoes of a view.

use core::fmt;

use crate::diamond::Gem;
use crate::{Direction, Pos};

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// A gem.
    Gem(Gem),
    /// A domino that stands.
    Standing,
    /// One that a failed push left standing.
    Missed,
    /// One that is held, and would be pushed this way.
    Aimed(Direction),
    /// One that fell this way.
    Fallen(Direction),
    /// A gem that also clears its row.
    RowBeam(Gem),
    /// A gem that also clears its column.
    ColumnBeam(Gem),
    /// A gem that also clears the cells round it.
    Bomb(Gem),
    /// A gem with no colour, which clears all of one colour.
    Prism,
}

/// It is for a player who cannot see the screen.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const COLOURS: [&str; 7] = ["red", "orange", "yellow", "green", "blue", "purple", "white"];
        const WAYS: [&str; 8] =
            ["left", "up left", "up", "up right", "right", "down right", "down", "down left"];
        match *self {
            Self::Gem(gem) => write!(f, "{} gem", COLOURS[gem as usize]),
            Self::RowBeam(gem) => write!(f, "{} row beam", COLOURS[gem as usize]),
            Self::ColumnBeam(gem) => write!(f, "{} column beam", COLOURS[gem as usize]),
            Self::Bomb(gem) => write!(f, "{} bomb", COLOURS[gem as usize]),
            Self::Prism => f.write_str("prism"),
            Self::Standing => f.write_str("domino"),
            Self::Missed => f.write_str("domino left standing"),
            Self::Aimed(way) => write!(f, "domino aimed {}", WAYS[way as usize]),
            Self::Fallen(way) => write!(f, "domino fallen {}", WAYS[way as usize]),
        }
    }
}

/// A gem or a domino on the board, at rest or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub figure: Figure,
    /// The cell that it is in, or is on its way to.
    pub pos: Pos,
    /// How far below that cell it is, where a cell is [`Piece::CELL`].
    pub down: i32,
    /// How far to the right. At most one of the two is not 0.
    pub right: i32,
    /// From [`Piece::CELL`] down to 0 while it is being cleared, and back up while a special gem
    /// is being made.
    pub fading: Option<i32>,
    /// From 0 up to [`Piece::CELL`] while a domino is on its way down.
    pub toppling: Option<i32>,
}

impl Piece {
    /// A cell's side, in the units of a piece.
    pub const CELL: i32 = 256;

    pub(super) const fn at_rest(figure: Figure, pos: Pos) -> Self {
        Self { figure, pos, down: 0, right: 0, fading: None, toppling: None }
    }

    /// This piece, while the gem at `from` is being dragged towards its neighbour. The two
    /// lean towards each other.
    pub(super) fn leaning(self, from: Pos, way: Direction) -> Self {
        let far = match self.pos {
            pos if pos == from => Self::CELL / 3,
            pos if pos == from.step(way) => -Self::CELL / 6,
            _ => return self,
        };
        match way {
            Direction::North => Self { down: -far, ..self },
            Direction::South => Self { down: far, ..self },
            Direction::West => Self { right: -far, ..self },
            Direction::East => Self { right: far, ..self },
            _ => self,
        }
    }
}
