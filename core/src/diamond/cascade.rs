//! One wave of a move: runs clear, gems fall, new ones come in.

use super::dealer::Dealer;
use super::{Board, Gem};
use crate::Pos;

/// What happened to a cell. A wave gives all its `Cleared` events, then all
/// `Fell` (lowest first in each column), then all `Appeared`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A gem of a run is gone.
    Cleared {
        /// Where it was.
        pos: Pos,
        /// What it was.
        gem: Gem,
    },
    /// A gem moved down its column.
    Fell {
        /// Where it was.
        from: Pos,
        /// Where it landed.
        to: Pos,
        /// What it is.
        gem: Gem,
    },
    /// A new gem came in from above the board.
    Appeared {
        /// Where it landed.
        pos: Pos,
        /// What it is.
        gem: Gem,
        /// How many rows it fell.
        drop: usize,
    },
}

/// One round of clearing within a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Wave {
    /// 1 for the runs that the swap made, and so on.
    pub number: u32,
    /// How many gems went.
    pub cleared: u32,
}

impl Wave {
    /// What it scores: for each gem, 10 times the wave's number.
    #[inline]
    pub const fn points(&self) -> u32 {
        self.cleared.saturating_mul(self.number).saturating_mul(10)
    }
}

/// Plays wave `number`, unless the board has no run.
pub(super) fn wave<const ROWS: usize, const COLS: usize>(
    board: &mut Board<ROWS, COLS>,
    dealer: &mut Dealer,
    number: u32,
    on_event: &mut dyn FnMut(Event),
) -> Option<Wave> {
    let matched = board.matched();
    let mut cleared = 0;
    for pos in Board::<ROWS, COLS>::cells().filter(|pos| matched[pos.row][pos.col]) {
        on_event(Event::Cleared { pos, gem: board.gems[pos.row][pos.col] });
        cleared += 1;
    }

    let mut holes = [0; COLS];
    for (row, matched) in matched.iter().enumerate().rev() {
        for (col, holes) in holes.iter_mut().enumerate() {
            if matched[col] {
                *holes += 1;
            } else if *holes > 0 {
                let (to, gem) = (Pos::new(row + *holes, col), board.gems[row][col]);
                board.gems[to.row][col] = gem;
                on_event(Event::Fell { from: Pos::new(row, col), to, gem });
            }
        }
    }

    for pos in Board::<ROWS, COLS>::cells().filter(|pos| pos.row < holes[pos.col]) {
        let gem = dealer.any();
        board.gems[pos.row][pos.col] = gem;
        on_event(Event::Appeared { pos, gem, drop: holes[pos.col] });
    }
    (cleared > 0).then_some(Wave { number, cleared })
}
