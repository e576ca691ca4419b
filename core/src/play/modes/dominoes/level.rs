//! The puzzle's grids. Stored seeds depend on every draw made here, and on their order.

use oorandom::Rand32;

use crate::domino::grid::STANDING;
use crate::domino::plots::{Plot, strike};
use crate::domino::{Chain, capacity};
use crate::{Direction, Pos};

pub(super) const MOST_DOMINOES: usize = 30;
const LONGEST_SIDE: usize = 8;
/// Grids that are tried for their count of winning pushes, before the best is taken.
const TRIES: usize = 12;
/// A grid with no more winning pushes than this ends the tries.
const FEW_WINS: usize = 2;
/// The chance in percent that a cell hit once has a domino.
const GROWTH: usize = 60;

/// No two waves together are more than all the dominoes.
pub(super) type LevelChain = Chain<{ capacity(LONGEST_SIDE, LONGEST_SIDE) }, MOST_DOMINOES>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub side: usize,
    /// A bit for each cell, and a byte for each row.
    dominoes: [u8; LONGEST_SIDE],
    /// A domino from which one push topples all, with no tie.
    pub start: Pos,
}

impl Level {
    /// A level's grid, on which few pushes win, as far as a few tries can find one.
    pub(super) fn new(seed: u32, number: u8) -> Self {
        let mut random = Rand32::new_inc(seed.into(), number.into());
        let side = (3 + usize::from(number).div_ceil(2)).min(LONGEST_SIDE);
        let wanted = (4 + 2 * usize::from(number)).min(MOST_DOMINOES);

        let mut best = Self::grow_fully(side, wanted, &mut random);
        let mut fewest_wins = best.count_wins();
        for _ in 1..TRIES {
            if fewest_wins <= FEW_WINS {
                break;
            }
            let other = Self::grow_fully(side, wanted, &mut random);
            let wins = other.count_wins();
            if wins < fewest_wins {
                best = other;
                fewest_wins = wins;
            }
        }
        best
    }

    /// One in a dozen chains or more reaches its size before it dies out.
    fn grow_fully(side: usize, wanted: usize, random: &mut Rand32) -> Self {
        loop {
            let level = Self::grow(side, wanted, random);
            if level.count() == wanted {
                return level;
            }
        }
    }

    /// Follows a push, and decides each cell as it is first hit.
    fn grow(side: usize, wanted: usize, random: &mut Rand32) -> Self {
        let mut below = |n: usize| random.rand_range(0..n as u32) as usize;
        let index = |pos: Pos| pos.row * side + pos.col;
        let start = Pos::new(below(side), below(side));
        let mut level = Self { side, dominoes: [0; LONGEST_SIDE], start };
        level.add(start);
        let plots = &mut [Plot::Undecided; LONGEST_SIDE * LONGEST_SIDE][..side * side];
        plots[index(start)] = Plot::Domino;

        let mut wave = heapless::Vec::<_, MOST_DOMINOES>::new();
        wave.extend([(start, Direction::ALL[below(8)])]);
        while !wave.is_empty() {
            let mut hit = heapless::Vec::<_, { LONGEST_SIDE * LONGEST_SIDE }>::new();
            strike(&wave, plots, side, &mut hit);
            wave.clear();
            for (pos, way) in hit {
                let plot = &mut plots[index(pos)];
                if *plot == Plot::HitOnce && level.count() < wanted && below(100) < GROWTH {
                    *plot = Plot::Domino;
                    level.add(pos);
                    wave.extend([(pos, way)]);
                } else {
                    *plot = Plot::Empty;
                }
            }
        }
        level
    }

    fn add(&mut self, pos: Pos) {
        self.dominoes[pos.row] |= 1 << pos.col;
    }

    pub(super) fn has(&self, pos: Pos) -> bool {
        self.dominoes[pos.row] & (1 << pos.col) != 0
    }

    pub(super) fn count(&self) -> usize {
        u64::from_le_bytes(self.dominoes).count_ones() as usize
    }

    /// In reading order.
    pub(super) fn dominoes(&self) -> impl Iterator<Item = Pos> {
        let cells = (0..self.side * self.side).map(|i| Pos::new(i / self.side, i % self.side));
        cells.filter(|&pos| self.has(pos))
    }

    /// A chain with every domino up. None of these calls can fail, since every level fits.
    pub(super) fn standing(&self) -> LevelChain {
        let mut chain = LevelChain::new();
        let _ = chain.reset(self.side, self.side);
        for pos in self.dominoes() {
            let _ = chain.place(pos);
        }
        chain
    }

    fn count_wins(&self) -> usize {
        let (standing, mut wins) = (self.standing(), 0);
        for pos in self.dominoes() {
            for way in Direction::ALL {
                let mut chain = standing.clone();
                if chain.push(pos, way).is_ok()
                    && chain.run().is_ok()
                    && count_standing(&chain) == 0
                {
                    wins += 1;
                }
            }
        }
        wins
    }
}

pub(super) fn count_standing(chain: &LevelChain) -> usize {
    chain.text().iter().filter(|&&cell| cell == STANDING).count()
}
