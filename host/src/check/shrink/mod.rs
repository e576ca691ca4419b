//! Makes a failing input small. A cut is kept only if the program fails in the same way.

mod cut;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::time::Duration;

use cut::{Axis, Sequence};

use super::difference::{self, Kind};
use super::program::{Limits, Program};
use super::verdict::{Severity, Trial, Verdict};
use super::words;
use crate::args::Problem;
use crate::case::Input;
use crate::failure::Result;
use crate::progress::Progress;

/// No run starts once the runs have cost this much.
pub(super) const TIME: Duration = Duration::from_secs(10);
/// A sequence is tried in more pieces than this only for as long as some can still be cut.
const USUAL_PIECES: usize = 16;
/// How many times over a shrunk input must crash the program.
const REPEATS: usize = 8;

pub(super) struct Shrunk {
    pub trial: Trial,
    /// The bytes of the input that first failed.
    pub first_len: usize,
    /// Whether there was time to try every cut.
    pub is_finished: bool,
    /// Whether there are several cases, and the program is right on each alone.
    pub needs_company: bool,
    /// Whether it goes wrong after the last case, and not after each.
    pub fails_only_at_the_end: bool,
}

struct Shrinker<'a> {
    program: &'a Program<'a>,
    limits: Limits,
    time_left: Duration,
    best: Trial,
    /// The hash of each input that has been run. Many cuts give the same one.
    tried: HashSet<u64>,
}

/// Which end of a sequence stays.
#[derive(Clone, Copy)]
enum Keep {
    Start,
    End,
}

pub(super) fn shrink(program: &Program, trial: Trial, limits: Limits) -> Result<Shrunk> {
    let first_len = trial.input.text().len();
    let mut shrinker = Shrinker {
        program,
        limits: with_margin(limits, &trial.verdict),
        time_left: TIME,
        tried: HashSet::from([hash(&trial.input)]),
        best: trial,
    };
    shrinker.cut_down(&[Sequence::Cases])?;
    let whole_grids = shrinker.best.input.filtered(|_| true)?;
    while shrinker.make_a_pass()? {}
    let is_finished = !shrinker.time_left.is_zero();
    if !shrinker.crashes_reliably()? {
        shrinker.keep_if_it_fails(whole_grids)?;
    }
    let needs_company = shrinker.needs_company()?;
    let fails_only_at_the_end = shrinker.fails_only_at_the_end()?;
    Ok(Shrunk {
        trial: shrinker.best,
        first_len,
        is_finished,
        needs_company,
        fails_only_at_the_end,
    })
}

/// Shrinking drives an input to the edge of a limit, where it would fail only on some runs.
/// So smaller inputs are held to a wider limit.
fn with_margin(mut limits: Limits, verdict: &Verdict) -> Limits {
    match verdict {
        Verdict::TimeLimit | Verdict::WaitingLimit => {
            limits.processor = limits.processor.saturating_add(limits.processor / 2);
        }
        Verdict::MemoryLimit => limits.memory += limits.memory / 10,
        _ => {}
    }
    limits
}

fn hash(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(input.text());
    hasher.finish()
}

