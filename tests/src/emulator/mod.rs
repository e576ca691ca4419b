//! The shipped images, running in emulators.

mod probe;
mod rp2040;

pub use probe::{Memory, Probe};
pub use rp2040::{Counts, Rp2040};

fn unhex(text: &str) -> Vec<u8> {
    (0..text.len()).step_by(2).map(|i| u8::from_str_radix(&text[i..i + 2], 16).unwrap()).collect()
}
