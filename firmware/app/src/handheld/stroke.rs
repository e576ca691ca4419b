//! A finger's path, from landing to lifting, as commands. One stroke is at most one act, and
//! that act comes when the finger lifts.

use embedded_graphics::prelude::Point;
use gridfall_core::play::{Command, Mode, Page, View};
use gridfall_core::{Direction, Pos};

use crate::Screen;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// What was on screen when the finger landed. A stroke means nothing on another page.
    shown: (Page, Mode),
    start: Point,
    last: Point,
    /// What a tap there gives.
    tap: Option<Command>,
    /// The cell whose piece a drag from there moves.
    cell: Option<Pos>,
    path: Path,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Path {
    /// The finger has only slipped a little.
    Tap,
    Drag(Direction),
    /// It went far enough for a drag, and has come back.
    Returned,
    /// Nothing more can come of this stroke.
    Void,
}

impl Stroke {
    pub(super) fn land(start: Point, screen: &Screen, view: &View<'_>) -> Self {
        Self {
            shown: (view.page, view.mode),
            start,
            last: start,
            tap: screen.command_at(start, view),
            cell: screen.cell_near(start, view),
            path: if view.is_too_soon_to_answer() { Path::Void } else { Path::Tap },
        }
    }

    /// Returns the command that shows what lifting here would do, if that has changed.
    pub(super) fn slide(&mut self, to: Point, screen: &Screen, view: &View<'_>) -> Option<Command> {
        self.last = to;
        if self.path == Path::Void || self.shown != (view.page, view.mode) {
            return self.cancel();
        }
        let (down, right) = (to.y.saturating_sub(self.start.y), to.x.saturating_sub(self.start.x));
        let is_far = down.unsigned_abs().max(right.unsigned_abs()) > screen.longest_slip(view);
        let way = view.way_of_drag(down, right).filter(|_| is_far);
        let path = match (way, self.path) {
            (Some(way), _) => Path::Drag(way),
            (None, Path::Tap) => Path::Tap,
            (None, _) => Path::Returned,
        };
        if core::mem::replace(&mut self.path, path) == path {
            return None;
        }
        Some(Command::Drag(self.cell?, way))
    }

    pub(super) fn lift(self, screen: &Screen, view: &View<'_>) -> Option<Command> {
        if self.path == Path::Void || self.shown != (view.page, view.mode) {
            return None;
        }
        match (view.page, self.path) {
            (Page::Board, Path::Drag(_)) => self.cell.map(|_| Command::Release),
            (Page::Board, Path::Returned) => None,
            // The words under the finger may have changed since it landed.
            (_, Path::Tap) => self.tap.filter(|_| self.tap == screen.command_at(self.start, view)),
            // Off the board, a finger may wander as far as it likes within one choice.
            _ => self.tap.filter(|_| self.tap == screen.command_at(self.last, view)),
        }
    }

    /// Makes the stroke void, and returns the command that takes back what it has shown.
    pub(super) fn cancel(&mut self) -> Option<Command> {
        match core::mem::replace(&mut self.path, Path::Void) {
            Path::Drag(_) => Some(Command::Drag(self.cell?, None)),
            Path::Tap | Path::Returned | Path::Void => None,
        }
    }
}
