//! The seeded generator. Stored seeds depend on every number that it gives.

use oorandom::Rand32;

/// The increment that `Rand32::new` gives every seed, so that it need not be stored.
const STREAM: u64 = Rand32::DEFAULT_INC << 1 | 1;

/// Random numbers (PCG32) that are the same on every machine and in every release.
///
/// ```
/// use gridfall_core::diamond::Random;
///
/// let mut random = Random::new(2003);
/// let saved = random.state.to_le_bytes();
/// let mut restored = Random { state: u64::from_le_bytes(saved) };
/// assert_eq!(restored.below(6), random.below(6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Random {
    /// All that must be saved for the numbers to go on as they would have. Any value is valid.
    pub state: u64,
}

impl Random {
    /// The generator for this seed.
    pub fn new(seed: u32) -> Self {
        Self { state: Rand32::new(seed.into()).state().0 }
    }

    /// A number less than `n`, or 0 if `n` is 0. It scales one draw of 24 bits and never
    /// draws again, so its time is bounded, and it suits an `n` far below 2²⁴.
    #[inline]
    pub fn below(&mut self, n: u32) -> u32 {
        let mut generator = Rand32::from_state((self.state, STREAM));
        let draw = generator.rand_u32() >> 8;
        self.state = generator.state().0;
        ((u64::from(draw) * u64::from(n)) >> 24) as u32
    }

    /// An index into `len` items.
    #[inline(never)]
    pub(super) fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }
}
