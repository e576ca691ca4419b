//! A received domino grid, as large as the board's place allows. It may have 250,000 cells,
//! so they are no part of the scene, and are drawn one at a time over its ground.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Pos;
use gridfall_core::domino::Cell;
use gridfall_core::play::{Figure, Piece};

use super::blocks::BUDGET;
use super::domino::{Domino, FALLEN};
use super::margins;
use super::palette::{DARK, NIGHT, PALE, WHITE, rgb};
use super::phrase::Phrases;
use super::plan::{Plan, centred};
use super::scene::{Scene, Shape};

/// Under this many pixels a cell is one colour, and has no shape.
const SHAPED: u32 = 6;
const STANDING: Rgb565 = rgb(96, 100, 124);

/// Where a grid's cells are on the display.
#[derive(Clone, Copy, Debug)]
pub(super) struct GridPlace {
    rows: usize,
    cols: usize,
    area: Rectangle,
    /// A cell's side in pixels.
    pub size: u32,
    /// How many cells there are, each way, for one that is drawn.
    every: usize,
    /// It tells this grid from the last, whose ground may be the same.
    number: u8,
    /// A page reaches it through here, so a device that shows no grid does not link it.
    pub add_ground: fn(&Self, &mut Scene, &Plan),
}

impl GridPlace {
    pub(super) fn new(plan: &Plan, rows: usize, cols: usize, last: Option<Self>) -> Self {
        let room = plan.board.size.width as usize;
        let longer = rows.max(cols).max(1);
        // A cell is sent whole, so it must fit one call's pixels.
        let largest = (2 * plan.scale.tile).min(BUDGET.isqrt());
        let size = ((room / longer) as u32).clamp(1, largest);
        let every = longer.div_ceil(room);
        let drawn = Size::new(cols.div_ceil(every) as u32, rows.div_ceil(every) as u32);
        let number = last.map_or(0, |last| last.number.wrapping_add(1));
        let (area, add_ground) = (centred(plan.board, drawn * size), Self::add_ground);
        Self { rows, cols, area, size, every, number, add_ground }
    }

    fn add_ground(&self, scene: &mut Scene, plan: &Plan) {
        scene.add(self.area, Shape::Fill(DARK));
        scene.add(self.area, Shape::Tag(self.number));
        let mut phrases = Phrases::default();
        phrases.add_plain(&format_args!("{}x{}", self.rows, self.cols), WHITE);
        phrases.add_plain(&"Any key goes back", PALE);
        margins::add_own(scene, plan, &phrases);
    }

    pub(super) fn draw_cell<D: DrawTarget<Color: From<Rgb565>>>(
        &self,
        display: &mut D,
        is_colour: bool,
        mut pos: Pos,
        cell: Cell,
    ) -> Result<(), D::Error> {
        if self.every > 1 {
            if !pos.row.is_multiple_of(self.every) || !pos.col.is_multiple_of(self.every) {
                return Ok(());
            }
            pos = Pos::new(pos.row / self.every, pos.col / self.every);
        }
        let corner = self.area.top_left + Size::new(pos.col as u32, pos.row as u32) * self.size;
        let area = Rectangle::new(corner, Size::new_equal(self.size));
        let (figure, plain) = match cell {
            Cell::Fallen(way) if is_colour => (Figure::Fallen(way), FALLEN[way as usize]),
            Cell::Fallen(way) => (Figure::Fallen(way), WHITE),
            Cell::Standing | Cell::Empty => (Figure::Standing, STANDING),
        };
        if self.size < SHAPED {
            return display.fill_solid(&area, plain.into());
        }
        let domino = Domino::new(figure, Piece::CELL, self.size as i32, is_colour);
        let ground = if is_colour { DARK } else { NIGHT };
        let pixel =
            |at: Point| domino.pixel(at.x - corner.x, at.y - corner.y).unwrap_or(ground).into();
        display.fill_contiguous(&area, area.points().map(pixel))
    }
}
