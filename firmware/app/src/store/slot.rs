//! A slot of the flash: a header and a save, in one page or two.

use gridfall_core::play::SAVE_LEN;

/// A page of the Picos' flash. Every slot starts on one.
pub(super) const PAGE: u32 = 256;
pub(super) const LONGEST_SLOT: u32 = slot_len(SAVE_LEN);

/// The save's length and its complement, and then the slot's number and its complement. A cut
/// write or erase errs only towards ones, so it cannot turn one length or number into another.
/// The save has a checksum of its own.
pub(super) type Header = [[u8; 4]; 3];
pub(super) const HEADER_LEN: usize = size_of::<Header>();

/// The length of a save of version 1, whose slots have the word `slot` in its place.
const VERSION_1_LEN: usize = 201;

/// A buffer that starts on a word, as some drivers insist.
#[repr(align(4))]
pub(super) struct Words<T>(pub T);

/// The bytes of flash that a save of `save_len` bytes takes.
pub(super) const fn slot_len(save_len: usize) -> u32 {
    ((HEADER_LEN + save_len) as u32).next_multiple_of(PAGE)
}

pub(super) const fn header(number: u32, save_len: usize) -> Header {
    let [low, high] = (save_len as u16).to_le_bytes();
    [[low, high, !low, !high], number.to_le_bytes(), (!number).to_le_bytes()]
}

/// The number as each of the two words gives it. They agree unless the header is torn.
pub(super) const fn numbers([_, number, complement]: Header) -> [u32; 2] {
    [u32::from_le_bytes(number), !u32::from_le_bytes(complement)]
}

/// A slot whose header is whole. A newer one compares as greater.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Slot {
    pub number: u32,
    pub offset: u32,
    pub save_len: usize,
}

impl Slot {
    pub(super) fn parse(header: Header, offset: u32) -> Option<Self> {
        let save_len = match &header[0] {
            b"slot" => VERSION_1_LEN,
            &[low, high, a, b] if [a, b] == [!low, !high] => u16::from_le_bytes([low, high]).into(),
            _ => return None,
        };
        let [number, same] = numbers(header);
        (number == same && save_len <= SAVE_LEN).then_some(Self { number, offset, save_len })
    }
}
