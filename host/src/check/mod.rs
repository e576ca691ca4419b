//! `gridfall check`: someone's program, compared with ours.

mod difference;
mod files;
mod json;
mod program;
mod quote;
mod report;
mod search;
mod shrink;
mod tally;
mod verdict;
mod words;

use std::process::ExitCode;

pub(crate) use program::supervisor;
use program::{Limits, MEGABYTE, Program};
use report::Report;
use search::{Fault, Search};
use verdict::Severity;

use crate::args::Check;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::{source, storage};

// The exit statuses, besides 0 for a program that passes and 2 for bad usage.
const PROGRAM_FAILED: u8 = 1;
const NO_VERDICT: u8 = 3;

pub(crate) fn run(check: &Check) -> ExitCode {
    compare(check).unwrap_or_else(|failure| {
        failure.print();
        NO_VERDICT.into()
    })
}

fn compare(check: &Check) -> Result<ExitCode> {
    let mut paths = Vec::new();
    for path in &check.paths {
        paths.extend(source::inputs_at(path)?);
    }
    let save = files::save_destination(check, &paths)?;
    storage::leave_room_to_work()?;
    let program = Program::new(&check.command)?;
    let limits =
        Limits { processor: check.time_limit, memory: u64::from(check.memory_limit) * MEGABYTE };
    let mut search = Search::new(&program, limits, check.json);
    if paths.is_empty() {
        search.try_suite_and_random(check.problem)?;
    } else {
        search.try_files(check.problem, &paths)?;
    }
    let Search { mut tally, fault, .. } = search;
    let Some(Fault { input_name, trial }) = fault else {
        if check.json {
            json::print_summary(&tally, None)?;
        } else {
            print_lines(&report::all_agree(&tally, limits))?;
        }
        return Ok(ExitCode::SUCCESS);
    };

    let is_otherwise_right = trial.severity() < Severity::Fatal;
    let shrunk = shrink::shrink(&program, trial, limits)?;
    tally.measure(&input_name, shrunk.trial.outcome.usage);
    let mut saved_in = None;
    if let Some(file) = &save {
        // The verdict stands even if the input cannot be saved.
        match file.write(shrunk.trial.input.text()) {
            Ok(()) => saved_in = Some(file.name()),
            Err(failure) => failure.print(),
        }
    }
    if check.json {
        json::print_summary(&tally, Some((&input_name, &shrunk.trial)))?;
    } else {
        let report = Report {
            input_name: &input_name,
            shrunk: &shrunk,
            tally: &tally,
            limits,
            is_otherwise_right,
            saved_in,
            colour: check.colour.is_on(),
        };
        print_lines(&report.lines()?)?;
    }
    Ok(PROGRAM_FAILED.into())
}

fn print_lines(lines: &[String]) -> Result {
    print(|output| writeln!(output, "{}", lines.join("\n")))
}

/// A closed pipe does not end the check, since the exit status must still give the verdict.
fn print(job: impl FnOnce(&mut Output) -> Result) -> Result {
    match Output::in_colour(job) {
        Err(Failure::ClosedPipe) => Ok(()),
        result => result,
    }
}
