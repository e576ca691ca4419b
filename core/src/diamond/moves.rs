//! The moves that a board offers.

use super::masks::Cells;
use super::planes::Planes;
use super::verdict::SHORTEST_RUN;
use super::{Board, Swap, Tile};
use crate::Direction::{East, South};
use crate::Pos;

impl<const ROWS: usize, const COLS: usize, T: Tile> Board<ROWS, COLS, T> {
    /// Every legal swap, once, with its top or left cell first: those across in
    /// reading order, then those down.
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = Swap> {
        let [across, down] = self.legal_swaps();
        let across = across.iter().map(|pos| Swap(pos, pos.step(East)));
        across.chain(down.iter().map(|pos| Swap(pos, pos.step(South))))
    }

    #[inline]
    pub(super) fn has_move(&self) -> bool {
        self.legal_swaps().iter().any(|swaps| !swaps.is_empty())
    }

    /// The cells whose swap to the right is legal, and those whose swap down is.
    #[cfg_attr(fast_paths, inline)]
    fn legal_swaps(&self) -> [Cells<ROWS, COLS>; 2] {
        let mut swaps = self.swaps_to_threes();
        if self.wild_tiles() > 0 {
            for (swaps, way) in swaps.iter_mut().zip([East, South]) {
                for pos in core::mem::replace(swaps, Cells::empty()).iter() {
                    if self.measure(Self::number(pos), Self::number(pos.step(way))).is_legal() {
                        swaps.insert(pos);
                    }
                }
            }
        }
        swaps
    }

    /// The first of the legal swaps whose first wave clears most. Later waves
    /// depend on tiles that the player cannot see, so they do not count.
    pub fn hint(&self) -> Option<Swap> {
        let (mut after, mut best) = (*self, None);
        let reach = SHORTEST_RUN - 1 + self.wild_tiles();
        for (swaps, way) in self.legal_swaps().iter().zip([East, South]) {
            for pos in swaps.iter() {
                let swap = Swap(pos, pos.step(way));
                after.swap(swap);
                let gain = self.gain(&after, swap, reach);
                after.swap(swap);
                if best.is_none_or(|(_, most)| gain > most) {
                    best = Some((swap, gain));
                }
            }
        }
        Some(best?.0)
    }

    /// How many tiles are in runs `after` a swap, less a number that is the same for all swaps.
    fn gain(&self, after: &Self, Swap(a, b): Swap, reach: usize) -> i32 {
        if let Some(planes) = Planes::of(after) {
            return planes.threes().count_ones() as i32;
        }
        // Only a cell in line with the swap, and within `reach` of it, can join or leave a run.
        let span = |first: usize, last: usize, len: usize| {
            first.saturating_sub(reach)..len.min(last + reach + 1)
        };
        let near = span(a.row, b.row, ROWS).flat_map(|row| {
            let is_in_line = row == a.row || row == b.row;
            let cols = if is_in_line { span(a.col, b.col, COLS) } else { a.col..b.col + 1 };
            cols.map(move |col| Pos::new(row, col))
        });
        near.map(|pos| i32::from(after.is_matched(pos)) - i32::from(self.is_matched(pos))).sum()
    }
}
