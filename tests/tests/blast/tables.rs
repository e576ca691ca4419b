//! Each row of the two tables in `docs/games.md`, on a board that can be read.
//!
//! A cell is a gem's letter, and then `-` or `|` for a beam or `@` for a bomb. `*` is a prism,
//! `#` a hole, and `.` a gem that matches nothing. Beside each board is its wave: `x` where a
//! cell is cleared, or else the special gem that is left there.

use crate::Pos;
use crate::diamond::{Gem, Random, Swap};
use crate::rules::{Area, Content, Grid, Position, Power};
use crate::step;

fn content(text: &str, pos: Pos) -> Content {
    let gem = |letter| Gem::ALL.into_iter().find(|gem| gem.letter() == letter).unwrap();
    match *text.as_bytes() {
        [b'#'] => Content::Hole,
        [b'*'] => Content::Prism,
        // No prism counts white, and no test makes a run of these.
        [b'.'] if (pos.row + 2 * pos.col).is_multiple_of(5) => Content::Plain(Gem::Purple),
        [b'.'] => Content::Plain([Gem::White, Gem::Orange][(pos.row + pos.col) % 2]),
        [letter] => Content::Plain(gem(letter)),
        [letter, b'-'] => Content::Special(gem(letter), Power::Row),
        [letter, b'|'] => Content::Special(gem(letter), Power::Column),
        [letter, b'@'] => Content::Special(gem(letter), Power::Bomb),
        _ => panic!("{text} is no cell"),
    }
}

/// The gem at `from` moves to `to`. With no swap, it is a later wave. The rest is holes.
#[track_caller]
fn check(swap: Option<[(usize, usize); 2]>, rows: &[&str]) {
    let mut board = Grid::new([[Content::Hole; 8]; 8]);
    let mut expected = Vec::new();
    for (row, text) in rows.iter().enumerate() {
        let (before, after) = text.split_once("=>").unwrap();
        for (col, (before, after)) in
            before.split_whitespace().zip(after.split_whitespace()).enumerate()
        {
            let pos = Pos::new(row, col);
            board.set(pos, content(before, pos));
            expected.push((pos, after));
        }
    }
    let mut position = Position::new(board, Area::ALL, Random::new(0));
    if let Some([from, to]) = swap.map(|cells| cells.map(|(row, col)| Pos::new(row, col))) {
        assert!(position.allows(Swap(from, to)));
        position.start(Swap(from, to));
    }
    let wave = step(&mut position).unwrap();
    for (pos, text) in expected {
        let is_cleared = !matches!(text, "." | "#");
        let made = (is_cleared && text != "x").then(|| content(text, pos));
        assert_eq!((wave.cleared().contains(pos), wave.made_at(pos)), (is_cleared, made), "{pos}");
        assert_eq!(position.frost.contains(pos), !is_cleared, "the frost at {pos}");
        assert!(made.is_none_or(|made| position.board.gems().concat().contains(&made)));
    }
}

/// Keeps rustfmt from joining the rows.
macro_rules! boards {
    ($($name:ident: $swap:expr, $($row:literal)*;)*) => {$(
        #[test]
        fn $name() {
            check($swap, &[$($row),*]);
        }
    )*};
}

