//! Boards and sessions as text, for the serial console and the terminal alike.

use core::fmt::{self, Display, Write};

use super::{Board, Session, Swap, Verdict};
use crate::Pos;

/// Each gem's ground, among a terminal's 256 colours, in the order of `Gem::ALL`.
const GROUNDS: [u8; 7] = [203, 208, 226, 41, 39, 171, 255];
/// Clears what an earlier screen left on this line, and starts the next.
const NEXT_LINE: &str = "\x1b[K\r\n";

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
        let game = self.game();
        Sheet {
            board: *game.board(),
            score: game.score(),
            seed: game.seed(),
            cursor: self.cursor(),
            is_held: self.aim().is_some(),
            target: self.aim().filter(|_| show_aim).map(|way| self.cursor().step(way)),
            hint: self.hint().map(|Swap(a, b)| [a, b]),
            verdict: self.verdict(),
            is_over: game.is_over(),
            help,
            colour,
        }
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
        self.board.write(f, self.colour, &self.marks, "\n")
    }
}

/// All that a screen of text says of a game.
pub(crate) struct Sheet<'a, const ROWS: usize, const COLS: usize> {
    pub board: Board<ROWS, COLS>,
    pub score: u32,
    pub seed: Option<u32>,
    pub cursor: Pos,
    pub is_held: bool,
    /// The neighbour that a held gem aims at.
    pub target: Option<Pos>,
    pub hint: Option<[Pos; 2]>,
    pub verdict: Option<Verdict>,
    pub is_over: bool,
    pub help: &'a str,
    pub colour: bool,
}

impl<const ROWS: usize, const COLS: usize> Sheet<'_, ROWS, COLS> {
    fn marks(&self, pos: Pos) -> [char; 2] {
        let is_hinted = self.hint.is_some_and(|cells| cells.contains(&pos));
        if pos == self.cursor && self.is_held {
            ['<', '>']
        } else if pos == self.cursor {
            ['[', if is_hinted { '*' } else { ']' }]
        } else if Some(pos) == self.target {
            ['(', ')']
        } else if is_hinted {
            ['*', '*']
        } else {
            [' ', ' ']
        }
    }
}

impl<const ROWS: usize, const COLS: usize> Display for Sheet<'_, ROWS, COLS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\x1b[HScore {}", self.score)?;
        if let Some(seed) = self.seed {
            write!(f, "   Seed {seed}")?;
        }
        write!(f, "{NEXT_LINE}{NEXT_LINE}")?;
        self.board.write(f, self.colour, |pos| self.marks(pos), NEXT_LINE)?;
        f.write_str(NEXT_LINE)?;
        if let Some(verdict) = self.verdict {
            write!(f, "{} ({verdict})", verdict.answer())?;
        }
        let over = if self.is_over { "No moves left. " } else { "" };
        write!(f, "{NEXT_LINE}{over}{}{NEXT_LINE}\x1b[J", self.help)
    }
}
