//! A finger's path, from landing to lifting, as commands. One stroke is at most one act, and
//! that act comes when the finger lifts.

use embedded_graphics::prelude::Point;
use gridfall_core::play::{Command, Mode, Page, View};
use gridfall_core::{Direction, Pos};

use crate::Screen;

/// How many pixels a finger may always move, each way, and still make a tap.
const LEAST_SLIP: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// What was on screen when the finger landed. A stroke means nothing on another page.
    shown: (Page, Mode),
    start: Point,
    last: Point,
    /// The command of what it landed on, and what a tap there gives.
    under: Option<Command>,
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
        let under = screen.command_at(start, view);
        let tap = under.and_then(|command| view.tap(command));
        Self {
            shown: (view.page, view.mode),
            start,
            last: start,
            under,
            tap,
            cell: screen.cell_near(start, view),
            path: if tap.is_some() { Path::Tap } else { Path::Void },
        }
    }

    /// Returns the command that shows what lifting here would do, if that has changed.
    pub(super) fn slide(&mut self, to: Point, screen: &Screen, view: &View<'_>) -> Option<Command> {
        self.last = to;
        if self.path == Path::Void || self.shown != (view.page, view.mode) {
            return self.cancel();
        }
        let (down, right) = (to.y.saturating_sub(self.start.y), to.x.saturating_sub(self.start.x));
        // Beside the board, a short drag that has missed its gem must not buy what it lands on.
        let slip = if self.cell.is_some() { screen.cell_size(view) * 2 / 5 } else { 0 };
        let is_far = down.unsigned_abs().max(right.unsigned_abs()) > slip.max(LEAST_SLIP);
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
        let (now_under, at_end) =
            (screen.command_at(self.start, view), screen.command_at(self.last, view));
        // Such a tap is the way back of a short drag that was taken for a tap on that piece.
        let has_slid_onto_held_piece = view.aim.is_some()
            && at_end == Some(Command::Point(view.cursor))
            && at_end != self.under;
        match (view.page, self.path) {
            (Page::Board, Path::Drag(_)) => self.cell.map(|_| Command::Release),
            (Page::Board, Path::Returned) => None,
            (Page::Board, _) if has_slid_onto_held_piece => None,
            // The words under the finger may have changed since it landed.
            (_, Path::Tap) => self.tap.filter(|_| now_under == self.under),
            // Off the board, a finger may wander as far as it likes within one choice.
            _ => self.tap.filter(|_| at_end == self.under),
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
