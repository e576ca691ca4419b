//! How each piece looks: as a few pixels, and as one character.

use gridfall_core::play::Figure;

pub const SIDE: usize = 5;

/// In the order of `Gem::ALL`. A pixel is lit `o`, plain `#`, shaded `+`, or clear.
const GEMS: [&str; SIDE] = [
    "oooo# ..o.. oo.o# ..o.. oooo# ..o.. .oo#.",
    "o###+ .o#+. .o##. oo##+ o###+ .o#+. o...+",
    "o###+ .o#+. .##+. ..#.. .o#+. .o#+. o...+",
    "#++++ o##++ #+.++ ..+.. ..+.. ..+.. .#++.",
    "..... ..... ..... ..... ..... ..... .....",
];
const GEM_GLYPHS: [char; 7] = ['■', '▲', '✖', '✚', '▼', '◆', '○'];
/// Lit, plain and shaded, among a terminal's 256 colours.
const GEM_SHADES: [[u8; 3]; 7] = [
    [210, 196, 124],
    [215, 208, 166],
    [229, 226, 178],
    [120, 40, 34],
    [117, 33, 26],
    [213, 165, 128],
    [231, 253, 248],
];

/// In the order of `Direction::ALL`.
const ARROWS: [&str; SIDE] = [
    "..#.. ###.. ..#.. ..### ..#.. #.... ..#.. ....#",
    ".#... ##... .###. ...## ...#. .#... ..#.. ...#.",
    "##### #.#.. #.#.# ..#.# ##### ..#.# #.#.# #.#..",
    ".#... ...#. ..#.. .#... ...#. ...## .###. ##...",
    "..#.. ....# ..#.. #.... ..#.. ..### ..#.. ###..",
];
const ARROW_GLYPHS: [char; 8] = ['←', '↖', '↑', '↗', '→', '↘', '↓', '↙'];
/// So that a chain's turns show.
const FALLEN: [u8; 8] = [81, 111, 141, 205, 215, 185, 77, 43];
const DOMINO: [&str; SIDE] = [".ooo.", ".o+o.", ".###.", ".#+#.", "....."];

pub struct Sprite {
    sheet: &'static [&'static str; SIDE],
    index: usize,
    shades: [u8; 3],
    pub glyph: char,
}

impl Sprite {
    pub fn of(figure: Figure) -> Self {
        let (sheet, glyphs, index, shades): (_, &[char], _, _) = match figure {
            Figure::Gem(gem) => (&GEMS, &GEM_GLYPHS, gem as usize, GEM_SHADES[gem as usize]),
            Figure::Aimed(way) => (&ARROWS, &ARROW_GLYPHS, way as usize, [231; 3]),
            Figure::Fallen(way) => {
                (&ARROWS, &ARROW_GLYPHS, way as usize, [FALLEN[way as usize]; 3])
            }
            Figure::Missed => (&DOMINO, &['▯'], 0, [203, 196, 52]),
            _ => (&DOMINO, &['▮'], 0, [230, 187, 240]),
        };
        Self { sheet, index, shades, glyph: glyphs[index] }
    }

    pub fn colour(&self) -> u8 {
        self.shades[1]
    }

    pub fn pixel(&self, x: usize, y: usize) -> Option<u8> {
        let mark = self.sheet[y].as_bytes()[self.index * (SIDE + 1) + x];
        b"o#+".iter().position(|&shade| shade == mark).map(|shade| self.shades[shade])
    }
}
