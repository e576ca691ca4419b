//! The last case that a link has answered, on screen.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use gridfall_core::play::{Midend, Page, Replay};

use super::{FRAME, Polled};
use crate::{Line, Link, Micros, Note, Screen};

/// Puts a Diamond board into play, and topples a domino grid again.
#[derive(Debug, Default)]
pub(crate) struct Cases {
    replay: Option<Replay>,
}

impl Cases {
    pub(crate) fn serve<
        D: DrawTarget<Color: From<Rgb565>>,
        const BYTES: usize,
        const QUEUE: usize,
    >(
        &mut self,
        link: &mut Link<'_, impl Line, BYTES, QUEUE>,
        midend: &mut Midend,
        screen: Option<&mut Screen>,
        display: &mut D,
        now: Micros,
        log: &mut dyn FnMut(Note),
    ) -> Result<Polled, D::Error> {
        let is_busy = link.poll(now);
        let mut polled =
            Polled { has_drawn: false, wait: if is_busy { Some(0) } else { link.wait(now) } };
        if let Some(board) = link.take_board(now) {
            midend.receive(board, log);
            polled.wait = Some(0);
        }
        let Some(screen) = screen else { return Ok(polled) };
        if let Some(case) = link.take_new_grid(now)
            && let Some(chain) = link.chain()
        {
            midend.show_grid(log);
            screen.set_grid(chain.rows(), chain.cols());
            self.replay = Some(Replay::new(case));
        }

        let Some(replay) = &mut self.replay else { return Ok(polled) };
        let view = midend.view();
        let Some(chain) = link.chain().filter(|_| view.page == Page::Grid && !replay.has_ended())
        else {
            self.replay = None;
            return Ok(polled);
        };
        // The grid's ground comes first.
        let mut has_more = true;
        if screen.is_drawn(&view) {
            has_more = replay.step_at_most(screen.cells_a_call(), chain, now, |pos, cell| {
                polled.has_drawn = true;
                screen.draw_cell(display, pos, cell)
            })?;
        }
        Ok(polled.and(Polled { has_drawn: false, wait: Some(if has_more { 0 } else { FRAME }) }))
    }
}
