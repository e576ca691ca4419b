//! A chain reaction in arrows and words.

use std::ops::Range;

use gridfall_core::Direction;
use gridfall_core::domino::Cell;
use gridfall_core::judge::DominoCase;

use super::waves::{Traced, Waves};
use crate::failure::Result;
use crate::output::{self, Output};

/// In the order of `Direction::ALL`.
const ARROWS: [char; 8] = ['←', '↖', '↑', '↗', '→', '↘', '↓', '↙'];

/// From red to violet, among a terminal's 256 colours. Each is of middling brightness, so that
/// it can be read on a black background and on a white one.
const RAINBOW: [u8; 13] = [196, 166, 130, 100, 64, 28, 29, 30, 31, 32, 27, 99, 129];

/// The grid as lines of arrows, coloured by wave. With no colour, each arrow has its wave's
/// number instead.
fn lines(waves: &Waves<'_>, colour: bool) -> impl Iterator<Item = String> {
    let width = cell_width(waves, colour);
    waves.rows().map(move |row| {
        let mut line = String::new();
        for traced in row {
            draw_cell(&mut line, &traced, waves.stats.waves, colour, width);
        }
        line.truncate(line.trim_end().len());
        line
    })
}

/// As [`lines`], with the rows and the columns numbered.
pub(crate) fn numbered_lines(waves: &Waves<'_>, colour: bool) -> impl Iterator<Item = String> {
    let [rows, cols] = &waves.shown;
    let gutter = rows.end.to_string().len();
    let numbered = lines(waves, colour)
        .zip(rows.start + 1..)
        .map(move |(line, number)| format!("{number:gutter$} {line}"));
    std::iter::once(ruler(cols, gutter + 1, cell_width(waves, colour))).chain(numbered)
}

/// The judge's letter for each arrow.
fn legend() -> String {
    let entry = |way: Direction| format!("{} {}", ARROWS[way as usize], char::from(way.letter()));
    format!("In the answer: {}", Direction::ALL.map(entry).join("   "))
}

fn cell_width(waves: &Waves<'_>, colour: bool) -> usize {
    if colour { 2 } else { waves.stats.waves.to_string().len() + 3 }
}

/// Adds `width` columns to `line`.
fn draw_cell(line: &mut String, traced: &Traced, last_wave: usize, colour: bool, width: usize) {
    let mut suffix = String::new();
    match traced.cell {
        Cell::Empty => line.push('.'),
        Cell::Standing => line.push('X'),
        Cell::Fallen(way) if colour => {
            let ink = RAINBOW[(traced.wave - 1) * (RAINBOW.len() - 1) / (last_wave - 1).max(1)];
            *line += &format!("\x1b[38;5;{ink}m{}\x1b[m", ARROWS[way as usize]);
        }
        Cell::Fallen(way) => {
            line.push(ARROWS[way as usize]);
            suffix = traced.wave.to_string();
        }
    }
    if traced.is_tied {
        suffix.push('!');
    }
    *line += &suffix;
    line.extend(std::iter::repeat_n(' ', width - 1 - suffix.len()));
}

pub(crate) fn write_grid(waves: &Waves<'_>, colour: bool, output: &mut Output) -> Result {
    if !output::is_terminal() {
        return lines(waves, colour).try_for_each(|line| writeln!(output, "{line}"));
    }
    for line in numbered_lines(waves, colour) {
        writeln!(output, "{line}")?;
    }
    writeln!(output, "{}", legend())
}

/// Numbers each column, or each fifth where they would touch.
fn ruler(cols: &Range<usize>, gutter: usize, width: usize) -> String {
    let (mut line, every) = (String::new(), if cols.end.to_string().len() < width { 1 } else { 5 });
    for (i, number) in (cols.start + 1..=cols.end).enumerate() {
        let at = gutter + i * width;
        if (i == 0 || number % every == 0) && line.len() < at {
            line += &format!("{:1$}{number}", "", at - line.len());
        }
    }
    line
}

pub(crate) fn write_summary(case: &DominoCase, waves: &Waves<'_>, output: &mut Output) -> Result {
    let (rows, cols, stats) = (waves.chain.rows(), waves.chain.cols(), waves.stats);
    let (pos, letter) = (case.pos, char::from(case.direction.letter()));
    let standing = waves.standing();
    writeln!(output, "{rows}x{cols}, pushed {letter} at {pos} (line {})", case.line)?;
    let (fallen, count, ties) = (stats.fallen, stats.waves, stats.ties);
    writeln!(output, "fallen {fallen}, standing {standing}, waves {count}, ties {ties}")?;
    match waves.first_tie {
        Some(pos) => {
            writeln!(output, "The first tie (!) is at {pos}. The statement promises none.")
        }
        None => Ok(()),
    }
}
