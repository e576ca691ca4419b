//! The board as 64 tiles. Each is composed in RAM and sent in one piece, and only
//! when it changes, so nothing flickers and no frame buffer is needed.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Pos;
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Figure, Piece, View};

use super::domino;
use super::layout::{LARGEST_TILE, Layout, SIDE, Scale};
use super::sprite::{NIGHT, rgb};

/// Tiles sent in one call, so that the keys are read often even while all move.
const BATCH: usize = 8;
pub const DARK: Rgb565 = rgb(24, 28, 56);

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    /// On no board, so it also stands for a tile that was never drawn.
    Page,
    Dark,
    Light,
    Hint,
    Held,
    Flash,
}

impl Ground {
    const fn colour(self) -> Rgb565 {
        match self {
            Self::Page => NIGHT,
            Self::Dark => DARK,
            Self::Light => rgb(36, 40, 72),
            Self::Hint => rgb(0, 120, 128),
            Self::Held => rgb(112, 88, 16),
            Self::Flash => rgb(200, 200, 232),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cursor {
    Elsewhere,
    Over,
    Holding,
}

/// A figure whose centre is this many pixels from the tile's.
#[derive(Clone, Copy, PartialEq)]
struct Placed {
    figure: Figure,
    dx: i8,
    dy: i8,
    size: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    ground: Ground,
    cursor: Cursor,
    /// Gems keep a tile apart as they fall, so at most two cross one.
    figures: [Option<Placed>; 2],
}

impl Tile {
    const BLANK: Self =
        Self { ground: Ground::Page, cursor: Cursor::Elsewhere, figures: [None; 2] };

    pub fn lone(gem: Gem, scale: &Scale) -> Self {
        let figure =
            Placed { figure: Figure::Gem(gem), dx: 0, dy: 0, size: scale.sprites.side as u8 };
        Self { figures: [Some(figure), None], ..Self::BLANK }
    }

    pub fn draw<D: DrawTarget<Color: From<Rgb565>>>(
        &self,
        to: &mut D,
        layout: &Layout,
        at: Point,
    ) -> Result<(), D::Error> {
        let (tile, mut pixels) = (layout.scale.tile, [NIGHT; LARGEST_TILE * LARGEST_TILE]);
        let pixels = &mut pixels[..(tile * tile) as usize];
        if layout.is_colour {
            self.paint_in_colour(pixels, layout.scale);
        } else {
            self.paint_in_one_colour(pixels, layout.scale);
        }
        let area = Rectangle::new(at, Size::new_equal(tile as u32));
        to.fill_contiguous(&area, pixels.iter().map(|&pixel| pixel.into()))
    }

    fn paint_in_colour(&self, pixels: &mut [Rgb565], scale: &Scale) {
        pixels.fill(self.ground.colour());
        self.paint_figures(pixels, scale, None);
        let frame = match self.cursor {
            Cursor::Elsewhere => return,
            Cursor::Over => Rgb565::WHITE,
            Cursor::Holding => rgb(255, 200, 0),
        };
        let tile = scale.tile as usize;
        for edge in (0..scale.line as usize).flat_map(|inset| [inset, tile - 1 - inset]) {
            pixels[edge * tile..][..tile].fill(frame);
            pixels.iter_mut().skip(edge).step_by(tile).for_each(|pixel| *pixel = frame);
        }
    }

    /// The cursor and a flash are in reverse. A hint and a held gem have a dotted edge.
    fn paint_in_one_colour(&self, pixels: &mut [Rgb565], scale: &Scale) {
        let is_reversed = (self.cursor != Cursor::Elsewhere) != (self.ground == Ground::Flash);
        let [ground, ink] =
            if is_reversed { [Rgb565::WHITE, NIGHT] } else { [NIGHT, Rgb565::WHITE] };
        pixels.fill(ground);
        self.paint_figures(pixels, scale, Some(ink));
        if matches!(self.ground, Ground::Hint | Ground::Held) {
            let last = scale.tile as usize - 1;
            for i in (0..last).step_by(2) {
                for (x, y) in [(i, 0), (0, i), (last - i, last), (last, last - i)] {
                    pixels[y * (last + 1) + x] = ink;
                }
            }
        }
    }

    fn paint_figures(&self, pixels: &mut [Rgb565], scale: &Scale, ink: Option<Rgb565>) {
        for &Placed { figure, dx, dy, size } in self.figures.iter().flatten() {
            if let Figure::Gem(gem) = figure {
                let size = i32::from(size);
                let corner =
                    Point::new(dx.into(), dy.into()) + Point::new_equal((scale.tile - size) / 2);
                scale.sprites.paint((gem, ink), (corner, size), (pixels, scale.tile));
                continue;
            }
            let square = Rectangle::new(Point::zero(), Size::new_equal(scale.tile as u32));
            for (pixel, at) in pixels.iter_mut().zip(square.points()) {
                if let Some(colour) = domino::pixel(figure, at, scale.tile) {
                    *pixel = ink.unwrap_or(colour);
                }
            }
        }
    }
}

/// What the board should look like now.
pub struct Scene([[Tile; SIDE]; SIDE]);

impl Scene {
    pub fn new(view: &View<'_>, layout: &Layout) -> Self {
        // A smaller board goes in the middle.
        let margin = (SIDE - view.side) / 2;
        let placed = |pos: Pos| Pos::new(pos.row + margin, pos.col + margin);
        let mut scene = Self([[Tile::BLANK; SIDE]; SIDE]);
        for (row, tiles) in scene.0[margin..][..view.side].iter_mut().enumerate() {
            for (col, tile) in tiles[margin..][..view.side].iter_mut().enumerate() {
                tile.ground = [Ground::Dark, Ground::Light][(row + col) % 2];
            }
        }
        for pos in view.hint.into_iter().flatten().map(placed) {
            scene.0[pos.row][pos.col].ground = Ground::Hint;
        }
        let under = &mut scene.0[view.cursor.row + margin][view.cursor.col + margin];
        under.cursor = Cursor::Over;
        if view.aim.is_some() {
            (under.ground, under.cursor) = (Ground::Held, Cursor::Holding);
        }
        view.pieces().for_each(|piece| scene.put(&piece, placed(piece.pos), layout.scale));
        scene
    }

    /// Adds a piece to the one or two tiles that it crosses.
    fn put(&mut self, &Piece { figure, down, right, fading, .. }: &Piece, pos: Pos, scale: &Scale) {
        if fading.is_some() {
            self.0[pos.row][pos.col].ground = Ground::Flash;
        }
        let size = scale.sprites.side * fading.unwrap_or(Piece::CELL) / Piece::CELL;
        let offset = Point::new(right, down);
        let whole = offset / Piece::CELL;
        let rest = (offset - whole * Piece::CELL) * scale.tile / Piece::CELL;
        let beyond = Point::new(rest.x.signum(), rest.y.signum());
        let crossed = if rest == Point::zero() { 1 } else { 2 };
        for past in [Point::zero(), beyond].into_iter().take(crossed) {
            let (step, from_tile) = (whole + past, rest - past * scale.tile);
            let row = self.0.get_mut(pos.row.wrapping_add_signed(step.y as isize));
            let tile =
                row.and_then(|row| row.get_mut(pos.col.wrapping_add_signed(step.x as isize)));
            if let Some(free) = tile.and_then(|tile| tile.figures.iter_mut().find(|f| f.is_none()))
            {
                let (dx, dy) = (from_tile.x as i8, from_tile.y as i8);
                *free = Some(Placed { figure, dx, dy, size: size as u8 });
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
    pub fn update<D: DrawTarget<Color: From<Rgb565>>>(
        &mut self,
        display: &mut D,
        layout: &Layout,
        scene: &Scene,
    ) -> Result<bool, D::Error> {
        let (first, mut drawn) = (self.next_col, 0);
        for col in (first..first + SIDE).map(|col| col % SIDE) {
            let has_turn = drawn < BATCH;
            for row in 0..SIDE {
                let (shown, wanted) = (&mut self.shown[row][col], scene.0[row][col]);
                if *shown != wanted && (has_turn || shown.cursor != wanted.cursor) {
                    let at = Point::new(col as i32, row as i32) * layout.scale.tile;
                    wanted.draw(display, layout, layout.board.top_left + at)?;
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
