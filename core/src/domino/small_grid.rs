//! The chain reaction on a small grid, on a host. It is over in a few dozen falls,
//! which is less work than setting up one of `bulk`'s batches.
//!
//! A cell's index is a byte that wraps, into a margin where nothing stands, so no
//! step needs a bounds check or any other branch.

use super::grid::STANDING;
use super::wave::{Falling, HITS};
use crate::Direction;

/// The most text, and so the most dominoes, that a small grid has.
const LEN: usize = 128;
const MAX_STRIDE: usize = 24;

/// For each of a domino's three hits, a word with a byte for each way that it may
/// fall. A shift reads these sooner than a load would read a table.
type Lanes = [u64; 3];

/// The hits' directions, as the shift that selects their lane.
const TURNS: Lanes = lanes(None);

/// By stride: what the hits add to an index.
static STEPS: [Lanes; MAX_STRIDE + 1] = {
    let (mut table, mut stride) = ([[0; 3]; MAX_STRIDE + 1], 0);
    while stride < table.len() {
        table[stride] = lanes(Some(stride));
        stride += 1;
    }
    table
};

const fn lanes(stride: Option<usize>) -> Lanes {
    let (mut lanes, mut i) = ([0; 3], 0);
    while i < 8 * 3 {
        let hit = HITS[i / 3][i % 3];
        let byte = if let Some(stride) = stride { hit.offset(stride) as u8 } else { 8 * hit as u8 };
        lanes[i % 3] |= (byte as u64) << (i / 3 * 8);
        i += 1;
    }
    lanes
}

/// Runs the whole chain from `first`, unless the grid is not small. The grid's text
/// is the first `len` bytes of `storage`, and the rest may be overwritten.
#[inline(always)]
pub(super) fn run(storage: &mut [u8], len: usize, stride: usize, first: Falling) -> Option<()> {
    let (steps, cells) = (*STEPS.get(stride)?, storage.first_chunk_mut::<{ 2 * LEN }>()?);
    cells.get_mut(len..len + LEN)?[..2 * MAX_STRIDE].fill(0);
    cells[2 * LEN - 2 * MAX_STRIDE..].fill(0);

    let (mut indexes, mut shifts, mut head, mut tail) = ([0; 256], [0; 256], 0, 1);
    (indexes[0], shifts[0]) = (first.index() as u8, 8 * first.way() as u8);
    while head != tail {
        let (index, shift) = (indexes[usize::from(head)], shifts[usize::from(head)]);
        let lane = |word: u64| word.wrapping_shr(shift.into()) as u8;
        let hit = |nth: usize| index.wrapping_add(lane(steps[nth]));
        let hits = [hit(0), hit(1), hit(2)];
        // All loads come before any store, so that none waits for one.
        let was = [0, 1, 2].map(|nth| cells[usize::from(hits[nth])]);
        cells[usize::from(index)] = lane(u64::from_le_bytes(*Direction::LETTERS));
        for nth in 0..3 {
            let stands = u8::from(was[nth] == STANDING);
            // Any other byte will do as a mark, until it falls and gets its letter.
            cells[usize::from(hits[nth])] = was[nth] - stands;
            (indexes[usize::from(tail)], shifts[usize::from(tail)]) = (hits[nth], lane(TURNS[nth]));
            tail += stands;
        }
        head += 1u8;
    }
    Some(())
}
