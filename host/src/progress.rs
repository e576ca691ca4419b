//! A line that says what is happening, if standard error is a terminal.

use std::fmt::Display;
use std::io::{IsTerminal, stderr};

use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};

/// The line is wiped when this is dropped.
pub(crate) struct Progress(());

impl Progress {
    pub(crate) fn show(text: impl Display) -> Self {
        draw(text);
        Self(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        draw("");
    }
}

fn draw(text: impl Display) {
    if stderr().is_terminal() {
        let (start, wipe) = (MoveToColumn(0), Clear(ClearType::CurrentLine));
        let _ = execute!(stderr(), start, wipe, DisableLineWrap, Print(text), EnableLineWrap);
    }
}
