//! The screen: a view in, pixels out. Only what has changed is drawn.

mod domino;
mod grid;
mod layout;
mod pages;
mod sprite;
mod tiles;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::prelude::*;
use grid::Grid;
use gridfall_core::Pos;
use gridfall_core::domino::Cell;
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
    grid: Grid,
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
        Ok(Self {
            layout,
            names,
            page: None,
            revision: None,
            lines,
            status,
            tiles,
            grid: Grid::default(),
        })
    }

    /// Starts [`Page::Grid`] with an empty grid of this shape, scaled down if it is large.
    pub fn start_grid<D>(
        &mut self,
        display: &mut D,
        rows: usize,
        cols: usize,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let mut painter = Painter { display, layout: &self.layout, names: &self.names };
        painter.backdrop(*self.page.insert(Page::Grid), false)?;
        painter.status(&Status::of_grid(rows, cols))?;
        let area;
        (self.grid, area) = Grid::new(&self.layout, rows, cols);
        display.fill_solid(&area, tiles::DARK.into())
    }

    /// Draws a cell of that grid.
    pub fn draw_cell<D>(&self, display: &mut D, pos: Pos, cell: Cell) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        self.grid.draw(display, self.layout.is_colour, pos, cell)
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
