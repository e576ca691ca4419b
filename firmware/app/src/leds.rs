//! The LEDs: a view in, a 5x5 frame out.

use gridfall_core::Direction;
use gridfall_core::diamond::Verdict;
use gridfall_core::play::{Figure, Page, Piece, View};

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

/// The digits, and a cup.
const GLYPHS: [&[u8; 44]; 5] = [
    b"### .#. ### ### #.# ### ### ### ### ### #.# ",
    b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ### ",
    b"#.# .#. ### .## ### ### ### .#. ### ### .#. ",
    b"#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. ",
    b"### ### ### ### ..# ### ### .#. ### ### ### ",
];
const CUP: usize = 10;

/// Each LED's brightness, from 0 to 9. A game too large for them gets an arrow while
/// a gem is held, and otherwise a tick or a cross for the last swap.
pub fn leds(view: &View<'_>) -> Leds {
    if !view.is_on_leds || view.is_swapping {
        sign(view)
    } else if view.page == Page::GameOver {
        scroll([view.score, view.best.unwrap_or(0)], view.age)
    } else {
        board(view)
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
        if let (Some(row), Figure::Gem(gem)) =
            (piece.pos.row.checked_sub(rows_up as usize), piece.figure)
        {
            leds[row][piece.pos.col] = piece.fading.map_or(KINDS[gem as usize], |_| flash);
        }
    }
    if !view.is_moving && view.age % BEAT < WINK {
        let led = &mut leds[view.cursor.row][view.cursor.col];
        *led = if *led == BRIGHT { DARK } else { BRIGHT };
    }
    leds
}

/// The score, a cup and the best score, which come in from the right again and again.
fn scroll([score, best]: [u32; 2], age: Micros) -> Leds {
    let digits = |number: u32| {
        let places = (0..=number.max(1).ilog10()).rev();
        places.map(move |place| Some((number / 10u32.pow(place) % 10) as usize))
    };
    let text =
        [None; 2].into_iter().chain(digits(score)).chain([None, Some(CUP)]).chain(digits(best));
    let text: heapless::Vec<_, 24> = text.collect();
    picture(|row, col| {
        let x = ((age / SCROLL_STEP) as usize + 3 + col) % (4 * text.len());
        text[x / 4].is_some_and(|glyph| GLYPHS[row][4 * glyph + x % 4] == b'#')
    })
}
