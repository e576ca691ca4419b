//! Runs the program on one input after another, and picks the failure to report.

use std::path::PathBuf;
use std::time::Duration;

use super::program::{Limits, Program};
use super::tally::Tally;
use super::verdict::{Severity, Trial};
use super::{files, json};
use crate::args::Problem;
use crate::case::Input;
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::random::Dice;
use crate::suite;

/// After the suite come this many random inputs...
pub(super) const RANDOM_INPUTS: usize = 50;
/// ...or as many as a slow program can start in this time.
pub(super) const RANDOM_TIME: Duration = Duration::from_secs(5);

pub(super) struct Search<'a> {
    program: &'a Program<'a>,
    limits: Limits,
    /// Whether to print each run as JSON. Then no failure ends the search.
    is_json: bool,
    pub tally: Tally,
    /// What to report: the first of the most severe failures.
    pub fault: Option<Fault>,
}

pub(super) struct Fault {
    pub input_name: String,
    pub trial: Trial,
}

impl<'a> Search<'a> {
    pub(super) fn new(program: &'a Program<'a>, limits: Limits, is_json: bool) -> Self {
        Self { program, limits, is_json, tally: Tally::default(), fault: None }
    }

    pub(super) fn try_files(&mut self, problem: Problem, paths: &[PathBuf]) -> Result {
        // All are read first, so that no verdict comes before a complaint about the input.
        let files = paths.iter().map(|path| files::read(problem, path));
        for (name, input) in files.collect::<Result<Vec<_>>>()? {
            self.try_input(name, input)?;
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn try_suite_and_random(&mut self, problem: Problem) -> Result {
        for (name, input) in suite::inputs(problem) {
            self.try_input(name, input?)?;
            if self.is_over() {
                return Ok(());
            }
        }
        let mut dice = Dice::new(1);
        let mut spent = Duration::ZERO;
        for number in 1..=RANDOM_INPUTS {
            let input = suite::random(problem, &mut dice)?;
            spent += self.try_input(format!("random input {number}"), input)?;
            if self.is_over() {
                break;
            }
            if spent >= RANDOM_TIME {
                self.tally.skipped = RANDOM_INPUTS - number;
                break;
            }
        }
        Ok(())
    }

    /// Returns the trial's cost.
    fn try_input(&mut self, input_name: String, input: Input) -> Result<Duration> {
        let progress =
            Progress::show(format_args!("{} done; running {input_name}", self.tally.inputs));
        let trial = Trial::run(self.program, input, self.limits)?;
        drop(progress);
        self.tally.add(&input_name, &trial);
        if !self.tally.has_printed
            && let Some(cause) = self.program.why_unstarted(&trial.outcome)
        {
            return Err(Failure::Other(cause));
        }
        if self.is_json {
            json::print_run(&input_name, &trial)?;
        }
        let cost = trial.cost();
        if trial.severity() > self.worst() {
            self.fault = Some(Fault { input_name, trial });
        }
        Ok(cost)
    }

    fn worst(&self) -> Severity {
        self.fault.as_ref().map_or(Severity::Passed, |fault| fault.trial.severity())
    }

    fn is_over(&self) -> bool {
        !self.is_json && self.worst() == Severity::Fatal
    }
}
