//! Naive models of the rules, written apart from the core, and what else the
//! tests share.

pub mod console;
pub mod diamond;
pub mod domino;
pub mod handheld;
pub mod leds;
pub mod mock;
pub mod moves;
pub mod parse;
pub mod picture;
#[cfg(feature = "emulators")]
pub mod probe;
#[cfg(unix)]
pub mod pty;
pub mod screen;

pub const DOMINO_IN: &str = include_str!("../samples/domino.in");
pub const DOMINO_ANS: &str = include_str!("../samples/domino.ans");
pub const DIAMOND_IN: &str = include_str!("../samples/diamond.in");
pub const DIAMOND_ANS: &str = include_str!("../samples/diamond.ans");

/// Seeded random choices.
pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn below(&mut self, n: usize) -> usize {
        self.0.rand_range(0..n as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Rows of bytes as lines of text.
pub fn lines(rows: &[Vec<u8>]) -> String {
    rows.iter().map(|row| format!("{}\n", String::from_utf8_lossy(row))).collect()
}
