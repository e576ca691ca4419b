//! Random cases that meet the statements' constraints.
//!
//! People store seeds in place of files, so no draw here may change, nor their order.

pub mod diamond;
pub mod domino;

use oorandom::Rand32;

/// Choices in 32-bit integers, which are the same on every platform.
pub struct Dice(Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    pub fn below(&mut self, n: usize) -> usize {
        self.0.rand_range(0..n as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
