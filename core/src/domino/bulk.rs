//! The chain reaction on a host: the queue is worked on a slice at a time.
//!
//! As in `wave`, a domino is marked when it is hit. Among gaps it gets its letter
//! only when it leaves the queue, which takes a select out of each of the three hits.

use heapless::deque::DequeView;

use super::grid::{EMPTY, STANDING};
use super::wave::{Falling, HIT_ONCE, HITS};
use crate::Direction;

/// Room for what one batch topples.
const BATCH: usize = 8192;
/// Dominoes of each batch that are tried first, to see whether the grid has gaps there.
const SAMPLE: usize = 16;

/// What a cell becomes when it is hit.
static AFTER_HIT: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = byte as u8;
        byte += 1;
    }
    table[STANDING as usize] = HIT_ONCE;
    table
};

/// What a hit on a cell adds to a tally: dominoes in its low half, gaps in its high half.
static TALLY: [u32; 256] = {
    let mut table = [0; 256];
    (table[STANDING as usize], table[EMPTY as usize]) = (1, GAP);
    table
};
const GAP: u32 = 1 << 16;

/// For one direction: what to add to a domino's entry for each that it hits; and
/// their letters, then its own.
#[derive(Clone, Copy)]
struct Step {
    hits: [u32; 3],
    letters: [u8; 4],
}

impl Step {
    const fn all(stride: usize) -> [Self; 8] {
        let (mut steps, mut i) = ([Self { hits: [0; 3], letters: [0; 4] }; 8], 0);
        while i < 8 * 3 {
            let (step, hit) = (&mut steps[i / 3], HITS[i / 3][i % 3]);
            // Less this direction, so that adding it to an entry leaves the hit's.
            step.hits[i % 3] =
                Falling::new(hit.offset(stride) as usize, hit).0.wrapping_sub(i as u32 / 3);
            step.letters[i % 3] = hit.letter();
            step.letters[3] = Direction::ALL[i / 3].letter();
            i += 1;
        }
        steps
    }

    /// For a domino between two others of a rank: its one hit that is neither on
    /// them nor on a cell that the one before has hit. It is the same all along the rank.
    #[inline(never)]
    fn only_new_hit(&self, before: Falling, falling: Falling, after: Falling) -> Option<usize> {
        let [a, b, c] = [0, 1, 2].map(|i| self.hit(before, i));
        let taken = [before, after, a, b, c].map(Falling::index);
        let mut new = (0..3).filter(|&i| !taken.contains(&self.hit(falling, i).index()));
        new.next().filter(|_| new.next().is_none())
    }

    #[inline(always)]
    fn hit(&self, from: Falling, i: usize) -> Falling {
        Falling(from.0.wrapping_add(self.hits[i]))
    }
}

struct Field<'a> {
    text: &'a mut [u8],
    steps: &'a [Step; 8],
}

/// Topples as `wave::advance` would, but notes no ties. It stops early, with the
/// state whole, when the queue might not have room.
pub(super) fn run(text: &mut [u8], stride: usize, queue: &mut DequeView<Falling>) {
    // A tie flag would be handed down by the additions.
    queue
        .iter_mut()
        .for_each(|falling| *falling = Falling::new(falling.index(), falling.direction()));
    let mut field = Field { text, steps: &Step::all(stride) };
    field.run(queue);
    field.letter(queue.iter());
}

