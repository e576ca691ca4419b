//! The memory that a chain works in.

use heapless::Deque;
use heapless::deque::DequeView;

use super::{Error, Falling};

/// The memory of a [`ChainIn`](super::ChainIn): bytes for its grid, and its queue.
/// Implement it to take memory as each case needs it.
///
/// Both must still hold what the chain put in them after they have grown, and neither may shrink.
pub trait Storage {
    /// The type of the queue.
    type Queue: Queue + ?Sized;

    /// The bytes and the queue.
    fn parts(&self) -> (&[u8], &Self::Queue);

    /// The same, to change.
    fn parts_mut(&mut self) -> (&mut [u8], &mut Self::Queue);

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

/// What a chain asks of its queue, which is first in, first out. A heapless `Deque` serves
/// a [`Chain`](super::Chain), and a `VecDeque` can serve a [`Storage`] of your own.
///
/// The chain never adds more than there is [`capacity`](Self::capacity) for.
pub trait Queue {
    /// How many dominoes it can hold, which is at least one.
    fn capacity(&self) -> usize;

    /// How many it holds.
    fn len(&self) -> usize;

    /// Whether it holds none.
    fn is_empty(&self) -> bool;

    /// The dominoes in order, in two parts. The first part is empty only if the queue is.
    fn as_slices(&self) -> (&[Falling], &[Falling]);

    /// The same, to change.
    fn as_mut_slices(&mut self) -> (&mut [Falling], &mut [Falling]);

    /// Adds a domino at the back.
    fn push_back(&mut self, falling: Falling);

    /// Removes the domino at the front.
    fn pop_front(&mut self) -> Option<Falling>;

    /// Removes `taken` dominoes from the front, and then adds `toppled` at the back.
    fn replace_front(&mut self, taken: usize, toppled: &[Falling]);

    /// Removes every domino.
    fn clear(&mut self);
}

pub(super) fn iter(queue: &(impl Queue + ?Sized)) -> impl Iterator<Item = &Falling> {
    let (front, back) = queue.as_slices();
    front.iter().chain(back)
}

pub(super) fn iter_mut(queue: &mut (impl Queue + ?Sized)) -> impl Iterator<Item = &mut Falling> {
    let (front, back) = queue.as_mut_slices();
    front.iter_mut().chain(back)
}

impl Queue for DequeView<Falling> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.storage_capacity()
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.storage_len()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        Self::is_empty(self)
    }

    #[inline(always)]
    fn as_slices(&self) -> (&[Falling], &[Falling]) {
        Self::as_slices(self)
    }

    #[inline(always)]
    fn as_mut_slices(&mut self) -> (&mut [Falling], &mut [Falling]) {
        Self::as_mut_slices(self)
    }

    #[inline(always)]
    fn push_back(&mut self, falling: Falling) {
        let pushed = Self::push_back(self, falling);
        debug_assert!(pushed.is_ok(), "only what is sure to fit is toppled");
    }

    #[inline(always)]
    fn pop_front(&mut self) -> Option<Falling> {
        Self::pop_front(self)
    }

    #[inline(never)]
    fn replace_front(&mut self, taken: usize, mut toppled: &[Falling]) {
        if cfg!(fast_paths) && taken == self.storage_len() {
            // The whole queue is replaced, so its slots can be written in one copy.
            self.truncate(toppled.len());
            let (front, back) = self.as_mut_slices();
            for slots in [front, back] {
                slots.copy_from_slice(&toppled[..slots.len()]);
                toppled = &toppled[slots.len()..];
            }
        } else {
            self.retain_back(self.storage_len() - taken);
        }
        for &falling in toppled {
            Queue::push_back(self, falling);
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        Self::clear(self);
    }
}

/// The [`Storage`] of a [`Chain`](super::Chain), which is part of the value and never grows.
#[derive(Clone, Debug)]
pub struct Fixed<const CELLS: usize, const QUEUE: usize> {
    bytes: [u8; CELLS],
    queue: Deque<Falling, QUEUE>,
}

impl<const CELLS: usize, const QUEUE: usize> Fixed<CELLS, QUEUE> {
    pub(super) const fn new() -> Self {
        Self { bytes: [0; CELLS], queue: Deque::new() }
    }
}

impl<const CELLS: usize, const QUEUE: usize> Storage for Fixed<CELLS, QUEUE> {
    // A view has no size in its type, so the rule is compiled once for every capacity.
    type Queue = DequeView<Falling>;

    #[inline(always)]
    fn parts(&self) -> (&[u8], &Self::Queue) {
        (&self.bytes, &self.queue)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut [u8], &mut Self::Queue) {
        (&mut self.bytes, &mut self.queue)
    }
}
