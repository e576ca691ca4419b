//! A chain reaction in arrows and words.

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
pub fn write_grid(waves: &Waves<'_>, colour: bool, output: &mut Output) -> Result {
    let last = waves.stats.waves;
    let width = if colour { 2 } else { last.to_string().len() + 3 };
    for row in waves.rows() {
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

pub fn write_summary(case: &DominoCase, waves: &Waves<'_>, output: &mut Output) -> Result {
    let (rows, cols, stats) = (waves.chain.rows(), waves.chain.cols(), waves.stats);
    let (pos, letter) = (case.pos, char::from(case.direction.letter()));
    let standing = waves.rows().flatten().filter(|traced| traced.cell == Cell::Standing).count();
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
