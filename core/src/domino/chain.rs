//! A grid and its queue, behind the checked API.

use core::fmt;
use core::marker::PhantomData;

use heapless::deque::DequeView;

use super::grid::{Extent, STANDING};
use super::storage;
use super::wave::{self, Falling};
use super::{Cell, Error, Fall, Fixed, Layout, Packed, Queue, Stats, Storage, Text};
use crate::{Direction, Pos};

/// A grid of dominoes and the ring queue of those now falling.
///
/// It takes `CELLS` bytes (see [`capacity`](super::capacity)) and four for each
/// of `QUEUE` slots. One slot a cell is always enough. The perimeter is not: a
/// branching grid puts a fixed share of all its cells in one wave.
///
/// A new chain is all zeros, so a large one belongs in a `static`, where it
/// costs no flash and no stack. Its methods are those of [`ChainIn`].
pub type Chain<const CELLS: usize, const QUEUE: usize> = ChainIn<Fixed<CELLS, QUEUE>>;

/// A [`Chain`] in half the bytes (see [`packed_capacity`](super::packed_capacity)), with the
/// same answers. It has no [`text`](ChainIn::text) to lend, so that is read in pieces.
///
/// ```
/// use gridfall_core::domino::{PackedChain, packed_capacity};
/// use gridfall_core::judge::Parser;
///
/// let mut chain = PackedChain::<{ packed_capacity(64, 64) }, 1024>::new();
/// Parser::domino(&mut chain, 64).feed(&mut &b"2 4\n..XX\nXX..\n1 3 S\n"[..])?;
/// chain.run()?;
/// let mut piece = [0; 6];
/// assert_eq!(chain.read_text(0, &mut piece), b"..SX\nW");
/// assert_eq!(chain.read_text(6, &mut piece), b"J..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type PackedChain<const BYTES: usize, const QUEUE: usize> = ChainIn<Fixed<BYTES, QUEUE>, Packed>;

/// A chain of any capacity. A reference to a [`Chain`] coerces to it, and one to a
/// [`PackedChain`] coerces to `ChainView<Packed>`.
///
/// ```
/// use gridfall_core::domino::{Chain, ChainView};
///
/// fn cells(chain: &ChainView) -> usize {
///     chain.rows() * chain.cols()
/// }
///
/// let mut chain = Chain::<64, 8>::new();
/// chain.reset(2, 3)?;
/// assert_eq!(cells(&chain), 6);
/// # Ok::<(), gridfall_core::domino::Error>(())
/// ```
pub type ChainView<L = Text> = ChainIn<dyn Storage<Queue = DequeView<Falling>>, L>;

/// What [`Chain`], [`PackedChain`] and [`ChainView`] share: a chain in some [`Storage`].
#[derive(Clone)]
pub struct ChainIn<S: ?Sized, L = Text> {
    pub(super) grid: Extent,
    layout: PhantomData<L>,
    pub(super) storage: S,
}

impl<const BYTES: usize, const QUEUE: usize, L: Layout> ChainIn<Fixed<BYTES, QUEUE>, L> {
    /// A chain with no rows. `QUEUE` of 0, or room for over 2²⁷ cells, does not compile.
    pub const fn new() -> Self {
        const {
            let cells = BYTES as u64 * L::CELLS_PER_BYTE as u64;
            assert!(cells <= Falling::MAX_CELLS, "a chain has at most 2^27 cells");
        }
        Self { grid: Extent { rows: 0, cols: 0 }, layout: PhantomData, storage: Fixed::new() }
    }
}

impl<S: Storage> ChainIn<S> {
    /// A chain with no rows, in `storage` whose queue is empty.
    pub const fn with_storage(storage: S) -> Self {
        Self { grid: Extent { rows: 0, cols: 0 }, layout: PhantomData, storage }
    }
}

impl<S: Storage + ?Sized> ChainIn<S> {
    /// The grid as the judge writes it, with `\n` after every row.
    pub fn text(&self) -> &[u8] {
        &self.storage.parts().0[..self.grid.len()]
    }
}

impl<S: Storage + ?Sized, L: Layout> ChainIn<S, L> {
    /// Starts again with an empty grid of this shape.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] or [`Error::OutOfMemory`], if the storage cannot hold it.
    pub fn reset(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        self.start_loading(rows, cols)?;
        self.load_empty_from(Pos::new(0, 0));
        Ok(())
    }

    /// The grid's height.
    pub const fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The grid's width.
    pub const fn cols(&self) -> usize {
        self.grid.cols
    }