boards! {
    three_leave_nothing: Some([(1, 1), (0, 1)]),
        "R G R .  =>  x x x ."
        ". R . .  =>  . . . .";
    five_in_a_line_leave_a_prism_on_the_swapped_cell: Some([(0, 2), (1, 2)]),
        ". . R . .  =>  . . . . ."
        "R R G R R  =>  x x * x x";
    a_prism_comes_before_a_bomb_and_lies_where_the_runs_cross: None,
        "R R R R R  =>  * x x x x"
        "R . . . .  =>  x . . . ."
        "R . . . .  =>  x . . . .";
    runs_that_cross_leave_a_bomb_which_comes_before_a_beam: None,
        "B B B B  =>  x B@ x x"
        ". B . .  =>  . x  . ."
        ". B . .  =>  . x  . .";
    four_across_leave_a_beam_for_the_row: Some([(1, 1), (0, 1)]),
        "Y G Y Y  =>  x Y- x x"
        ". Y . .  =>  . .  . .";
    four_down_leave_a_beam_for_the_column_in_their_middle: None,
        "G .  =>  x  ."
        "G .  =>  x  ."
        "G .  =>  G| ."
        "G .  =>  x  .";
    runs_side_by_side_are_two_matches: None,
        "R R R  =>  x x x"
        "R R R  =>  x x x";
    a_hole_ends_a_run_and_a_prism_joins_none: None,
        "R R # R R R * R  =>  . . # x x x . .";

    a_beam_clears_its_row_and_crosses_a_hole: None,
        "R  . . .  =>  x . . ."
        "R- . # .  =>  x x # x"
        "R  . . .  =>  x . . .";
    a_beam_clears_its_column: None,
        "R R| R  =>  x x x"
        ". .  .  =>  . x ."
        ". .  .  =>  . x .";
    a_bomb_clears_the_eight_cells_round_it: None,
        ". . .  . .  =>  . x x x ."
        "R R R@ . .  =>  x x x x ."
        ". . .  . .  =>  . x x x ."
        ". . .  . .  =>  . . . . .";
    a_prism_clears_the_commonest_colour: None,
        "R- R R *  =>  x x x x"
        "B  B G B  =>  x x . x"
        "G  B B R  =>  . x x .";
    of_colours_that_are_as_common_a_prism_takes_the_first: None,
        "G- G G *  =>  x x x x"
        "B  B Y B  =>  . . x ."
        "Y  Y R R  =>  x x . .";
    specials_set_each_other_off: None,
        "R- R R . G|  =>  x x x x x"
        ".  . . . .   =>  . . . x x"
        ".  . . . B@  =>  . . . x x"
        "Y- . . . .   =>  . . . x x";
    a_special_that_a_wave_makes_survives_it: None,
        "R- R R R . .  =>  x x R- x x x";

    prism_and_plain_gem: Some([(0, 0), (0, 1)]),
        "* G . G  =>  x x . x"
        "B B G B  =>  . . x ."
        "B . B B  =>  . . . .";
    prism_and_beam: Some([(0, 0), (0, 1)]),
        "* G| . . .  =>  x x . x ."
        ". .  . G .  =>  x . . x ."
        ". .  . . .  =>  x . . x .";
    prism_and_bomb: Some([(0, 1), (0, 0)]),
        "* G@ . . . .  =>  x x . . . ."
        ". .  . . . .  =>  x x . x x x"
        ". .  . . G .  =>  . . . x x x";
    two_prisms: Some([(0, 0), (0, 1)]),
        "* * . . . . . .  =>  x x x x x x x x"
        ". . . # . . . .  =>  x x x # x x x x";
    two_beams: Some([(0, 1), (1, 1)]),
        ". R- . .  =>  . x . ."
        ". G- . .  =>  x x x x"
        ". .  . .  =>  . x . .";
    beam_and_bomb: Some([(2, 1), (2, 2)]),
        ". .  .  . .  =>  . x x x ."
        ". .  .  . .  =>  x x x x x"
        ". R| G@ . .  =>  x x x x x"
        ". .  .  . .  =>  x x x x x"
        ". .  .  . .  =>  . x x x .";
    beam_and_bomb_in_a_corner: Some([(0, 1), (0, 0)]),
        "R| G@ .  =>  x x x"
        ".  .  .  =>  x x x"
        ".  .  .  =>  x x .";
    two_bombs: Some([(2, 2), (2, 3)]),
        ". . .  .  . . .  =>  . x x x x x ."
        ". . .  .  . . .  =>  . x x x x x ."
        ". . R@ G@ . . .  =>  . x x x x x ."
        ". . .  .  . . .  =>  . x x x x x ."
        ". . .  .  . . .  =>  . x x x x x ."
        ". . .  .  . . .  =>  . . . . . . .";
}
