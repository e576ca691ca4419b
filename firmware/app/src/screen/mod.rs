//! The screen: a view in, pixels out. Only what has changed is drawn.
//!
//! `board`, `margins`, `pages` and `grid` turn a view into a `scene` of shapes. `blocks` finds
//! which parts of the display that changes, and `paint` makes their pixels from the pictures in
//! `sprite`, `special`, `domino` and `arrow`.

mod arrow;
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
mod special;
mod sprite;

use blocks::{BUDGET, Blocks, Progress};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use grid::GridPlace;
use gridfall_core::Pos;
use gridfall_core::domino::Cell;
use gridfall_core::play::{Command, DefaultModes, Page, View};
use pages::Sheet;
pub(crate) use paint::Painters;
use phrase::KeyNames;
pub use plan::TooSmall;
pub(crate) use plan::{EVERY_SCALE, Plan, Scales, draw_refusal, only_scale};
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
    scales: Scales,
    painters: Painters,
    plan: Plan,
    names: KeyNames,
    /// That of the last view that was drawn in full.
    revision: Option<u32>,
    blocks: Blocks,
    grid: Option<GridPlace>,
    /// The pixels of the grid's cells that were sent since the view was last drawn.
    cell_pixels: u32,
}

impl Screen {
    /// Lays itself out for `display`.
    ///
    /// `name` says what to call the key that gives a command, so that the pages speak only of
    /// keys that the board has. That of [`Command::Directions`] is used for all four directions. With an
    /// empty name, a page shows only what the command does, to be touched.
    ///
    /// # Errors
    ///
    /// If the display is too small.
    pub fn new<D: DrawTarget>(
        display: &D,
        name: impl Fn(Command) -> Option<&'static str>,
    ) -> Result<Self, TooSmall> {
        let plan = Plan::of(display, EVERY_SCALE)?;
        Ok(Self::with_plan(plan, EVERY_SCALE, const { Painters::of::<DefaultModes>() }, &name))
    }

    pub(crate) fn with_plan(
        plan: Plan,
        scales: Scales,
        painters: Painters,
        name: &dyn Fn(Command) -> Option<&'static str>,
    ) -> Self {
        let (blocks, names) = (Blocks::new(&plan), KeyNames::new(name, plan.is_colour));
        Self { scales, painters, plan, names, revision: None, blocks, grid: None, cell_pixels: 0 }
    }

    /// Whether the display has colour, for [`Midend::set_colour`](gridfall_core::play::Midend::set_colour).
    pub const fn has_colour(&self) -> bool {
        self.plan.is_colour
    }

    /// Has the next calls draw everything again, for a display that has lost its picture.
    pub fn redraw(&mut self) {
        self.blocks = Blocks::new(&self.plan);
        self.revision = None;
    }

    pub(crate) fn set_display(&mut self, display: &impl DrawTarget) -> Result<(), TooSmall> {
        self.plan = Plan::of(display, self.scales)?;
        self.names.is_colour = self.plan.is_colour;
        self.grid = None;
        self.redraw();
        Ok(())
    }

    /// The board has a touch screen, so the page for a seed gets buttons for its digits. Tells
    /// whether it had none until now.
    pub(crate) fn offer_keypad(&mut self) -> bool {
        let is_new = !core::mem::replace(&mut self.names.has_keypad, true);
        if is_new {
            self.revision = None;
        }
        is_new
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
    pub(crate) fn set_grid(&mut self, rows: usize, cols: usize) {
        self.grid = Some(GridPlace::new(&self.plan, rows, cols, self.grid));
        self.revision = None;
    }

    /// Draws a cell of that grid. Its pixels count against the next call that draws the view.
    pub(crate) fn draw_cell<D>(&mut self, to: &mut D, pos: Pos, cell: Cell) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let Some(grid) = &self.grid else { return Ok(()) };
        self.cell_pixels = self.cell_pixels.saturating_add(grid.size.pow(2));
        grid.draw_cell(to, self.plan.is_colour, pos, cell)
    }

    /// What a tap at `point` asks for: the cell, the choice or the key's name under it. On a
    /// page that any key leaves, a tap anywhere does.
    pub(crate) fn command_at(&self, point: Point, view: &View<'_>) -> Option<Command> {
        if matches!(view.page, Page::Help | Page::Grid) {
            return Some(Command::Select);
        }
        let mut scene = Scene::default();
        // The keys' names stand clear of the board.
        scene.finger = Some(point).filter(|_| self.cell_near(point, view).is_none());
        self.compose(&mut scene, view);
        let cell = (view.page == Page::Board).then(|| board::cells(&self.plan, view).at(point));
        scene.touched.or(cell.map(Command::Point))
    }

    /// The cell of a board in play that is at `point`, or that a finger there has just missed.
    pub(crate) fn cell_near(&self, point: Point, view: &View<'_>) -> Option<Pos> {
        let cells = board::cells(&self.plan, view);
        let is_near = cells.area.offset(self.plan.scale.tile as i32 / 4).contains(point);
        let nearest =
            point.component_max(cells.area.top_left).component_min(cells.area.bottom_right()?);
        (is_near && view.page == Page::Board).then(|| cells.at(nearest))
    }

    /// The side of a cell of the board, in pixels.
    pub(crate) fn cell_size(&self, view: &View<'_>) -> u32 {
        board::cells(&self.plan, view).size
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
        let budget = BUDGET.saturating_sub(core::mem::take(&mut self.cell_pixels));
        if self.is_drawn(view) {
            return Ok(Progress::default());
        }
        self.revision = None;
        let progress = self.update(display, view, budget)?;
        self.revision = (!progress.has_more).then_some(view.revision);
        Ok(progress)
    }

    pub(crate) fn is_drawn(&self, view: &View<'_>) -> bool {
        self.revision == Some(view.revision)
    }

    // Not inlined, so that a poll with nothing to draw makes no room for a scene.
    #[inline(never)]
    fn update<D>(&mut self, to: &mut D, view: &View<'_>, budget: u32) -> Result<Progress, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let mut scene = Scene::default();
        self.compose(&mut scene, view);
        self.blocks.update(to, &self.plan, self.painters, &scene, budget)
    }

    // Not inlined, so that composing and painting take turns with the same stack.
    #[inline(never)]
    fn compose(&self, scene: &mut Scene, view: &View<'_>) {
        let Self { plan, names, .. } = self;
        match view.page {
            Page::Board => {
                board::add(scene, plan, view);
                margins::add(scene, plan, names, view);
            }
            Page::GameOver | Page::Question => {
                board::add(scene, plan, view);
                Sheet::new(scene, plan, names, &view.lines()).fill_panel();
            }
            Page::Grid => {
                if let Some(grid) = &self.grid {
                    (grid.add_ground)(grid, scene, plan);
                }
            }
            // The title, the seed, the help, and any other that is only lines.
            _ => Sheet::new(scene, plan, names, &view.lines()).fill_page(),
        }
        if view.is_saving_failed && !matches!(view.page, Page::Board | Page::Grid) {
            margins::add_warning(scene, plan);
        }
    }
}