    /// What is at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        let mut symbol = [0];
        L::read(self.storage.parts().0, self.grid.checked_index(pos).ok()?, &mut symbol);
        Some(match symbol[0] {
            STANDING => Cell::Standing,
            byte => Direction::from_letter(byte).map_or(Cell::Empty, Cell::Fallen),
        })
    }

    /// Writes the grid's [`text`](ChainIn::text), from its byte `from` on, into `buffer`.
    /// Returns the part written, which is shorter than `buffer` only at the text's end.
    pub fn read_text<'b>(&self, from: usize, buffer: &'b mut [u8]) -> &'b [u8] {
        let from = from.min(self.grid.len());
        let len = buffer.len().min(self.grid.len() - from);
        L::read(self.storage.parts().0, from, &mut buffer[..len]);
        &buffer[..len]
    }

    /// Only the bytes that the grid takes.
    #[inline(always)]
    pub(super) fn bytes_and_queue(&mut self) -> (&mut [u8], &mut S::Queue) {
        let (bytes, queue) = self.storage.parts_mut();
        (&mut bytes[..self.grid.len().div_ceil(L::CELLS_PER_BYTE)], queue)
    }

    #[inline(always)]
    fn queue(&self) -> &S::Queue {
        self.storage.parts().1
    }

    /// Stands a domino at `pos`, while none is falling.
    ///
    /// # Errors
    ///
    /// [`Error::Falling`] or [`Error::OffGrid`].
    pub fn place(&mut self, pos: Pos) -> Result<(), Error> {
        let index = self.index_unless_falling(pos)?;
        L::set(self.storage.parts_mut().0, index, L::STANDING);
        Ok(())
    }

    /// Pushes the domino at `pos`, while none is falling. It is the first wave.
    ///
    /// # Errors
    ///
    /// [`Error::Falling`], [`Error::OffGrid`] or [`Error::NoDomino`].
    #[inline(always)]
    pub fn push(&mut self, pos: Pos, direction: Direction) -> Result<(), Error> {
        let index = self.index_unless_falling(pos)?;
        let (bytes, queue) = self.storage.parts_mut();
        let falling = Falling::new(index, direction);
        if !L::set_if_standing(bytes, index, L::fallen(falling)) {
            return Err(Error::NoDomino(pos));
        }
        queue.push_back(falling);
        Ok(())
    }

    #[inline(always)]
    fn index_unless_falling(&self, pos: Pos) -> Result<usize, Error> {
        if self.queue().is_empty() { self.grid.checked_index(pos) } else { Err(Error::Falling) }
    }

    /// The dominoes now falling, in order.
    pub fn wave(&self) -> impl Iterator<Item = Fall> {
        storage::iter(self.queue()).map(|falling| Fall {
            pos: self.grid.pos(falling.index()),
            direction: falling.direction(),
            tied: falling.is_tied(),
        })
    }

    /// Lets this wave topple the next, and tells whether there is a next.
    ///
    /// # Errors
    ///
    /// [`Error::QueueFull`], or [`Error::OutOfMemory`] if a queue that grows cannot. The chain
    /// is then whole, as it was before that domino.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.advance_to_peak()?;
        Ok(!self.queue().is_empty())
    }

    #[inline(never)]
    fn advance_to_peak(&mut self) -> Result<usize, Error> {
        // Each domino topples at most three, and no cell is queued twice.
        let most = (3 * self.queue().len()).min(self.rows() * self.cols());
        if most > self.queue().capacity() {
            self.storage.grow_queue(most)?;
        }
        let stride = self.grid.stride();
        let (bytes, queue) = self.bytes_and_queue();
        wave::advance::<L>(bytes, stride, queue)
    }

    /// Runs to the end.
    ///
    /// # Errors
    ///
    /// [`Error::QueueFull`], or [`Error::OutOfMemory`] if a queue that grows cannot. The chain
    /// is then whole, as it was before that domino.
    #[inline(always)]
    pub fn run(&mut self) -> Result<(), Error> {
        if !L::IS_TEXT {
            // Its storage cannot grow.
            return self.run_while_room();
        }
        loop {
            #[cfg(fast_paths)]
            self.run_fast_paths();
            // A queue that is full may yet grow, below.
            #[cfg(not(fast_paths))]
            let _ = self.run_while_room();
            if self.queue().is_empty() {
                return Ok(());
            }
            self.advance_to_peak()?;
        }
    }

    fn run_while_room(&mut self) -> Result<(), Error> {
        let (stride, (bytes, queue)) = (self.grid.stride(), self.bytes_and_queue());
        wave::run::<L>(bytes, stride, queue)
    }

    /// They stop short of anything that could fill the queue.
    #[cfg(fast_paths)]
    #[inline(always)]
    fn run_fast_paths(&mut self) {
        let (len, stride) = (self.grid.len(), self.grid.stride());
        let (bytes, queue) = self.storage.parts_mut();
        if let ([first], []) = queue.as_slices()
            && len <= queue.capacity()
            && super::small_grid::run(bytes, len, stride, *first).is_some()
        {
            queue.clear();
        } else {
            super::bulk::run(&mut bytes[..len], stride, queue);
        }
    }

    /// Runs to the end and counts. `on_fall` sees each domino, from the wave now
    /// falling on, with the number of its wave counted from 1.
    ///
    /// # Errors
    ///
    /// [`Error::QueueFull`], or [`Error::OutOfMemory`] if a queue that grows cannot. The chain
    /// is then whole, as it was before that domino.
    pub fn trace(&mut self, mut on_fall: impl FnMut(usize, Fall)) -> Result<Stats, Error> {
        let mut stats = Stats::default();
        while !self.queue().is_empty() {
            stats.waves += 1;
            for fall in self.wave() {
                stats.fallen += 1;
                stats.ties += usize::from(fall.tied);
                on_fall(stats.waves, fall);
            }
            stats.peak_queue = stats.peak_queue.max(self.advance_to_peak()?);
        }
        Ok(stats)
    }
}

impl<const BYTES: usize, const QUEUE: usize, L: Layout> Default
    for ChainIn<Fixed<BYTES, QUEUE>, L>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage + ?Sized, L: Layout> fmt::Debug for ChainIn<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("falling", &self.queue().len())
            .finish_non_exhaustive()
    }
}
