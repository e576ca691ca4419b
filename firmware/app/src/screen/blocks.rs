//! The display as a grid of blocks that line up with the gems' cells. A block is painted in
//! RAM and sent in one piece, and only when its shapes change. So nothing flickers, and no
//! frame buffer is needed.

use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::paint::{Block, Painters, overlap};
use super::palette::NIGHT;
use super::plan::Plan;
use super::scene::Scene;

/// The most pixels sent in one call, so that even an RP2040 reads its keys often.
pub(super) const BUDGET: u32 = 4096;
/// A plan uses at most 16 by 10 tiles, and a block more each way where they are cut.
const MOST_BLOCKS: usize = 17 * 11;
/// The most pixels painted in RAM at once. A larger block is sent in strips.
const STRIP: u32 = 24 * 24;
/// The fingerprints of a block that was never drawn, and of one with no shapes.
const UNKNOWN: u32 = 0;
const EMPTY: u32 = 1;

#[derive(Debug)]
pub(super) struct Blocks {
    /// The first block's corner, which may be outside the display.
    origin: Point,
    side: i32,
    rows: usize,
    cols: usize,
    /// The fingerprint of each block on the display, column by column.
    shown: [u32; MOST_BLOCKS],
    /// Where the next call starts, so that every block gets its turn.
    next: usize,
    cursor: Rectangle,
    /// The rows of pixels whose margins, outside what the plan uses, are yet to be cleared.
    uncleared: Range<i32>,
}

impl Blocks {
    pub(super) fn new(plan: &Plan) -> Self {
        let side = plan.scale.tile;
        let before = |board: i32, used: i32| ((board - used) as u32).next_multiple_of(side);
        let Plan { board, used, .. } = plan;
        let origin = board.top_left
            - Size::new(
                before(board.top_left.x, used.top_left.x),
                before(board.top_left.y, used.top_left.y),
            );
        let covered = used.top_left + used.size - origin;
        Self {
            origin,
            side: side as i32,
            rows: (covered.y as u32).div_ceil(side) as usize,
            cols: (covered.x as u32).div_ceil(side) as usize,
            shown: [UNKNOWN; MOST_BLOCKS],
            next: 0,
            cursor: Rectangle::zero(),
            uncleared: if plan.used == plan.display { 0..0 } else { plan.display.rows() },
        }
    }

    /// Sends some of the blocks that differ from `scene`. The cursor never waits for its turn.
    #[inline(never)]
    pub(super) fn update<D: DrawTarget<Color: From<Rgb565>>>(
        &mut self,
        display: &mut D,
        plan: &Plan,
        painters: Painters,
        scene: &Scene,
        whole_budget: u32,
    ) -> Result<Progress, D::Error> {
        let (wanted, count) = (self.fingerprints(scene), self.rows * self.cols);
        let mut budget = whole_budget;
        let cursors = [core::mem::replace(&mut self.cursor, scene.cursor), scene.cursor];
        let is_urgent =
            |area| cursors[0] != cursors[1] && cursors.iter().any(|&cursor| overlap(cursor, area));
        for only_urgent in [true, false] {
            for index in (self.next..count).chain(0..self.next) {
                if self.shown[index] == wanted[index] {
                    continue;
                }
                let area = self.area(index).intersection(&plan.used);
                if only_urgent && !is_urgent(area) {
                    continue;
                }
                let Some(left) = budget.checked_sub(area.size.width * area.size.height) else {
                    self.next = index;
                    return Ok(Progress { has_drawn: budget < whole_budget, has_more: true });
                };
                // If the display fails, part of the block may have reached it.
                self.shown[index] = UNKNOWN;
                send(display, plan, painters, scene, area)?;
                self.shown[index] = wanted[index];
                budget = left;
            }
        }
        let first_uncleared = self.uncleared.start;
        self.clear_margins(display, plan, budget)?;
        let has_drawn = budget < whole_budget || self.uncleared.start > first_uncleared;
        Ok(Progress { has_drawn, has_more: !self.uncleared.is_empty() })
    }

    fn clear_margins<D: DrawTarget<Color: From<Rgb565>>>(
        &mut self,
        display: &mut D,
        &Plan { display: whole, used, .. }: &Plan,
        budget: u32,
    ) -> Result<(), D::Error> {
        let rows = (budget / whole.size.width).max(u32::from(budget == BUDGET));
        for y in self.uncleared.clone().take(rows as usize) {
            let gap = if used.rows().contains(&y) {
                used.columns()
            } else {
                whole.top_left.x..whole.top_left.x
            };
            for span in [whole.columns().start..gap.start, gap.end..whole.columns().end] {
                if !span.is_empty() {
                    let area =
                        Rectangle::new(Point::new(span.start, y), Size::new(span.len() as u32, 1));
                    display.fill_solid(&area, NIGHT.into())?;
                }
            }
            self.uncleared.start = y + 1;
        }
        Ok(())
    }

    /// Each block's fingerprint mixes those of the shapes that reach into it.
    fn fingerprints(&self, scene: &Scene) -> [u32; MOST_BLOCKS] {
        let mut prints = [EMPTY; MOST_BLOCKS];
        for item in &scene.items {
            let print = scene.fingerprint(item);
            let area = item.area();
            let corner = area.top_left - self.origin;
            let rows = self.span(corner.y, area.size.height, self.rows);
            for col in self.span(corner.x, area.size.width, self.cols) {
                for block in &mut prints[col * self.rows..][rows.clone()] {
                    *block = (block.rotate_left(5) ^ print).wrapping_mul(0x9e37_79b1);
                }
            }
        }
        prints
    }

    /// The blocks, of `count`, that `len` pixels from `start` reach into.
    fn span(&self, start: i32, len: u32, count: usize) -> Range<usize> {
        let side = self.side as usize;
        let end = ((start + len as i32).max(0) as usize).div_ceil(side).min(count);
        (start.max(0) as usize / side).min(end)..end
    }

    fn area(&self, index: usize) -> Rectangle {
        let place = Point::new((index / self.rows) as i32, (index % self.rows) as i32);
        Rectangle::new(self.origin + place * self.side, Size::new_equal(self.side as u32))
    }
}

/// What a call has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub has_drawn: bool,
    pub has_more: bool,
}

fn send<D: DrawTarget<Color: From<Rgb565>>>(
    display: &mut D,
    plan: &Plan,
    painters: Painters,
    scene: &Scene,
    area: Rectangle,
) -> Result<(), D::Error> {
    let mut buffer = [Rgb565::BLACK; STRIP as usize];
    let Size { width, height } = area.size;
    let strip_height = STRIP / width.max(1);
    for top in (0..height).step_by(strip_height as usize) {
        let size = Size::new(width, strip_height.min(height - top));
        let area = Rectangle::new(area.top_left + Size::new(0, top), size);
        let pixels = &mut buffer[..(size.width * size.height) as usize];
        Block { area, pixels }.paint(scene, plan, painters);
        display.fill_contiguous(&area, pixels.iter().map(|&pixel| pixel.into()))?;
    }
    Ok(())
}
