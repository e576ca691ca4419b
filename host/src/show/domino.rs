//! A chain reaction in arrows and words.

use std::io::IsTerminal;
use std::ops::Range;

use gridfall_core::domino::Cell;
use gridfall_core::judge::DominoCase;

use super::waves::Waves;
use crate::failure::Result;
use crate::output::Output;

/// In the order of `Direction::ALL`.
const ARROWS: [char; 8] = ['←', '↖', '↑', '↗', '→', '↘', '↓', '↙'];

const fn symbol(cell: Cell) -> char {
    match cell {
        Cell::Empty => '.',
        Cell::Standing => 'X',
        Cell::Fallen(direction) => ARROWS[direction as usize],
    }
}

/// The arrows, coloured by wave. With no colour, each has its wave's number instead.
/// On a terminal, rows and columns are numbered.
pub fn write_grid(waves: &Waves<'_>, colour: bool, output: &mut Output) -> Result {
    let last = waves.stats.waves;
    let width = if colour { 2 } else { last.to_string().len() + 3 };
    let [rows, cols] = &waves.shown;
    let gutter = std::io::stdout().is_terminal().then(|| rows.end.to_string().len());
    gutter.map_or(Ok(()), |gutter| write_ruler(cols, gutter + 1, width, output))?;
    for (row, number) in waves.rows().zip(rows.start + 1..) {
        gutter.map_or(Ok(()), |gutter| write!(output, "{number:gutter$} "))?;
        let mut owed = 0;
        for traced in row {
            let (symbol, tie) = (symbol(traced.cell), if traced.is_tied { "!" } else { "" });
            let number =
                if colour || traced.wave == 0 { String::new() } else { traced.wave.to_string() };
            write!(output, "{:owed$}", "")?;
            if colour && traced.wave > 0 {
                // The nearest in a terminal's cube of 6x6x6.
                let [r, g, b] = Waves::colour(traced.wave, last).map(|channel| channel / 51);
                write!(output, "\x1b[38;5;{}m{symbol}\x1b[m{tie}", 16 + 36 * r + 6 * g + b)?;
            } else {
                write!(output, "{symbol}{number}{tie}")?;
            }
            owed = width - 1 - number.len() - tie.len();
        }
        writeln!(output)?;
    }
    Ok(())
}

/// Numbers each column, or each fifth where they would touch.
fn write_ruler(cols: &Range<usize>, gutter: usize, width: usize, output: &mut Output) -> Result {
    let (mut line, every) = (String::new(), if cols.end.to_string().len() < width { 1 } else { 5 });
    for (i, number) in (cols.start + 1..=cols.end).enumerate() {
        let at = gutter + i * width;
        if (i == 0 || number % every == 0) && line.len() < at {
            line += &format!("{:1$}{number}", "", at - line.len());
        }
    }
    writeln!(output, "{line}")
}

pub fn write_summary(case: &DominoCase, waves: &Waves<'_>, output: &mut Output) -> Result {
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
