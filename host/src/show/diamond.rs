//! A Diamond case in words and letters.

use gridfall_core::Pos;
use gridfall_core::diamond::{Run, Swap, Verdict};
use gridfall_core::judge::DiamondCase;

use crate::failure::Result;
use crate::output::Output;

const MOVES_A_LINE: usize = 6;

/// The runs through the cells of a legal swap, with the verdict's own first.
pub fn runs_made(case: &DiamondCase) -> Vec<Run> {
    let (board, swap @ Swap(a, b)) = (case.board(), case.swap());
    let (Verdict::Legal(first), Some(after)) = (board.check(swap), board.swapped(swap)) else {
        return Vec::new();
    };
    let others =
        after.runs().filter(|&run| run != first && run.cells().any(|pos| pos == a || pos == b));
    [first].into_iter().chain(others).collect()
}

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

    let runs = runs_made(case);
    if let Some(after) = board.swapped(swap).filter(|_| verdict.is_legal()) {
        let made: Vec<Pos> = runs.iter().copied().flat_map(Run::cells).collect();
        let stars = |pos| if made.contains(&pos) { ['*', '*'] } else { brackets(pos) };
        write!(output, "After it, with its runs marked * *:\n{}", after.draw(colour, stars))?;
    }
    let more: String = runs.iter().skip(1).map(|run| format!(", and {run}")).collect();
    writeln!(output, "{} ({verdict}{more})", verdict.answer())?;
    if !case.is_on_board() {
        writeln!(output, "Positions count from 1 to 8.")?;
    }

    let moves: Vec<_> = board.legal_moves().map(|swap| swap.to_string()).collect();
    writeln!(output, "Legal moves: {}", moves.len())?;
    moves.chunks(MOVES_A_LINE).try_for_each(|line| writeln!(output, "  {}", line.join(",  ")))
}
