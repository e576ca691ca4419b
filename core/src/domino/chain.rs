//! A grid and its queue, behind the checked API.

use core::fmt;

use super::grid::{EMPTY, Grid, STANDING};
use super::wave::{self, Falling};
use super::{Cell, Error, Fall, Fixed, QueueView, Stats, Storage};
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

/// A chain of any capacity. A reference to any other coerces to it.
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
pub type ChainView = ChainIn<dyn Storage>;

/// What [`Chain`] and [`ChainView`] share: a chain in some [`Storage`].
#[derive(Clone)]
pub struct ChainIn<S: ?Sized> {
    pub(super) grid: Grid,
    pub(super) storage: S,
}

impl<const CELLS: usize, const QUEUE: usize> Chain<CELLS, QUEUE> {
    /// A chain with no rows. `QUEUE` of 0, or `CELLS` over 2²⁷, does not compile.
    pub const fn new() -> Self {
        const { assert!(CELLS as u64 <= Falling::MAX_CELLS, "CELLS is over 2^27") };
        Self::with_storage(Fixed::new())
    }
}

impl<S: Storage> ChainIn<S> {
    /// A chain with no rows, in `storage` whose queue is empty.
    pub const fn with_storage(storage: S) -> Self {
        Self { grid: Grid { rows: 0, cols: 0 }, storage }
    }
}

impl<S: Storage + ?Sized> ChainIn<S> {
    /// Starts again with an empty grid of this shape.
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
        Some(match self.text()[self.grid.checked_index(pos).ok()?] {
            STANDING => Cell::Standing,
            byte => Direction::from_letter(byte).map_or(Cell::Empty, Cell::Fallen),
        })
    }

    /// The grid as the judge writes it, with `\n` after every row.
    pub fn text(&self) -> &[u8] {
        &self.storage.parts().0[..self.grid.len()]
    }

    #[inline(always)]
    pub(super) fn text_and_queue(&mut self) -> (&mut [u8], &mut QueueView) {
        let (bytes, queue) = self.storage.parts_mut();
        (&mut bytes[..self.grid.len()], queue)
    }

    #[inline(always)]
    fn queue(&self) -> &QueueView {
        self.storage.parts().1
    }

    /// Stands a domino at `pos`, while none is falling.
    pub fn place(&mut self, pos: Pos) -> Result<(), Error> {
        self.set(pos, STANDING)
    }

    /// Takes away any domino at `pos`, standing or fallen, while none is falling.
    pub fn remove(&mut self, pos: Pos) -> Result<(), Error> {
        self.set(pos, EMPTY)
    }

    fn set(&mut self, pos: Pos, cell: u8) -> Result<(), Error> {
        let index = self.index_at_rest(pos)?;
        self.storage.parts_mut().0[index] = cell;
        Ok(())
    }

    /// Pushes the domino at `pos`, while none is falling. It is the first wave.
    #[inline(always)]
    pub fn push(&mut self, pos: Pos, direction: Direction) -> Result<(), Error> {
        let index = self.index_at_rest(pos)?;
        let (bytes, queue) = self.storage.parts_mut();
        if bytes[index] != STANDING {
            return Err(Error::NoDomino(pos));
        }
        bytes[index] = direction.letter();
        queue.push_back(Falling::new(index, direction)).map_err(|_| Error::QueueFull)
    }

    #[inline(always)]
    fn index_at_rest(&self, pos: Pos) -> Result<usize, Error> {
        if self.queue().is_empty() { self.grid.checked_index(pos) } else { Err(Error::Falling) }
    }

    /// The dominoes now falling, in order.
    pub fn wave(&self) -> impl Iterator<Item = Fall> {
        self.queue().iter().map(|falling| Fall {
            pos: self.grid.pos(falling.index()),
            direction: falling.direction(),
            tied: falling.is_tied(),
        })
    }

    /// Lets this wave topple the next, and tells whether there is a next.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.advance_to_peak()?;
        Ok(!self.queue().is_empty())
    }

    #[inline(never)]
    fn advance_to_peak(&mut self) -> Result<usize, Error> {
        // Each domino topples at most three, and no cell is queued twice.
        let most = (3 * self.queue().storage_len()).min(self.rows() * self.cols());
        if most > self.queue().storage_capacity() {
            self.storage.grow_queue(most)?;
        }
        let stride = self.grid.stride();
        let (text, queue) = self.text_and_queue();
        wave::advance(text, stride, queue)
    }

    /// Runs to the end.
    #[inline(always)]
    pub fn run(&mut self) -> Result<(), Error> {
        loop {
            #[cfg(fast_paths)]
            self.run_fast_paths();
            if self.queue().is_empty() {
                return Ok(());
            }
            self.advance_to_peak()?;
        }
    }

    /// They stop short of anything that could fill the queue.
    #[cfg(fast_paths)]
    #[inline(always)]
    fn run_fast_paths(&mut self) {
        let (len, stride) = (self.grid.len(), self.grid.stride());
        let (bytes, queue) = self.storage.parts_mut();
        if let ([first], []) = queue.as_slices()
            && len <= queue.storage_capacity()
            && super::small_grid::run(bytes, len, stride, *first).is_some()
        {
            queue.clear();
        } else {
            super::bulk::run(&mut bytes[..len], stride, queue);
        }
    }

    /// Runs to the end and counts. `on_fall` sees each domino, from the wave now
    /// falling on, with the number of its wave counted from 1.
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

impl<const CELLS: usize, const QUEUE: usize> Default for Chain<CELLS, QUEUE> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Storage + ?Sized> fmt::Debug for ChainIn<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("falling", &self.queue().storage_len())
            .finish_non_exhaustive()
    }
}
