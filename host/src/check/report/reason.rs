//! Why the expected output has the answer that it has at one place.

use std::ops::Range;

use gridfall_core::diamond::{Run, Swap};
use gridfall_core::domino::Cell;
use gridfall_core::{Direction, Pos};

use super::screen::{self, Size};
use crate::args::Problem;
use crate::case::Input;
use crate::check::difference::Place;
use crate::failure::{Failure, Result};
use crate::show::{self, Waves};
use crate::storage;

/// A picture's caption, and the numbers of its columns.
const HEADING_LINES: usize = 2;
/// Less of a grid than this would not show a cell with its neighbours.
const LEAST_SIDE: usize = 3;

pub(super) struct Reason {
    /// Empty if there is no room for one.
    pub picture: Vec<String>,
    pub sentence: String,
}

pub(super) fn of(input: &Input, place: Place, room: Size, colour: bool) -> Result<Reason> {
    match input.problem() {
        Problem::Diamond => diamond(input, place.line, room, colour),
        Problem::Domino => domino(input, place, room, colour),
    }
}

fn diamond(input: &Input, index: usize, room: Size, colour: bool) -> Result<Reason> {
    let case = input.diamond(index)?;
    let swap @ Swap(a, b) = case.swap();
    let verdict = case.board().check(swap);
    let sentence = format!("Case {} is \"{}\": {verdict}.", index + 1, verdict.answer());

    let mut marked_rows = vec![a.row, b.row];
    let runs = show::diamond::runs_made(&case);
    marked_rows.extend(runs.into_iter().flat_map(Run::cells).map(|pos| pos.row));
    marked_rows.sort();
    let (top, bottom) = (marked_rows[0], marked_rows[marked_rows.len() - 1]);
    let height = room.height.saturating_sub(HEADING_LINES);

    let mut picture = Vec::new();
    if let Some(after) = show::diamond::draw_after(&case, colour)
        && bottom - top < height
    {
        let lines = Vec::from_iter(after.lines().map(str::to_owned));
        let (ruler, rows) = (&lines[0], &lines[1..]);
        picture = vec![format!("Case {} after the swap:", index + 1), ruler.clone()];
        picture.extend_from_slice(&rows[window(top..bottom + 1, height, rows.len())]);
    }
    if screen::width(&picture) > room.width {
        picture.clear();
    }
    Ok(Reason { picture, sentence })
}

fn domino(input: &Input, place: Place, room: Size, colour: bool) -> Result<Reason> {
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
        let mut waves = Waves::trace(&mut chain)?;
        return Ok(Reason {
            sentence: format!("In case {number}, at {pos}, {}.", fate(&waves, pos)),
            picture: draw_round(pos, &mut waves, number, room, colour),
        });
    }
    Err(Failure::other("a line of the answer belongs to no case"))
}

/// As much of the grid round `pos` as there is room for.
fn draw_round(
    pos: Pos,
    waves: &mut Waves<'_>,
    number: usize,
    room: Size,
    colour: bool,
) -> Vec<String> {
    let (rows, cols) = (waves.chain.rows(), waves.chain.cols());
    let height = room.height.saturating_sub(HEADING_LINES);
    if height < rows.min(LEAST_SIDE) {
        return Vec::new();
    }
    for width in (LEAST_SIDE..room.width).rev() {
        waves.shown =
            [window(pos.row..pos.row + 1, height, rows), window(pos.col..pos.col + 1, width, cols)];
        let mut picture = vec![format!("How case {number} falls:")];
        picture.extend(show::domino::numbered_lines(waves, colour));
        if screen::width(&picture) <= room.width {
            return picture;
        }
    }
    Vec::new()
}

/// Up to `len` indices below `end`, with `part` as near to their middle as can be.
fn window(part: Range<usize>, len: usize, end: usize) -> Range<usize> {
    let len = len.min(end);
    let start = part.start.saturating_sub((len - part.len()) / 2).min(end - len);
    start..start + len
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
