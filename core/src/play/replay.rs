//! A chain reaction that has run, played again to be watched.

use super::Micros;
use crate::Pos;
use crate::domino::{Cell, ChainView, Layout};
use crate::judge::DominoCase;

/// The grid stands for this long before the push.
const PAUSE: Micros = 500_000;
const LONGEST_WAVE: Micros = 160_000;
/// A long chain is hurried, to end in about this time.
const WHOLE: Micros = 4_000_000;

/// It works in the chain itself, a row or a wave a call, and so needs no memory.
#[derive(Clone, Debug)]
pub struct Replay {
    case: DominoCase,
    /// The next row to stand up again.
    row: usize,
    /// How many dominoes the whole chain topples, or 0 once the replay has ended.
    fallen: u32,
    /// When the last wave was due, and how long after that the next is.
    since: Micros,
    wait: Micros,
}

impl Replay {
    /// For the chain in which `case` has run.
    pub const fn new(case: DominoCase) -> Self {
        Self { case, row: 0, fallen: 0, since: 0, wait: PAUSE }
    }

    /// Does what is due, and tells `show` each cell that now looks different from an
    /// empty grid or from before. Returns `true` if more may be due at once.
    pub fn step<L: Layout, E>(
        &mut self,
        chain: &mut ChainView<L>,
        now: Micros,
        mut show: impl FnMut(Pos, Cell) -> Result<(), E>,
    ) -> Result<bool, E> {
        if self.row < chain.rows() {
            self.stand_row(chain, &mut show)?;
            self.since = now;
            return Ok(true);
        }
        if self.fallen == 0 || now.wrapping_sub(self.since) < self.wait {
            return Ok(false);
        }
        let is_falling = if chain.wave().next().is_none() {
            chain.push(self.case.pos, self.case.direction).is_ok()
        } else {
            chain.advance() == Ok(true)
        };
        let mut width = 0;
        for fall in chain.wave() {
            show(fall.pos, Cell::Fallen(fall.direction))?;
            width += 1;
        }
        self.since = self.since.wrapping_add(self.wait);
        self.wait = (WHOLE / self.fallen).saturating_mul(width).min(LONGEST_WAVE);
        if !is_falling {
            self.fallen = 0;
        }
        Ok(is_falling)
    }

    fn stand_row<L: Layout, E>(
        &mut self,
        chain: &mut ChainView<L>,
        mut show: impl FnMut(Pos, Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        for col in 0..chain.cols() {
            let pos = Pos::new(self.row, col);
            if matches!(chain.get(pos), Some(Cell::Fallen(_))) && chain.place(pos).is_ok() {
                self.fallen += 1;
            }
            if chain.get(pos) == Some(Cell::Standing) {
                show(pos, Cell::Standing)?;
            }
        }
        self.row += 1;
        Ok(())
    }
}
