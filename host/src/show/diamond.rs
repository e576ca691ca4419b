//! A Diamond case in words and letters.

use gridfall_core::Pos;
use gridfall_core::diamond::{Run, Swap, Verdict};
use gridfall_core::judge::DiamondCase;

use crate::failure::Result;
use crate::output::{self, Output};

const MOVES_A_LINE: usize = 6;

/// The runs through the cells of a legal swap, with the verdict's own first.
pub(super) fn runs_made(case: &DiamondCase) -> Vec<Run> {
    let (board, swap @ Swap(a, b)) = (case.board(), case.swap());
    let (Verdict::Legal(first), Some(after)) = (board.check(swap), board.swapped(swap)) else {
        return Vec::new();
    };
    let others =
        after.runs().filter(|&run| run != first && run.cells().any(|pos| pos == a || pos == b));
    [first].into_iter().chain(others).collect()
}

/// The marks on each side of a gem: brackets if it is one of the swap's.
fn brackets(Swap(a, b): Swap, pos: Pos) -> [char; 2] {
    if pos == a || pos == b { ['[', ']'] } else { [' ', ' '] }
}

/// The board after a swap of neighbours, legal or not, with any runs that it makes marked.
pub(crate) fn draw_after(case: &DiamondCase, colour: bool) -> Option<String> {
    let (board, swap) = (case.board(), case.swap());
    if !matches!(board.check(swap), Verdict::Legal(_) | Verdict::NoRun) {
        return None;
    }
    let made: Vec<Pos> = runs_made(case).into_iter().flat_map(Run::cells).collect();
    let marks = |pos| if made.contains(&pos) { ['*', '*'] } else { brackets(swap, pos) };
    Some(board.swapped(swap)?.draw(colour, marks).to_string())
}

pub(crate) fn write(case: &DiamondCase, colour: bool, output: &mut Output) -> Result {
    let (board, swap) = (case.board(), case.swap());
    let before = board.draw(colour, |pos| brackets(swap, pos));
    write!(output, "The swap on line {}, marked [ ]:\n{before}", case.line())?;

    let verdict = board.check(swap);
    if let Some(after) = draw_after(case, colour) {
        if verdict.is_legal() {
            write!(output, "After it, with its runs marked * *:\n{after}")?;
        } else if output::is_terminal() {
            write!(output, "After it, if it were made:\n{after}")?;
        }
    }
    let runs = runs_made(case);
    let more: String = runs.iter().skip(1).map(|run| format!(", and {run}")).collect();
    writeln!(output, "{} ({verdict}{more})", verdict.answer())?;
    if !case.is_on_board() {
        writeln!(output, "Positions count from 1 to 8.")?;
    }

    let moves: Vec<_> = board.legal_moves().map(|swap| swap.to_string()).collect();
    writeln!(output, "Legal moves: {}", moves.len())?;
    moves.chunks(MOVES_A_LINE).try_for_each(|line| writeln!(output, "  {}", line.join(",  ")))
}
