//! Makes a failing input small. Every input tried keeps the statement's promises, and is
//! kept only if it gets the same verdict.

use std::iter::successors;
use std::ops::Range;
use std::time::{Duration, Instant};

use gridfall_core::Pos;

use super::program::Program;
use super::progress::Progress;
use super::verdict::Trial;
use crate::case::{self, Case, Grid};
use crate::failure::{Failure, Result};
use crate::storage;

/// No run starts after this.
pub const TIME: Duration = Duration::from_secs(10);
/// Nothing is cut into more pieces than this.
const MOST_PIECES: usize = 512;

pub struct Shrunk {
    pub trial: Trial,
    /// The bytes of the input that first failed.
    pub first_len: usize,
    /// Whether there was time to try every cut.
    pub is_finished: bool,
    /// Whether there are several cases, and the program is right on each alone.
    pub needs_company: bool,
}

/// A way to make a grid simpler.
#[derive(Clone)]
enum Cut {
    Rows(Range<usize>),
    Cols(Range<usize>),
    /// Counted in reading order.
    Dominoes(Range<usize>),
}

struct Shrinker<'a> {
    program: &'a Program<'a>,
    best: Trial,
    deadline: Instant,
}

pub fn shrink(program: &Program, trial: Trial) -> Result<Shrunk> {
    let first_len = case::input(&trial.cases).len();
    let mut shrinker = Shrinker { program, best: trial, deadline: Instant::now() + TIME };
    while shrinker.drop_cases()? || shrinker.cut_grids()? {}
    let is_finished = shrinker.has_time();
    let mut needs_company = shrinker.best.cases.len() > 1;
    for case in &shrinker.best.cases {
        needs_company = needs_company
            && shrinker.has_time()
            && Trial::run(program, vec![case.clone()])?.verdict.is_none();
    }
    Ok(Shrunk { trial: shrinker.best, first_len, is_finished, needs_company })
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Keeps the cases if they fail as the best do.
    fn attempt(&mut self, cases: Vec<Case>) -> Result<bool> {
        let (left, size) = (self.deadline - Instant::now(), super::report::size(&self.best.cases));
        let _progress =
            Progress::show(format_args!("Shrinking: {size}; {} s left", left.as_secs()));
        let trial = Trial::run(self.program, cases)?;
        let is_kept = trial.verdict == self.best.verdict;
        if is_kept {
            self.best = trial;
        }
        Ok(is_kept)
    }

    /// Tries the first case alone, since each run of a program that hangs is dear, and then
    /// without ever smaller parts. Tells whether any went.
    fn drop_cases(&mut self) -> Result<bool> {
        let before = self.best.cases.len();
        for part in std::iter::once(1..before).chain(parts(before)) {
            let mut cases = self.best.cases.clone();
            if self.has_time() && remove(&mut cases, &part).is_some() && self.attempt(cases)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Cuts all the grids alike, since a case often spoils the next only where they overlap,
    /// and then each. Tells whether any cut was kept.
    fn cut_grids(&mut self) -> Result<bool> {
        let (count, mut is_smaller) = (self.best.cases.len(), false);
        let each = (0..count).filter(|_| count > 1).map(|i| i..i + 1);
        for chosen in std::iter::once(0..count).chain(each) {
            let Case::Domino(last) = &self.best.cases[chosen.end - 1] else { break };
            for cut in cuts(last) {
                while self.has_time() && self.attempt_cut(chosen.clone(), &cut)? {
                    is_smaller = true;
                }
            }
        }
        Ok(is_smaller)
    }

    fn attempt_cut(&mut self, chosen: Range<usize>, cut: &Cut) -> Result<bool> {
        let (mut cases, mut is_changed) = (self.best.cases.clone(), false);
        for case in &mut cases[chosen] {
            if let Case::Domino(grid) = case
                && let Some(smaller) = apply(cut, grid)?
            {
                (*grid, is_changed) = (smaller, true);
            }
        }
        Ok(is_changed && self.attempt(cases)?)
    }
}

/// Halves, then quarters, and so on.
fn parts(len: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = successors(Some(len.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)));
    let sizes = sizes.take_while(move |size| size * MOST_PIECES >= len);
    sizes.flat_map(move |size| (0..len).step_by(size).rev().map(move |start| start..start + size))
}

/// Takes out as much of `part` as there is, unless that is nothing or everything.
fn remove<T>(items: &mut Vec<T>, part: &Range<usize>) -> Option<()> {
    let part = part.start..part.end.min(items.len());
    (1..items.len()).contains(&part.len()).then(|| drop(items.drain(part)))
}

/// The boldest first.
fn cuts(grid: &Grid) -> Vec<Cut> {
    let ((rows, cols), dominoes) = (grid.size(), grid.dominoes().count());
    let of = |len: usize, cut: fn(Range<usize>) -> Cut| {
        parts(len).map(move |part| (len / part.len(), cut(part)))
    };
    let all = of(rows, Cut::Rows).chain(of(cols, Cut::Cols)).chain(of(dominoes, Cut::Dominoes));
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|&(pieces, _)| pieces);
    all.into_iter().map(|(_, cut)| cut).collect()
}

/// The grid after `cut`, if that changes it. If the pushed domino goes, the push passes to
/// the first domino to fall of those that stay.
fn apply(cut: &Cut, grid: &Grid) -> Result<Option<Grid>> {
    let mut cells = grid.cells.clone();
    let is_changed = match cut {
        Cut::Rows(part) => remove(&mut cells, part).is_some(),
        Cut::Cols(part) => cells.iter_mut().all(|row| remove(row, part).is_some()),
        Cut::Dominoes(part) => {
            let gone = grid.dominoes().take(part.end).skip(part.start);
            gone.map(|pos| cells[pos.row][pos.col] = false).count() > 0
        }
    };
    if !is_changed {
        return Ok(None);
    }
    let closed_up = |index: usize, part: &Range<usize>| {
        (!part.contains(&index))
            .then(|| if index < part.start { index } else { index - part.len() })
    };
    let moved = |pos @ Pos { row, col }| match cut {
        Cut::Rows(part) => Some(Pos::new(closed_up(row, part)?, col)),
        Cut::Cols(part) => Some(Pos::new(row, closed_up(col, part)?)),
        Cut::Dominoes(_) => cells[row][col].then_some(pos),
    };
    let (mut chain, mut push) = (storage::chain(), None);
    grid.load(&mut chain).map_err(Failure::other)?;
    let traced = chain.trace(|_, fall| push = push.or(moved(fall.pos).zip(Some(fall.direction))));
    traced.map_err(Failure::other)?;
    Ok(push.map(|push| Grid { cells, push }.untied()))
}
