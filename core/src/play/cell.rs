//! All that a cell of the board shows: its piece, what is under and over that, and its marks.

use core::fmt;

use crate::diamond::Gem;
use crate::{Direction, Pos};

/// A cell of a view, or of a page of help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Where it is.
    pub pos: Pos,
    /// The piece that is in it, or on its way there.
    pub piece: Option<Piece>,
    /// What it has in place of the plain board.
    pub ground: Option<Ground>,
    /// The blast that is passing over it.
    pub flare: Option<Flare>,
    /// How it is marked.
    pub mark: Mark,
    /// Whether it is part of a hint, whatever its other mark.
    pub is_hinted: bool,
    /// The way to draw an arrow from it.
    pub arrow: Option<Direction>,
}

impl Cell {
    pub(super) const fn empty(pos: Pos) -> Self {
        let mark = Mark::Plain;
        Self { pos, piece: None, ground: None, flare: None, mark, is_hinted: false, arrow: None }
    }

    /// The characters to write at its left and right, for a front end that draws with text.
    pub const fn brackets(&self) -> [char; 2] {
        match (self.mark, self.is_hinted) {
            (Mark::Held, _) => ['<', '>'],
            (Mark::Cursor, false) => ['[', ']'],
            (Mark::Cursor, true) => ['[', '*'],
            (Mark::Target, _) => ['(', ')'],
            (Mark::Plain | Mark::Cleared, true) => ['*', '*'],
            (Mark::Plain | Mark::Cleared, false) => [' ', ' '],
        }
    }
}

/// How a [`Cell`] is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is not.
    Plain,
    /// The cursor is on it.
    Cursor,
    /// The cursor is on it, and its piece is held.
    Held,
    /// The held piece aims at it.
    Target,
    /// It was cleared by a move that was skipped a moment ago.
    Cleared,
}

/// How a cell looks at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// What is in it. A cell with nothing in it cannot be picked.
    pub figure: Option<Figure>,
    /// What is under that.
    pub ground: Option<Ground>,
}

impl Look {
    /// A cell that is no part of the board.
    pub const HOLE: Self = Self { figure: None, ground: Some(Ground::Hole) };

    /// This figure, on the plain board.
    pub const fn of(figure: Figure) -> Self {
        Self { figure: Some(figure), ground: None }
    }
}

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
    /// A picture of a mode's own.
    Own(&'static Picture),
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
            Self::Own(picture) => f.write_str(picture.name),
        }
    }
}

/// A picture of a mode's own, which is scaled to the size of a gem.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// What to call it, for a player who cannot see the screen.
    pub name: &'static str,
    /// Its red, green and blue.
    pub colour: [u8; 3],
    /// A square of pixels: `#` in its colour, `o` paler, `+` darker, and `.` see-through. In one
    /// colour, `#` and `o` are lit. The smallest gem is six pixels across, so a picture of six by
    /// six loses nothing on any display.
    pub rows: &'static [&'static str],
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
}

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
