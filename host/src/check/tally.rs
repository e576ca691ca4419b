//! The counts and the worst figures of the runs so far.

use std::time::Duration;

use super::program::Usage;

#[derive(Default)]
pub struct Tally {
    pub inputs: usize,
    pub cases: usize,
    pub slowest: Record<Duration>,
    /// In bytes.
    pub largest: Record<u64>,
    /// How many random inputs were planned, but got no time.
    pub skipped: usize,
}

/// The highest of a figure, and the input that gave it.
#[derive(Default)]
pub struct Record<T> {
    pub value: T,
    pub input: String,
}

impl Tally {
    pub fn measure(&mut self, input: &str, usage: Usage) {
        self.slowest.offer(input, usage.processor);
        self.largest.offer(input, usage.memory);
    }
}

impl<T: Ord> Record<T> {
    fn offer(&mut self, input: &str, value: T) {
        if value >= self.value {
            *self = Self { value, input: input.to_owned() };
        }
    }
}
