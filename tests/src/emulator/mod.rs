//! The shipped images, running in emulators.

mod probe;
mod rp2040;

pub use probe::{Memory, Probe};
pub use rp2040::{Counts, Rp2040};

impl Memory for gridfall_xtask::Microbit {
    fn read(&mut self, address: u32, len: u32) -> Vec<u8> {
        unhex(&self.ask(&format!("read {address:#x} {len}")).unwrap())
    }

    fn write(&mut self, address: u32, word: u32) {
        self.ask(&format!("writel {address:#x} {word}")).unwrap();
    }
}

pub fn unhex(text: &str) -> Vec<u8> {
    (0..text.len()).step_by(2).map(|i| u8::from_str_radix(&text[i..i + 2], 16).unwrap()).collect()
}
