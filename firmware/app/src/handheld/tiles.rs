//! The board as 64 tiles. Each is composed in RAM and sent in one piece, and only
//! when it changes, so nothing flickers and no frame buffer is needed.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Pos;
use gridfall_core::diamond::{Gem, Session, Swap};

use super::sprite::{self, rgb};

pub const SIDE: usize = 8;
/// A tile's side, in pixels.
pub const TILE: i32 = 26;
pub const FULL_SIZE: i32 = sprite::SIZE;
pub const BOARD: Rectangle = Rectangle::new(Point::new(16, 28), Size::new_equal(8 * TILE as u32));

/// Tiles sent in one call, so that the keys are read often even while all move.
const BATCH: usize = 8;

const SQUARES: [Rgb565; 2] = [rgb(24, 28, 56), rgb(36, 40, 72)];
const FLASH: Rgb565 = rgb(200, 200, 232);
const HINT: Rgb565 = rgb(0, 120, 128);
const CURSOR: Rgb565 = rgb(255, 255, 255);
const HELD: Rgb565 = rgb(255, 200, 0);
const HELD_GROUND: Rgb565 = rgb(112, 88, 16);

/// A gem whose centre is this far from the tile's.
#[derive(Clone, Copy, PartialEq)]
struct Piece {
    gem: Gem,
    dx: i8,
    dy: i8,
    size: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    ground: Rgb565,
    frame: Option<Rgb565>,
    /// Gems keep a tile apart as they fall, so at most two cross one.
    pieces: [Option<Piece>; 2],
}

impl Tile {
    /// On no board, so it also stands for a tile that was never drawn.
    const BLANK: Self = Self { ground: Rgb565::BLACK, frame: None, pieces: [None; 2] };

    pub fn lone(gem: Gem, ground: Rgb565) -> Self {
        let piece = Piece { gem, dx: 0, dy: 0, size: FULL_SIZE as u8 };
        Self { ground, frame: None, pieces: [Some(piece), None] }
    }

    pub fn draw<D: DrawTarget<Color = Rgb565>>(
        &self,
        to: &mut D,
        at: Point,
    ) -> Result<(), D::Error> {
        const N: usize = TILE as usize;
        let mut pixels = [[self.ground; N]; N];
        for piece in self.pieces.iter().flatten() {
            let size = i32::from(piece.size);
            let corner =
                Point::new(piece.dx.into(), piece.dy.into()) + Point::new_equal((TILE - size) / 2);
            sprite::paint(piece.gem, corner, size, &mut pixels);
        }
        if let Some(colour) = self.frame {
            for edge in [0, 1, N - 2, N - 1] {
                pixels[edge].fill(colour);
                pixels.iter_mut().for_each(|row| row[edge] = colour);
            }
        }
        let area = Rectangle::new(at, Size::new_equal(TILE as u32));
        to.fill_contiguous(&area, pixels.as_flattened().iter().copied())
    }
}

/// What the board should look like now.
pub struct Scene([[Tile; SIDE]; SIDE]);

impl Scene {
    /// The squares, the hint and the cursor, with no gems yet.
    pub fn new(session: &Session) -> Self {
        let square = |row: usize, col| Tile { ground: SQUARES[(row + col) % 2], ..Tile::BLANK };
        let mut tiles: [[Tile; SIDE]; SIDE] =
            core::array::from_fn(|row| core::array::from_fn(|col| square(row, col)));
        for pos in session.hint().into_iter().flat_map(|Swap(a, b)| [a, b]) {
            tiles[pos.row][pos.col].ground = HINT;
        }
        let cursor = &mut tiles[session.cursor().row][session.cursor().col];
        cursor.frame = Some(CURSOR);
        if session.aim().is_some() {
            (cursor.ground, cursor.frame) = (HELD_GROUND, Some(HELD));
        }
        Self(tiles)
    }

    pub fn flash(&mut self, pos: Pos) {
        self.0[pos.row][pos.col].ground = FLASH;
    }

    /// Adds a gem `offset` pixels from its cell, along a row or a column.
    pub fn put(&mut self, gem: Gem, pos: Pos, offset: Point, size: i32) {
        let whole = offset / TILE;
        let rest = offset - whole * TILE;
        let beyond = Point::new(rest.x.signum(), rest.y.signum());
        let crossed = if rest == Point::zero() { 1 } else { 2 };
        for step in [whole, whole + beyond].into_iter().take(crossed) {
            let row = self.0.get_mut(pos.row.wrapping_add_signed(step.y as isize));
            let tile =
                row.and_then(|row| row.get_mut(pos.col.wrapping_add_signed(step.x as isize)));
            if let Some(free) = tile.and_then(|tile| tile.pieces.iter_mut().find(|p| p.is_none())) {
                let from_tile = offset - step * TILE;
                let (dx, dy) = (from_tile.x as i8, from_tile.y as i8);
                *free = Some(Piece { gem, dx, dy, size: size as u8 });
            }
        }
    }
}

/// What the display shows of the board.
pub struct Tiles {
    shown: [[Tile; SIDE]; SIDE],
    /// Where the next batch starts, so that every column gets its turn.
    next_col: usize,
}

impl Tiles {
    pub const fn new() -> Self {
        Self { shown: [[Tile::BLANK; SIDE]; SIDE], next_col: 0 }
    }

    /// Draws a batch of the tiles that differ from `scene`, and tells whether any
    /// are left. A column is drawn whole, so that a falling gem is not torn, and
    /// the cursor never waits for its turn.
    pub fn update<D: DrawTarget<Color = Rgb565>>(
        &mut self,
        display: &mut D,
        scene: &Scene,
    ) -> Result<bool, D::Error> {
        let (first, mut drawn) = (self.next_col, 0);
        for col in (first..first + SIDE).map(|col| col % SIDE) {
            let has_turn = drawn < BATCH;
            for row in 0..SIDE {
                let (shown, wanted) = (&mut self.shown[row][col], scene.0[row][col]);
                if *shown != wanted && (has_turn || shown.frame != wanted.frame) {
                    wanted.draw(
                        display,
                        BOARD.top_left + Point::new(col as i32, row as i32) * TILE,
                    )?;
                    *shown = wanted;
                    drawn += 1;
                }
            }
            if has_turn {
                self.next_col = (col + 1) % SIDE;
            }
        }
        Ok(self.shown != scene.0)
    }
}
