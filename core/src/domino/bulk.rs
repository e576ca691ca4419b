//! The chain reaction on a host: the queue is worked on a batch at a time.
//!
//! A batch is toppled in one of two ways, chosen by trying its first few dominoes.
//!
//! - *Among gaps*, what a cell holds cannot be predicted, so nothing branches on it. A
//!   domino is only marked when it is hit, and gets its letter as it leaves the queue.
//! - *With no gaps*, a branch is well predicted and saves most of the work. A domino gets
//!   its letter when it is hit, so all that are queued must have theirs already.

use super::grid::{EMPTY, STANDING};
use super::layout::Coding;
use super::storage::iter;
use super::wave::{Falling, HITS, forget_ties};
use super::{Queue, Text};
use crate::Direction;

/// The most dominoes that one batch topples.
const MAX_TOPPLED: usize = 8192;
/// The most that it takes from the queue, since each topples up to three.
const MAX_BATCH: usize = MAX_TOPPLED / 3;
/// Dominoes of each batch that are tried first, to see whether the grid has gaps there.
const SAMPLE: usize = 16;
/// A rank must go on for this many after its first, to repay the search for its new hit.
const LONG_RANK: usize = 8;

/// What a batch has toppled, in order. A [`Tally`] says how many.
type Toppled = [Falling; MAX_TOPPLED];

/// Topples as `wave::advance` would, but notes no ties. It stops early, with the
/// state whole, when the queue might not have room.
pub(super) fn run(text: &mut [u8], stride: usize, queue: &mut (impl Queue + ?Sized)) {
    forget_ties(queue);
    let mut toppler = Toppler { text, hits: &Hits::all(stride) };
    toppler.run(queue);
    toppler.letter(iter(queue));
}

/// The front of the queue, as far as is sure to leave room for what it topples.
fn next_batch(queue: &(impl Queue + ?Sized)) -> &[Falling] {
    let (front, free) = (queue.as_slices().0, queue.capacity() - queue.len());
    // Each frees one slot and may fill three.
    &front[..front.len().min(MAX_BATCH).min(free / 2)]
}

struct Toppler<'a> {
    text: &'a mut [u8],
    /// By direction.
    hits: &'a [Hits; 8],
}

impl Toppler<'_> {
    fn run(&mut self, queue: &mut (impl Queue + ?Sized)) {
        let (mut toppled, mut is_queue_lettered) = ([Falling(0); MAX_TOPPLED], false);
        while let batch @ [_, ..] = next_batch(queue) {
            let (sample, rest) = batch.split_at(batch.len().min(SAMPLE));
            let sampled = self.topple_among_gaps(sample, &mut toppled, Tally(0));
            let count = if sampled.has_gaps() {
                self.topple_among_gaps(rest, &mut toppled, sampled).dominoes()
            } else {
                if !is_queue_lettered {
                    self.letter(iter(queue));
                }
                self.letter(&toppled[..sampled.dominoes()]);
                self.topple_with_no_gaps(rest, &mut toppled, sampled.dominoes())
            };
            is_queue_lettered = !sampled.has_gaps();
            queue.replace_front(batch.len(), &toppled[..count]);
        }
    }

    /// Every hit is written to `to`, where the next overwrites it unless a domino stood there.
    #[inline(never)]
    fn topple_among_gaps(&mut self, from: &[Falling], to: &mut Toppled, mut tally: Tally) -> Tally {
        for &falling in from {
            // By reference: a copy would take the registers that the loop needs.
            let hits = &self.hits[falling.way()];
            self.text[falling.index()] = hits.own_letter;
            let mut strike = |hit: Falling| {
                if let Some(cell) = self.text.get_mut(hit.index()) {
                    let effect = &EFFECTS[usize::from(*cell)];
                    *cell = effect.cell;
                    to[tally.dominoes() % MAX_TOPPLED] = hit;
                    tally.0 += effect.tally;
                }
            };
            // Written out, because a loop with a branch in it is not unrolled.
            strike(hits.nth(falling, 0));
            strike(hits.nth(falling, 1));
            strike(hits.nth(falling, 2));
        }
        tally
    }

    /// Adds to the `count` dominoes in `to`, and returns the new count. It is right among
    /// gaps too, only slower.
    #[inline(never)]
    fn topple_with_no_gaps(
        &mut self,
        mut from: &[Falling],
        to: &mut Toppled,
        mut count: usize,
    ) -> usize {
        let text = &mut *self.text;
        let mut strike = |hit: Falling, letter: u8| {
            if let Some(cell @ &mut STANDING) = text.get_mut(hit.index()) {
                *cell = letter;
                to[count % MAX_TOPPLED] = hit;
                count += 1;
            }
        };
        while let Some(&first) = from.split_off_first() {
            let hits = &self.hits[first.way()];
            strike(hits.nth(first, 0), hits.letters[0]);
            strike(hits.nth(first, 1), hits.letters[1]);
            strike(hits.nth(first, 2), hits.letters[2]);

            // With no gaps, a wave is mostly ranks: dominoes side by side that fall alike.
            // Inside one, each has a single hit that is new.
            let Some(&[second, third, .., last]) = from.first_chunk::<LONG_RANK>() else {
                continue;
            };
            let spacing = second.0.wrapping_sub(first.0);
            if last.0.wrapping_sub(first.0) == spacing.wrapping_mul(LONG_RANK as u32)
                && second.way() == first.way()
                && let Some(i) = hits.only_new(first, second, third)
            {
                let (hits, letter, mut falling) = (*hits, hits.letters[i], second);
                let inside = from[1..].iter().position(|&next| {
                    let is_last = next.0 != falling.0.wrapping_add(spacing);
                    if !is_last {
                        strike(hits.nth(core::mem::replace(&mut falling, next), i), letter);
                    }
                    is_last
                });
                // The rank's last domino is left for the outer loop, with all three hits.
                from = &from[inside.unwrap_or(from.len() - 1)..];
            }
        }
        count
    }

    fn letter<'q>(&mut self, queued: impl IntoIterator<Item = &'q Falling>) {
        for falling in queued {
            self.text[falling.index()] = falling.direction().letter();
        }
    }
}

