//! The board and its pieces, in pixels of half a character.

use gridfall_core::Pos;
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Cell, Figure, Ground, Piece, Sketch, View};

use super::canvas::{At, Canvas, Place};
use super::marks::{self, FLASH, HOLE, ICE, NIGHT, RIME, WHITE};
use super::sprites::{self, SIDE};

/// A gem's cell, in columns and half rows. It has a column at each side for its mark.
pub const TILE: (i32, i32) = (SIDE + 2, SIDE);
/// The columns and rows of the largest board.
pub const BOARD: (i32, i32) = (8 * TILE.0, 4 * TILE.1);
/// What a gem looks like just before it goes.
const FADED: u8 = 60;

/// Rows of colours.
struct Pixels {
    rows: Vec<Vec<u8>>,
    tile: (i32, i32),
}

impl Pixels {
    /// As many as cover these cells, and whole characters.
    fn new(rows: usize, cols: usize, tile: (i32, i32)) -> Self {
        let height = (rows * tile.1 as usize).next_multiple_of(2);
        Self { rows: vec![vec![NIGHT; cols * tile.0 as usize]; height], tile }
    }

    fn corner_of(&self, pos: Pos) -> At {
        (pos.col as i32 * self.tile.0, pos.row as i32 * self.tile.1)
    }

    /// Paints a tile's worth, as far as that is within the picture.
    fn paint(&mut self, (left, top): At, colour: impl Fn(i32, i32) -> Option<u8>) {
        for y in 0..self.tile.1 {
            let Some(row) = self.rows.get_mut((top + y) as usize) else { continue };
            for x in 0..self.tile.0 {
                if let (Some(pixel), Some(colour)) =
                    (row.get_mut((left + x) as usize), colour(x, y))
                {
                    *pixel = colour;
                }
            }
        }
    }

    fn ground(&mut self, cell: &Cell) {
        let (edges, (width, height)) = (marks::edges(cell), self.tile);
        self.paint(self.corner_of(cell.pos), |x, y| {
            Some(match (edges, cell.ground) {
                (Some([left, _]), _) if x == 0 => left,
                (Some([_, right]), _) if x == width - 1 => right,
                (None, Some(Ground::Hole)) => HOLE,
                // The row under a gem is bright enough for a console with 16 colours.
                (_, Some(Ground::Frost)) if y == height - 1 => [ICE, RIME][x as usize % 2],
                (None, Some(Ground::Frost)) => ICE,
                _ => marks::ground(cell),
            })
        });
    }

    /// A piece may reach into other cells, so each layer goes over all of the one before.
    fn cells(&mut self, cells: &[Cell]) {
        let tile = self.tile;
        cells.iter().for_each(|cell| self.ground(cell));
        for cell in cells {
            let Some(piece) = cell.piece else { continue };
            if is_flashing(&piece) && cell.flare.is_none() {
                self.paint(self.corner_of(piece.pos), |_, _| Some(FLASH));
            }
            let ink = piece.fading.map(|left| if left > Piece::CELL / 4 { WHITE } else { FADED });
            self.figure(
                offset(&piece, tile),
                piece.figure,
                piece.toppling.unwrap_or(Piece::CELL),
                ink,
            );
        }
        for cell in cells {
            if let Some(flare) = cell.flare {
                self.paint(self.corner_of(cell.pos), |x, y| {
                    sprites::flare_pixel(flare, (x, y), tile)
                });
            }
        }
    }

    /// With an `ink`, only its shape. `down` is how far a fallen domino has toppled.
    fn figure(&mut self, at: At, figure: Figure, down: i32, ink: Option<u8>) {
        let tile = self.tile;
        self.paint(at, |x, y| {
            let own = sprites::pixel(figure, down, (x, y), tile)?;
            Some(ink.unwrap_or(own))
        });
    }

    fn draw(&self, canvas: &mut Canvas, (left, top): At) {
        for (pair, y) in self.rows.chunks(2).zip(top..) {
            for ((&upper, &lower), x) in pair[0].iter().zip(&pair[1]).zip(left..) {
                let text = if upper == lower { " " } else { "▄" };
                canvas.write((x, y), (Some(lower), Some(upper)), text);
            }
        }
    }
}

/// How far a piece is from the board's corner, to the nearest unit of which a cell has `tile`.
pub fn offset(piece: &Piece, tile: (i32, i32)) -> At {
    let far = |cell: usize, more: i32, size: i32| {
        ((cell as i32 * Piece::CELL + more) * size + Piece::CELL / 2).div_euclid(Piece::CELL)
    };
    (far(piece.pos.col, piece.right, tile.0), far(piece.pos.row, piece.down, tile.1))
}

pub fn is_flashing(piece: &Piece) -> bool {
    piece.fading.is_some_and(|left| left > Piece::CELL / 2)
}

/// Draws the board as large as it can be in `BOARD`, whose corner is at `(left, top)`.
pub fn board(canvas: &mut Canvas, view: &View, (left, top): At) -> Place {
    let side = view.side.max(1) as i32;
    let height = 2 * BOARD.1 / side;
    let tile = (height + 2, height);
    let mut pixels = Pixels::new(view.side, view.side, tile);
    pixels.cells(&Vec::from_iter(view.cells()));
    let corner = (left + (BOARD.0 - side * tile.0) / 2, top + (2 * BOARD.1 - side * tile.1) / 4);
    pixels.draw(canvas, corner);
    Place { corner, tile }
}

/// The rows that `cells` rows of tiles take.
pub fn rows_of(cells: usize) -> i32 {
    (cells as i32 * TILE.1 + 1) / 2
}

/// With the middle of its top at `(middle, top)`.
pub fn sketch(canvas: &mut Canvas, sketch: &Sketch, (middle, top): At) {
    let (rows, cols) = sketch.size();
    let mut pixels = Pixels::new(rows, cols, TILE);
    pixels.cells(&Vec::from_iter(sketch.cells()));
    pixels.draw(canvas, (middle - cols as i32 * TILE.0 / 2, top));
}

/// One of each, placed as a sketch is.
pub fn gems(canvas: &mut Canvas, (middle, top): At) {
    let mut pixels = Pixels::new(1, Gem::ALL.len(), TILE);
    for (gem, i) in Gem::ALL.into_iter().zip(0..) {
        pixels.figure((i * TILE.0, 0), Figure::Gem(gem), Piece::CELL, None);
    }
    pixels.draw(canvas, (middle - Gem::ALL.len() as i32 * TILE.0 / 2, top));
}
