//! The LEDs: a view in, a 5x5 frame out.

use gridfall_core::Direction;
use gridfall_core::diamond::Verdict;
use gridfall_core::play::{Mode, Page, Piece, View};

use crate::{MILLISECOND, Micros};

/// Five rows of five LEDs, from the top left. 0 is dark.
pub type Leds = [[u8; 5]; 5];

/// The three kinds of gem, on the micro:bit's scale of 0 to 9. Dim is lit for a
/// twelfth of the time.
const KINDS: [u8; 3] = [DARK, 5, BRIGHT];
const DARK: u8 = 0;
const BRIGHT: u8 = 9;

/// The cursor hides its gem only for a wink of each beat.
const BEAT: Micros = 600 * MILLISECOND;
const WINK: Micros = 150 * MILLISECOND;
const FLASH: Micros = 90 * MILLISECOND;
const SCROLL_STEP: Micros = 150 * MILLISECOND;

type Art = [[u8; 5]; 5];

const READY: Art = [*b".....", *b"..#..", *b".#.#.", *b"..#..", *b"....."];
const TICK: Art = [*b".....", *b"....#", *b"...#.", *b"#.#..", *b".#..."];
const CROSS: Art = [*b"#...#", *b".#.#.", *b"..#..", *b".#.#.", *b"#...#"];
const ARROW_UP: Art = [*b"..#..", *b".###.", *b"#.#.#", *b"..#..", *b"..#.."];

const DIGITS: [&[u8; 40]; 5] = [
    b"### .#. ### ### #.# ### ### ### ### ### ",
    b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ",
    b"#.# .#. ### .## ### ### ### .#. ### ### ",
    b"#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ",
    b"### ### ### ### ..# ### ### .#. ### ### ",
];

/// Each LED's brightness, from 0 to 9. A game too large for them gets an arrow while
/// a gem is held, and otherwise a tick or a cross for the last swap.
pub fn leds(view: &View<'_>) -> Leds {
    match (view.mode, view.page) {
        (Mode::Leds, Page::GameOver) => scroll(view.score, view.age),
        (Mode::Leds, _) if !view.is_swapping => board(view),
        _ => sign(view),
    }
}

fn picture(is_lit: impl Fn(usize, usize) -> bool) -> Leds {
    core::array::from_fn(|row| core::array::from_fn(|col| BRIGHT * u8::from(is_lit(row, col))))
}

fn sign(view: &View<'_>) -> Leds {
    picture(|row, col| {
        b'#' == match (view.aim, view.verdict) {
            (Some(Direction::East), _) => ARROW_UP[4 - col][row],
            (Some(Direction::South), _) => ARROW_UP[4 - row][col],
            (Some(Direction::West), _) => ARROW_UP[col][row],
            (Some(_), _) => ARROW_UP[row][col],
            (None, Some(Verdict::Legal(_))) => TICK[row][col],
            (None, Some(_)) => CROSS[row][col],
            (None, None) => READY[row][col],
        }
    })
}

fn board(view: &View<'_>) -> Leds {
    let (mut leds, flash) = (Leds::default(), [BRIGHT, DARK][(view.age / FLASH % 2) as usize]);
    for piece in view.pieces() {
        let rows_up = (Piece::CELL / 2 - piece.down) / Piece::CELL;
        if let Some(row) = piece.pos.row.checked_sub(rows_up as usize) {
            leds[row][piece.pos.col] = piece.fading.map_or(KINDS[piece.gem as usize], |_| flash);
        }
    }
    if !view.is_moving && view.age % BEAT < WINK {
        let led = &mut leds[view.cursor.row][view.cursor.col];
        *led = if *led == BRIGHT { DARK } else { BRIGHT };
    }
    leds
}

/// A number that comes in from the right, again and again.
fn scroll(number: u32, age: Micros) -> Leds {
    let digits = number.max(1).ilog10() + 1;
    let shift = age / SCROLL_STEP % (4 * digits + 6);
    picture(|row, col| {
        let x = (shift + col as u32).wrapping_sub(5);
        x < 4 * digits && {
            let digit = number / 10u32.pow(digits - 1 - x / 4) % 10;
            DIGITS[row][(4 * digit + x % 4) as usize] == b'#'
        }
    })
}
