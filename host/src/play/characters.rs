//! The board and its pieces, a character each. With no colour, all of it is ASCII.

use gridfall_core::Pos;
use gridfall_core::play::{Figure, Ground, Sketch, View};

use super::canvas::{At, Canvas, PLAIN, Place};
use super::marks::{self, FLASH, HOLE, ICE, Marked, WHITE};
use super::pixels::{is_flashing, offset};
use super::sprites::{badge, colour_of, glyph, look_of_flare};

/// A cell's columns.
const WIDTH: i32 = 3;

fn cell_at((left, top): At, pos: Pos) -> At {
    (left + WIDTH * pos.col as i32, top + pos.row as i32)
}

/// A cell, apart from its piece.
#[derive(Clone, Copy)]
struct Cell {
    at: At,
    marked: Marked,
    ground: Option<Ground>,
    /// The colour behind it.
    paper: u8,
}

impl Cell {
    fn new(corner: At, pos: Pos, marked: Marked, ground: Option<Ground>) -> Self {
        let paper = match ground {
            Some(Ground::Frost) => ICE,
            Some(Ground::Hole) => HOLE,
            None => marked.ground(pos),
        };
        Self { at: cell_at(corner, pos), marked, ground, paper }
    }

    fn draw(self, canvas: &mut Canvas, colour: bool) {
        let [mut left, right] = self.marked.brackets();
        if self.ground == Some(Ground::Frost) && self.marked == Marked::No {
            left = '~';
        }
        // With no colour there is no chequer to show an empty cell.
        let empty = if colour || self.ground == Some(Ground::Hole) { ' ' } else { '.' };
        canvas.write(self.at, (Some(WHITE), Some(self.paper)), &format!("{left}{empty}{right}"));
    }

    fn draw_figure(self, canvas: &mut Canvas, figure: Figure, colour: bool) {
        let (x, y) = self.at;
        let mut glyph = glyph(figure, colour);
        // A bracket may have taken the place of the frost's own mark.
        if self.ground == Some(Ground::Frost) {
            glyph.make_ascii_lowercase();
        }
        canvas.write((x + 1, y), (Some(colour_of(figure)), Some(self.paper)), &glyph.to_string());
        if let Some(badge) = badge(figure) {
            canvas.write((x + 2, y), (Some(WHITE), Some(self.paper)), &badge.to_string());
        }
    }
}

/// In the middle of the place for 8x8, whose corner is `(left, top)`, with numbers to its
/// left and above it.
pub fn board(canvas: &mut Canvas, view: &View, (left, top): At, colour: bool) -> Place {
    let spare = 8 - view.side as i32;
    let corner = (left + spare * WIDTH / 2, top + spare / 2);
    for i in 0..view.side as i32 {
        canvas.write((corner.0 + WIDTH * i + 1, corner.1 - 1), PLAIN, &(i + 1).to_string());
        canvas.write((corner.0 - 2, corner.1 + i), PLAIN, &(i + 1).to_string());
    }
    for (pos, marked) in marks::cells(view) {
        Cell::new(corner, pos, marked, view.ground(pos)).draw(canvas, colour);
    }
    for piece in view.pieces() {
        let (col, row) = offset(&piece, (1, 1));
        let pos = Pos::new(row as usize, col as usize);
        if pos.row.max(pos.col) >= view.side {
            continue;
        }
        let (at, ink) = (cell_at(corner, pos), Some(colour_of(piece.figure)));
        let cell = Cell::new(corner, pos, Marked::in_view(view, pos), view.ground(pos));
        if let Some(flare) = view.flare(pos) {
            let (ink, text) = look_of_flare(flare.spread);
            canvas.write(at, (Some(ink), Some(cell.paper)), text);
        } else if is_flashing(&piece) {
            canvas.write(at, (ink, Some(FLASH)), &format!("+{}+", glyph(piece.figure, colour)));
        } else if piece.fading.is_some() {
            canvas.write((at.0 + 1, at.1), (ink, Some(cell.paper)), "+");
        } else {
            cell.draw_figure(canvas, piece.figure, colour);
        }
    }
    Place { corner, tile: (WIDTH, 2) }
}

/// With the middle of its top at `(middle, top)`.
pub fn sketch(canvas: &mut Canvas, sketch: Sketch, (middle, top): At, colour: bool) {
    let corner = (middle - sketch.cols() as i32 * WIDTH / 2, top);
    for (pos, piece, marked) in marks::sketched(sketch) {
        let cell = Cell::new(corner, pos, marked, None);
        cell.draw(canvas, colour);
        if let Some(piece) = piece {
            cell.draw_figure(canvas, piece, colour);
        }
    }
}
