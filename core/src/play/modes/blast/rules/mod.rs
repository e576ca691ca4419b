//! Blast's rules, with no time and no player in them. Stored seeds and saves depend on every
//! number and every random draw here.

mod area;
mod level;
mod wave;

use core::cmp::Reverse;

pub(crate) use area::Area;
pub(crate) use level::{LAST_LEVEL, lesson, moves_at};
pub(crate) use wave::Wave;
use wave::is_combination;

use crate::Direction;
use crate::diamond::{Board, Event, Gem, Gravity, Random, Swap, Tile, Verdict};

pub(crate) const SIDE: usize = 8;
const COLOURS: [Gem; 6] = [Gem::Red, Gem::Orange, Gem::Yellow, Gem::Green, Gem::Blue, Gem::Purple];

/// It is multiplied by the number of the wave.
const POINTS_A_GEM: u32 = 10;
const POINTS_A_FROST: u32 = 50;
pub(crate) const POINTS_A_SPARE_MOVE: u32 = 100;
/// Chance alone ends a move far sooner. This makes it certain to end.
const MOST_WAVES: u32 = 50;

pub(crate) type Grid = Board<SIDE, SIDE, Content>;

/// What is in a cell. Frost is under that, and so is kept apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    Special(Gem, Power),
    Plain(Gem),
    Prism,
    Hole,
}

/// What else a special gem clears: a beam its row or column, and a bomb the cells round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Power {
    Row,
    Column,
    Bomb,
}

impl Content {
    const fn is_special(self) -> bool {
        matches!(self, Self::Special(..) | Self::Prism)
    }
}

impl Tile for Content {
    type Colour = Gem;

    fn colour(self) -> Option<Gem> {
        match self {
            Self::Plain(gem) | Self::Special(gem, _) => Some(gem),
            Self::Hole | Self::Prism => None,
        }
    }

    fn gravity(self) -> Gravity {
        if matches!(self, Self::Hole) { Gravity::Hole } else { Gravity::Falls }
    }
}

/// A level as it stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    pub board: Grid,
    pub frost: Area,
    pub random: Random,
    /// What this level has scored.
    pub points: u32,
    /// The waves that the last move has had so far.
    pub waves: u32,
    /// The swap, until its first wave.
    swap: Option<Swap>,
}

impl Position {
    pub(crate) const fn new(board: Grid, frost: Area, random: Random) -> Self {
        Self { board, frost, random, points: 0, waves: 0, swap: None }
    }

    /// Whether the gem at `swap.0` may move to `swap.1`.
    pub(crate) fn allows(&self, swap: Swap) -> bool {
        match self.board.check(swap) {
            Verdict::NoRun => is_combination(&self.board, swap),
            verdict => verdict.is_legal(),
        }
    }

    /// Makes a swap that is allowed. Its waves wait for [`play`](Self::play).
    pub(crate) fn start(&mut self, swap: Swap) {
        self.board = self.board.swapped(swap).unwrap_or(self.board);
        self.swap = Some(swap);
        self.waves = 0;
    }

    /// The move's next wave, which may clear nothing.
    pub(crate) fn next_wave(&mut self) -> Wave {
        Wave::on(&self.board, self.swap.take())
    }

    /// Plays that wave, and tells whether the move goes on.
    pub(crate) fn play(&mut self, wave: &Wave, on_event: &mut dyn FnMut(Event<Content>)) -> bool {
        let cleared = wave.cleared();
        if cleared.count() == 0 || self.waves == MOST_WAVES {
            return false;
        }
        self.waves += 1;
        self.points += POINTS_A_GEM * self.waves * cleared.count();
        self.points += POINTS_A_FROST * (self.frost & cleared).count();
        self.frost = self.frost - cleared;

        let mut gaps = self.board.clear(cleared.cells(), &mut *on_event);
        for pos in cleared.cells() {
            if let Some(special) = wave.made_at(pos) {
                self.board.set(pos, special);
                gaps.remove(pos);
            }
        }
        self.board.fall(&mut gaps, &mut *on_event);
        let new_gem = |_| Content::Plain(COLOURS[self.random.below(COLOURS.len() as u32) as usize]);
        self.board.refill(gaps, new_gem, on_event);
        true
    }

    /// Ends a move. If the board has no other, it is shuffled, and this returns `true`.
    pub(crate) fn shuffle_if_stuck(&mut self) -> bool {
        let is_stuck = self.waves == MOST_WAVES || !self.has_move();
        if is_stuck && self.board.shuffle(&mut self.random).is_err() {
            self.deal_gems();
        }
        is_stuck
    }

    /// The swap whose first wave thaws most frost. Of several, it is the one that brings other
    /// gems onto most frost, and then the first that clears most.
    pub(crate) fn hint(&self) -> Option<Swap> {
        self.board.legal_moves().chain(self.combinations()).min_by_key(|&swap| {
            let board = self.board.swapped(swap).unwrap_or(self.board);
            let cleared = Wave::on(&board, Some(swap)).cleared();
            Reverse(
                [cleared & self.frost, cleared.with_all_above() & self.frost, cleared]
                    .map(Area::count),
            )
        })
    }

    fn has_move(&self) -> bool {
        self.board.legal_moves().next().is_some() || self.combinations().next().is_some()
    }

    /// The swaps that need no run. Each comes both ways round, since that matters.
    fn combinations(&self) -> impl Iterator<Item = Swap> {
        // Each has a special gem in it, so it starts from one or from beside one.
        let specials =
            Grid::cells().filter(|&pos| self.board.get(pos).is_some_and(Content::is_special));
        let starts = Area::from_iter(specials).with_neighbours().cells();
        let swaps =
            starts.flat_map(|pos| Direction::ORTHOGONAL.map(|way| Swap(pos, pos.step(way))));
        swaps.filter(|&swap| is_combination(&self.board, swap))
    }

    fn deal_gems(&mut self) {
        // Every shape has room for a move, and at least every other try finds one.
        let _ = self.board.deal(&COLOURS.map(Content::Plain), &mut self.random);
    }
}
