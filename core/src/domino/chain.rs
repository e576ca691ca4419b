//! A grid and its queue, behind the checked API.

use core::fmt;

use heapless::Deque;

use super::grid::{Grid, STANDING};
use super::wave::{self, Falling};
use super::{Cell, Error, Fall, Stats};
use crate::{Direction, Pos};

/// A grid of dominoes and the ring queue of those now falling.
///
/// It takes `CELLS` bytes (see [`capacity`](super::capacity)) and four for each
/// of `QUEUE` slots. One slot a cell is always enough. The perimeter is not: a
/// branching grid puts a fixed share of all its cells in one wave.
///
/// A new chain is all zeros, so a large one belongs in a `static`, where it
/// costs no flash and no stack.
pub struct Chain<const CELLS: usize, const QUEUE: usize> {
    pub(crate) grid: Grid<CELLS>,
    queue: Deque<Falling, QUEUE>,
}

impl<const CELLS: usize, const QUEUE: usize> Chain<CELLS, QUEUE> {
    /// A chain with no rows. `QUEUE` of 0, or `CELLS` over 2²⁷, does not compile.
    pub const fn new() -> Self {
        const { assert!(CELLS as u64 <= Falling::MAX_CELLS, "CELLS is over 2^27") };
        Self { grid: Grid::new(), queue: Deque::new() }
    }

    /// Starts again with an empty grid of this shape.
    pub fn reset(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        self.reshape(rows, cols)?;
        self.grid.clear_from(0);
        Ok(())
    }

    /// As `reset`, for a caller that goes on to write every byte of the text.
    pub(crate) fn reshape(&mut self, rows: usize, cols: usize) -> Result<(), Error> {
        self.grid.reshape(rows, cols)?;
        self.queue.clear();
        Ok(())
    }

    /// The grid's height.
    pub const fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// The grid's width.
    pub const fn cols(&self) -> usize {
        self.grid.cols()
    }

    /// What is at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        Some(match self.text()[self.grid.index(pos).ok()?] {
            STANDING => Cell::Standing,
            byte => Direction::from_letter(byte).map_or(Cell::Empty, Cell::Fallen),
        })
    }

    /// The grid as the judge writes it, with `\n` after every row.
    pub fn text(&self) -> &[u8] {
        self.grid.text()
    }

    /// Stands a domino at `pos`, while none is falling.
    pub fn place(&mut self, pos: Pos) -> Result<(), Error> {
        *self.cell_at_rest(pos)?.1 = STANDING;
        Ok(())
    }

    /// Pushes the domino at `pos`, while none is falling. It is the first wave.
    #[inline(always)]
    pub fn push(&mut self, pos: Pos, direction: Direction) -> Result<(), Error> {
        let (index, cell) = self.cell_at_rest(pos)?;
        if *cell != STANDING {
            return Err(Error::NoDomino(pos));
        }
        *cell = direction.letter();
        self.queue.push_back(Falling::new(index, direction)).map_err(|_| Error::QueueFull)
    }

    #[inline(always)]
    fn cell_at_rest(&mut self, pos: Pos) -> Result<(usize, &mut u8), Error> {
        if !self.queue.is_empty() {
            return Err(Error::Falling);
        }
        let index = self.grid.index(pos)?;
        Ok((index, &mut self.grid.text_mut()[index]))
    }

    /// The dominoes now falling, in order.
    pub fn wave(&self) -> impl Iterator<Item = Fall> {
        self.queue.iter().map(|falling| Fall {
            pos: self.grid.pos(falling.index()),
            direction: falling.direction(),
            tied: falling.is_tied(),
        })
    }

    /// Lets this wave topple the next, and tells whether there is a next.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.advance_to_peak()?;
        Ok(!self.queue.is_empty())
    }

    #[inline(never)]
    fn advance_to_peak(&mut self) -> Result<usize, Error> {
        let stride = self.grid.stride();
        wave::advance(self.grid.text_mut(), stride, &mut self.queue)
    }

    /// Runs to the end.
    #[inline(always)]
    pub fn run(&mut self) -> Result<(), Error> {
        #[cfg(target_pointer_width = "64")]
        self.run_fast_paths();
        while !self.queue.is_empty() {
            self.advance_to_peak()?;
        }
        Ok(())
    }

    /// They stop short of anything that could fill the queue.
    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn run_fast_paths(&mut self) {
        let (len, stride) = (self.text().len(), self.grid.stride());
        if let ([first], []) = self.queue.as_slices()
            && len <= QUEUE
            && super::tiny::run(self.grid.storage(), len, stride, *first).is_some()
        {
            self.queue.clear();
        } else {
            super::bulk::run(self.grid.text_mut(), stride, &mut self.queue);
        }
    }

    /// Runs to the end and counts. `on_fall` sees each domino, from the wave now
    /// falling on, with the number of its wave counted from 1.
    pub fn trace(&mut self, mut on_fall: impl FnMut(usize, Fall)) -> Result<Stats, Error> {
        let mut stats = Stats::default();
        while !self.queue.is_empty() {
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

impl<const CELLS: usize, const QUEUE: usize> fmt::Debug for Chain<CELLS, QUEUE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("falling", &self.queue.len())
            .finish_non_exhaustive()
    }
}
