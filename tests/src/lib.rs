//! Naive models of the rules, written apart from the core, and what else the
//! tests share.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(feature = "std")]
pub mod blast;
#[cfg(feature = "players")]
pub mod console;
pub mod diamond;
pub mod domino;
#[cfg(feature = "players")]
pub mod handheld;
#[cfg(feature = "players")]
pub mod leds;
#[cfg(feature = "std")]
pub mod mock;
#[cfg(feature = "std")]
pub mod modes;
#[cfg(feature = "std")]
pub mod moves;
pub mod parse;
#[cfg(feature = "players")]
pub mod picture;
#[cfg(feature = "emulators")]
pub mod probe;
#[cfg(all(unix, feature = "players"))]
pub mod pty;
#[cfg(feature = "std")]
pub mod saves;
#[cfg(feature = "players")]
pub mod screen;
#[cfg(feature = "std")]
pub mod stakes;
#[cfg(feature = "std")]
pub mod tiles;

use alloc::{format, string::String, vec::Vec};

pub const DOMINO_IN: &str = include_str!("../samples/domino.in");
pub const DOMINO_ANS: &str = include_str!("../samples/domino.ans");
pub const DIAMOND_IN: &str = include_str!("../samples/diamond.in");
pub const DIAMOND_ANS: &str = include_str!("../samples/diamond.ans");

/// How many of `all` random cases to run: a twentieth on a chip or under `cargo cross-test`.
pub fn rounds(all: usize) -> usize {
    #[cfg(feature = "std")]
    let is_emulated = std::env::var_os("GRIDFALL_EMULATED").is_some();
    #[cfg(not(feature = "std"))]
    let is_emulated = true;
    if is_emulated { all.div_ceil(20) } else { all }
}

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
