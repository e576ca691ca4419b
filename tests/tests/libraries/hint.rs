//! `Board::hint` against the model, which counts the whole board after every swap.

use std::cmp::Reverse;

use gridfall_core::diamond::Swap;
use gridfall_tests::diamond::{matched, random_rows, swapped, to_board};
use gridfall_tests::{Dice, rounds};

fn hints<const R: usize, const C: usize>(boards: usize) {
    let mut dice = Dice::new(13);
    for colours in (1..=7).cycle().take(rounds(boards)) {
        let rows = random_rows(&mut dice, R, C, colours);
        let board = to_board::<R, C>(&rows);
        let clears = |Swap(a, b)| matched(&swapped(&rows, (a.row, a.col), (b.row, b.col))).len();
        let best = board.legal_moves().min_by_key(|&swap| Reverse(clears(swap)));
        assert_eq!(board.hint(), best, "{board}");
    }
}

#[test]
fn the_hint_is_the_first_swap_that_clears_most_even_among_runs() {
    hints::<1, 9>(300);
    hints::<9, 2>(300);
    hints::<8, 8>(300);
    hints::<11, 13>(50);
}
