//! Memory that grows with the case. Lack of it is an error, never an abort.

use std::hint::black_box;
use std::thread;

use gridfall_core::domino::{ChainIn, Error, Queue, QueueView, Storage};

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
    let queue = Box::new(Queue::<FIRST_SLOTS>::new());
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
    queue: Box<QueueView>,
}

impl Storage for Heap {
    #[inline(always)]
    fn parts(&self) -> (&[u8], &QueueView) {
        (&self.bytes, &self.queue)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut [u8], &mut QueueView) {
        (&mut self.bytes, &mut self.queue)
    }

    #[cold]
    fn grow_bytes(&mut self, len: usize) -> Result<(), Error> {
        grow(&mut self.bytes, len, 0)
    }

    #[cold]
    fn grow_queue(&mut self, slots: usize) -> Result<(), Error> {
        // A queue's size is part of its type, so there are a few to choose from.
        let larger = match slots {
            ..=0x4_0000 => boxed_queue::<0x4_0000>(),
            0x4_0001..=0x20_0000 => boxed_queue::<0x20_0000>(),
            _ => boxed_queue::<{ MAX_SIDE * MAX_SIDE }>(),
        };
        let mut larger = larger.ok_or(Error::OutOfMemory)?;
        for &falling in self.queue.iter() {
            larger.push_back(falling).map_err(|_| Error::QueueFull)?;
        }
        self.queue = larger;
        Ok(())
    }
}

/// Safe code can build a value only on the stack, so this takes a thread with a stack to suit.
fn boxed_queue<const SLOTS: usize>() -> Option<Box<QueueView>> {
    /// An unoptimised build holds the queue this many times over on its way to the box.
    const COPIES: usize = 4;
    let build = || {
        // `Box::new` aborts if there is no memory, so ask for as much first.
        let mut trial = Vec::<Queue<SLOTS>>::new();
        trial.try_reserve_exact(1).ok()?;
        drop(black_box(trial));
        Some(Box::new(Queue::<SLOTS>::new()))
    };
    let builder = thread::Builder::new().stack_size(COPIES * size_of::<Queue<SLOTS>>());
    Some(builder.spawn(build).ok()?.join().ok()??)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_grows_to_a_slot_for_every_cell() {
        let mut heap = Heap { bytes: Vec::new(), queue: Box::new(Queue::<1>::new()) };
        while heap.queue.storage_capacity() < MAX_SIDE * MAX_SIDE {
            let slots = heap.queue.storage_capacity() + 1;
            heap.grow_queue(slots).unwrap();
            assert!(heap.queue.storage_capacity() >= slots);
        }
    }
}