/// What a hit makes of a cell, and what it adds to a [`Tally`].
#[derive(Clone, Copy)]
struct Effect {
    cell: u8,
    tally: u32,
}

/// By what the cell held.
static EFFECTS: [Effect; 256] = {
    let (mut table, mut byte) = ([Effect { cell: 0, tally: 0 }; 256], 0);
    while byte < 256 {
        table[byte].cell = byte as u8;
        byte += 1;
    }
    table[STANDING as usize] = Effect { cell: Text::HIT_ONCE, tally: 1 };
    table[EMPTY as usize].tally = Tally::GAP;
    table
};

/// Counts hits on dominoes in its low half and on gaps in its high half, with one addition.
#[derive(Clone, Copy)]
struct Tally(u32);

impl Tally {
    const GAP: u32 = 1 << 16;

    const fn dominoes(self) -> usize {
        (self.0 % Self::GAP) as usize
    }

    const fn has_gaps(self) -> bool {
        self.0 >= Self::GAP
    }
}

/// The three hits of a domino that falls in one direction.
#[derive(Clone, Copy)]
struct Hits {
    /// What turns its queue entry into that of each domino it hits.
    addends: [u32; 3],
    letters: [u8; 3],
    own_letter: u8,
}

impl Hits {
    fn all(stride: usize) -> [Self; 8] {
        Direction::ALL.map(|own| Self {
            addends: Falling::addends(own, stride),
            letters: HITS[own as usize].map(Direction::letter),
            own_letter: own.letter(),
        })
    }

    #[inline(always)]
    fn nth(&self, from: Falling, i: usize) -> Falling {
        Falling(from.0.wrapping_add(self.addends[i]))
    }

    /// For a domino between two others of a rank: its one hit that is neither on
    /// them nor on a cell that the one before has hit. It is the same all along the rank.
    #[inline(never)]
    fn only_new(&self, before: Falling, falling: Falling, after: Falling) -> Option<usize> {
        let [a, b, c] = [0, 1, 2].map(|i| self.nth(before, i));
        let taken = [before, after, a, b, c].map(Falling::index);
        let mut new = (0..3).filter(|&i| !taken.contains(&self.nth(falling, i).index()));
        new.next().filter(|_| new.next().is_none())
    }
}
