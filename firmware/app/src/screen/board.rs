//! The board's shapes: its cells, their marks, the pieces, and what is shown over them.

use core::fmt::Write;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Direction;
use gridfall_core::play::{
    Award, Banner, Cell, Figure, Ground, Mark, Mood, Page, Piece, Sketch, View, Words,
};

use super::palette::{AMBER, FLASH, GOLD, HELD, HINT, LOSS, NIGHT, PALE, PINK, RIM, TARGET, WHITE};
use super::plan::{Plan, centred, size_of_text};
use super::scene::{Cells, Scene, Shape};

/// Adds shapes for some cells to a scene.
pub(super) struct Board<'a> {
    pub scene: &'a mut Scene,
    pub plan: &'a Plan,
    pub cells: Cells,
}

/// The game's cells, as large as their place allows.
pub(super) fn cells(plan: &Plan, view: &View<'_>) -> Cells {
    let side = view.side.max(1) as u32;
    let size = plan.board.size.width / side;
    Cells { area: centred(plan.board, Size::new_equal(size * side)), size }
}

pub(super) fn add(scene: &mut Scene, plan: &Plan, view: &View<'_>) {
    let mut board = Board { scene, plan, cells: cells(plan, view) };
    let is_in_play = view.page == Page::Board;
    board.add_cells(&|visit| view.cells().for_each(|cell| visit(&cell)), is_in_play);
    if is_in_play {
        for award in view.awards() {
            board.add_award(award);
        }
        if let Some(banner) = view.banner() {
            board.add_banner(&banner);
        }
    }
}

/// A page of help's picture, with its top left at `corner`.
pub(super) fn add_sketch(scene: &mut Scene, plan: &Plan, sketch: &Sketch, corner: Point) {
    let area = Rectangle::new(corner, size_of_sketch(plan, sketch));
    let mut board = Board { scene, plan, cells: Cells { area, size: plan.scale.tile } };
    board.add_cells(&|visit| sketch.cells().for_each(|cell| visit(&cell)), true);
}

pub(super) fn size_of_sketch(plan: &Plan, sketch: &Sketch) -> Size {
    let (rows, cols) = sketch.size();
    Size::new(cols as u32, rows as u32) * plan.scale.tile
}

/// Gives each cell to a visitor.
type EachCell<'a> = &'a dyn Fn(&mut dyn FnMut(&Cell));

