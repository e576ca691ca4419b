//! The rule: how one wave topples the next. It works on unsized views, so it
//! is compiled once for every capacity.

use super::grid::STANDING;
use super::{Error, QueueView};
use crate::Direction::{self, *};

pub(super) const HITS: [[Direction; 3]; 8] = [
    [NorthWest, West, SouthWest],
    [North, NorthWest, West],
    [NorthEast, North, NorthWest],
    [North, NorthEast, East],
    [NorthEast, East, SouthEast],
    [East, SouthEast, South],
    [South, SouthWest, SouthEast],
    [West, SouthWest, South],
];

/// The three ways in which a domino that falls in `direction` hits, in the order
/// that settles ties. A domino that is hit falls the way it was hit.
pub const fn hits(direction: Direction) -> [Direction; 3] {
    HITS[direction as usize]
}

/// What a cell holds, within [`advance`] only, once one or several have hit it.
pub(super) const HIT_ONCE: u8 = 1;
const HIT_AGAIN: u8 = 2;

/// A queued domino: its index in the grid's text, a tie flag and its direction.
#[derive(Clone, Copy, Debug)]
pub struct Falling(pub(super) u32);

impl Falling {
    pub(super) const MAX_CELLS: u64 = 1 << 27;
    const TIED: u32 = 8;

    pub(super) const fn new(index: usize, direction: Direction) -> Self {
        Self((index as u32) << 4 | direction as u32)
    }

    pub(super) const fn index(self) -> usize {
        (self.0 >> 4) as usize
    }

    pub(super) const fn direction(self) -> Direction {
        Direction::ALL[self.way()]
    }

    /// The direction as an index.
    pub(super) const fn way(self) -> usize {
        self.0 as usize & 7
    }

    pub(super) const fn is_tied(self) -> bool {
        self.0 & Self::TIED != 0
    }
}

/// Replaces the wave in `queue` by the next, and returns the queue's peak length.
pub(super) fn advance(
    text: &mut [u8],
    stride: usize,
    queue: &mut QueueView,
) -> Result<usize, Error> {
    let offsets = Direction::ALL.map(|direction| direction.offset(stride));
    let peak = (0..queue.storage_len()).try_fold(queue.storage_len(), |peak, _| {
        topple_front(text, &offsets, queue).map(|()| peak.max(queue.storage_len()))
    });
    // Also after an error, so that no mark outlives this call.
    for falling in queue.iter_mut() {
        let cell = &mut text[falling.index()];
        if *cell == HIT_AGAIN {
            falling.0 |= Falling::TIED;
        }
        *cell = falling.direction().letter();
    }
    peak
}

fn topple_front(text: &mut [u8], offsets: &[isize; 8], queue: &mut QueueView) -> Result<(), Error> {
    let Some(&front) = queue.front() else { return Ok(()) };
    let hits = &HITS[front.way()];
    let ahead = |direction| front.index().wrapping_add_signed(offsets[direction as usize]);

    let room = queue.storage_capacity() - queue.storage_len() + 1;
    let stands = |&&direction: &&Direction| text.get(ahead(direction)) == Some(&STANDING);
    if room < hits.len() && hits.iter().filter(stands).count() > room {
        return Err(Error::QueueFull);
    }

    queue.pop_front();
    for &direction in hits {
        let index = ahead(direction);
        match text.get_mut(index) {
            Some(cell @ &mut STANDING) => {
                *cell = HIT_ONCE;
                queue.push_back(Falling::new(index, direction)).map_err(|_| Error::QueueFull)?;
            }
            Some(cell @ &mut HIT_ONCE) => *cell = HIT_AGAIN,
            _ => {}
        }
    }
    Ok(())
}
