//! Stand-ins for a board's parts, to run the firmware on the host.

use std::cell::Cell;
use std::convert::Infallible;
use std::rc::Rc;

use embedded_hal::digital::{ErrorType, InputPin};
use gridfall_app::Note;
use gridfall_core::diamond::Outcome;

/// A button's pin. Clones share it, and `true` is pressed.
#[derive(Clone, Default)]
pub struct Pin(pub Rc<Cell<bool>>);

impl ErrorType for Pin {
    type Error = Infallible;
}

impl InputPin for Pin {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get())
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.get())
    }
}

/// A note as a board's log has it.
pub fn log_line(note: Note) -> String {
    match note {
        Note::Seed(seed) => format!("seed {seed}"),
        Note::Did(Outcome::Tried(swap, verdict)) => format!("move {swap}: {}", verdict.answer()),
        Note::Did(Outcome::Hinted(swap)) => format!("hint {swap}"),
        Note::Did(Outcome::Undone) => "undo".into(),
        Note::BoardReceived => "board received".into(),
        Note::Score(score) => format!("score {score}"),
        Note::GameOver => "game over".into(),
        Note::Playing(mode) => format!("playing {mode:?}"),
        Note::Level(level) => format!("level {level}"),
        Note::Pushed(pos, way) => {
            format!("push {} {} {}", pos.row + 1, pos.col + 1, char::from(way.letter()))
        }
        _ => unreachable!(),
    }
}
