//! Diamond cases, each of a kind that some wrong solution gets wrong.

use gridfall_core::Direction::{self, *};
use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Game, Swap};

use super::Dice;
use crate::case::Case;
use crate::failure::{Failure, Result};

pub(crate) const SIDE: usize = 8;
const LAST: usize = SIDE - 1;
/// Swaps tried on a board before another is dealt.
const TRIES: usize = 40;

/// How to draw a swap, and whether it is of the kind on this board.
type Kind = (fn(&mut Dice) -> Swap, fn(&Board, Swap) -> bool);

const LEGAL: [Kind; 5] = [
    (neighbours, is_legal),
    (at_an_edge, is_legal),
    (at_a_corner, is_legal),
    (neighbours, |board, swap| is_legal(board, swap) && !has_run(board, swap, swap.0)),
    (neighbours, |board, swap| is_legal(board, swap) && !has_run(board, swap, swap.1)),
];

const ILLEGAL: [Kind; 9] = [
    (neighbours, is_illegal),
    (at_a_corner, is_illegal),
    (neighbours, |board, Swap(a, b)| board.get(a) == board.get(b)),
    (at_an_edge, lines_up_over_a_rows_end),
    (|dice| apart(dice, &[NorthWest, NorthEast, SouthEast, SouthWest], 1), would_make_a_run),
    (|dice| apart(dice, &[West, North, East, South], 2), would_make_a_run),
    (|dice| apart(dice, &[West], 0), is_illegal),
    (round_an_edge, would_make_a_run),
    (|dice| Swap(anywhere(dice), anywhere(dice)), would_make_a_run),
];

pub(crate) fn case(dice: &mut Dice) -> Result<Case> {
    let kinds = dice.pick(&[&LEGAL[..], &ILLEGAL[..]]);
    let (draw, is_of_kind) = dice.pick(kinds);
    loop {
        let game = Game::<SIDE, SIDE, 1>::deal(dice.0.rand_u32(), dice.pick(&[4, 6, 7, 7, 7]));
        let board = *game.map_err(Failure::other)?.board();
        let mut swaps =
            (0..TRIES).map(|_| draw(dice)).filter(|&swap| board.swapped(swap).is_some());
        if let Some(swap) = swaps.find(|&swap| is_of_kind(&board, swap)) {
            return Ok(Case::Diamond(board, swap));
        }
    }
}

fn anywhere(dice: &mut Dice) -> Pos {
    Pos::new(dice.below(SIDE), dice.below(SIDE))
}

fn apart(dice: &mut Dice, ways: &[Direction], steps: usize) -> Swap {
    let (from, way) = (anywhere(dice), dice.pick(ways));
    Swap(from, (0..steps).fold(from, |pos, _| pos.step(way)))
}

fn either_way(dice: &mut Dice, a: Pos, b: Pos) -> Swap {
    dice.pick(&[Swap(a, b), Swap(b, a)])
}

fn beside(dice: &mut Dice, pos: Pos) -> Swap {
    let other = pos.step(dice.pick(&[West, North, East, South]));
    either_way(dice, pos, other)
}

fn neighbours(dice: &mut Dice) -> Swap {
    let pos = anywhere(dice);
    beside(dice, pos)
}

fn at_an_edge(dice: &mut Dice) -> Swap {
    let (edge, along) = (dice.pick(&[0, LAST]), dice.below(SIDE));
    let pos = dice.pick(&[Pos::new(edge, along), Pos::new(along, edge)]);
    beside(dice, pos)
}

fn at_a_corner(dice: &mut Dice) -> Swap {
    let pos = Pos::new(dice.pick(&[0, LAST]), dice.pick(&[0, LAST]));
    beside(dice, pos)
}

/// A row's end with the next row's start or with its own, or a column's two ends.
fn round_an_edge(dice: &mut Dice) -> Swap {
    let i = dice.below(SIDE);
    let [a, b] = dice.pick(&[[(i, LAST), (i + 1, 0)], [(i, LAST), (i, 0)], [(LAST, i), (0, i)]]);
    either_way(dice, Pos::new(a.0, a.1), Pos::new(b.0, b.1))
}

fn is_legal(board: &Board, swap: Swap) -> bool {
    board.check(swap).is_legal()
}

fn is_illegal(board: &Board, swap: Swap) -> bool {
    !is_legal(board, swap)
}

fn has_run(board: &Board, swap: Swap, through: Pos) -> bool {
    let after = board.swapped(swap);
    after.is_some_and(|after| after.runs().any(|run| run.cells().any(|pos| pos == through)))
}

/// Illegal only because the cells are not neighbours.
fn would_make_a_run(board: &Board, swap: Swap) -> bool {
    is_illegal(board, swap)
        && board.swapped(swap).is_some_and(|after| after.runs().next().is_some())
}

/// Illegal, but with three alike through a swapped cell if the rows are read as one line.
fn lines_up_over_a_rows_end(board: &Board, swap @ Swap(a, b): Swap) -> bool {
    let Some(after) = board.swapped(swap).filter(|_| is_illegal(board, swap)) else { return false };
    let line = after.gems().as_flattened();
    [a, b].map(|pos| pos.row * SIDE + pos.col).into_iter().any(|at| {
        let near = &line[at.saturating_sub(2)..line.len().min(at + 3)];
        near.windows(3).any(|three| three == [line[at]; 3])
    })
}
