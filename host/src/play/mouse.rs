//! What each click and drag asks of the mid-end. Both act when the button comes up.

use crossterm::event::{MouseEvent, MouseEventKind};
use gridfall_core::Pos;
use gridfall_core::play::{Command, View};

use super::canvas::Canvas;

#[derive(Default)]
pub struct Mouse {
    /// The command of what the button went down on, and what a click there gives.
    pressed: Option<(Command, Command)>,
    has_dragged: bool,
}

impl Mouse {
    pub fn commands(&mut self, event: MouseEvent, canvas: &Canvas, view: &View) -> Vec<Command> {
        let at = (event.column.into(), event.row.into());
        let cell = canvas.cell_at(at);
        let here = canvas.button_at(at).or(cell.map(Command::Point));
        if let MouseEventKind::Down(_) = event.kind {
            *self = Self {
                pressed: here.and_then(|command| Some((command, view.tap(command)?))),
                has_dragged: false,
            };
            return Vec::new();
        }

        let (mut commands, mut way) = (Vec::new(), None);
        if let (Some((Command::Point(from), _)), Some(to)) = (self.pressed, cell) {
            let (down, right) = offset(from, to);
            way = view.way_of_drag(down, right);
            self.has_dragged |= way.is_some();
            commands.extend(self.has_dragged.then_some(Command::Drag(from, way)));
        }
        if let MouseEventKind::Up(_) = event.kind {
            let pressed = self.pressed.take();
            if way.is_some() {
                commands.push(Command::Release);
            } else if let Some((under, click)) = pressed
                && !self.has_dragged
                && here == Some(under)
            {
                commands.push(click);
            }
        }
        commands
    }
}

/// The casts turn a cell over the top or left edge into a negative one.
fn offset(from: Pos, to: Pos) -> (i32, i32) {
    (to.row as i32 - from.row as i32, to.col as i32 - from.col as i32)
}
