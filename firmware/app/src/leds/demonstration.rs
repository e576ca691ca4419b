//! What a newcomer sees first: A steps right, B steps down, and a hold swaps.

use gridfall_core::Pos;

use super::{Art, BRIGHT, DARK, DIM, Leds, TICK, flash, flicker, glyphs, lit};
use crate::{MILLISECOND, Micros};

/// Two bright gems, and a third that is one swap from joining them. `+` is dim.
const BEFORE: Art = [*b"+.#.+", *b".#+..", *b"+.#.+", *b".+.+.", *b"+.+.+"];
const AFTER: Art = [*b"+.#.+", *b".+#..", *b"+.#.+", *b".+.+.", *b"+.+.+"];
const HOLD_A: &[u8] = b"HOLD A";

#[derive(Clone, Copy)]
enum Shot {
    Letter(u8),
    Cursor(Pos),
    Scroll,
    Swapped,
    Flash,
    Tick,
}

/// Each with its milliseconds.
const FILM: [(Shot, u32); 11] = [
    (Shot::Cursor(Pos::new(0, 0)), 900),
    (Shot::Letter(b'A'), 600),
    (Shot::Cursor(Pos::new(0, 1)), 900),
    (Shot::Letter(b'B'), 600),
    (Shot::Cursor(Pos::new(1, 1)), 900),
    (Shot::Scroll, glyphs::scroll_time(HOLD_A) / MILLISECOND),
    (Shot::Cursor(Pos::new(1, 1)), 900),
    (Shot::Swapped, 500),
    (Shot::Flash, 700),
    (Shot::Tick, 600),
    (Shot::Letter(b' '), 200),
];

/// The LEDs `age` after its start, unless it has ended by then.
pub(crate) fn demonstration(mut age: Micros) -> Option<Leds> {
    for (shot, ms) in FILM {
        match age.checked_sub(ms * MILLISECOND) {
            Some(later) => age = later,
            None => return Some(show(shot, age)),
        }
    }
    None
}

fn show(shot: Shot, age: Micros) -> Leds {
    match shot {
        Shot::Letter(letter) => glyphs::show(&[letter], 1),
        Shot::Cursor(pos) => flicker(gems(BEFORE), pos, age),
        Shot::Scroll => glyphs::scroll(HOLD_A, age),
        Shot::Swapped => gems(AFTER),
        Shot::Flash => {
            let mut leds = gems(AFTER);
            for row in &mut leds[..3] {
                row[2] = flash(age);
            }
            leds
        }
        Shot::Tick => lit(TICK),
    }
}

fn gems(art: Art) -> Leds {
    let brightness = |mark| match mark {
        b'#' => BRIGHT,
        b'+' => DIM,
        _ => DARK,
    };
    art.map(|row| row.map(brightness))
}
