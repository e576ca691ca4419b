//! The puzzle's grids. Stored seeds depend on every draw made here, and on their order.

use oorandom::Rand32;

use crate::domino::{Chain, capacity, hits};
use crate::{Direction, Pos};

const MOST_DOMINOES: usize = 30;
/// Grids that are tried for their count of winning pushes, before the best is taken.
const TRIES: usize = 12;

/// No two waves together are more than all the dominoes.
pub type Dominoes = Chain<{ capacity(8, 8) }, MOST_DOMINOES>;

/// A bit for each cell of 8x8.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cells(u64);

impl Cells {
    pub const fn has(self, pos: Pos) -> bool {
        self.0 >> (8 * pos.row + pos.col) & 1 == 1
    }

    const fn add(&mut self, pos: Pos) {
        self.0 |= 1 << (8 * pos.row + pos.col);
    }

    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    fn iter(self) -> impl Iterator<Item = Pos> {
        (0..64).map(|i| Pos::new(i / 8, i % 8)).filter(move |&pos| self.has(pos))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub side: usize,
    pub dominoes: Cells,
    /// A domino from which one push topples all, with no tie.
    pub start: Pos,
}

impl Grid {
    /// A level's grid, on which at most two pushes win, as far as a few tries can find one.
    pub fn new(seed: u32, level: u8, chain: &mut Dominoes) -> Self {
        let mut random = Rand32::new_inc(seed.into(), level.into());
        let level = usize::from(level);
        let (side, wanted) = ((3 + level.div_ceil(2)).min(8), (4 + 2 * level).min(MOST_DOMINOES));
        let mut next = || {
            // One in a dozen chains or more reaches its size before it dies out.
            let mut grown = core::iter::repeat_with(|| Self::grow(side, wanted, &mut random));
            let grid = grown.find(|grid| grid.dominoes.count() == wanted)?;
            Some((grid.wins(chain), grid))
        };
        let mut best =
            (usize::MAX, Self { side, dominoes: Cells::default(), start: Pos::default() });
        for _ in 0..TRIES {
            best = next().filter(|other| other.0 < best.0).unwrap_or(best);
            if best.0 <= 2 {
                break;
            }
        }
        best.1
    }

    /// Follows a push, and decides each cell as it is first hit. One that two dominoes
    /// hit at once stays empty, so there is no tie.
    fn grow(side: usize, wanted: usize, random: &mut Rand32) -> Self {
        let mut below = |n: usize| random.rand_range(0..n as u32) as usize;
        let start = Pos::new(below(side), below(side));
        let (mut dominoes, mut wave) = (Cells::default(), heapless::Vec::<_, MOST_DOMINOES>::new());
        dominoes.add(start);
        wave.extend([(start, Direction::ALL[below(8)])]);
        let mut decided = dominoes;
        while !wave.is_empty() {
            let falling = core::mem::take(&mut wave);
            let ahead =
                falling.iter().flat_map(|&(from, way)| hits(way).map(|way| (from.step(way), way)));
            let earlier = decided;
            let ahead =
                ahead.filter(|(pos, _)| pos.row < side && pos.col < side && !earlier.has(*pos));
            let mut tied = Cells::default();
            for (pos, _) in ahead.clone() {
                if decided.has(pos) { tied.add(pos) } else { decided.add(pos) }
            }
            for (pos, way) in ahead.filter(|&(pos, _)| !tied.has(pos)) {
                if dominoes.count() < wanted && below(100) < 60 {
                    dominoes.add(pos);
                    wave.extend([(pos, way)]);
                }
            }
        }
        Self { side, dominoes, start }
    }

    /// Stands every domino up. None of these calls can fail, for a grid that fits.
    pub fn stand(&self, chain: &mut Dominoes) {
        let _ = chain.reset(self.side, self.side);
        self.dominoes.iter().for_each(|pos| _ = chain.place(pos));
    }

    fn wins(&self, chain: &mut Dominoes) -> usize {
        self.stand(chain);
        let pushes = self.dominoes.iter().flat_map(|pos| Direction::ALL.map(|way| (pos, way)));
        let wins = |&(pos, way): &(Pos, Direction)| {
            let mut tried = chain.clone();
            tried.push(pos, way).and_then(|()| tried.run()).is_ok() && standing(&tried) == 0
        };
        pushes.filter(wins).count()
    }
}

pub fn standing(chain: &Dominoes) -> usize {
    chain.text().iter().filter(|&&cell| cell == crate::domino::grid::STANDING).count()
}
