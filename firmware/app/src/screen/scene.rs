//! All that a page shows, as a list of shapes from back to front, and what a touch means.

use core::hash::{Hash, Hasher};

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::play::{Command, Figure, Flare};
use gridfall_core::{Direction, Pos};
use hash32::{FnvHasher, Hasher as _};

use super::plan::{Font, size_of_text};

/// The fullest page is a board that is cleared whole, with two shapes in each cell: about 150
/// shapes. A result has about 200 characters.
const MOST_SHAPES: usize = 160;
const MOST_CHARACTERS: usize = 320;

#[derive(Clone, Copy, Hash)]
pub(super) enum Shape {
    Fill(Rgb565),
    /// A board's cells, of this side, in two shades.
    Chequer(u8),
    /// Round the inside of the area, and this wide.
    Frame(Rgb565, u8),
    /// For one colour: a dotted frame, and light and dark exchanged.
    Dots,
    Reverse,
    /// Any figure but a domino. The area may lack this much of its left and of its top.
    Gem {
        figure: Figure,
        cut: [u8; 2],
        size: u8,
    },
    /// A fallen one is down by this much of `Piece::CELL`.
    Domino {
        figure: Figure,
        down: i16,
    },
    Hole,
    Frost,
    Flare(Flare),
    Arrow(Direction),
    /// For one colour: a lit cell with a dark arrow in it.
    ArrowTile(Direction),
    /// Its characters are in the scene's text.
    Text {
        font: FontRef,
        ink: Rgb565,
        start: u16,
        len: u8,
    },
    /// It paints nothing, but makes the area differ from one with another number.
    Tag(u8),
}

/// Fonts are told apart by their size.
#[derive(Clone, Copy)]
pub(super) struct FontRef(pub Font);

impl Hash for FontRef {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.character_size.hash(hasher);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Its left, top, width and height, in half the room of a `Rectangle`.
    bounds: [i16; 4],
    pub shape: Shape,
}

impl Item {
    #[inline]
    pub(super) fn area(&self) -> Rectangle {
        let [left, top, width, height] = self.bounds.map(i32::from);
        Rectangle::new(Point::new(left, top), Size::new(width as u32, height as u32))
    }
}

/// Where a board's cells are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    pub area: Rectangle,
    /// A cell's side, in pixels.
    pub size: u32,
}

impl Cells {
    pub(super) fn of(self, pos: Pos) -> Rectangle {
        let offset = Size::new(pos.col as u32, pos.row as u32) * self.size;
        Rectangle::new(self.area.top_left + offset, Size::new_equal(self.size))
    }

    /// It may be off the board, where a domino at the edge can still be pushed.
    pub(super) fn at(self, point: Point) -> Pos {
        let index =
            |at: i32, start: i32| at.saturating_sub(start).div_euclid(self.size as i32) as usize;
        Pos::new(index(point.y, self.area.top_left.y), index(point.x, self.area.top_left.x))
    }
}

#[derive(Default)]
pub(super) struct Scene {
    pub items: heapless::Vec<Item, MOST_SHAPES>,
    text: heapless::String<MOST_CHARACTERS>,
    /// Where a finger is, and the command of the button that was found under it.
    pub finger: Option<Point>,
    pub touched: Option<Command>,
    /// It is drawn before anything else.
    pub cursor: Rectangle,
}

impl Scene {
    #[inline(never)]
    pub(super) fn add(&mut self, area: Rectangle, shape: Shape) {
        let Rectangle { top_left, size } = area;
        let bounds = [top_left.x as i16, top_left.y as i16, size.width as i16, size.height as i16];
        let added = self.items.push(Item { bounds, shape });
        debug_assert!(added.is_ok(), "a page has too many shapes");
    }

    /// Returns what it covers.
    pub(super) fn write(
        &mut self,
        corner: Point,
        font: Font,
        ink: Rgb565,
        text: &str,
    ) -> Rectangle {
        let area = Rectangle::new(corner, size_of_text(font, text.len()));
        let start = self.text.len() as u16;
        if self.text.push_str(text).is_ok() {
            self.add(area, Shape::Text { font: FontRef(font), ink, start, len: text.len() as u8 });
        }
        area
    }

    /// A later button lies over an earlier one.
    #[inline(never)]
    pub(super) fn add_button(&mut self, area: Rectangle, command: Command) {
        if self.finger.is_some_and(|finger| area.contains(finger)) {
            self.touched = Some(command);
        }
    }

    pub(super) fn characters(&self, start: u16, len: u8) -> &[u8] {
        &self.text.as_bytes()[start.into()..][..len.into()]
    }

    /// It differs if the item looks different.
    pub(super) fn fingerprint(&self, item: &Item) -> u32 {
        let mut hasher = Fingerprinter::default();
        item.bounds.hash(&mut hasher);
        match item.shape {
            Shape::Text { font, ink, start, len } => {
                (font, ink, self.characters(start, len)).hash(&mut hasher)
            }
            shape => shape.hash(&mut hasher),
        }
        hasher.0.finish32()
    }
}

/// Its `write` is not inlined, since each field of each shape would get a copy.
#[derive(Default)]
struct Fingerprinter(FnvHasher);

impl Hasher for Fingerprinter {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
