//! The board and its pieces: in pixels of half a character, or a character each.

use gridfall_core::Pos;
use gridfall_core::play::{Figure, Page, Piece, View};

use super::canvas::{At, Canvas, PLAIN, Place};
use super::sprites::{SIDE, Sprite};

/// A cell's columns and half rows.
pub const TILE: (i32, i32) = (SIDE as i32 + 2, SIDE as i32);
const LETTER: (i32, i32) = (3, 2);

pub const NIGHT: u8 = 233;
const DARK: u8 = 234;
const LIGHT: u8 = 236;
const CURSOR: u8 = 60;
const HINT: u8 = 30;
const HELD: u8 = 58;
const HELD_SIDE: u8 = 178;
const FLASH: u8 = 146;
const WHITE: u8 = 231;

/// The characters either side of a cell, and its ground.
fn marks(view: &View, pos: Pos) -> ([char; 2], u8) {
    let is_hinted = view.hint.is_some_and(|cells| cells.contains(&pos));
    match (pos == view.cursor && view.page == Page::Board, view.aim, is_hinted) {
        (true, Some(_), _) => (['<', '>'], HELD),
        (true, None, true) => (['[', '*'], HINT),
        (true, None, false) => (['[', ']'], CURSOR),
        (false, _, true) => (['*', '*'], HINT),
        _ => ([' ', ' '], [DARK, LIGHT][(pos.row + pos.col) % 2]),
    }
}

/// How far a piece is from the board's corner, to the nearest unit of which a cell has `tile`.
fn offset(piece: &Piece, tile: (i32, i32)) -> At {
    let far = |cell: usize, more: i32, size: i32| {
        ((cell as i32 * Piece::CELL + more) * size + Piece::CELL / 2).div_euclid(Piece::CELL)
    };
    (far(piece.pos.col, piece.right, tile.0), far(piece.pos.row, piece.down, tile.1))
}

fn is_flashing(piece: &Piece) -> bool {
    piece.fading.is_some_and(|left| left > Piece::CELL / 2)
}

/// Rows of colours.
pub struct Pixels(Vec<Vec<u8>>);

impl Pixels {
    /// As many as cover these cells, and whole characters.
    pub fn new(cols: i32, rows: i32) -> Self {
        let height = ((rows * TILE.1) as usize).next_multiple_of(2);
        Self(vec![vec![NIGHT; (cols * TILE.0) as usize]; height])
    }

    fn paint(&mut self, (left, top): At, colour: impl Fn(usize, usize) -> Option<u8>) {
        for (x, y) in (0..TILE.0).flat_map(|x| (0..TILE.1).map(move |y| (x, y))) {
            let row = self.0.get_mut((top + y) as usize);
            if let Some(pixel) = row.and_then(|row| row.get_mut((left + x) as usize)) {
                *pixel = colour(x as usize, y as usize).unwrap_or(*pixel);
            }
        }
    }

    pub fn figure(&mut self, at: At, figure: Figure, ink: Option<u8>) {
        let sprite = Sprite::of(figure);
        self.paint(at, |x, y| {
            let own = (1..=SIDE).contains(&x).then(|| sprite.pixel(x - 1, y))??;
            ink.or(Some(own))
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, (left, top): At) {
        for (pair, y) in self.0.chunks(2).zip(top..) {
            for ((&upper, &lower), x) in pair[0].iter().zip(&pair[1]).zip(left..) {
                let text = if upper == lower { " " } else { "▄" };
                canvas.write((x, y), (Some(lower), Some(upper)), text);
            }
        }
    }
}

pub fn in_pixels(canvas: &mut Canvas, view: &View, corner: At) -> Place {
    let mut pixels = Pixels::new(view.side as i32, view.side as i32);
    let corner_of = |pos: Pos| (pos.col as i32 * TILE.0, pos.row as i32 * TILE.1);
    for pos in cells(view) {
        let ([left, _], ground) = marks(view, pos);
        let side = match left {
            '[' => WHITE,
            '<' => HELD_SIDE,
            _ => ground,
        };
        pixels.paint(corner_of(pos), |x, _| Some(if x == 0 || x > SIDE { side } else { ground }));
    }
    for piece in view.pieces() {
        if is_flashing(&piece) {
            pixels.paint(corner_of(piece.pos), |_, _| Some(FLASH));
        }
        let ink = piece.fading.map(|left| if left > Piece::CELL / 4 { WHITE } else { CURSOR });
        pixels.figure(offset(&piece, TILE), piece.figure, ink);
    }
    pixels.draw(canvas, corner);
    Place { corner, tile: TILE }
}

/// Numbered on the left and above `corner`. With no colour, a gem is its letter.
pub fn in_characters(canvas: &mut Canvas, view: &View, corner: At, colour: bool) -> Place {
    let at = |(col, row): At, x| (corner.0 + LETTER.0 * col + x, corner.1 + row);
    for i in 0..view.side as i32 {
        canvas.write(at((i, -1), 1), PLAIN, &(i + 1).to_string());
        canvas.write(at((-1, i), 1), PLAIN, &(i + 1).to_string());
    }
    for pos in cells(view) {
        let ([left, right], ground) = marks(view, pos);
        let text = format!("{left} {right}");
        canvas.write(at((pos.col as i32, pos.row as i32), 0), (Some(WHITE), Some(ground)), &text);
    }
    for piece in view.pieces() {
        let (cell @ (col, row), sprite) = (offset(&piece, (1, 1)), Sprite::of(piece.figure));
        let pos = Pos::new(row as usize, col as usize);
        if pos.row.max(pos.col) >= view.side {
            continue;
        }
        let glyph = match piece.figure {
            Figure::Gem(gem) if !colour => gem.letter().into(),
            _ => sprite.glyph,
        };
        let pen = (Some(sprite.colour()), Some(marks(view, pos).1));
        match piece.fading {
            _ if is_flashing(&piece) => {
                canvas.write(at(cell, 0), (pen.0, Some(FLASH)), &format!("+{glyph}+"))
            }
            Some(_) => canvas.write(at(cell, 1), pen, "+"),
            None => canvas.write(at(cell, 1), pen, &glyph.to_string()),
        }
    }
    Place { corner, tile: LETTER }
}

fn cells(view: &View) -> impl Iterator<Item = Pos> {
    let side = view.side;
    (0..side * side).map(move |i| Pos::new(i / side, i % side))
}
