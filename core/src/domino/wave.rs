//! The rule: how one wave topples the next. It works on unsized views, so it
//! is compiled once for every capacity of a layout.

use super::{Error, Layout, QueueView};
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

/// The hits of [`HITS`] in a grid of one width, as queue entries for a domino at index 0.
/// The fourth is padding, which spares a multiplication.
struct Steps([[u32; 4]; 8]);

impl Steps {
    fn new(stride: usize) -> Self {
        let by_way = Direction::ALL.map(|way| Falling::new(way.offset(stride) as usize, way).0);
        let step = |way: Direction| by_way[way as usize];
        Self(HITS.map(|[a, b, c]| [step(a), step(b), step(c), 0]))
    }

    /// One that is above the grid wraps to an index beyond every grid.
    #[inline(always)]
    fn hit(&self, from: Falling, nth: usize) -> Falling {
        Falling(Falling::new(from.index(), West).0.wrapping_add(self.0[from.way()][nth]))
    }
}

/// Replaces the wave in `queue` by the next, and returns the queue's peak length.
pub(super) fn advance<L: Layout>(
    bytes: &mut [u8],
    stride: usize,
    queue: &mut QueueView,
) -> Result<usize, Error> {
    let steps = Steps::new(stride);
    let peak = (0..queue.storage_len()).try_fold(queue.storage_len(), |peak, _| {
        sure_to_fit::<L>(bytes, &steps, queue)?;
        topple_front::<L, true>(bytes, &steps, queue);
        Ok(peak.max(queue.storage_len()))
    });
    // Also after an error, so that no mark outlives this call.
    for falling in queue.iter_mut() {
        if L::get(bytes, falling.index()) == Some(L::HIT_AGAIN) {
            falling.0 |= Falling::TIED;
        }
        L::set(bytes, falling.index(), L::fallen(falling.direction()));
    }
    peak
}

/// Topples to the end. It notes no ties, and so need not know where a wave ends.
pub(super) fn run<L: Layout>(
    bytes: &mut [u8],
    stride: usize,
    queue: &mut QueueView,
) -> Result<(), Error> {
    let steps = Steps::new(stride);
    while !queue.is_empty() {
        let count = sure_to_fit::<L>(bytes, &steps, queue)?;
        topple_many::<L>(bytes, &steps, queue, count);
    }
    Ok(())
}

/// Apart, so that a Cortex-M0's few registers serve this loop alone.
#[inline(never)]
fn topple_many<L: Layout>(bytes: &mut [u8], steps: &Steps, queue: &mut QueueView, count: usize) {
    for _ in 0..count {
        if topple_front::<L, false>(bytes, steps, queue).is_none() {
            return;
        }
    }
}

/// How many dominoes can leave the queue with room for all that they topple: at least one.
#[inline(always)]
fn sure_to_fit<L: Layout>(bytes: &[u8], steps: &Steps, queue: &QueueView) -> Result<usize, Error> {
    // Each frees one slot and may fill three.
    let free = queue.storage_capacity() - queue.storage_len();
    if free < 2
        && let Some(&front) = queue.front()
    {
        let stands =
            |&nth: &usize| L::get(bytes, steps.hit(front, nth).index()) == Some(L::STANDING);
        if (0..3).filter(stands).count() > free + 1 {
            return Err(Error::QueueFull);
        }
    }
    Ok((free / 2).max(1))
}

/// The first domino of the queue, if there is one, topples those that it hits. With
/// `TIES` they are only marked as hit, and the caller has to give them their directions.
#[inline(always)]
fn topple_front<L: Layout, const TIES: bool>(
    bytes: &mut [u8],
    steps: &Steps,
    queue: &mut QueueView,
) -> Option<()> {
    let front = queue.pop_front()?;
    // Written out, because a build for size would not unroll a loop.
    strike::<L, TIES>(bytes, steps.hit(front, 0), queue);
    strike::<L, TIES>(bytes, steps.hit(front, 1), queue);
    strike::<L, TIES>(bytes, steps.hit(front, 2), queue);
    Some(())
}

#[inline(always)]
fn strike<L: Layout, const TIES: bool>(bytes: &mut [u8], hit: Falling, queue: &mut QueueView) {
    let cell = L::get(bytes, hit.index());
    if cell == Some(L::STANDING) {
        let code = if TIES { L::HIT_ONCE } else { L::fallen(hit.direction()) };
        L::set_standing_to(bytes, hit.index(), code);
        let pushed = queue.push_back(hit);
        debug_assert!(pushed.is_ok(), "`sure_to_fit` leaves room");
    } else if TIES && cell == Some(L::HIT_ONCE) {
        L::set(bytes, hit.index(), L::HIT_AGAIN);
    }
}
