//! The one domino grid.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gridfall_core::domino::{self, capacity};

pub const MAX_SIDE: usize = 4096;

pub type Chain = domino::Chain<{ capacity(MAX_SIDE, MAX_SIDE) }, { MAX_SIDE * MAX_SIDE }>;

/// All zeros, so it takes no room in the binary, and only the pages that a case
/// touches become memory.
static CHAIN: Mutex<Chain> = Mutex::new(Chain::new());

pub fn chain() -> MutexGuard<'static, Chain> {
    CHAIN.lock().unwrap_or_else(PoisonError::into_inner)
}
