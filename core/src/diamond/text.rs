//! Boards and sessions as text, for the serial console and the terminal alike.

use core::fmt::{self, Display, Write};

use super::{Board, Session, Swap};
use crate::Pos;

/// Each gem's ground, among a terminal's 256 colours, in the order of `Gem::ALL`.
const GROUNDS: [u8; 7] = [203, 208, 226, 41, 39, 171, 255];
/// Clears what an earlier screen left on this line, and starts the next.
const NEXT_LINE: &str = "\x1b[K\r\n";

impl<const ROWS: usize, const COLS: usize> Board<ROWS, COLS> {
    /// The board as numbered lines of letters, on ANSI colours if `colour`.
    /// `marks` gives the characters to the left and right of each gem.
    pub fn draw(&self, colour: bool, marks: impl Fn(Pos) -> [char; 2]) -> impl Display {
        fmt::from_fn(move |f| self.write(f, colour, &marks, "\n"))
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        colour: bool,
        marks: impl Fn(Pos) -> [char; 2],
        line_end: &str,
    ) -> fmt::Result {
        f.write_str("  ")?;
        (1..=COLS).try_for_each(|col| write!(f, "{col:3}"))?;
        f.write_str(line_end)?;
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
            write!(f, "{}{line_end}", if colour { "\x1b[m" } else { "" })?;
        }
        Ok(())
    }
}

impl<const ROWS: usize, const COLS: usize, const UNDO: usize> Session<ROWS, COLS, UNDO> {
    /// A whole ANSI screen, drawn over the last: score, seed, board, verdict and a
    /// line of `help`. The cursor is `[R]`, a held gem `<R>` and a hint `*R*`.
    /// With `show_aim`, the neighbour that a held gem aims at is `(R)`.
    pub fn draw(&self, colour: bool, show_aim: bool, help: &str) -> impl Display {
        let target = self.aim().filter(|_| show_aim).map(|way| self.cursor().step(way));
        let marks = move |pos| {
            let is_hinted = self.hint().is_some_and(|Swap(a, b)| pos == a || pos == b);
            match (pos == self.cursor(), self.aim()) {
                (true, Some(_)) => ['<', '>'],
                (true, None) => ['[', if is_hinted { '*' } else { ']' }],
                _ if Some(pos) == target => ['(', ')'],
                _ if is_hinted => ['*', '*'],
                _ => [' ', ' '],
            }
        };
        fmt::from_fn(move |f| {
            let game = self.game();
            write!(f, "\x1b[HScore {}", game.score())?;
            if let Some(seed) = game.seed() {
                write!(f, "   Seed {seed}")?;
            }
            write!(f, "{NEXT_LINE}{NEXT_LINE}")?;
            game.board().write(f, colour, marks, NEXT_LINE)?;
            f.write_str(NEXT_LINE)?;
            if let Some(verdict) = self.verdict() {
                write!(f, "{} ({verdict})", verdict.answer())?;
            }
            let over = if game.is_over() { "No moves left. " } else { "" };
            write!(f, "{NEXT_LINE}{over}{help}{NEXT_LINE}\x1b[J")
        })
    }
}
