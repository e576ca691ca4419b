//! The board and its pieces, a character each. With no colour, all of it is ASCII.

use gridfall_core::Pos;
use gridfall_core::play::{Cell, Ground, Piece, Sketch, View};

use super::canvas::{At, Canvas, PLAIN, Place};
use super::marks::{self, FLASH, HOLE, ICE, WHITE};
use super::pixels::{is_flashing, offset};
use super::sprites::{badge, colour_of, glyph, look_of_flare};

/// A cell's columns.
const WIDTH: i32 = 3;

fn cell_at((left, top): At, pos: Pos) -> At {
    (left + WIDTH * pos.col as i32, top + pos.row as i32)
}

/// The colour behind a cell.
fn paper(cell: &Cell) -> Option<u8> {
    Some(match cell.ground {
        Some(Ground::Frost) => ICE,
        Some(Ground::Hole) => HOLE,
        None => marks::ground(cell),
    })
}

fn draw_ground(canvas: &mut Canvas, corner: At, cell: &Cell, colour: bool) {
    let [mut left, right] = cell.brackets();
    if cell.ground == Some(Ground::Frost) && left == ' ' {
        left = '~';
    }
    // With no colour there is no chequer to show an empty cell.
    let empty = if colour || cell.ground == Some(Ground::Hole) { ' ' } else { '.' };
    let text = format!("{left}{empty}{right}");
    canvas.write(cell_at(corner, cell.pos), (Some(WHITE), paper(cell)), &text);
}

/// Draws a piece in the cell that it is passing.
fn draw_piece(canvas: &mut Canvas, corner: At, cell: &Cell, piece: Piece, colour: bool) {
    let ((x, y), ink) = (cell_at(corner, cell.pos), Some(colour_of(piece.figure)));
    let mut glyph = glyph(piece.figure, colour);
    if let Some(flare) = cell.flare {
        let (ink, text) = look_of_flare(flare.spread);
        canvas.write((x, y), (Some(ink), paper(cell)), text);
    } else if is_flashing(&piece) {
        canvas.write((x, y), (ink, Some(FLASH)), &format!("+{glyph}+"));
    } else if piece.fading.is_some() {
        canvas.write((x + 1, y), (ink, paper(cell)), "+");
    } else {
        // A bracket may have taken the place of the frost's own mark.
        if cell.ground == Some(Ground::Frost) {
            glyph.make_ascii_lowercase();
        }
        canvas.write((x + 1, y), (ink, paper(cell)), &glyph.to_string());
        if let Some(badge) = badge(piece.figure) {
            canvas.write((x + 2, y), (Some(WHITE), paper(cell)), &badge.to_string());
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
    for cell in view.cells() {
        draw_ground(canvas, corner, &cell, colour);
    }
    for piece in view.pieces() {
        let (col, row) = offset(&piece, (1, 1));
        let pos = Pos::new(row as usize, col as usize);
        if pos.row.max(pos.col) < view.side {
            draw_piece(canvas, corner, &view.cell(pos), piece, colour);
        }
    }
    Place { corner, tile: (WIDTH, 2) }
}

/// With the middle of its top at `(middle, top)`.
pub fn sketch(canvas: &mut Canvas, sketch: &Sketch, (middle, top): At, colour: bool) {
    let corner = (middle - sketch.size().1 as i32 * WIDTH / 2, top);
    for cell in sketch.cells() {
        draw_ground(canvas, corner, &cell, colour);
        if let Some(piece) = cell.piece {
            draw_piece(canvas, corner, &cell, piece, colour);
        }
    }
}
