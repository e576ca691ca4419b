//! Why the expected output has the answer that it has at one place.

use gridfall_core::diamond::Swap;
use gridfall_core::domino::Cell;
use gridfall_core::{Direction, Pos};

use crate::args::Problem;
use crate::case::Input;
use crate::check::difference::Place;
use crate::failure::{Failure, Result};
use crate::show::{self, Waves};
use crate::storage;

/// A grid is drawn if it has no longer side than this, as nearly every shrunk one has.
const MOST_DRAWN_SIDE: usize = 6;
/// How far a new run can reach from the swapped gem, on a board that had none.
const REACH: usize = 2;

pub(super) struct Reason {
    /// It may be empty.
    pub picture: Vec<String>,
    pub sentence: String,
}

pub(super) fn of(input: &Input, place: Place, colour: bool) -> Result<Reason> {
    match input.problem() {
        Problem::Diamond => diamond(input, place.line, colour),
        Problem::Domino => domino(input, place, colour),
    }
}

fn diamond(input: &Input, index: usize, colour: bool) -> Result<Reason> {
    let case = input.diamond(index)?;
    let swap @ Swap(a, b) = case.swap();
    let verdict = case.board().check(swap);
    let sentence = format!("Case {} is \"{}\": {verdict}.", index + 1, verdict.answer());

    let mut picture = Vec::new();
    if let Some(after) = show::diamond::draw_after(&case, colour) {
        let mut lines = after.lines().map(str::to_owned);
        picture.push(format!("Case {} after the swap:", index + 1));
        // The first line has the numbers of the columns.
        picture.extend(lines.next());
        let (top, bottom) = (a.row.min(b.row).saturating_sub(REACH), a.row.max(b.row) + REACH);
        picture.extend(lines.take(bottom + 1).skip(top));
    }
    Ok(Reason { picture, sentence })
}

fn domino(input: &Input, place: Place, colour: bool) -> Result<Reason> {
    let mut chain = storage::chain();
    let mut row = place.line;
    for index in input.indices() {
        input.load(index, &mut chain)?;
        if row >= chain.rows() {
            // Its answer, and the blank line after it.
            row -= chain.rows() + 1;
            continue;
        }
        let (pos, number) = (Pos::new(row, place.column), index + 1);
        let is_small = chain.rows().max(chain.cols()) <= MOST_DRAWN_SIDE;
        let waves = Waves::trace(&mut chain)?;
        let sentence = format!("In case {number}, at {pos}, {}.", fate(&waves, pos));
        let mut picture = Vec::new();
        if is_small {
            picture.push(format!("How case {number} falls:"));
            picture.extend(show::domino::numbered_lines(&waves, colour));
        }
        return Ok(Reason { picture, sentence });
    }
    Err(Failure::other("a line of the answer belongs to no case"))
}

fn fate(waves: &Waves<'_>, pos: Pos) -> String {
    let traced = waves.at(pos);
    let way = match traced.cell {
        Cell::Empty => return "there is no domino".to_owned(),
        Cell::Standing => return "no falling domino hits this one, so it stands".to_owned(),
        Cell::Fallen(way) => way,
    };
    let (letter, wave) = (char::from(way.letter()), traced.wave);
    if wave == 1 {
        return format!("the domino is pushed {letter}");
    }
    let from = pos.step(Direction::ALL[(way as usize + 4) % 8]);
    format!("the domino is first hit from {from}, so it falls {letter} in wave {wave}")
}