impl Field<'_> {
    fn run(&mut self, queue: &mut DequeView<Falling>) {
        let (mut next, mut is_lettered) = ([Falling(0); BATCH], false);
        loop {
            let (len, front) = (queue.storage_len(), queue.as_slices().0);
            let taken = front.len().min(BATCH / 3).min((queue.storage_capacity() - len) / 2);
            if taken == 0 {
                return;
            }
            // Where there are gaps, what a cell holds cannot be predicted and a branch
            // on it is slow. Where there are none, the branch saves most of the work.
            let (sample, rest) = front[..taken].split_at(taken.min(SAMPLE));
            let tally = self.topple_blind(sample, &mut next, 0);
            let count = if tally < GAP {
                if !is_lettered {
                    self.letter(queue.iter());
                }
                self.letter(&next[..tally as usize]);
                self.topple_looking(rest, &mut next, tally)
            } else {
                self.topple_blind(rest, &mut next, tally)
            };
            is_lettered = tally < GAP;

            let mut fresh = &next[..(count % GAP) as usize];
            if taken == len {
                // The whole queue is replaced, so its slots can be written in one copy.
                queue.truncate(fresh.len());
                let (slots, reused) = (queue.as_mut_slices().0, fresh);
                fresh = &reused[slots.len()..];
                slots.copy_from_slice(&reused[..slots.len()]);
            } else {
                (0..taken).for_each(|_| _ = queue.pop_front());
            }
            for &falling in fresh {
                let pushed = queue.push_back(falling);
                debug_assert!(pushed.is_ok(), "a batch takes only what leaves room");
            }
        }
    }

    #[inline(never)]
    fn topple_blind(&mut self, from: &[Falling], to: &mut [Falling; BATCH], mut tally: u32) -> u32 {
        for &falling in from {
            let [a, b, c] = self.fall(falling);
            let mut strike = |hit: Falling| {
                if let Some(cell) = self.text.get_mut(hit.index()) {
                    let was = usize::from(*cell);
                    *cell = AFTER_HIT[was];
                    to[tally as usize % BATCH] = hit;
                    tally += TALLY[was];
                }
            };
            // Written out, because a loop with a branch in it is not unrolled.
            strike(a);
            strike(b);
            strike(c);
        }
        tally
    }

    /// Unlike `topple_blind`, it gives each domino its letter as it is hit.
    #[inline(never)]
    fn topple_looking(
        &mut self,
        mut from: &[Falling],
        to: &mut [Falling; BATCH],
        count: u32,
    ) -> u32 {
        let (text, mut count) = (&mut *self.text, count as usize);
        let mut strike = |hit: Falling, letter: u8| {
            if let Some(cell @ &mut STANDING) = text.get_mut(hit.index()) {
                *cell = letter;
                to[count % BATCH] = hit;
                count += 1;
            }
        };
        while let Some(&first) = from.split_off_first() {
            let step = &self.steps[first.way()];
            strike(step.hit(first, 0), step.letters[0]);
            strike(step.hit(first, 1), step.letters[1]);
            strike(step.hit(first, 2), step.letters[2]);

            // With no gaps, a wave is mostly ranks: dominoes side by side that fall alike.
            // Only a long one repays the search for its new hit.
            let Some(&[second, third, .., ninth]) = from.first_chunk::<8>() else { continue };
            let spacing = second.0.wrapping_sub(first.0);
            if ninth.0.wrapping_sub(first.0) == spacing.wrapping_mul(8)
                && second.way() == first.way()
                && let Some(i) = step.only_new_hit(first, second, third)
            {
                let (step, letter, mut falling) = (*step, step.letters[i], second);
                let inside = from[1..].iter().position(|&next| {
                    let is_last = next.0 != falling.0.wrapping_add(spacing);
                    if !is_last {
                        strike(step.hit(core::mem::replace(&mut falling, next), i), letter);
                    }
                    is_last
                });
                from = &from[inside.unwrap_or(from.len() - 1)..];
            }
        }
        count as u32
    }

    /// Gives a domino its letter, and returns the three cells that it hits.
    #[inline(always)]
    fn fall(&mut self, falling: Falling) -> [Falling; 3] {
        let step = self.steps[falling.way()];
        self.text[falling.index()] = step.letters[3];
        [step.hit(falling, 0), step.hit(falling, 1), step.hit(falling, 2)]
    }

    fn letter<'q>(&mut self, queued: impl IntoIterator<Item = &'q Falling>) {
        for falling in queued {
            self.text[falling.index()] = falling.direction().letter();
        }
    }
}
