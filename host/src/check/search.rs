//! Runs the program on one input after another, until one fails.

use std::path::PathBuf;
use std::time::Duration;

use super::files;
use super::program::{Limits, Program};
use super::progress::Progress;
use super::tally::Tally;
use super::verdict::{Trial, Verdict};
use crate::args::Problem;
use crate::case::Input;
use crate::failure::Result;
use crate::random::Dice;
use crate::suite;

/// After the suite come this many random inputs...
pub const RANDOM_INPUTS: usize = 50;
/// ...or as many as a slow program can start in this time.
pub const RANDOM_TIME: Duration = Duration::from_secs(5);

pub struct Search<'a> {
    program: &'a Program<'a>,
    limits: Limits,
    pub tally: Tally,
    /// What to report. A fault of layout does not end the search, and gives way to any other.
    pub fault: Option<Fault>,
    /// The fault of layout that gave way, if one did.
    pub earlier_layout: Option<&'static str>,
}

pub struct Fault {
    pub input_name: String,
    pub trial: Trial,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program<'a>, limits: Limits) -> Self {
        Self { program, limits, tally: Tally::default(), fault: None, earlier_layout: None }
    }

    pub fn try_files(&mut self, problem: Problem, paths: &[PathBuf]) -> Result {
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

    pub fn try_suite_and_random(&mut self, problem: Problem) -> Result {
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
        let passed = self.tally.inputs;
        let _progress = Progress::show(format_args!("{passed} passed; running {input_name}"));
        let trial = Trial::run(self.program, input, self.limits)?;
        let cost = trial.cost();
        self.tally.inputs += 1;
        self.tally.cases += trial.input.case_count();
        self.tally.measure(&input_name, trial.outcome.usage);
        match trial.verdict {
            Verdict::Right => {}
            Verdict::Layout(_) if self.fault.is_some() => {}
            _ => {
                self.earlier_layout = self.layout_fault();
                self.fault = Some(Fault { input_name, trial });
            }
        }
        Ok(cost)
    }

    fn layout_fault(&self) -> Option<&'static str> {
        match self.fault.as_ref()?.trial.verdict {
            Verdict::Layout(fault) => Some(fault),
            _ => None,
        }
    }

    fn is_over(&self) -> bool {
        self.fault.is_some() && self.layout_fault().is_none()
    }
}
