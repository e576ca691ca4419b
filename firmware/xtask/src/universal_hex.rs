//! One file for both micro:bits. Each board's interface chip flashes its own section.

use std::path::PathBuf;

use anyhow::Result;
use ihex::Record;

use crate::image::write_if_changed;
use crate::root;
use crate::table::{MICROBIT, MICROBIT_V2};

const DATA: u8 = 0x00;
const END_OF_FILE: u8 = 0x01;
const UPPER_ADDRESS: u8 = 0x04;
const BLOCK_START: u8 = 0x0a;
const BLOCK_END: u8 = 0x0b;
const PADDING: u8 = 0x0c;
/// Data that a v1's interface chip skips, even one that is older than this format.
const CUSTOM_DATA: u8 = 0x0d;

/// A section fills whole blocks of the board's USB drive.
const BLOCK: usize = 512;
/// Characters in a record with no data, with its line end.
const EMPTY_RECORD: usize = 12;
const FILL: [u8; 16] = [0xff; 16];

/// Joins both micro:bits' images as `target/firmware/gridfall.hex`.
pub fn build_hex() -> Result<PathBuf> {
    let mut text = String::new();
    for (board, id, data) in [(MICROBIT, 0x9900, DATA), (MICROBIT_V2, 0x9903, CUSTOM_DATA)] {
        text += &section(&std::fs::read_to_string(board.build()?.packed)?, id, data)?;
    }
    text += &record(END_OF_FILE, 0, &[]);
    let path = root().join("target/firmware/gridfall.hex");
    write_if_changed(&path, text.as_bytes())?;
    Ok(path)
}

/// From an Intel HEX file that starts in the first 64 KB.
fn section(hex: &str, board_id: u16, data: u8) -> Result<String> {
    let [high, low] = board_id.to_be_bytes();
    let mut text = record(UPPER_ADDRESS, 0, &[0, 0]);
    text += &record(BLOCK_START, 0, &[high, low, 0xc0, 0xde]);
    for line in ihex::Reader::new(hex) {
        text += &match line? {
            Record::Data { offset, value } => record(data, offset, &value),
            Record::ExtendedLinearAddress(upper) => record(UPPER_ADDRESS, 0, &upper.to_be_bytes()),
            _ => continue,
        };
    }
    loop {
        let len = text.len() + EMPTY_RECORD;
        let gap = len.next_multiple_of(BLOCK) - len;
        if let Some(fill) = FILL.get(..gap / 2) {
            return Ok(text + &record(BLOCK_END, 0, fill));
        }
        text += &record(PADDING, 0, &FILL[..FILL.len().min((gap - EMPTY_RECORD) / 2)]);
    }
}

/// The `ihex` crate writes only the standard kinds.
fn record(kind: u8, offset: u16, data: &[u8]) -> String {
    let [high, low] = offset.to_be_bytes();
    let bytes = [&[data.len() as u8, high, low, kind], data].concat();
    let checksum = bytes.iter().copied().fold(0, u8::wrapping_sub);
    format!(":{}{checksum:02X}\n", hex::encode_upper(bytes))
}
