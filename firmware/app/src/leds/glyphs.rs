//! Digits and a few letters for the LEDs, still or scrolling.

use super::{BRIGHT, Leds};
use crate::{MILLISECOND, Micros};

const SCROLL_STEP: Micros = 130 * MILLISECOND;

/// The characters that there are, in the order of `GLYPHS`. `^` is a cup.
const CHARACTERS: &[u8] = b"0123456789^ABDEHLNOSV";
/// Each is three LEDs wide, and has a blank column after it.
const WIDTH: usize = 4;
const GLYPHS: [&[u8; WIDTH * CHARACTERS.len()]; 5] = [
    b"### .#. ### ### #.# ### ### ### ### ### #.# .#. ##. ##. ### #.# #.. ##. .#. .## #.# ",
    b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ### #.# #.# #.# #.. #.# #.. #.# #.# #.. #.# ",
    b"#.# .#. ### .## ### ### ### .#. ### ### .#. ### ##. #.# ##. ### #.. #.# #.# .#. #.# ",
    b"#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. #.# #.# #.# #.. #.# #.. #.# #.# ..# #.# ",
    b"### ### ### ### ..# ### ### .#. ### ### ### #.# ##. ##. ### #.# ### #.# .#. ##. .#. ",
];

/// The LEDs over `text`, whose first column is at `left`. Any other character is a blank.
pub(super) fn show(text: &[u8], left: isize) -> Leds {
    let is_lit = |row: usize, col: usize| {
        let x = usize::try_from(col as isize - left).ok()?;
        let character = text.get(x / WIDTH)?;
        let glyph = CHARACTERS.iter().position(|other| other == character)?;
        Some(GLYPHS[row][WIDTH * glyph + x % WIDTH] == b'#')
    };
    let led = |row, col| if is_lit(row, col) == Some(true) { BRIGHT } else { 0 };
    core::array::from_fn(|row| core::array::from_fn(|col| led(row, col)))
}

/// How long `text` takes to come in from the right and go out at the left.
pub(super) const fn scroll_time(text: &[u8]) -> Micros {
    (WIDTH * text.len() + 5) as Micros * SCROLL_STEP
}

/// `text` going by, again and again.
pub(super) fn scroll(text: &[u8], age: Micros) -> Leds {
    show(text, 5 - (age % scroll_time(text) / SCROLL_STEP) as isize)
}

/// A number up to 19, whose tens are a single column.
pub(super) fn number(number: u8) -> Leds {
    let units = [b'0' + number % 10];
    if number < 10 {
        return show(&units, 1);
    }
    let mut leds = show(&units, 2);
    for row in &mut leds {
        row[0] = BRIGHT;
    }
    leds
}
