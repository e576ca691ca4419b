//! The screen: a view in, pixels out. Only what has changed is drawn.

mod domino;
mod layout;
mod pages;
mod sprite;
mod tiles;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::prelude::*;
use gridfall_core::play::{Command, Lines, Page, View};
use layout::Layout;
pub use layout::TooSmall;
use pages::{KeyNames, Painter, Status};
use tiles::{Scene, Tiles};

/// What a display shows. It does not own the display, and needs no frame buffer.
pub struct Screen {
    layout: Layout,
    names: KeyNames,
    page: Option<Page>,
    /// That of the last view that was drawn in full.
    revision: Option<u32>,
    lines: Lines,
    status: Status,
    tiles: Tiles,
}

impl Screen {
    /// Lays itself out for `display`. `name` says what to call the key that gives a
    /// command, so that the pages speak only of keys that the board has.
    pub fn new<D: DrawTarget>(
        display: &D,
        name: impl Fn(Command) -> Option<&'static str>,
    ) -> Result<Self, TooSmall> {
        let is_colour = <D::Color as PixelColor>::Raw::BITS_PER_PIXEL > 1;
        let (layout, names) =
            (Layout::new(display.bounding_box(), is_colour)?, KeyNames::new(name));
        let (lines, status, tiles) = (Lines::new(), Status::default(), Tiles::new());
        Ok(Self { layout, names, page: None, revision: None, lines, status, tiles })
    }

    /// Draws some of what differs from `view`, little enough for the keys to be read
    /// often. Returns whether there is more to draw.
    pub fn draw<D>(&mut self, display: &mut D, view: &View<'_>) -> Result<bool, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        if self.revision == Some(view.revision) {
            return Ok(false);
        }
        let mut painter = Painter { display, layout: &self.layout, names: &self.names };
        if self.page != Some(view.page) {
            painter.backdrop(view.page, self.page.replace(view.page) == Some(Page::Board))?;
            (self.lines, self.status, self.tiles) = (Lines::new(), Status::default(), Tiles::new());
        }
        let mut has_more = false;
        if view.page == Page::Board {
            let status = Status::of(view);
            if self.status != status {
                painter.status(&status)?;
                self.status = status;
            }
            has_more = self.tiles.update(display, &self.layout, &Scene::new(view, &self.layout))?;
        } else {
            let lines = view.lines();
            painter.lines(view.page, &lines, &self.lines)?;
            self.lines = lines;
        }
        self.revision = (!has_more).then_some(view.revision);
        Ok(has_more)
    }
}
