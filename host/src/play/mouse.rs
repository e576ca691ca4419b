//! What each click and drag asks of the mid-end.

use crossterm::event::{MouseEvent, MouseEventKind};
use gridfall_core::Pos;
use gridfall_core::play::{Command, View};

use super::canvas::Canvas;

#[derive(Default)]
pub struct Mouse {
    /// The cell on which the button went down.
    pressed: Option<Pos>,
}

impl Mouse {
    pub fn command(&mut self, event: MouseEvent, canvas: &Canvas, view: &View) -> Option<Command> {
        let at = (event.column.into(), event.row.into());
        let cell = canvas.cell_at(at);
        if let MouseEventKind::Down(_) = event.kind {
            let button = canvas.button_at(at);
            self.pressed = cell.filter(|_| button.is_none());
            return button.or(cell.map(Command::Point));
        }
        let is_drag = self.pressed.take() == Some(view.cursor) && cell != Some(view.cursor);
        cell.filter(|_| is_drag).map(Command::Drag)
    }
}
