//! `gridfall check`: someone's program, compared with ours.

mod diff;
mod files;
mod program;
mod progress;
mod report;
mod shrink;
mod verdict;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use program::Program;
use progress::Progress;
use verdict::Trial;

use crate::args::Check;
use crate::case::{self, Case};
use crate::failure::{Failure, Result, exit_status, printable_path};
use crate::output::Output;
use crate::random::Dice;
use crate::suite;

/// After the suite come this many random inputs...
const RANDOM_INPUTS: usize = 50;
/// ...or as many as a slow program can start in this time.
const RANDOM_TIME: Duration = Duration::from_secs(5);

/// Names and cases.
type Inputs = Box<dyn Iterator<Item = (String, Result<Vec<Case>>)>>;

pub fn run(check: &Check) -> ExitCode {
    let mut is_wrong = false;
    let status = exit_status(compare(check, &mut is_wrong));
    // Even if nobody reads the report.
    if is_wrong { ExitCode::FAILURE } else { status }
}

fn compare(check: &Check, is_wrong: &mut bool) -> Result {
    check.save.iter().try_for_each(|save| files::check_destination(save, &check.paths))?;
    let inputs = inputs(check)?;
    let program = Program::new(&check.command, check.time_limit)?;
    let (mut passed, mut cases, mut slowest) = (0, 0, (Duration::ZERO, String::new()));
    for (name, input) in inputs {
        let progress = Progress::show(format_args!("{passed} passed; running {name}"));
        let trial = Trial::run(&program, input?)?;
        drop(progress);
        if trial.verdict.is_some() {
            *is_wrong = true;
            return blame(check, &program, &name, trial);
        }
        (passed, cases) = (passed + 1, cases + trial.cases.len());
        slowest = slowest.max((trial.ran.time, name));
    }
    let (cases, inputs) = (report::count(cases, "case"), report::count(passed, "input"));
    let (seconds, name) = (slowest.0.as_secs_f64(), slowest.1);
    Output::with(|output| {
        writeln!(
            output,
            "All agree: {cases} in {inputs}. The slowest, {name}, took {seconds:.3} s."
        )
    })
}

fn inputs(check: &Check) -> Result<Inputs> {
    let problem = check.problem;
    if !check.paths.is_empty() {
        // All are read first, so that no verdict comes before a complaint about the input.
        let files = check.paths.iter().map(|path| files::read(problem, path));
        let files = files.collect::<Result<Vec<_>>>()?;
        return Ok(Box::new(files.into_iter().map(|(name, cases)| (name, Ok(cases)))));
    }
    let (mut dice, mut start) = (Dice::new(1), None);
    let random = (1..=RANDOM_INPUTS)
        .take_while(move |_| start.get_or_insert_with(Instant::now).elapsed() < RANDOM_TIME)
        .map(move |number| (format!("random input {number}"), suite::random(problem, &mut dice)));
    Ok(Box::new(suite::inputs(problem).chain(random)))
}

fn blame(check: &Check, program: &Program, name: &str, trial: Trial) -> Result {
    let shrunk = shrink::shrink(program, trial)?;
    let save = |path: &PathBuf| {
        let name = printable_path(path);
        match fs::write(path, case::input(&shrunk.trial.cases)) {
            Ok(()) => Ok(name),
            Err(error) => Err(Failure::Other(format!("cannot write {name}: {error}"))),
        }
    };
    let saved = check.save.as_ref().map(save);
    Output::in_colour(|output| {
        report::write(check, name, &shrunk, output)?;
        saved.map_or(Ok(()), |name| writeln!(output, "\nThe input is saved in {}.", name?))
    })
}
