//! A case as one line of JSON. Positions are `[row, column]`, counted from 1.

use gridfall_core::diamond::{Run, Swap, Verdict};
use gridfall_core::domino::Cell;
use gridfall_core::judge::{DiamondCase, DominoCase};
use gridfall_core::{Direction, Pos};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::waves::{Traced, Waves};
use crate::failure::Result;
use crate::output::Output;

/// Off the top or the left, where an index has wrapped, it is 0.
fn place(pos: Pos) -> [usize; 2] {
    [pos.row, pos.col].map(|index| index.wrapping_add(1))
}

pub(super) fn diamond(number: u64, case: &DiamondCase, output: &mut Output) -> Result {
    let (board, swap) = (case.board(), case.swap());
    let cells = |Swap(a, b)| [place(a), place(b)];
    let run = |run: Run| {
        let way = if run.direction == Direction::East { "across" } else { "down" };
        json!({ "gem": char::from(run.gem.letter()), "start": place(run.start), "way": way, "length": run.len })
    };
    let reason = match board.check(swap) {
        Verdict::Legal(_) => "run",
        Verdict::OffBoard => "off-board",
        Verdict::NotNeighbours => "not-neighbours",
        _ => "no-run",
    };
    let value = json!({
        "case": number,
        "line": case.line(),
        "board": Vec::from_iter(board.to_string().lines()),
        "swap": cells(swap),
        "legal": case.is_legal(),
        "reason": reason,
        "runs": Vec::from_iter(super::diamond::runs_made(case).into_iter().map(run)),
        "legal_moves": Vec::from_iter(board.legal_moves().map(cells)),
    });
    output.write_json(&value)
}

/// The two large fields are made a row at a time, as they are written.
#[derive(Serialize)]
struct Domino<'a> {
    case: u64,
    line: usize,
    size: [usize; 2],
    push: [usize; 2],
    direction: char,
    fallen: usize,
    standing: usize,
    waves: usize,
    ties: usize,
    first_tie: Option<[usize; 2]>,
    corner: [usize; 2],
    #[serde(serialize_with = "rows_of_letters")]
    grid: &'a Waves<'a>,
    #[serde(serialize_with = "rows_of_waves")]
    wave: &'a Waves<'a>,
}

fn rows_of_letters<S: Serializer>(
    waves: &Waves<'_>,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    let letter = |traced: Traced| match traced.cell {
        Cell::Empty => '.',
        Cell::Standing => 'X',
        Cell::Fallen(direction) => direction.letter().into(),
    };
    to.collect_seq(waves.rows().map(|row| String::from_iter(row.map(letter))))
}

fn rows_of_waves<S: Serializer>(waves: &Waves<'_>, to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(waves.rows().map(|row| Vec::from_iter(row.map(|traced| traced.wave))))
}

pub(super) fn domino(
    number: u64,
    case: &DominoCase,
    waves: &Waves<'_>,
    output: &mut Output,
) -> Result {
    let value = Domino {
        case: number,
        line: case.line,
        size: [waves.chain.rows(), waves.chain.cols()],
        push: place(case.pos),
        direction: case.direction.letter().into(),
        fallen: waves.stats.fallen,
        standing: waves.standing(),
        waves: waves.stats.waves,
        ties: waves.stats.ties,
        first_tie: waves.first_tie.map(place),
        corner: place(Pos::new(waves.shown[0].start, waves.shown[1].start)),
        grid: waves,
        wave: waves,
    };
    output.write_json(&value)
}
