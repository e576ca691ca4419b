//! How each piece looks: as a few pixels, and as one character.

use gridfall_core::Direction;
use gridfall_core::diamond::Gem;
use gridfall_core::play::{Figure, Flare, Glow, Piece, Spread};

use super::marks::WHITE;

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
/// A prism is white `w`, or a gem's colour by its letter.
const PRISM: [&str; SIDE as usize] = ["..R..", ".PRO.", "PBwOY", ".BGY.", "..G.."];
const BLACK: u8 = 16;
const SPARK: u8 = 202;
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
        Figure::Gem(gem) | Figure::RowBeam(gem) | Figure::ColumnBeam(gem) | Figure::Bomb(gem) => {
            GEM_SHADES[gem as usize][1]
        }
        Figure::Prism | Figure::Own(_) => WHITE,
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
        Figure::Gem(gem) | Figure::RowBeam(gem) | Figure::ColumnBeam(gem) | Figure::Bomb(gem) => {
            [GEM_GLYPHS[gem as usize], gem.letter().into()][set]
        }
        Figure::Prism => ['✱', 'X'][set],
        Figure::Own(_) => '?',
        Figure::Aimed(way) => AIMED[set][way as usize],
        Figure::Fallen(way) => LYING[set][way as usize],
        Figure::Standing | Figure::Missed => ['▮', '#'][set],
    }
}

/// The character that follows a special gem's glyph.
pub fn badge(figure: Figure) -> Option<char> {
    match figure {
        Figure::RowBeam(_) => Some('-'),
        Figure::ColumnBeam(_) => Some('|'),
        Figure::Bomb(_) => Some('@'),
        Figure::Prism => Some('%'),
        _ => None,
    }
}

/// A flare's colour, and its characters in a cell that has no pixels.
pub fn look_of_flare(spread: Spread) -> (u8, &'static str) {
    match spread {
        Spread::Across => (51, "==="),
        Spread::Down => (51, "|||"),
        Spread::Ring => (208, "###"),
        Spread::Star => (213, ">*<"),
    }
}

pub fn flare_pixel(flare: Flare, (x, y): (i32, i32), tile: (i32, i32)) -> Option<u8> {
    let from_middle = |at: i32, size: i32| (2 * at + 1 - size) * Piece::CELL / (2 * size);
    match flare.glow(from_middle(y, tile.1), from_middle(x, tile.0))? {
        Glow::Warm => Some(look_of_flare(flare.spread).0),
        Glow::Hot => Some(WHITE),
    }
}

/// The colour, if any, at `(x, y)` of a tile of this size. `down` is how far a fallen domino
/// has toppled, up to `Piece::CELL`.
pub fn pixel(figure: Figure, down: i32, (x, y): (i32, i32), tile: (i32, i32)) -> Option<u8> {
    // From the centre, in half pixels.
    let centred = (2 * x + 1 - tile.0, 2 * y + 1 - tile.1);
    match figure {
        Figure::Gem(_)
        | Figure::RowBeam(_)
        | Figure::ColumnBeam(_)
        | Figure::Bomb(_)
        | Figure::Prism => {
            let (x, y) = (x - (tile.0 - SIDE) / 2, y - (tile.1 - SIDE) / 2);
            let is_within = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
            if is_within { gem_pixel(figure, x as usize, y as usize) } else { None }
        }
        Figure::Fallen(way) => {
            let (along, _) = turned(centred, way);
            let reach = tile.1 * (2 * down - Piece::CELL) / Piece::CELL;
            let has_reached = down == Piece::CELL || along <= reach.max(0);
            (has_reached && is_in_arrow(centred, way, tile.1)).then_some(colour_of(figure))
        }
        // The command has no mode with pictures of its own.
        Figure::Own(_) => None,
        Figure::Aimed(way) => is_in_arrow(centred, way, tile.1).then_some(HELD),
        Figure::Standing | Figure::Missed => standing(centred, tile.1, colour_of(figure)),
    }
}

fn gem_pixel(figure: Figure, x: usize, y: usize) -> Option<u8> {
    let (gem, mark) = match figure {
        Figure::RowBeam(_) if y == 1 => return Some(WHITE),
        Figure::ColumnBeam(_) if x == 2 => return Some(WHITE),
        // A bomb is its own gem's shape, a row lower, with a black heart and a lit fuse.
        Figure::Bomb(_) if y == 0 => return [None, None, Some(WHITE), Some(WHITE), Some(SPARK)][x],
        Figure::Bomb(_) if (x, y) == (2, 2) => return Some(BLACK),
        Figure::Bomb(gem) => return gem_pixel(Figure::Gem(gem), x, y - 1),
        Figure::Gem(gem) | Figure::RowBeam(gem) | Figure::ColumnBeam(gem) => {
            (gem, GEMS[y].as_bytes()[gem as usize * (SIDE as usize + 1) + x])
        }
        _ => (Gem::White, PRISM[y].as_bytes()[x]),
    };
    let [lit, plain, shaded] = GEM_SHADES[gem as usize];
    match mark {
        b'o' => Some(lit),
        b'#' => Some(plain),
        b'+' => Some(shaded),
        b'w' => Some(WHITE),
        _ => Gem::ALL.into_iter().find(|gem| gem.letter() == mark).map(Figure::Gem).map(colour_of),
    }
}

/// A shaft and a head, in a tile of this height.
fn is_in_arrow((x, y): (i32, i32), way: Direction, height: i32) -> bool {
    let (down, right) = way.delta();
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
    let (down, right) = way.delta();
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
