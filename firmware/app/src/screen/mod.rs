//! The screen: a view in, pixels out. Only what has changed is drawn.
//!
//! `board`, `margins`, `pages` and `grid` turn a view into a `scene` of shapes. `blocks` finds
//! which parts of the display that changes, and `paint` makes their pixels.

mod blocks;
mod board;
mod domino;
mod grid;
mod margins;
mod pages;
mod paint;
mod palette;
mod phrase;
mod plan;
mod scene;
mod sprite;

use blocks::{BUDGET, Blocks, Progress};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawData;
use embedded_graphics::prelude::*;
use grid::GridPlace;
use gridfall_core::Pos;
use gridfall_core::domino::Cell;
use gridfall_core::play::{Command, Page, View};
use pages::Sheet;
use phrase::KeyNames;
use plan::Plan;
pub use plan::TooSmall;
pub(crate) use plan::draw_refusal;
use scene::Scene;

/// What a display shows. It does not own the display, and needs no frame buffer.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::DrawTarget};
/// use gridfall_app::Screen;
/// use gridfall_core::play::{Command, Midend};
///
/// fn show_the_title<D: DrawTarget<Color = Rgb565>>(display: &mut D) -> Result<(), D::Error> {
///     let name = |command| (command == Command::Select).then_some("Fire");
///     let mut screen = Screen::new(display, name).expect("a display that is large enough");
///     let games: Midend = Midend::new();
///     while screen.draw(display, &games.view())? {}
///     Ok(())
/// }
/// ```
#[derive(Debug)]
pub struct Screen {
    plan: Plan,
    names: KeyNames,
    /// That of the last view that was drawn in full.
    revision: Option<u32>,
    blocks: Blocks,
    grid: Option<GridPlace>,
}

impl Screen {
    /// Lays itself out for `display`.
    ///
    /// `name` says what to call the key that gives a command, so that the pages speak only of
    /// keys that the board has. That of `Move(North)` is used for all four directions. With an
    /// empty name, a page shows only what the command does, to be touched.
    ///
    /// # Errors
    ///
    /// If the display is too small.
    pub fn new<D: DrawTarget>(
        display: &D,
        name: impl Fn(Command) -> Option<&'static str>,
    ) -> Result<Self, TooSmall> {
        let is_colour = <D::Color as PixelColor>::Raw::BITS_PER_PIXEL > 1;
        let plan = Plan::new(display.bounding_box(), is_colour)?;
        let blocks = Blocks::new(&plan);
        Ok(Self { plan, names: KeyNames::new(name, is_colour), revision: None, blocks, grid: None })
    }

    /// Draws some of what differs from `view`: at most 4,096 pixels, so that the keys can be
    /// read often. Returns whether there is more to draw.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn draw<D>(&mut self, display: &mut D, view: &View<'_>) -> Result<bool, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        Ok(self.draw_some(display, view)?.has_more)
    }

    /// Makes [`Page::Grid`] an empty grid of this shape, scaled down if it is large. Once
    /// [`draw`](Self::draw) has no more to do, its cells can be drawn.
    pub fn set_grid(&mut self, rows: usize, cols: usize) {
        self.grid = Some(GridPlace::new(&self.plan, rows, cols, self.grid));
        self.revision = None;
    }

    /// Draws a cell of that grid.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn draw_cell<D>(&self, display: &mut D, pos: Pos, cell: Cell) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let Some(grid) = &self.grid else { return Ok(()) };
        grid.draw_cell(display, self.plan.is_colour, pos, cell)
    }

    /// What a touch at `point` asks for: the cell, the choice or the key's name under it. On a
    /// page that any key leaves, a touch on nothing leaves it.
    pub fn command_at(&self, point: Point, view: &View<'_>) -> Option<Command> {
        let mut scene = Scene::default();
        self.compose(&mut scene, view);
        let is_left_by_any_key = matches!(view.page, Page::GiveUp | Page::Help | Page::Grid);
        scene.command_at(point).or(is_left_by_any_key.then_some(Command::Cancel))
    }

    /// The cell at `point`, which may be off the board, while a board is in play.
    pub(crate) fn cell_at(&self, point: Point, view: &View<'_>) -> Option<Pos> {
        (view.page == Page::Board).then(|| board::cells(&self.plan, view).at(point))
    }

    /// How many cells of the grid may be drawn between two readings of the keys.
    pub(crate) fn cells_a_call(&self) -> usize {
        // Each cell also costs the display a few commands, however small it is.
        let pixels = self.grid.map_or(1, |grid| grid.size.pow(2)).max(16);
        (BUDGET / pixels).max(1) as usize
    }

    pub(crate) fn draw_some<D>(
        &mut self,
        display: &mut D,
        view: &View<'_>,
    ) -> Result<Progress, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        if self.is_drawn(view) {
            return Ok(Progress::default());
        }
        let progress = self.update(display, Some(view))?;
        self.revision = (!progress.has_more).then_some(view.revision);
        Ok(progress)
    }

    pub(crate) fn is_drawn(&self, view: &View<'_>) -> bool {
        self.revision == Some(view.revision)
    }

    /// With no view, it draws the grid's page.
    // Not inlined, so that a poll with nothing to draw makes no room for a scene.
    #[inline(never)]
    pub(crate) fn update<D>(
        &mut self,
        display: &mut D,
        view: Option<&View<'_>>,
    ) -> Result<Progress, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let mut scene = Scene::default();
        match view {
            Some(view) => self.compose(&mut scene, view),
            None => self.compose_grid(&mut scene),
        }
        self.blocks.update(display, &self.plan, &scene)
    }

    fn compose(&self, scene: &mut Scene, view: &View<'_>) {
        let Self { plan, names, .. } = self;
        match view.page {
            Page::Board => {
                board::add(scene, plan, view);
                margins::add(scene, plan, names, view);
            }
            Page::GameOver | Page::GiveUp => {
                board::add(scene, plan, view);
                Sheet::new(scene, plan, names, &view.lines()).fill_panel();
            }
            Page::Grid => self.compose_grid(scene),
            // The title, the seed, the help, and any other that is only lines.
            _ => Sheet::new(scene, plan, names, &view.lines()).fill_page(),
        }
        if view.is_saving_failed && view.page != Page::Grid {
            margins::add_warning(scene, plan, view.page, "Not saving");
        }
    }

    fn compose_grid(&self, scene: &mut Scene) {
        if let Some(grid) = &self.grid {
            grid.add_ground(scene, &self.plan);
        }
    }
}
