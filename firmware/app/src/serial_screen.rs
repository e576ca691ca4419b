//! A game of gems on 8x8 as the ANSI screen that a board with two buttons sends to its
//! serial terminal.

use core::fmt::{self, Display, Write};

use gridfall_core::diamond::{Board, Gem};
use gridfall_core::play::{Figure, View};

/// Clears what an earlier screen left on this line, and starts the next.
const NEXT_LINE: &str = "\x1b[K\r\n";

/// It is drawn over the last one: the score, the seed, the board, the verdict and the keys.
pub(crate) struct SerialScreen<'a> {
    view: &'a View<'a>,
    board: Board,
}

impl<'a> SerialScreen<'a> {
    /// Only gems on 8x8 have one.
    pub(crate) fn of(view: &'a View<'a>) -> Option<Self> {
        let mut gems = [[Gem::Red; 8]; 8];
        if view.side != gems.len() {
            return None;
        }
        for piece in view.pieces() {
            let Figure::Gem(gem) = piece.figure else { return None };
            gems[piece.pos.row][piece.pos.col] = gem;
        }
        Some(Self { view, board: Board::new(gems) })
    }

    /// What the buttons do now.
    fn help(&self) -> &'static str {
        if self.view.aim.is_some() {
            "A: aim  B: swap  hold A: put down  hold B: hint"
        } else if !self.view.has_ended {
            "A: right  B: down  hold A: pick up  hold B: hint"
        } else if self.view.best.is_none() {
            "Hold B to go back to your own game."
        } else {
            "Hold B for a new game."
        }
    }
}

impl Display for SerialScreen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = ScreenLines(f);
        write!(lines, "\x1b[HScore {}", self.view.score)?;
        if let Some(seed) = self.view.seed {
            write!(lines, "   Seed {seed}")?;
        }
        write!(lines, "\n\n{}\n", self.board.draw(true, |pos| self.view.cell(pos).brackets()))?;
        if let Some(verdict) = self.view.verdict {
            write!(lines, "{} ({verdict})", verdict.answer())?;
        }
        let over = if self.view.has_ended { "No moves left. " } else { "" };
        write!(lines, "\n{over}{}\n\x1b[J", self.help())
    }
}

/// Ends each line with [`NEXT_LINE`].
struct ScreenLines<'a>(&'a mut dyn Write);

impl Write for ScreenLines<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| match character {
            '\n' => self.0.write_str(NEXT_LINE),
            _ => self.0.write_char(character),
        })
    }
}
