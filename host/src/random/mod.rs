//! Random cases that meet the statements' constraints.
//!
//! People store seeds in place of files, so no draw here may change, nor their order.

pub(crate) mod diamond;
pub(crate) mod domino;

use oorandom::Rand32;

/// Choices in 32-bit integers, which are the same on every platform.
pub(crate) struct Dice(Rand32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    pub(crate) fn below(&mut self, n: usize) -> usize {
        self.0.rand_range(0..n as u32) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
