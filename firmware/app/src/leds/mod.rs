//! The LEDs: a view in, a 5x5 frame out.

mod demonstration;
mod glyphs;
mod notice;

use core::fmt::Write;

pub(crate) use demonstration::demonstration;
use gridfall_core::diamond::Verdict;
use gridfall_core::play::{Figure, Message, Page, Piece, View};
use gridfall_core::{Direction, Pos};
pub(crate) use notice::Notice;

use crate::{MILLISECOND, Micros};

/// Five rows of five LEDs, from the top left. 0 is dark.
pub type Leds = [[u8; 5]; 5];

// The three kinds of gem, on the micro:bit's scale of 0 to 9.
const DARK: u8 = 0;
/// It is lit for a twelfth of the time.
const DIM: u8 = 5;
const BRIGHT: u8 = 9;

/// The cursor flickers at the start of each beat, which no gem does, and then shows its gem.
const BEAT: Micros = 700 * MILLISECOND;
const FLICKER: Micros = 40 * MILLISECOND;
const FLICKERS: u32 = 7;
const FLASH: Micros = 90 * MILLISECOND;
/// How long the moves that are left hide the board.
const COUNT_TIME: Micros = 500 * MILLISECOND;

type Art = [[u8; 5]; 5];

const READY: Art = [*b".....", *b"..#..", *b".#.#.", *b"..#..", *b"....."];
const TICK: Art = [*b".....", *b"....#", *b"...#.", *b"#.#..", *b".#..."];
const CROSS: Art = [*b"#...#", *b".#.#.", *b"..#..", *b".#.#.", *b"#...#"];
const ARROW_UP: Art = [*b"..#..", *b".###.", *b"#.#.#", *b"..#..", *b"..#.."];

/// Each LED's brightness, from 0 to 9. A game too large for them gets an arrow while
/// a gem is held, and otherwise a tick or a cross for the last swap.
///
/// ```
/// use gridfall_core::play::{Command, Leds, Midend, Mode};
///
/// let mut games = Midend::<Leds>::new();
/// games.command(Command::Deal(Mode::Leds, 2003), 0, &mut drop);
/// games.tick(2_000_000, &mut drop);
/// assert!(gridfall_app::leds(&games.view()).as_flattened().contains(&9));
/// ```
pub fn leds(view: &View<'_>) -> Leds {
    if !view.is_on_leds || view.is_swapping {
        return sign(view);
    }
    match (view.page, view.message) {
        (Page::Help, _) => demonstration(view.age).unwrap_or_default(),
        (Page::GameOver, _) => scores(view),
        (_, Some(Message::MovesLeft(moves))) if view.age < COUNT_TIME => glyphs::number(moves),
        _ if view.is_moving => board(view),
        _ => flicker(board(view), view.cursor, view.age),
    }
}

fn lit(art: Art) -> Leds {
    art.map(|row| row.map(|mark| if mark == b'#' { BRIGHT } else { DARK }))
}

fn sign(view: &View<'_>) -> Leds {
    let turned = |mark: fn(usize, usize) -> u8| {
        core::array::from_fn(|row| core::array::from_fn(|col| mark(row, col)))
    };
    lit(match (view.aim, view.verdict) {
        (Some(Direction::East), _) => turned(|row, col| ARROW_UP[4 - col][row]),
        (Some(Direction::South), _) => turned(|row, col| ARROW_UP[4 - row][col]),
        (Some(Direction::West), _) => turned(|row, col| ARROW_UP[col][row]),
        (Some(_), _) => ARROW_UP,
        (None, Some(Verdict::Legal(_))) => TICK,
        (None, Some(_)) => CROSS,
        (None, None) => READY,
    })
}

fn board(view: &View<'_>) -> Leds {
    let mut leds = Leds::default();
    for piece in view.pieces() {
        let Figure::Gem(gem) = piece.figure else { continue };
        // A falling gem is in the nearest row, which may be above the board.
        let rows_up = (Piece::CELL / 2 - piece.down) / Piece::CELL;
        let Some(row) = piece.pos.row.checked_sub(rows_up as usize) else { continue };
        leds[row][piece.pos.col] = match piece.fading {
            Some(_) => flash(view.age),
            None => [DARK, DIM, BRIGHT][gem as usize],
        };
    }
    leds
}

/// The brightness of a gem that is being cleared.
fn flash(age: Micros) -> u8 {
    if (age / FLASH).is_multiple_of(2) { BRIGHT } else { DARK }
}

/// `leds` with the cursor on them.
fn flicker(mut leds: Leds, cursor: Pos, age: Micros) -> Leds {
    let step = age % BEAT / FLICKER;
    if step < FLICKERS {
        let led = &mut leds[cursor.row][cursor.col];
        // It starts and ends with what is furthest from the gem.
        let (first, second) = if *led == BRIGHT { (DARK, BRIGHT) } else { (BRIGHT, DARK) };
        *led = if step.is_multiple_of(2) { first } else { second };
    }
    leds
}

/// The score, a cup and the best score.
fn scores(view: &View<'_>) -> Leds {
    let mut text = heapless::String::<24>::new();
    let _ = write!(text, "{} ^{}", view.score, view.best.unwrap_or(0));
    glyphs::scroll(text.as_bytes(), view.age)
}
