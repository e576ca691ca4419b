//! The engine's public steps on tiles of every kind, against the naive model.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gridfall_core::diamond::{Board, Event, Gem, Gravity, Match, Swap, Tile, Verdict};
use gridfall_core::{Direction, Pos};
use gridfall_tests::diamond::Cell;
use gridfall_tests::tiles::{self as model, Grid, Piece, drawn, to_grid};
use gridfall_tests::{Dice, rounds};

fn cell(pos: Pos) -> Cell {
    (pos.row, pos.col)
}

fn check_swaps<const R: usize, const C: usize>(board: &Board<R, C, Piece>) {
    let (grid, mut legal) = (to_grid(board), Vec::new());
    for way in [Direction::East, Direction::South] {
        for a in Board::<R, C>::cells().filter(|a| board.get(a.step(way)).is_some()) {
            let b = a.step(way);
            let is_legal = model::is_legal(&grid, cell(a), cell(b));
            for verdict in [board.check(Swap(a, b)), board.check(Swap(b, a))] {
                assert_eq!(verdict.is_legal(), is_legal, "{a} and {b} in {grid:?}");
                let can_swap = model::can_swap(&grid, cell(a), cell(b));
                assert_eq!(verdict == Verdict::CannotSwap, !can_swap);
                if let Verdict::Legal(run) = verdict {
                    assert!(board.swapped(Swap(a, b)).unwrap().runs().any(|other| other == run));
                }
            }
            legal.extend(is_legal.then_some(Swap(a, b)));
        }
    }
    assert_eq!(Vec::from_iter(board.legal_moves()), legal);
    let clears = |&Swap(a, b): &Swap| Reverse(model::matched_after(&grid, cell(a), cell(b)).len());
    assert_eq!(board.hint(), legal.into_iter().min_by_key(clears));
}

fn check_matches<const R: usize, const C: usize>(board: &Board<R, C, Piece>) {
    let found = board.matches().map(|found| model::Match {
        cells: found.cells().map(cell).collect(),
        colour: found.longest.gem,
        longest: found.longest.cells().map(cell).collect(),
        crossing: found.crossing.map(cell),
    });
    assert_eq!(Vec::from_iter(found), model::matches(&to_grid(board)));
    let runs = board.runs().map(|run| (run.gem, run.cells().map(cell).collect()));
    assert_eq!(Vec::from_iter(runs), model::runs(&to_grid(board)));
}

/// Applies an event as an animation would. It must take a tile that is there, and put one only
/// in a gap, so no tile can be lost or doubled.
fn replay(picture: &mut Grid, event: Event<Piece>) {
    let mut change = |pos: Pos, old, new| {
        assert_eq!(std::mem::replace(&mut picture[pos.row][pos.col], new), old, "{event:?}");
    };
    match event {
        Event::Cleared { pos, gem } => change(pos, Some(gem), None),
        Event::Appeared { pos, gem, .. } => change(pos, None, Some(gem)),
        Event::Fell { from, to, gem } => {
            change(from, Some(gem), None);
            change(to, None, Some(gem));
            assert!(gem.gravity == Gravity::Falls && from.col == to.col && from.row < to.row);
            let mut passed = (from.row..to.row).filter_map(|row| picture[row][to.col]);
            assert!(passed.all(Piece::is_hole), "{event:?} went through a tile");
        }
        _ => unreachable!(),
    }
}

/// How far the new tile for a gap falls from its place in the stack of new tiles.
fn expected_drop(grid: &Grid, Pos { row, col }: Pos) -> usize {
    let is_open = |&r: &usize| grid[r][col].is_none_or(|piece| piece.gravity != Gravity::Fixed);
    let rows_above = (0..row).rev().take_while(is_open).count();
    let stacked = (row..grid.len()).take_while(is_open).filter(|&r| grid[r][col].is_none());
    rows_above + stacked.count()
}

/// Clears the matches and a random blast, and holds each step to the model.
fn check_wave<const R: usize, const C: usize>(
    board: &mut Board<R, C, Piece>,
    dice: &mut Dice,
    new_tile: &mut impl FnMut() -> Piece,
) {
    let (mut picture, mut expected) = (to_grid(board), to_grid(board));
    let mut blast = Vec::from_iter(board.matches().flat_map(Match::cells));
    blast.extend((0..dice.below(R * C)).map(|_| Pos::new(dice.below(R + 1), dice.below(C + 1))));

    let mut gaps = board.clear(blast.iter().copied(), |event| replay(&mut picture, event));
    for pos in blast.iter().filter(|pos| pos.row < R && pos.col < C) {
        expected[pos.row][pos.col].take_if(|piece| !piece.is_hole());
    }
    assert_eq!(picture, expected);

    if let Some(&pos) = blast.first().filter(|&&pos| gaps.contains(pos) && dice.below(2) == 0) {
        let special = new_tile();
        board.set(pos, special);
        gaps.remove(pos);
        (picture[pos.row][pos.col], expected[pos.row][pos.col]) = (Some(special), Some(special));
    }

    // A game with no gravity leaves this step out.
    if dice.below(8) > 0 {
        board.fall(&mut gaps, |event| replay(&mut picture, event));
        model::fall(&mut expected);
    }
    let shown =
        |row, col| board.get(Pos::new(row, col)).filter(|_| !gaps.contains(Pos::new(row, col)));
    assert!(
        model::cells(&expected).iter().all(|&(row, col)| shown(row, col) == expected[row][col])
    );
    assert_eq!(picture, expected);

    let mut asked = Vec::new();
    let ask = |pos| {
        asked.push(cell(pos));
        new_tile()
    };
    board.refill(gaps, ask, |event| {
        let Event::Appeared { pos, drop, .. } = event else { panic!("{event:?}") };
        assert_eq!(drop, expected_drop(&expected, pos));
        replay(&mut picture, event);
    });
    let empty = model::cells(&expected).into_iter().filter(|&(r, c)| expected[r][c].is_none());
    assert_eq!(asked, Vec::from_iter(empty));
    assert_eq!(picture, to_grid(board));
    let ids = BTreeSet::from_iter(board.gems().as_flattened().iter().map(|piece| piece.id));
    assert_eq!(ids.len(), R * C);
}

