//! How each piece looks: as a few pixels, and as one character.

use gridfall_core::play::{Figure, Piece};
use gridfall_core::{Direction, Pos};

/// A gem's pixels, each way.
pub const SIDE: i32 = 5;

/// In the order of `Gem::ALL`. A pixel is lit `o`, plain `#`, shaded `+`, or clear.
const GEMS: [&str; SIDE as usize] = [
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

// These are in the order of `Direction::ALL`, with colour and without.
const AIMED: [[char; 8]; 2] = [['⇐', '⇖', '⇑', '⇗', '⇒', '⇘', '⇓', '⇙'], ASCII_ARROWS];
const LYING: [[char; 8]; 2] = [['←', '↖', '↑', '↗', '→', '↘', '↓', '↙'], ASCII_ARROWS];
/// ASCII has no diagonal arrows, so these are the corners that they point into.
const ASCII_ARROWS: [char; 8] = ['<', 'F', '^', '7', '>', 'J', 'v', 'L'];
/// So that a chain's turns show.
const FALLEN: [u8; 8] = [81, 111, 141, 205, 215, 185, 77, 43];
const IVORY: u8 = 230;
const MISSED: u8 = 203;
const HELD: u8 = 226;
/// A standing domino's pips.
const ENGRAVED: u8 = 240;

pub fn colour_of(figure: Figure) -> u8 {
    match figure {
        Figure::Gem(gem) => GEM_SHADES[gem as usize][1],
        Figure::Fallen(way) => FALLEN[way as usize],
        Figure::Aimed(_) => HELD,
        Figure::Missed => MISSED,
        Figure::Standing => IVORY,
    }
}

/// With no colour, it is ASCII.
pub fn glyph(figure: Figure, colour: bool) -> char {
    let set = usize::from(!colour);
    match figure {
        Figure::Gem(gem) => [GEM_GLYPHS[gem as usize], gem.letter().into()][set],
        Figure::Aimed(way) => AIMED[set][way as usize],
        Figure::Fallen(way) => LYING[set][way as usize],
        Figure::Standing | Figure::Missed => ['▮', '#'][set],
    }
}

/// The colour, if any, at `(x, y)` of a tile of this size. `down` is how far a fallen domino
/// has toppled, up to `Piece::CELL`.
pub fn pixel(figure: Figure, down: i32, (x, y): (i32, i32), tile: (i32, i32)) -> Option<u8> {
    // From the centre, in half pixels.
    let centred = (2 * x + 1 - tile.0, 2 * y + 1 - tile.1);
    match figure {
        Figure::Gem(gem) => {
            let (x, y) = (x - (tile.0 - SIDE) / 2, y - (tile.1 - SIDE) / 2);
            if !(0..SIDE).contains(&x) || !(0..SIDE).contains(&y) {
                return None;
            }
            let mark = GEMS[y as usize].as_bytes()[gem as usize * (SIDE as usize + 1) + x as usize];
            let shade = b"o#+".iter().position(|&shade| shade == mark)?;
            Some(GEM_SHADES[gem as usize][shade])
        }
        Figure::Fallen(way) => {
            let (along, _) = turned(centred, way);
            let reach = tile.1 * (2 * down - Piece::CELL) / Piece::CELL;
            let has_reached = down == Piece::CELL || along <= reach.max(0);
            (has_reached && is_in_arrow(centred, way, tile.1)).then_some(colour_of(figure))
        }
        Figure::Aimed(way) => is_in_arrow(centred, way, tile.1).then_some(HELD),
        Figure::Standing | Figure::Missed => standing(centred, tile.1, colour_of(figure)),
    }
}

/// A shaft and a head, in a tile of this height.
fn is_in_arrow((x, y): (i32, i32), way: Direction, height: i32) -> bool {
    let ahead = Pos::new(1, 1).step(way);
    let (right, down) = (ahead.col as i32 - 1, ahead.row as i32 - 1);
    if right == 0 || down == 0 {
        let (along, across) = turned((x, y), way);
        let is_head = along >= 0 && along + across < height;
        return is_head || across <= (height / 6).max(1) && along.abs() < height;
    }
    // So few pixels cannot draw a slanted head, so its barbs lie along the tile's edges.
    let (x, y, edge) = (x * right, y * down, height - 1);
    let is_within = x.abs() <= edge && y.abs() <= edge;
    let is_barb = x.max(y) >= edge - 1 && x.min(y) >= 0;
    is_within && (is_barb || (x - y).abs() <= 1)
}

/// How far a point is along a direction, and to either side of it.
fn turned((x, y): (i32, i32), way: Direction) -> (i32, i32) {
    let ahead = Pos::new(1, 1).step(way);
    let (right, down) = (ahead.col as i32 - 1, ahead.row as i32 - 1);
    // A diagonal step is longer by the root of two.
    let tenths = if right != 0 && down != 0 { 7 } else { 10 };
    ((x * right + y * down) * tenths / 10, (x * down - y * right).abs() * tenths / 10)
}

/// An upright domino, which leaves rows clear above and below to part it from the next.
fn standing((x, y): (i32, i32), height: i32, face: u8) -> Option<u8> {
    // The smallest takes all rows but the last.
    let (y, half_height) = if height > SIDE { (y, height * 4 / 5) } else { (y + 1, height - 1) };
    if x.abs() > height * 2 / 5 || y.abs() >= half_height {
        return None;
    }
    let is_pip = height >= 8 && x.abs() <= 1 && (y.abs() - half_height / 2).abs() <= 1;
    Some(if is_pip { ENGRAVED } else { face })
}
