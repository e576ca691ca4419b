//! The board's shapes: its cells, their marks, the pieces, and what is shown over them.

use core::fmt::Write;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::play::{Award, Figure, Mark, Page, Piece, Sketch, View, Words};
use gridfall_core::{Direction, Pos};

use super::blast::Layer;
use super::palette::{AMBER, FLASH, GOLD, HELD, HINT, NIGHT, RIM, TARGET, WHITE};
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
    let cells = cells(plan, view);
    let mut board = Board { scene, plan, cells };
    board.add_ground();
    let is_in_play = view.page == Page::Board;
    if is_in_play {
        board.add_marks(view);
    }
    board.add_scenery(view, Layer::UnderPieces);
    let mut is_occupied = [[false; 8]; 8];
    for piece in view.pieces() {
        board.add_piece(&piece, view);
        is_occupied[piece.pos.row][piece.pos.col] = true;
    }
    for pos in (0..view.side * view.side).map(|i| Pos::new(i / view.side, i % view.side)) {
        if !is_occupied[pos.row][pos.col] {
            board.add_empty(pos);
        }
    }
    board.add_scenery(view, Layer::OverPieces);
    if is_in_play {
        board.add_cursor(view);
        for award in view.awards() {
            board.add_award(award);
        }
        if let Some(lines) = view.banner() {
            board.add_banner(&lines);
        }
    }
}

/// A page of help's picture, with its top left at `corner`.
pub(super) fn add_sketch(scene: &mut Scene, plan: &Plan, sketch: Sketch, corner: Point) {
    let cells =
        Cells { area: Rectangle::new(corner, size_of_sketch(plan, sketch)), size: plan.scale.tile };
    let mut board = Board { scene, plan, cells };
    board.add_ground();
    for (pos, figure, mark) in sketch.cells() {
        match mark {
            Mark::Held(_) => board.add_mark(pos, HELD),
            Mark::Target => board.add_target(pos),
            Mark::Plain => {}
        }
        match figure {
            Some(figure) => board.add_figure(figure, cells.of(pos), Piece::CELL),
            None => board.add_empty(pos),
        }
    }
    for (pos, figure, mark) in sketch.cells() {
        match (figure, mark) {
            (Some(Figure::Aimed(way)), _) => board.add_aim(pos, way),
            (_, Mark::Held(way)) => board.add_arrow(pos, way, plan.scale.tile * 3 / 4),
            _ => {}
        }
    }
}

pub(super) fn size_of_sketch(plan: &Plan, sketch: Sketch) -> Size {
    Size::new(sketch.cols() as u32, sketch.rows() as u32) * plan.scale.tile
}

