//! Memory that grows with the case. Lack of it is an error, never an abort.

use std::collections::VecDeque;
use std::hint::black_box;

use gridfall_core::domino::{ChainIn, Error, Falling, Queue, Storage};

use crate::failure::{self, Failure};

pub const MAX_SIDE: usize = 4096;
pub const NO_MEMORY: &str = "there is not enough memory for the input and its answers";

/// Enough for all the work on one of the statement's largest grids, whose many small
/// allocations would abort if they failed.
const WORKING_BYTES: usize = 8 << 20;

/// The small grids' fast path needs some room after the text.
const FIRST_BYTES: usize = 4096;
/// Enough for a full grid of the greatest size. Only a branching one needs more.
const FIRST_SLOTS: usize = 1 << 15;

pub type Chain = ChainIn<Heap>;

pub fn chain() -> Chain {
    let queue = HeapQueue(VecDeque::with_capacity(FIRST_SLOTS));
    Chain::with_storage(Heap { bytes: vec![0; FIRST_BYTES], queue })
}

/// `vec![value; len]`, if there is memory for it.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    grow(&mut items, len, value).map(|()| items)
}

/// Makes room for `more` items, if that leaves some memory to work in.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> failure::Result {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    // It grows by a quarter, since to double could ask for far more than is needed.
    let grown = items.try_reserve_exact(more.max(items.len() / 4));
    grown.map_err(|_| Failure::other(NO_MEMORY))?;
    leave_room_to_work()
}

/// Fails unless there is memory for the work on one grid.
pub fn leave_room_to_work() -> failure::Result {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(WORKING_BYTES).map_err(|_| Failure::other(NO_MEMORY))?;
    drop(black_box(trial));
    Ok(())
}

/// `extend_from_slice`, if there is memory for it.
pub fn append<T: Clone>(items: &mut Vec<T>, more: &[T]) -> failure::Result {
    reserve(items, more.len())?;
    items.extend_from_slice(more);
    Ok(())
}

fn grow<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<(), Error> {
    items.try_reserve_exact(len - items.len()).map_err(|_| Error::OutOfMemory)?;
    items.resize(len, value);
    Ok(())
}

pub struct Heap {
    bytes: Vec<u8>,
    queue: HeapQueue,
}

impl Storage for Heap {
    type Queue = HeapQueue;

    #[inline(always)]
    fn parts(&self) -> (&[u8], &HeapQueue) {
        (&self.bytes, &self.queue)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut [u8], &mut HeapQueue) {
        (&mut self.bytes, &mut self.queue)
    }

    #[cold]
    fn grow_bytes(&mut self, len: usize) -> Result<(), Error> {
        grow(&mut self.bytes, len, 0)
    }

    #[cold]
    fn grow_queue(&mut self, slots: usize) -> Result<(), Error> {
        self.queue.0.try_reserve(slots - self.queue.len()).map_err(|_| Error::OutOfMemory)
    }
}

/// The chain stays within its capacity, so it allocates only in `grow_queue`.
pub struct HeapQueue(VecDeque<Falling>);

impl Queue for HeapQueue {
    fn capacity(&self) -> usize {
        self.0.capacity()
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn as_slices(&self) -> (&[Falling], &[Falling]) {
        self.0.as_slices()
    }

    fn as_mut_slices(&mut self) -> (&mut [Falling], &mut [Falling]) {
        self.0.as_mut_slices()
    }

    fn push_back(&mut self, falling: Falling) {
        self.0.push_back(falling);
    }

    fn pop_front(&mut self) -> Option<Falling> {
        self.0.pop_front()
    }

    fn replace_front(&mut self, taken: usize, toppled: &[Falling]) {
        self.0.drain(..taken);
        self.0.extend(toppled);
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use gridfall_core::{Direction, Pos, domino};

    use super::*;

    fn topple_full_grid(mut chain: ChainIn<impl Storage>) -> Vec<u8> {
        chain.reset(60, 60).unwrap();
        (0..60 * 60).for_each(|i| chain.place(Pos::new(i / 60, i % 60)).unwrap());
        chain.push(Pos::new(30, 30), Direction::East).unwrap();
        chain.run().unwrap();
        chain.text().to_vec()
    }

    #[test]
    fn a_queue_that_starts_with_one_slot_grows_and_gives_the_same_answer() {
        let heap = Heap { bytes: Vec::new(), queue: HeapQueue(VecDeque::with_capacity(1)) };
        let fixed = domino::Chain::<{ domino::capacity(60, 60) }, { 60 * 60 }>::new();
        assert_eq!(topple_full_grid(Chain::with_storage(heap)), topple_full_grid(fixed));
    }
}
