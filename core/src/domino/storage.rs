//! The memory that a chain works in.

use heapless::Deque;
use heapless::deque::DequeView;

use super::Error;
use super::wave::Falling;

/// A ring queue for `SLOTS` falling dominoes, of four bytes each.
#[doc(hidden)]
pub type Queue<const SLOTS: usize> = Deque<Falling, SLOTS>;

/// A [`Queue`] of any size. A reference or a box coerces to it.
#[doc(hidden)]
pub type QueueView = DequeView<Falling>;

/// The memory of a [`ChainIn`](super::ChainIn): bytes for its grid, and its queue.
/// Implement it to take memory as each case needs it.
///
/// The queue is a heapless `Deque`, named by the hidden aliases `Queue` and `QueueView`.
/// Both must keep what the chain puts in them, and neither may shrink.
pub trait Storage {
    /// The bytes and the queue.
    fn parts(&self) -> (&[u8], &QueueView);

    /// The same, to change.
    fn parts_mut(&mut self) -> (&mut [u8], &mut QueueView);

    /// Called when a new grid needs `len` bytes and there are fewer.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if it never grows, or [`Error::OutOfMemory`].
    fn grow_bytes(&mut self, _len: usize) -> Result<(), Error> {
        Err(Error::TooLarge)
    }

    /// Called when the next wave might need `slots` and there are fewer. If the
    /// queue stays as it is, the wave is tried all the same.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    fn grow_queue(&mut self, _slots: usize) -> Result<(), Error> {
        Ok(())
    }
}

/// The [`Storage`] of a [`Chain`](super::Chain), which is part of the value and never grows.
#[derive(Clone, Debug)]
pub struct Fixed<const CELLS: usize, const QUEUE: usize> {
    bytes: [u8; CELLS],
    queue: Queue<QUEUE>,
}

impl<const CELLS: usize, const QUEUE: usize> Fixed<CELLS, QUEUE> {
    pub(super) const fn new() -> Self {
        Self { bytes: [0; CELLS], queue: Queue::new() }
    }
}

impl<const CELLS: usize, const QUEUE: usize> Storage for Fixed<CELLS, QUEUE> {
    #[inline(always)]
    fn parts(&self) -> (&[u8], &QueueView) {
        (&self.bytes, &self.queue)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut [u8], &mut QueueView) {
        (&mut self.bytes, &mut self.queue)
    }
}
