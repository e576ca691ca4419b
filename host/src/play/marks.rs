//! The colours of the board's cells, and of their marks.

use gridfall_core::play::{Cell, Mark};

// Grounds and inks among a terminal's 256 colours.
pub const NIGHT: u8 = 233;
pub const WHITE: u8 = 231;
pub const FLASH: u8 = 146;
pub const GOLD: u8 = 220;
pub const ICE: u8 = 67;
pub const RIME: u8 = 195;
pub const HOLE: u8 = 16;
const DARK: u8 = 234;
const LIGHT: u8 = 236;
const PINK: u8 = 201;
const ORANGE: u8 = 208;

/// The colour behind a cell's piece, but for any frost or hole.
pub fn ground(cell: &Cell) -> u8 {
    match cell.mark {
        Mark::Held => 58,
        _ if cell.is_hinted => 30,
        Mark::Cursor => 60,
        Mark::Target => 52,
        Mark::Plain | Mark::Cleared => [DARK, LIGHT][(cell.pos.row + cell.pos.col) % 2],
    }
}

/// The colours of a marked cell's left and right edges. A console with 16 colours makes every
/// ground black, and these are bright enough to be left.
pub fn edges(cell: &Cell) -> Option<[u8; 2]> {
    Some(match (cell.mark, cell.is_hinted) {
        (Mark::Held, _) => [GOLD; 2],
        (Mark::Cursor, false) => [WHITE; 2],
        (Mark::Cursor, true) => [WHITE, PINK],
        (Mark::Target, _) => [ORANGE; 2],
        (_, true) => [PINK; 2],
        (Mark::Cleared, false) => [FLASH; 2],
        (Mark::Plain, false) => return None,
    })
}
