//! A received domino grid, as large as the board's place allows.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Pos;
use gridfall_core::domino::Cell;
use gridfall_core::play::Figure;

use super::layout::{Layout, centred};
use super::sprite::{NIGHT, rgb};
use super::{domino, tiles};

/// Under this many pixels a cell is one colour, and has no shape.
const SHAPED: i32 = 6;
const STANDING: Rgb565 = rgb(96, 100, 124);

/// Where a grid's cells are on the display.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    corner: Point,
    /// A cell's side in pixels, and how many cells there are for each that is drawn.
    size: i32,
    every: usize,
}

impl Grid {
    /// Also returns what it covers.
    pub fn new(layout: &Layout, rows: usize, cols: usize) -> (Self, Rectangle) {
        let (room, longer) = (layout.board.size.width as usize, rows.max(cols).max(1));
        let (size, every) =
            ((room / longer).clamp(1, layout.scale.tile as usize), longer.div_ceil(room));
        let [width, height] = [cols, rows].map(|cells| (cells.div_ceil(every) * size) as u32);
        let area = centred(layout.board, Size::new(width, height));
        (Self { corner: area.top_left, size: size as i32, every }, area)
    }

    pub fn draw<D>(
        &self,
        display: &mut D,
        is_colour: bool,
        pos: Pos,
        cell: Cell,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let mut at = [pos.col, pos.row];
        if self.every > 1 {
            if at.iter().any(|index| index % self.every > 0) {
                return Ok(());
            }
            at = at.map(|index| index / self.every);
        }
        let corner = self.corner + Point::new(at[0] as i32, at[1] as i32) * self.size;
        let area = Rectangle::new(corner, Size::new_equal(self.size as u32));
        let (figure, plain) = match cell {
            Cell::Fallen(way) => (Figure::Fallen(way), domino::FALLEN[way as usize]),
            _ => (Figure::Standing, STANDING),
        };
        let lit = |colour| if is_colour || colour == STANDING { colour } else { Rgb565::WHITE };
        if self.size < SHAPED {
            return display.fill_solid(&area, lit(plain).into());
        }
        let ground = if is_colour { tiles::DARK } else { NIGHT };
        let pixel = |at| domino::pixel(figure, at - corner, self.size).map_or(ground, lit).into();
        display.fill_contiguous(&area, area.points().map(pixel))
    }
}
