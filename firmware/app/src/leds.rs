//! The pictures on the 5x5 LEDs.

use gridfall_core::Direction;
use gridfall_core::diamond::Verdict;
use gridfall_core::play::View;

/// Five rows of five LEDs, from the top left: 1 is lit and 0 is dark.
pub type Leds = [[u8; 5]; 5];

type Art = [[u8; 5]; 5];

const READY: Art = [*b".....", *b"..#..", *b".#.#.", *b"..#..", *b"....."];
const TICK: Art = [*b".....", *b"....#", *b"...#.", *b"#.#..", *b".#..."];
const CROSS: Art = [*b"#...#", *b".#.#.", *b"..#..", *b".#.#.", *b"#...#"];
const ARROW_UP: Art = [*b"..#..", *b".###.", *b"#.#.#", *b"..#..", *b"..#.."];

/// An arrow while a gem is held, and otherwise a tick or a cross for the last swap.
pub fn leds(view: &View<'_>) -> Leds {
    let art = |row: usize, col: usize| match (view.aim, view.verdict) {
        (Some(Direction::East), _) => ARROW_UP[4 - col][row],
        (Some(Direction::South), _) => ARROW_UP[4 - row][col],
        (Some(Direction::West), _) => ARROW_UP[col][row],
        (Some(_), _) => ARROW_UP[row][col],
        (None, Some(Verdict::Legal(_))) => TICK[row][col],
        (None, Some(_)) => CROSS[row][col],
        (None, None) => READY[row][col],
    };
    core::array::from_fn(|row| core::array::from_fn(|col| u8::from(art(row, col) == b'#')))
}
