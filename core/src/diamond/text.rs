//! A board as text, for the serial console and the terminal alike.

use core::fmt::{self, Display, Write};

use super::Board;
use crate::Pos;

/// Each gem's ground, among a terminal's 256 colours, in the order of `Gem::ALL`.
const GROUNDS: [u8; 7] = [203, 208, 226, 41, 39, 171, 255];

impl<const ROWS: usize, const COLS: usize> Board<ROWS, COLS> {
    /// The board as numbered lines of letters, on ANSI colours if `colour`.
    /// `marks` gives the characters to the left and right of each gem.
    pub fn draw(&self, colour: bool, marks: impl Fn(Pos) -> [char; 2]) -> impl Display {
        Drawing { board: self, colour, marks }
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        colour: bool,
        marks: impl Fn(Pos) -> [char; 2],
    ) -> fmt::Result {
        f.write_str("  ")?;
        (1..=COLS).try_for_each(|col| write!(f, "{col:3}"))?;
        writeln!(f)?;
        for (row, gems) in self.gems.iter().enumerate() {
            write!(f, "{:2} {}", row + 1, if colour { "\x1b[38;5;16m" } else { "" })?;
            for (col, &gem) in gems.iter().enumerate() {
                if colour {
                    write!(f, "\x1b[48;5;{}m", GROUNDS[gem as usize])?;
                }
                let [left, right] = marks(Pos::new(row, col));
                let cell = [left, gem.letter().into(), right];
                if colour && left != ' ' {
                    f.write_str("\x1b[1;7m")?;
                    cell.into_iter().try_for_each(|c| f.write_char(c))?;
                    f.write_str("\x1b[22;27m")?;
                } else {
                    cell.into_iter().try_for_each(|c| f.write_char(c))?;
                }
            }
            writeln!(f, "{}", if colour { "\x1b[m" } else { "" })?;
        }
        Ok(())
    }
}

struct Drawing<'a, const ROWS: usize, const COLS: usize, M> {
    board: &'a Board<ROWS, COLS>,
    colour: bool,
    marks: M,
}

impl<const ROWS: usize, const COLS: usize, M> Display for Drawing<'_, ROWS, COLS, M>
where
    M: Fn(Pos) -> [char; 2],
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.write(f, self.colour, &self.marks)
    }
}
