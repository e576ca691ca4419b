//! The rule: how one wave topples the next. It works on unsized views, so it
//! is compiled once for every capacity of a layout.

use super::storage::iter_mut;
use super::{Error, Layout, Queue};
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

/// The most dominoes that [`run`] topples before it queues them.
const MAX_TOPPLED: usize = 128;

/// A domino in a [`Queue`], in four bytes.
// From the top: its index in the grid's text, a flag that a tie clears, and its direction.
#[derive(Clone, Copy, Debug)]
pub struct Falling(pub(super) u32);

impl Falling {
    pub(super) const MAX_CELLS: u64 = 1 << 27;
    pub(super) const UNTIED: u32 = 8;

    pub(super) const fn new(index: usize, direction: Direction) -> Self {
        Self((index as u32) << 4 | Self::UNTIED | direction as u32)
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
        self.0 & Self::UNTIED == 0
    }

    const fn untied(self) -> Self {
        Self(self.0 | Self::UNTIED)
    }

    /// What to add to the entry of a domino that falls `own` way, to get that of each
    /// domino it hits. A tie flag would be handed down.
    #[inline(always)]
    pub(super) fn addends(own: Direction, stride: usize) -> [u32; 3] {
        let addend = |way: Direction| {
            Self::new(way.offset(stride) as usize, way).0.wrapping_sub(Self::new(0, own).0)
        };
        let [a, b, c] = hits(own);
        [addend(a), addend(b), addend(c)]
    }
}

/// [`HITS`] in a grid of one width: what to add to a queue entry to go from a domino to
/// its first hit, and from each hit to the next. The fourth is padding, to spare a product.
struct Steps([[u32; 4]; 8]);

impl Steps {
    fn new(stride: usize) -> Self {
        let mut steps = [[0; 4]; 8];
        for (steps, own) in steps.iter_mut().zip(Direction::ALL) {
            let [a, b, c] = Falling::addends(own, stride);
            *steps = [a, b.wrapping_sub(a), c.wrapping_sub(b), 0];
        }
        Self(steps)
    }

    /// A hit above the grid wraps to an index beyond every grid.
    #[inline(always)]
    fn for_each_hit(&self, from: Falling, mut on_hit: impl FnMut(Falling)) {
        let (steps, mut hit) = (&self.0[from.way()], from);
        // Written out, because a build for size would not unroll a loop.
        hit.0 = hit.0.wrapping_add(steps[0]);
        on_hit(hit);
        hit.0 = hit.0.wrapping_add(steps[1]);
        on_hit(hit);
        hit.0 = hit.0.wrapping_add(steps[2]);
        on_hit(hit);
    }
}

/// Replaces the wave in `queue` by the next, and returns the queue's peak length.
pub(super) fn advance<L: Layout>(
    bytes: &mut [u8],
    stride: usize,
    queue: &mut (impl Queue + ?Sized),
) -> Result<usize, Error> {
    let steps = Steps::new(stride);
    let peak = (0..queue.len()).try_fold(queue.len(), |peak, _| {
        sure_to_fit::<L>(bytes, &steps, queue)?;
        if let Some(front) = queue.pop_front() {
            topple::<L, true>(bytes, &steps, front.untied(), |hit| queue.push_back(hit));
        }
        Ok(peak.max(queue.len()))
    });
    // Also after an error, so that no mark outlives this call.
    for falling in iter_mut(queue) {
        if L::get(bytes, falling.index()) == Some(L::HIT_AGAIN) {
            falling.0 &= !Falling::UNTIED;
        }
        L::set(bytes, falling.index(), L::fallen(falling.untied()));
    }
    peak
}

/// Topples to the end. It notes no ties, and so need not know where a wave ends.
pub(super) fn run<L: Layout>(
    bytes: &mut [u8],
    stride: usize,
    queue: &mut (impl Queue + ?Sized),
) -> Result<(), Error> {
    let (steps, mut toppled) = (Steps::new(stride), [Falling(0); MAX_TOPPLED]);
    forget_ties(queue);
    while let front @ [_, ..] = queue.as_slices().0 {
        let taken = sure_to_fit::<L>(bytes, &steps, queue)?.min(front.len()).min(MAX_TOPPLED / 3);
        let count = topple_batch::<L>(bytes, &steps, &front[..taken], &mut toppled);
        queue.replace_front(taken, &toppled[..count]);
    }
    Ok(())
}

pub(super) fn forget_ties(queue: &mut (impl Queue + ?Sized)) {
    for falling in iter_mut(queue) {
        *falling = falling.untied();
    }
}

/// Returns how many it put in `to`. It is separate from the work on the queue, because
/// a Cortex-M0 has too few registers for both.
#[inline(never)]
fn topple_batch<L: Layout>(
    bytes: &mut [u8],
    steps: &Steps,
    from: &[Falling],
    to: &mut [Falling; MAX_TOPPLED],
) -> usize {
    let mut count = 0_usize;
    for &falling in from {
        topple::<L, false>(
            bytes,
            steps,
            falling,
            #[inline(always)]
            |hit| {
                to[count % MAX_TOPPLED] = hit;
                count = count.wrapping_add(1);
            },
        );
    }
    count
}

/// How many dominoes can leave the queue with room for all that they topple: at least one.
#[inline(always)]
fn sure_to_fit<L: Layout>(
    bytes: &[u8],
    steps: &Steps,
    queue: &(impl Queue + ?Sized),
) -> Result<usize, Error> {
    // Each frees one slot and may fill three.
    let free = queue.capacity() - queue.len();
    if free < 2
        && let Some(&front) = queue.as_slices().0.first()
    {
        let mut standing = 0;
        steps.for_each_hit(front, |hit| {
            standing += usize::from(L::get(bytes, hit.index()) == Some(L::STANDING));
        });
        if standing > free + 1 {
            return Err(Error::QueueFull);
        }
    }
    Ok((free / 2).max(1))
}

/// One domino topples those that it hits, and hands each to `on_topple`. With `TIES`
/// they are only marked as hit, and the caller has to give them their directions.
#[inline(always)]
fn topple<L: Layout, const TIES: bool>(
    bytes: &mut [u8],
    steps: &Steps,
    falling: Falling,
    mut on_topple: impl FnMut(Falling),
) {
    steps.for_each_hit(
        falling,
        #[inline(always)]
        |hit| {
            let code = if TIES { L::HIT_ONCE } else { L::fallen(hit) };
            if L::set_if_standing(bytes, hit.index(), code) {
                on_topple(hit);
            } else if TIES && L::get(bytes, hit.index()) == Some(L::HIT_ONCE) {
                L::set(bytes, hit.index(), L::HIT_AGAIN);
            }
        },
    );
}
