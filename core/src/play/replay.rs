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
///
/// ```
/// use gridfall_core::domino::Chain;
/// use gridfall_core::judge::Parser;
/// use gridfall_core::play::Replay;
///
/// let mut chain = Chain::<16, 4>::new();
/// let case = Parser::domino(&mut chain, 4).feed(&mut &b"1 3\nXXX\n1 1 E\n"[..])?.unwrap();
/// chain.run()?;
/// let (mut replay, mut now) = (Replay::new(case), 0);
/// while !replay.has_ended() {
///     replay.step(&mut chain, now, |pos, cell| Ok::<_, std::fmt::Error>(println!("{pos}: {cell:?}")))?;
///     now += 10_000;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    case: DominoCase,
    stage: Stage,
    /// How many dominoes the whole chain topples.
    fallen: u32,
    /// When the last wave was due, and how long after that the next is.
    since: Micros,
    wait: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// The dominoes are being stood up again, and this cell is the next.
    Standing(Pos),
    /// For the push, or for the next wave.
    Waiting,
    /// This many of the wave have been shown.
    Showing(usize),
    Ended,
}

impl Replay {
    /// For the chain in which `case` has run.
    pub const fn new(case: DominoCase) -> Self {
        Self { case, stage: Stage::Standing(Pos::new(0, 0)), fallen: 0, since: 0, wait: PAUSE }
    }

    /// Whether the last domino has fallen.
    pub fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    /// Does what is due, and tells `show` each cell that now looks different from an
    /// empty grid or from before. Returns `true` if more may be due at once.
    ///
    /// # Errors
    ///
    /// Those of `show`.
    pub fn step<L: Layout, E>(
        &mut self,
        chain: &mut ChainView<L>,
        now: Micros,
        show: impl FnMut(Pos, Cell) -> Result<(), E>,
    ) -> Result<bool, E> {
        self.step_at_most(usize::MAX, chain, now, show)
    }

    /// [`step`](Self::step), but it leaves any cells after the first `most` to later calls.
    ///
    /// # Errors
    ///
    /// Those of `show`.
    pub fn step_at_most<L: Layout, E>(
        &mut self,
        most: usize,
        chain: &mut ChainView<L>,
        now: Micros,
        show: impl FnMut(Pos, Cell) -> Result<(), E>,
    ) -> Result<bool, E> {
        if self.stage == Stage::Waiting && now.wrapping_sub(self.since) >= self.wait {
            self.next_wave(chain);
        }
        match self.stage {
            Stage::Standing(next) => {
                self.since = now;
                self.stand(next, most, chain, show)?;
            }
            Stage::Showing(shown) => self.show_wave(shown, most, chain, show)?,
            Stage::Waiting | Stage::Ended => return Ok(false),
        }
        Ok(true)
    }

    /// Stands up the dominoes from `next` on, at most to the end of its row.
    fn stand<L: Layout, E>(
        &mut self,
        next: Pos,
        most: usize,
        chain: &mut ChainView<L>,
        mut show: impl FnMut(Pos, Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        let end = next.col.saturating_add(most).min(chain.cols());
        for col in next.col..end {
            let pos = Pos::new(next.row, col);
            match chain.get(pos) {
                Some(Cell::Fallen(_)) => self.fallen += u32::from(chain.place(pos).is_ok()),
                Some(Cell::Standing) => {}
                Some(Cell::Empty) | None => continue,
            }
            show(pos, Cell::Standing)?;
        }
        self.stage = if end < chain.cols() {
            Stage::Standing(Pos::new(next.row, end))
        } else if next.row + 1 < chain.rows() {
            Stage::Standing(Pos::new(next.row + 1, 0))
        } else if self.fallen > 0 {
            Stage::Waiting
        } else {
            Stage::Ended
        };
        Ok(())
    }

    fn next_wave<L: Layout>(&mut self, chain: &mut ChainView<L>) {
        let is_falling = if chain.wave().next().is_none() {
            chain.push(self.case.pos, self.case.direction).is_ok()
        } else {
            chain.advance() == Ok(true)
        };
        self.stage = if is_falling { Stage::Showing(0) } else { Stage::Ended };
    }

    fn show_wave<L: Layout, E>(
        &mut self,
        mut shown: usize,
        most: usize,
        chain: &ChainView<L>,
        mut show: impl FnMut(Pos, Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rest = chain.wave().skip(shown);
        for fall in rest.by_ref().take(most) {
            show(fall.pos, Cell::Fallen(fall.direction))?;
            shown += 1;
        }
        if rest.next().is_some() {
            self.stage = Stage::Showing(shown);
        } else {
            self.stage = Stage::Waiting;
            self.since = self.since.wrapping_add(self.wait);
            self.wait = (WHOLE / self.fallen).saturating_mul(shown as u32).min(LONGEST_WAVE);
        }
        Ok(())
    }
}
