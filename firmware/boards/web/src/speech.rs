//! The view in words, for a screen reader. It knows no mode: every word of a game is the view's.

use core::fmt::{self, Write};

use gridfall_app::{Command, Keys, Page, View};
use gridfall_core::play::{Banner, PageLine};

use crate::page::Output;
use crate::{KEYS, board};

/// Outputs a line for the message, which may be empty, and then one for each thing on screen.
/// It outputs nothing while a move is still playing out.
#[unsafe(no_mangle)]
extern "C" fn describe() {
    let _ = write_view(&board().handheld.view());
}

fn write_view(view: &View<'_>) -> fmt::Result {
    match (view.page, view.message) {
        (Page::Board, _) if view.is_moving => return Ok(()),
        (Page::Board, Some(message)) => writeln!(Output, "{message}")?,
        _ => writeln!(Output)?,
    }
    match view.page {
        Page::Board => write_board(view)?,
        Page::Grid => writeln!(Output, "A grid of dominoes falls. Any key goes back.")?,
        _ => write_lines(&view.lines())?,
    }
    if view.is_saving_failed {
        writeln!(Output, "Not saving")?;
    }
    Ok(())
}

fn write_board(view: &View<'_>) -> fmt::Result {
    if let Some(Banner { lines: [first, second], .. }) = view.banner() {
        writeln!(Output, "{first}\n{second}")?;
    }
    writeln!(Output, "{}\nScore {}", view.mode.name(), view.score)?;
    if let Some(best) = view.best {
        writeln!(Output, "Best {best}")?;
    }
    for fact in view.facts() {
        writeln!(Output, "{fact}")?;
    }
    match view.hint {
        Some([first, second]) if first == second => writeln!(Output, "Hint: {first}")?,
        Some([first, second]) => writeln!(Output, "Hint: {first} and {second}")?,
        None => {}
    }
    let held = if view.aim.is_some() { "Holding " } else { "" };
    let cell = view.cell(view.cursor);
    match (cell.piece, cell.ground) {
        (Some(piece), Some(ground)) => write!(Output, "{held}{} {ground}", piece.figure)?,
        (Some(piece), None) => write!(Output, "{held}{}", piece.figure)?,
        (None, Some(ground)) => write!(Output, "{ground}")?,
        (None, None) => write!(Output, "empty")?,
    }
    writeln!(Output, ", {}", view.cursor)?;
    for key in view.keys() {
        match key.price {
            Some(price) => write_key(key.command, &format_args!("{}, {price}", key.does))?,
            None => write_key(key.command, &key.does)?,
        }
    }
    Ok(())
}

fn write_lines(lines: &[PageLine]) -> fmt::Result {
    let mut chosen = None;
    for line in lines {
        match line {
            PageLine::Logo(_) => writeln!(Output, "gridfall")?,
            PageLine::Heading(text) | PageLine::Large(text) | PageLine::Small(text) => {
                writeln!(Output, "{text}")?;
            }
            PageLine::Choice(_, text, is_chosen) => {
                writeln!(Output, "{text}")?;
                if *is_chosen {
                    chosen = Some(text);
                }
            }
            PageLine::Keys(keys) => {
                for (command, does) in *keys {
                    write_key(*command, does)?;
                }
            }
            PageLine::Prompt(verb) => write_key(Command::Select, verb)?,
            PageLine::Gems | PageLine::Gap | PageLine::Keypad | PageLine::Picture(_) => {}
        }
    }
    // It has a line of its own, so that moving the mark changes no row, and none is read again.
    match chosen {
        Some(text) => writeln!(Output, "Chosen: {text}"),
        None => Ok(()),
    }
}

fn write_key(command: Command, does: &dyn fmt::Display) -> fmt::Result {
    match Keys::new(KEYS).name(command) {
        Some(name) => writeln!(Output, "{name}: {does}"),
        None => Ok(()),
    }
}
