//! A Diamond case in words and letters.

use gridfall_core::Pos;
use gridfall_core::diamond::{Run, Swap};
use gridfall_core::judge::DiamondCase;

use crate::failure::Result;
use crate::output::Output;

const MOVES_A_LINE: usize = 6;

pub fn write(case: &DiamondCase, colour: bool, output: &mut Output) -> Result {
    let (board, swap @ Swap(a, b)) = (case.board(), case.swap());
    let verdict = board.check(swap);
    let is_swapped = |pos| pos == a || pos == b;
    let brackets = |pos| if is_swapped(pos) { ['[', ']'] } else { [' ', ' '] };
    write!(
        output,
        "The swap on line {}, marked [ ]:\n{}",
        case.line(),
        board.draw(colour, brackets)
    )?;

    if let Some(after) = board.swapped(swap).filter(|_| verdict.is_legal()) {
        let made = after.runs().filter(|run| run.cells().any(is_swapped));
        let made: Vec<Pos> = made.flat_map(Run::cells).collect();
        let stars = |pos| if made.contains(&pos) { ['*', '*'] } else { brackets(pos) };
        write!(output, "After it, with its runs marked * *:\n{}", after.draw(colour, stars))?;
    }
    writeln!(output, "{} ({verdict})", verdict.answer())?;
    if !case.is_on_board() {
        writeln!(output, "Positions count from 1 to 8.")?;
    }

    let moves: Vec<_> = board.legal_moves().map(|swap| swap.to_string()).collect();
    writeln!(output, "Legal moves: {}", moves.len())?;
    moves.chunks(MOVES_A_LINE).try_for_each(|line| writeln!(output, "  {}", line.join(",  ")))
}