impl Board<'_> {
    /// A piece may reach into other cells, so each layer goes over all of the one before.
    fn add_cells(&mut self, each: EachCell<'_>, has_marks: bool) {
        let (area, rim) = (self.cells.area, self.plan.scale.rim);
        if self.plan.is_colour {
            self.scene.add(area.offset(rim as i32), Shape::Frame(RIM, rim as u8));
            self.scene.add(area, Shape::Chequer(self.cells.size as u8));
        }
        each(&mut |cell| self.add_ground(cell, has_marks));
        each(&mut |cell| self.add_piece(cell));
        if has_marks {
            let mut cursor = None;
            each(&mut |cell| {
                self.add_outline(cell);
                if matches!(cell.mark, Mark::Cursor | Mark::Held) {
                    cursor = Some(*cell);
                }
            });
            if let Some(cell) = cursor {
                self.add_cursor(&cell);
            }
        }
    }

    fn add_ground(&mut self, cell: &Cell, has_marks: bool) {
        let area = self.cells.of(cell.pos);
        if !self.plan.is_colour {
            // With no chequer to show it, an empty cell has a dot.
            if cell.piece.is_none() && cell.ground != Some(Ground::Hole) {
                self.scene.add(centred(area, Size::new(1, 1)), Shape::Fill(WHITE));
            }
            return;
        }
        match cell.mark {
            _ if !has_marks => {}
            Mark::Held => self.scene.add(area, Shape::Fill(HELD)),
            _ if cell.is_hinted => self.scene.add(area, Shape::Fill(HINT)),
            Mark::Target => self.scene.add(area, Shape::Fill(TARGET)),
            Mark::Plain | Mark::Cursor | Mark::Cleared => {}
        }
        let is_flashing = cell.piece.is_some_and(|piece| piece.fading.is_some());
        match cell.ground {
            _ if is_flashing && cell.flare.is_none() => self.scene.add(area, Shape::Fill(FLASH)),
            Some(Ground::Hole) => self.scene.add(area, Shape::Hole),
            Some(Ground::Frost) => self.scene.add(area, Shape::Frost),
            None => {}
        }
    }

    fn add_piece(&mut self, cell: &Cell) {
        let area = self.cells.of(cell.pos);
        if let Some(piece) = cell.piece {
            let offset = Point::new(piece.right, piece.down) * self.cells.size as i32 / Piece::CELL;
            let part = piece.fading.or(piece.toppling).unwrap_or(Piece::CELL);
            self.add_figure(piece.figure, area.translate(offset), part);
        }
        if let Some(flare) = cell.flare {
            self.scene.add(area, Shape::Flare(flare));
        }
    }

    /// `part` of `Piece::CELL` is how much is left of a gem, or how far a domino is down.
    pub(super) fn add_figure(&mut self, figure: Figure, cell: Rectangle, part: i32) {
        if let Figure::Standing | Figure::Missed | Figure::Aimed(_) | Figure::Fallen(_) = figure {
            return self.scene.add(cell, Shape::Domino { figure, down: part as i16 });
        }
        let size = self.plan.scale.sprites.side * part / Piece::CELL;
        let area = centred(cell, Size::new_equal(size as u32));
        // A new gem comes in from above the board.
        let shown = area.intersection(&self.cells.area);
        if !shown.is_zero_sized() {
            let cut = shown.top_left - area.top_left;
            let (cut, size) = ([cut.x as u8, cut.y as u8], size as u8);
            self.scene.add(shown, Shape::Gem { figure, cut, size });
        }
    }

    fn add_outline(&mut self, cell: &Cell) {
        let area = self.cells.of(cell.pos);
        let is_colour = self.plan.is_colour;
        match cell.mark {
            // The gap keeps it apart from the next one.
            Mark::Target if !is_colour => {
                let size = area.size - Size::new(1, 1);
                self.scene.add(Rectangle::new(area.top_left, size), Shape::Reverse);
            }
            Mark::Target => self.scene.add(area.offset(-1), Shape::Frame(AMBER, 1)),
            Mark::Cleared | Mark::Held if !is_colour => self.scene.add(area, Shape::Dots),
            Mark::Cleared => self.scene.add(area.offset(-1), Shape::Frame(FLASH, 1)),
            Mark::Plain | Mark::Cursor | Mark::Held => {}
        }
        if cell.is_hinted && is_colour {
            // It reaches beyond the cell, so that the cursor does not hide it.
            self.scene.add(area.offset(1), Shape::Frame(PINK, self.thickness() + 1));
        } else if cell.is_hinted {
            self.scene.add(area, Shape::Dots);
        }
    }

    fn thickness(&self) -> u8 {
        self.plan.scale.rim.max(1) as u8
    }

    fn add_cursor(&mut self, cell: &Cell) {
        let area = self.cells.of(cell.pos);
        let colour = if cell.mark == Mark::Held { AMBER } else { WHITE };
        if cell.ground == Some(Ground::Frost) {
            // A dark line inside it keeps it from melting into the pale frost.
            self.scene.add(area, Shape::Frame(NIGHT, 2 * self.thickness()));
        }
        let frame = Shape::Frame(colour, self.thickness());
        self.scene.add(area, if self.plan.is_colour { frame } else { Shape::Reverse });
        self.scene.cursor = area;
        let Some(way) = cell.arrow else { return };
        match cell.piece.map(|piece| piece.figure) {
            // An arrow over a domino could not be told from it, so it takes its place.
            Some(Figure::Aimed(_)) if !self.plan.is_colour => {
                self.scene.add(area, Shape::ArrowTile(way));
            }
            Some(Figure::Aimed(_)) => {
                let size = (self.cells.size * 5 / 4).min(self.plan.scale.tile * 3 / 2);
                self.add_arrow(area, way, size);
            }
            _ => self.add_arrow(area, way, self.plan.scale.tile * 3 / 4),
        }
    }

    /// On the edge or the corner of the cell, or as near to that as the board allows.
    fn add_arrow(&mut self, cell: Rectangle, way: Direction, size: u32) {
        let (down, right) = way.delta();
        let mut area = Rectangle::with_center(cell.center(), Size::new_equal(size));
        area.top_left += Point::new(right, down) * (self.cells.size as i32 / 2);
        let bounds = self.cells.area.offset(self.plan.scale.rim as i32);
        self.scene.add(moved_within(area, bounds), Shape::Arrow(way));
    }

    fn add_award(&mut self, award: Award) {
        let mut text = Words::new();
        let _ = write!(text, "{award}");
        let font =
            if self.plan.scale.rim > 0 { self.plan.scale.text } else { self.plan.scale.small };
        let size = size_of_text(font, text.len());
        let label =
            Rectangle::with_center(self.cells.of(award.pos()).center(), size + Size::new(4, 2));
        let label = moved_within(label, self.cells.area);
        let (ground, ink) = if award.is_bonus() { (GOLD, NIGHT) } else { (NIGHT, WHITE) };
        self.scene.add(label, Shape::Fill(ground));
        self.scene.write(centred(label, size).top_left, font, ink, &text);
    }

    fn add_banner(&mut self, Banner { lines, mood }: &Banner) {
        let (scale, board) = (self.plan.scale, self.cells.area);
        let (fonts, padding) = match mood {
            // One colour has no room for more than its smallest font.
            _ if !self.plan.is_colour => ([scale.small; 2], scale.tile / 3),
            Mood::Lesson => ([scale.text; 2], scale.tile / 6),
            Mood::Win | Mood::Loss => ([scale.large, scale.text], scale.tile / 3),
        };
        let (ground, ink): (Rgb565, _) = match mood {
            Mood::Win => (GOLD, NIGHT),
            Mood::Loss => (LOSS, WHITE),
            Mood::Lesson => (PALE, NIGHT),
        };
        let sizes = [0, 1].map(|i| size_of_text(fonts[i], lines[i].len()));
        let width = sizes[0].width.max(sizes[1].width) + 2 * padding;
        let size = Size::new(width, sizes[0].height + sizes[1].height + 2 * padding);
        let mut banner = Rectangle::with_center(board.center(), size);
        if *mood == Mood::Lesson {
            banner.top_left.y = (board.top_left + board.size - size).y;
        }
        let banner = moved_within(banner, self.plan.used);
        self.scene.add(banner, Shape::Fill(ground));
        if *mood == Mood::Loss {
            self.scene.add(banner, Shape::Frame(ink, 1));
        }
        let mut top = banner.top_left.y + padding as i32;
        for i in 0..2 {
            let left = centred(banner, sizes[i]).top_left.x;
            self.scene.write(Point::new(left, top), fonts[i], ink, &lines[i]);
            top += sizes[i].height as i32;
        }
    }
}

/// `area`, moved as little as will put it inside `bounds`, or at least its top left.
fn moved_within(area: Rectangle, bounds: Rectangle) -> Rectangle {
    let furthest = bounds.top_left + bounds.size - area.size;
    Rectangle::new(area.top_left.component_min(furthest).component_max(bounds.top_left), area.size)
}