fn random_boards<const R: usize, const C: usize>(boards: usize) {
    let mut dice = Dice::new((R * 100 + C) as u64);
    for round in 0..rounds(boards) {
        let (colours, odd) = (1 + dice.below(5), dice.pick(&[0, 10, 30, 100]));
        let wild = dice.pick(&[0, 0, 5, 40]);
        let (mut supply, mut id) = (Dice::new(round as u64), 0);
        let mut new_tile = || {
            id += 1;
            Piece::any(&mut supply, id, colours, odd).or_wild(&mut supply, wild)
        };
        let mut board = Board::new([[(); C]; R].map(|row| row.map(|()| new_tile())));
        check_swaps(&board);
        for _ in 0..3 {
            check_matches(&board);
            check_wave(&mut board, &mut dice, &mut new_tile);
        }
    }
}

#[test]
fn every_step_follows_the_model() {
    random_boards::<1, 3>(300);
    random_boards::<3, 1>(300);
    random_boards::<16, 1>(300);
    random_boards::<4, 5>(300);
    random_boards::<8, 8>(200);
    // These have more than one word of cells, and the last has more than a word in a row.
    random_boards::<9, 9>(100);
    random_boards::<16, 16>(10);
    random_boards::<3, 70>(10);
}

/// The same tile with a gem for its colour, which a small board reads as bit planes.
#[derive(Clone, Copy)]
struct Jewel(Piece);

impl Tile for Jewel {
    type Colour = Gem;

    fn colour(self) -> Option<Gem> {
        Some(Gem::ALL[usize::from(self.0.colour?)])
    }

    fn gravity(self) -> Gravity {
        self.0.gravity
    }

    fn can_swap(self) -> bool {
        self.0.can_swap
    }

    fn is_wild(self) -> bool {
        self.0.is_wild
    }
}

#[test]
fn tiles_with_gems_for_colours_have_the_moves_and_runs_of_any_others() {
    let mut dice = Dice::new(33);
    for colours in (1..=7).cycle().take(rounds(2000)) {
        let (odd, wild) = (dice.pick(&[0, 30, 100]), dice.pick(&[0, 0, 5]));
        let mut new_tile = |()| Piece::any(&mut dice, 0, colours, odd).or_wild(&mut dice, wild);
        let pieces = Board::new([[(); 5]; 4].map(|row| row.map(&mut new_tile)));
        let jewels = Board::new(pieces.gems().map(|row| row.map(Jewel)));
        assert!(jewels.legal_moves().eq(pieces.legal_moves()), "{pieces:?}");
        assert_eq!(jewels.hint(), pieces.hint());
        assert!(jewels.runs().map(|run| run.start).eq(pieces.runs().map(|run| run.start)));
    }
}

#[test]
fn runs_are_one_match_only_if_they_share_a_cell() {
    let board = drawn([b"1111.222", b"3.1..222", b"3.1.4.44", b"3.111..."]);
    let summary = |found: Match<4, 8, u8>| {
        let run = found.longest;
        (run.gem, found.cells().count(), run.len, run.direction, found.crossing.map(cell))
    };
    assert_eq!(
        Vec::from_iter(board.matches().map(summary)),
        [
            (1, 9, 4, Direction::East, Some((0, 2))),
            (2, 3, 3, Direction::East, None),
            (3, 3, 3, Direction::South, None),
            (2, 3, 3, Direction::East, None),
        ]
    );
}

#[test]
fn a_wild_tile_joins_each_run_that_has_one_other_colour() {
    let runs = |row| {
        let found = drawn([row]).matches().map(|found: Match<1, 5, u8>| found.longest);
        Vec::from_iter(found.map(|run| (run.gem, run.start.col, run.len)))
    };
    assert_eq!(runs(b"1*2.."), []);
    assert_eq!(runs(b"***.."), []);
    assert_eq!(runs(b"***1."), [(1, 0, 4)]);
    assert_eq!(runs(b"11*22"), [(1, 0, 3), (2, 2, 3)]);
    assert_eq!(runs(b"1**2."), [(1, 0, 3), (2, 1, 3)]);
}

#[test]
fn tiles_fall_past_a_hole_and_new_ones_come_from_beneath_a_fixed_tile() {
    let mut board = drawn([b"11", b"o2", b".#", b"33", b"44"]);
    let mut gaps = board.clear([Pos::new(4, 0), Pos::new(4, 1)], drop);
    board.fall(&mut gaps, drop);
    board.refill(gaps, |_| Piece::drawn(b'9'), drop);
    assert_eq!(board, drawn([b"91", b"12", b".#", b"o9", b"33"]));
}

#[test]
fn a_cell_off_the_board_is_not_set() {
    let (mut board, nine) = (drawn([b"12"]), Piece::drawn(b'9'));
    assert_eq!([Pos::new(1, 0), Pos::new(0, 2)].map(|pos| board.set(pos, nine)), [None; 2]);
    assert_eq!(board.set(Pos::new(0, 1), nine), Some(Piece::drawn(b'2')));
    assert_eq!(board, drawn([b"19"]));
}