impl Shrinker<'_> {
    /// Tries every kind of cut, and tells whether any was kept.
    fn make_a_pass(&mut self) -> Result<bool> {
        let before = hash(&self.best.input);
        if let Problem::Domino = self.best.input.problem() {
            // First all the grids alike, since a case often spoils the next only where they
            // overlap, and then each.
            let all = self.best.input.indices();
            self.cut_grids(all.clone())?;
            if all.len() > 1 {
                for index in all {
                    self.cut_grids(index..index + 1)?;
                }
            }
        }
        self.cut_down(&[Sequence::Cases])?;
        Ok(hash(&self.best.input) != before)
    }

    fn cut_grids(&mut self, chosen: Range<usize>) -> Result {
        let axes = [Axis::Rows, Axis::Cols, Axis::Dominoes];
        self.cut_down(&axes.map(|axis| Sequence::InGrids(chosen.clone(), axis)))
    }

    fn cut_down(&mut self, sequences: &[Sequence]) -> Result {
        if self.time_left.is_zero() {
            return Ok(());
        }
        for sequence in sequences {
            self.trim(sequence, Keep::Start)?;
            self.trim(sequence, Keep::End)?;
        }
        for sequence in sequences {
            self.thin(sequence)?;
        }
        Ok(())
    }

    /// Finds by halving how much of one end must stay.
    fn trim(&mut self, sequence: &Sequence, keep: Keep) -> Result {
        let mut too_few = 0;
        let mut enough = sequence.len(&self.best.input)?;
        while too_few + 1 < enough {
            // One alone often fails, and each run of a program that hangs is dear.
            let kept = if too_few == 0 { 1 } else { too_few.midpoint(enough) };
            let part = match keep {
                Keep::Start => kept..enough,
                Keep::End => 0..enough - kept,
            };
            if self.attempt(sequence, part)? {
                enough = kept;
            } else {
                too_few = kept;
            }
        }
        Ok(())
    }

    /// Tries the sequence without each half, then without each quarter, and so on.
    fn thin(&mut self, sequence: &Sequence) -> Result {
        let mut pieces = 2;
        loop {
            let len = sequence.len(&self.best.input)?;
            let size = len.div_ceil(pieces);
            let mut has_any_gone = false;
            // From the end, so that a cut does not move the pieces still to be tried.
            for start in (0..len).step_by(size).rev() {
                has_any_gone |= self.attempt(sequence, start..start + size)?;
            }
            if size == 1 || (pieces >= USUAL_PIECES && !has_any_gone) {
                return Ok(());
            }
            pieces *= 2;
        }
    }

    /// Tells whether the cut was kept.
    fn attempt(&mut self, sequence: &Sequence, part: Range<usize>) -> Result<bool> {
        if self.time_left.is_zero() {
            return Ok(false);
        }
        let input = sequence.cut(&self.best.input, part)?;
        if !self.tried.insert(hash(&input)) {
            return Ok(false);
        }
        self.keep_if_it_fails(input)
    }

    fn keep_if_it_fails(&mut self, input: Input) -> Result<bool> {
        let trial = self.run(input)?;
        let is_kept = trial.verdict == self.best.verdict
            || (trial.verdict == Verdict::WrongAnswer && floods_with_wrong_lines(&self.best));
        if is_kept {
            self.best = trial;
        }
        Ok(is_kept)
    }

    fn run(&mut self, input: Input) -> Result<Trial> {
        let (size, left) = (words::size(&self.best.input), self.time_left.as_secs());
        let _progress = Progress::show(format_args!("Shrinking: {size}; {left} s left"));
        let trial = Trial::run(self.program, input, self.limits)?;
        self.time_left = self.time_left.saturating_sub(trial.cost());
        Ok(trial)
    }

    /// The stack has an edge too, which moves a little from run to run. False only if a
    /// segmentation fault does not repeat.
    fn crashes_reliably(&mut self) -> Result<bool> {
        if !matches!(&self.best.verdict, Verdict::Crash(crash) if crash.is_segmentation_fault) {
            return Ok(true);
        }
        for _ in 0..REPEATS {
            if self.run(self.best.input.filtered(|_| true)?)?.verdict != self.best.verdict {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn needs_company(&mut self) -> Result<bool> {
        // Time adds up over cases, and a gap needs two, though neither case harms the other.
        let is_explained_otherwise = matches!(
            self.best.verdict,
            Verdict::TimeLimit | Verdict::WaitingLimit | Verdict::Layout(_)
        );
        if is_explained_otherwise || self.best.input.case_count() == 1 {
            return Ok(false);
        }
        // A program that is always over the memory limit may still answer each case alone.
        let passing = match self.best.verdict {
            Verdict::MemoryLimit => Severity::Passed,
            _ => Severity::OnlyMemory,
        };
        for index in self.best.input.indices() {
            let alone = self.best.input.filtered(|other| other == index)?;
            if self.time_left.is_zero() || self.run(alone)?.severity() > passing {
                return Ok(false);
            }
        }
        // A program that fails only at times would pass each case alone, too.
        Ok(self.run(self.best.input.filtered(|_| true)?)?.severity() > passing)
    }

    /// On one case, "after the last" and "after each" look alike. So a program that gave every
    /// answer and then went on is given the input twice over.
    fn fails_only_at_the_end(&mut self) -> Result<bool> {
        let surplus =
            |trial: &Trial| trial.output.strip_prefix(&trial.expected[..]).map(<[u8]>::len);
        let Some(first_surplus) = surplus(&self.best) else { return Ok(false) };
        let has_finished = match self.best.verdict {
            Verdict::WrongAnswer => true,
            Verdict::TimeLimit | Verdict::OutputLimit => false,
            _ => return Ok(false),
        };
        let mut twice = self.best.input.filtered(|_| true)?;
        for index in self.best.input.indices() {
            twice.push(self.best.input.case(index))?;
        }
        Ok(surplus(&self.run(twice)?).is_some_and(|len| !has_finished || len == first_surplus))
    }
}

/// Whether there is too much output because its lines are wrong. On a smaller input, the same
/// fault is a wrong answer.
fn floods_with_wrong_lines(trial: &Trial) -> bool {
    trial.verdict == Verdict::OutputLimit
        && difference::in_answers(trial.input.problem(), &trial.expected, &trial.output)
            .is_some_and(|difference| {
                !matches!(difference.kind, Kind::MoreAnswers | Kind::ExtraText)
            })
}
