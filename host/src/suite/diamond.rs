//! The Diamond suite.

use gridfall_core::Direction::{self, *};
use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Gem, Swap};

use super::Recipe;
use crate::case::Case;
use crate::failure::Result;
use crate::random::diamond::SIDE;
use crate::random::{self, Dice};

const WAYS: [Direction; 4] = [West, East, North, South];

/// How many like gems a moved one meets in each of the [`WAYS`]. Three would be a run already.
type Arms = [usize; 4];

pub(super) const RECIPES: &[Recipe] = &[
    ("one-case", |dice| random(dice, 1)),
    ("runs-of-three", |dice| figures(dice, |arms| matches!(lines(arms), (3, ..3)))),
    ("runs-of-four", |dice| figures(dice, |arms| matches!(lines(arms), (4, ..3)))),
    ("runs-of-five", |dice| figures(dice, |arms| matches!(lines(arms), (5, ..3)))),
    ("l-shapes", |dice| figures(dice, is_l)),
    ("t-shapes", |dice| figures(dice, |arms| lines(arms).1 >= 3 && !is_l(arms))),
    ("near-misses", |dice| figures(dice, |arms| lines(arms).0 < 3)),
    ("far-apart", far_apart),
    ("mixed", |dice| random(dice, 2000)),
];

pub(super) fn random(dice: &mut Dice, count: usize) -> Result<Vec<Case>> {
    (0..count).map(|_| random::diamond::case(dice)).collect()
}

/// The longer and the shorter line through the moved gem.
fn lines([west, east, north, south]: Arms) -> (usize, usize) {
    let (across, down) = (west + 1 + east, north + 1 + south);
    (across.max(down), across.min(down))
}

fn is_l(arms: Arms) -> bool {
    lines(arms) == (3, 3) && !arms.contains(&1)
}

/// Each chosen figure at every place, completed from every side, with the cells in both orders.
fn figures(dice: &mut Dice, is_chosen: fn(Arms) -> bool) -> Result<Vec<Case>> {
    let all = (0..81).map(|n| [1, 3, 9, 27].map(|digit| n / digit % 3));
    let mut cases = Vec::new();
    for arms in all.filter(|&arms| is_chosen(arms)) {
        for to in cells() {
            let met = WAYS.into_iter().zip(arms).flat_map(|(way, len)| arm(to, way, len));
            let met = Vec::from_iter(met);
            for from in WAYS.map(|way| to.step(way)).into_iter().filter(|pos| !met.contains(pos)) {
                if is_on_board(from) && met.iter().all(|&pos| is_on_board(pos)) {
                    let board = board_for(dice, Swap(from, to), &met);
                    cases.extend([Swap(from, to), Swap(to, from)].map(|s| Case::Diamond(board, s)));
                }
            }
        }
    }
    Ok(cases)
}

/// A board with one colour at `from` and `met` alone, where the swap makes no run of another.
fn board_for(dice: &mut Dice, swap @ Swap(from, _): Swap, met: &[Pos]) -> Board {
    let mut colours = Gem::ALL;
    colours.rotate_left(dice.below(Gem::ALL.len()));
    let [moved, others @ ..] = colours;
    loop {
        let mut gems = [[moved; SIDE]; SIDE];
        for pos in cells().filter(|pos| *pos != from && !met.contains(pos)) {
            gems[pos.row][pos.col] = dice.pick(&others);
        }
        let board = Board::new(gems);
        let is_meant = |after: Board| after.runs().all(|run| run.gem == moved);
        if board.runs().next().is_none() && board.swapped(swap).is_some_and(is_meant) {
            return board;
        }
    }
}

/// Every two cells that are not neighbours, on a board where swapping them would make a run.
fn far_apart(dice: &mut Dice) -> Result<Vec<Case>> {
    let pairs = cells().flat_map(|from| cells().map(move |to| (from, to)));
    let far = pairs.filter(|(a, b)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) > 1);
    let case = |(from, to): (Pos, Pos)| {
        // A third gem in the arm's line would be a run before the swap.
        let fits = |way| arm(to, way, 2).all(is_on_board) && arm(to, way, 3).all(|pos| pos != from);
        let met = Vec::from_iter(arm(to, WAYS.into_iter().find(|&way| fits(way))?, 2));
        let board = board_for(dice, Swap(from, to), &met);
        Some(Case::Diamond(board, dice.pick(&[Swap(from, to), Swap(to, from)])))
    };
    Ok(far.filter_map(case).collect())
}

fn cells() -> impl Iterator<Item = Pos> {
    <Board>::cells()
}

fn is_on_board(pos: Pos) -> bool {
    pos.row < SIDE && pos.col < SIDE
}

/// The `len` cells after `pos`.
fn arm(pos: Pos, way: Direction, len: usize) -> impl Iterator<Item = Pos> {
    (1..=len).map(move |steps| (0..steps).fold(pos, |pos, _| pos.step(way)))
}
