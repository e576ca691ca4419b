//! The board and its pieces, a character each. With no colour, all of it is ASCII.

use gridfall_core::Pos;
use gridfall_core::play::{Figure, Sketch, View};

use super::canvas::{At, Canvas, PLAIN, Place};
use super::marks::{self, FLASH, Marked, WHITE};
use super::pixels::{is_flashing, offset};
use super::sprites::{colour_of, glyph};

/// A cell's columns.
const WIDTH: i32 = 3;

fn cell_at((left, top): At, pos: Pos) -> At {
    (left + WIDTH * pos.col as i32, top + pos.row as i32)
}

fn ground(canvas: &mut Canvas, corner: At, pos: Pos, marked: Marked, colour: bool) {
    let [left, right] = marked.brackets();
    // With no colour there is no chequer to show an empty cell.
    let empty = if colour { ' ' } else { '.' };
    let pen = (Some(WHITE), Some(marked.ground(pos)));
    canvas.write(cell_at(corner, pos), pen, &format!("{left}{empty}{right}"));
}

fn figure(canvas: &mut Canvas, (x, y): At, figure: Figure, ground: u8, colour: bool) {
    canvas.write(
        (x + 1, y),
        (Some(colour_of(figure)), Some(ground)),
        &glyph(figure, colour).to_string(),
    );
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
        ground(canvas, corner, pos, marked, colour);
    }
    for piece in view.pieces() {
        let (col, row) = offset(&piece, (1, 1));
        let pos = Pos::new(row as usize, col as usize);
        if pos.row.max(pos.col) >= view.side {
            continue;
        }
        let (at, ink) = (cell_at(corner, pos), Some(colour_of(piece.figure)));
        let ground = Marked::in_view(view, pos).ground(pos);
        if is_flashing(&piece) {
            canvas.write(at, (ink, Some(FLASH)), &format!("+{}+", glyph(piece.figure, colour)));
        } else if piece.fading.is_some() {
            canvas.write((at.0 + 1, at.1), (ink, Some(ground)), "+");
        } else {
            figure(canvas, at, piece.figure, ground, colour);
        }
    }
    Place { corner, tile: (WIDTH, 2) }
}

/// With the middle of its top at `(middle, top)`.
pub fn sketch(canvas: &mut Canvas, sketch: Sketch, (middle, top): At, colour: bool) {
    let corner = (middle - sketch.cols() as i32 * WIDTH / 2, top);
    for (pos, piece, marked) in marks::sketched(sketch) {
        ground(canvas, corner, pos, marked, colour);
        if let Some(piece) = piece {
            figure(canvas, cell_at(corner, pos), piece, marked.ground(pos), colour);
        }
    }
}