impl Board<'_> {
    fn add_ground(&mut self) {
        let (area, rim) = (self.cells.area, self.plan.scale.rim);
        if self.plan.is_colour {
            self.scene.add(area.offset(rim as i32), Shape::Frame(RIM, rim as u8));
            self.scene.add(area, Shape::Chequer(self.cells.size as u8));
        }
    }

    fn add_scenery(&mut self, view: &View<'_>, layer: Layer) {
        if let Some(blast) = self.plan.blast {
            (blast.add_scenery)(self, view, layer);
        }
    }

    /// With no chequer to show it, an empty cell has a dot.
    fn add_empty(&mut self, pos: Pos) {
        if !self.plan.is_colour {
            self.scene.add(centred(self.cells.of(pos), Size::new(1, 1)), Shape::Fill(WHITE));
        }
    }

    fn add_marks(&mut self, view: &View<'_>) {
        for pos in view.targets.into_iter().flatten() {
            if pos.row < view.side && pos.col < view.side {
                self.add_target(pos);
            }
        }
        for pos in view.hint.into_iter().flatten() {
            self.add_mark(pos, HINT);
        }
        if view.aim.is_some() {
            self.add_mark(view.cursor, HELD);
        }
    }

    fn add_mark(&mut self, pos: Pos, ground: Rgb565) {
        let shape = if self.plan.is_colour { Shape::Fill(ground) } else { Shape::Dots };
        self.scene.add(self.cells.of(pos), shape);
    }

    fn add_target(&mut self, pos: Pos) {
        self.add_mark(pos, TARGET);
        if self.plan.is_colour {
            self.scene.add(self.cells.of(pos).offset(-1), Shape::Frame(AMBER, 1));
        }
    }

    fn add_piece(&mut self, piece: &Piece, view: &View<'_>) {
        let mut area = self.cells.of(piece.pos);
        if piece.fading.is_some() && self.plan.is_colour && view.flare(piece.pos).is_none() {
            self.scene.add(area, Shape::Fill(FLASH));
        }
        area.top_left += Point::new(piece.right, piece.down) * self.cells.size as i32 / Piece::CELL;
        self.add_figure(piece.figure, area, piece.fading.or(piece.toppling).unwrap_or(Piece::CELL));
    }

    /// `part` of `Piece::CELL` is how much is left of a gem, or how far a domino is down.
    pub(super) fn add_figure(&mut self, figure: Figure, cell: Rectangle, part: i32) {
        match figure {
            Figure::Gem(_)
            | Figure::RowBeam(_)
            | Figure::ColumnBeam(_)
            | Figure::Bomb(_)
            | Figure::Prism => self.add_gem(figure, cell, part),
            Figure::Standing | Figure::Missed | Figure::Aimed(_) | Figure::Fallen(_) => {
                self.scene.add(cell, Shape::Domino { figure, down: part as i16 });
            }
        }
    }

    fn add_gem(&mut self, figure: Figure, cell: Rectangle, part: i32) {
        let size = self.plan.scale.sprites.side * part / Piece::CELL;
        let area = centred(cell, Size::new_equal(size as u32));
        let (left, top) = (area.top_left.x as i16, area.top_left.y as i16);
        // A new gem comes in from above the board.
        let shown = area.intersection(&self.cells.area);
        if !shown.is_zero_sized() {
            self.scene.add(shown, Shape::Gem { figure, left, top, size: size as u8 });
        }
    }

    fn add_cursor(&mut self, view: &View<'_>) {
        // While the game waits for a single key, there is nothing to point at.
        if !view.keys().any(|key| key.command.is_none()) {
            return;
        }
        let area = self.cells.of(view.cursor);
        let colour = if view.aim.is_some() { AMBER } else { WHITE };
        let frame = Shape::Frame(colour, self.plan.scale.rim.max(1) as u8);
        self.scene.add(area, if self.plan.is_colour { frame } else { Shape::Reverse });
        self.scene.cursor = area;
        if let (Some(way), Some(_)) = (view.aim, view.targets) {
            self.add_aim(view.cursor, way);
        }
    }

    /// In one colour, an arrow over a domino could not be told from it, so it takes its place.
    fn add_aim(&mut self, pos: Pos, way: Direction) {
        if self.plan.is_colour {
            self.add_arrow(pos, way, (self.cells.size * 5 / 4).min(self.plan.scale.tile * 3 / 2));
        } else {
            self.scene.add(self.cells.of(pos), Shape::ArrowTile(way));
        }
    }

    /// On the edge or the corner of the cell, or as near to that as the board allows.
    fn add_arrow(&mut self, pos: Pos, way: Direction, size: u32) {
        let (down, right) = way.delta();
        let (cell, half) = (self.cells.of(pos), self.cells.size as i32 / 2);
        let mut area = Rectangle::with_center(cell.center(), Size::new_equal(size));
        area.top_left += Point::new(right, down) * half;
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

    fn add_banner(&mut self, [first, second]: &[Words; 2]) {
        let scale = self.plan.scale;
        // One colour has no room for more than its smallest font.
        let fonts = if self.plan.is_colour { [scale.large, scale.text] } else { [scale.small; 2] };
        let sizes = [size_of_text(fonts[0], first.len()), size_of_text(fonts[1], second.len())];
        let padding = scale.tile / 3;
        let width = sizes[0].width.max(sizes[1].width) + 2 * padding;
        let size = Size::new(width, sizes[0].height + sizes[1].height + 2 * padding);
        let banner =
            moved_within(Rectangle::with_center(self.cells.area.center(), size), self.plan.used);
        self.scene.add(banner, Shape::Fill(GOLD));
        let mut top = banner.top_left.y + padding as i32;
        for (text, font, size) in [(first, fonts[0], sizes[0]), (second, fonts[1], sizes[1])] {
            self.scene.write(Point::new(centred(banner, size).top_left.x, top), font, NIGHT, text);
            top += size.height as i32;
        }
    }
}

/// `area`, moved as little as will put it inside `bounds`, or at least its top left.
fn moved_within(area: Rectangle, bounds: Rectangle) -> Rectangle {
    let furthest = bounds.top_left + bounds.size - area.size;
    Rectangle::new(area.top_left.component_min(furthest).component_max(bounds.top_left), area.size)
}
