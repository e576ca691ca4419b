//! The swap rule against the naive model.

use std::collections::BTreeSet;

use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Swap, Verdict};
use gridfall_tests::diamond::{self as model, to_board};
use gridfall_tests::{Dice, rounds};

fn every_pair<const R: usize, const C: usize>(boards: usize) {
    let mut dice = Dice::new((R * 100 + C) as u64);
    for colours in (2..=7).cycle().take(rounds(boards)) {
        let rows = model::random_rows(&mut dice, R, C, colours);
        let (board, cells) = (to_board::<R, C>(&rows), model::cells(&rows));
        let in_runs = board.runs().flat_map(|run| run.cells()).map(|pos| (pos.row, pos.col));
        assert_eq!(in_runs.collect::<BTreeSet<_>>(), model::matched(&rows));
        let starts = Vec::from_iter(board.runs().map(|run| (run.start, run.direction as u8)));
        assert!(starts.is_sorted_by(|a, b| a < b), "each run comes once, in reading order");

        for (&a, &b) in cells.iter().flat_map(|a| cells.iter().map(move |b| (a, b))) {
            let swap = Swap(Pos::new(a.0, a.1), Pos::new(b.0, b.1));
            let verdict = board.check(swap);
            assert_eq!(verdict.is_legal(), model::is_legal(&rows, a, b), "{board}{swap}");
            assert_eq!(verdict == Verdict::NotNeighbours, !model::are_neighbours(a, b));
            if let Verdict::Legal(run) = verdict {
                assert!(board.swapped(swap).unwrap().runs().any(|other| other == run));
                assert!(run.cells().any(|pos| pos == swap.0 || pos == swap.1));
            }
        }
    }
}

#[test]
fn every_pair_of_cells_matches_the_model() {
    every_pair::<8, 8>(120);
    every_pair::<16, 16>(6);
    every_pair::<3, 11>(60);
    every_pair::<7, 1>(60);
    every_pair::<1, 1>(1);
}

#[test]
fn the_verdict_gives_its_reason() {
    let board = Board::from_letters([b"RRGR", b"BBBY", b"GYRW"]).unwrap();
    let reason = |a, b, c, d| board.check(Swap(Pos::new(a, b), Pos::new(c, d))).to_string();
    assert_eq!(reason(0, 3, 0, 2), "it makes a run of 3 R across from row 1, column 1");
    assert_eq!(reason(2, 2, 2, 3), "it makes no run of three", "a run elsewhere does not count");
    assert_eq!(reason(1, 1, 1, 1), "the cells are not neighbours");
    assert_eq!(reason(0, 3, 0, 4), "a cell is off the board");
    assert_eq!(
        Board::<2, 0>::new([[], []]).check(Swap(Pos::new(0, 0), Pos::new(1, 0))),
        Verdict::OffBoard
    );
    assert_eq!(reason(usize::MAX, usize::MAX, 0, 0), "a cell is off the board");
}
