//! The last case that a link has answered, on screen.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use gridfall_core::diamond::Board;
use gridfall_core::domino::PackedChain;
use gridfall_core::judge::DominoCase;
use gridfall_core::play::{Midend, Modes, Page, Replay};

use super::{FRAME, Handheld, Polled};
use crate::{Line, Link, MILLISECOND, Micros, Note};

/// A domino grid from the link, while it is on screen.
#[derive(Debug)]
pub(super) struct ShownGrid {
    case: DominoCase,
    /// With none, the grid is to be drawn from the start.
    replay: Option<Replay>,
    /// The one before, which may have left dominoes standing that the next must count as fallen.
    interrupted: Option<Replay>,
}

impl ShownGrid {
    /// Its cells are kept only on the display, so they fall again when that has lost them.
    pub(super) fn start_again(&mut self) {
        if let Some(replay) = self.replay.take() {
            self.interrupted = Some(replay);
        }
    }
}

impl<M: Modes> Handheld<M> {
    /// Polls `link`, and puts the last case that it has answered on screen. Call it before
    /// each [`update`](Self::update). The two together send at most 4,096 pixels.
    ///
    /// The list of modes must have [`Received`](crate::Received), or the build stops.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn serve_link<D, const BYTES: usize, const QUEUE: usize>(
        &mut self,
        link: &mut Link<'_, impl Line, BYTES, QUEUE>,
        display: &mut D,
        now: Micros,
        mut log: impl FnMut(Note),
    ) -> Result<Polled, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let mut wait = if link.poll(now) { Some(0) } else { link.wait(now) };
        if link.is_in_use() {
            self.keys.sleep.postpone(now);
        }
        // A display is slow to wake, so that waits until the case is answered.
        if let Some(board) = link.take_board(now) {
            self.show_board(board, now, &mut log);
            wait = Some(0);
        }
        if let Some(case) = link.take_new_grid(now) {
            self.show_grid(case, now, &mut log);
        }
        Ok(self.topple(link.chain(), display, now)?.and(Polled { has_drawn: false, wait }))
    }

    /// Puts a Diamond case's board into play, for a device that reads cases with no [`Link`].
    pub fn show_board(&mut self, board: Board, now: Micros, mut log: impl FnMut(Note)) {
        const { assert!(Midend::<M>::TAKES_BOARDS, "add `Received` to the handheld's modes") };
        self.midend.receive(board, &mut log);
        self.keys.sleep.wake(now);
    }

    /// Gives the screen to a DomiNo Grid case, which [`topple`](Self::topple) then draws.
    pub fn show_grid(&mut self, case: DominoCase, now: Micros, mut log: impl FnMut(Note)) {
        self.midend.show_grid(&mut log);
        self.keys.sleep.wake(now);
        self.grid = Some(ShownGrid { case, replay: None, interrupted: None });
    }

    /// Draws the dominoes of that grid that are due. `chain` is the one in which its case has
    /// run, or `None` once that holds another.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn topple<D, const BYTES: usize, const QUEUE: usize>(
        &mut self,
        chain: Option<&mut PackedChain<BYTES, QUEUE>>,
        display: &mut D,
        now: Micros,
    ) -> Result<Polled, D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        let mut polled = Polled { has_drawn: false, wait: None };
        let Some(grid) = &mut self.grid else { return Ok(polled) };
        let (view, screen) = (self.midend.view(), &mut self.screen);
        let Some(chain) = chain.filter(|_| view.page == Page::Grid) else {
            self.grid = None;
            return Ok(polled);
        };
        if let Some(mut replay) = grid.interrupted.take() {
            let mut hurried = now;
            while !replay.has_ended() {
                hurried = hurried.wrapping_add(1000 * MILLISECOND);
                replay.step(chain, hurried, |_, _| Ok::<_, D::Error>(()))?;
            }
        }
        let replay = grid.replay.get_or_insert_with(|| {
            screen.set_grid(chain.rows(), chain.cols());
            Replay::new(grid.case)
        });
        if replay.has_ended() {
            return Ok(polled);
        }
        // The grid's ground comes first.
        let mut has_more = true;
        if screen.is_drawn(&view) {
            has_more = replay.step_at_most(screen.cells_a_call(), chain, now, |pos, cell| {
                polled.has_drawn = true;
                screen.draw_cell(display, pos, cell)
            })?;
        }
        polled.wait = Some(if has_more { 0 } else { FRAME });
        Ok(polled)
    }
}
