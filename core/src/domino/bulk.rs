//! The chain reaction on a host: the queue is worked on a slice at a time.
//!
//! As in `wave`, a domino is marked when it is hit. It gets its letter when it
//! leaves the queue, which takes a select out of each of the three hits.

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
            step.hits[i % 3] =
                Falling::new(hit.offset(stride) as usize, hit).0.wrapping_sub(i as u32 / 3);
            step.letters[i % 3] = hit.letter();
            step.letters[3] = Direction::ALL[i / 3].letter();
            i += 1;
        }
        steps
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
    fn topple_looking(&mut self, from: &[Falling], to: &mut [Falling; BATCH], count: u32) -> u32 {
        let (text, steps, mut count) = (&mut *self.text, self.steps, count as usize);
        for &falling in from {
            let step = &steps[falling.way()];
            let mut strike = |i: usize| {
                let hit = step.hit(falling, i);
                if let Some(cell @ &mut STANDING) = text.get_mut(hit.index()) {
                    *cell = step.letters[i];
                    to[count % BATCH] = hit;
                    count += 1;
                }
            };
            strike(0);
            strike(1);
            strike(2);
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
        queued.into_iter().for_each(|&falling| _ = self.fall(falling));
    }
}
