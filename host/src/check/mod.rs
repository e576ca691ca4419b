//! `gridfall check`: someone's program, compared with ours.

mod difference;
mod files;
mod program;
mod progress;
mod quote;
mod report;
mod search;
mod shrink;
mod tally;
mod verdict;
mod words;

use std::fs;
use std::process::ExitCode;

pub use program::supervisor;
use program::{Limits, MEGABYTE, Program};
use report::Report;
use search::{Fault, Search};

use crate::args::Check;
use crate::failure::{Failure, Result, exit_status, printable_path};
use crate::output::Output;
use crate::storage;

pub fn run(check: &Check) -> ExitCode {
    let mut is_wrong = false;
    let status = exit_status(compare(check, &mut is_wrong));
    // Even if nobody reads the report.
    if is_wrong { ExitCode::FAILURE } else { status }
}

fn compare(check: &Check, is_wrong: &mut bool) -> Result {
    files::refuse_harmful_save(check)?;
    storage::leave_room_to_work()?;
    let program = Program::new(&check.command)?;
    let limits = Limits {
        processor: check.time_limit,
        memory: check.memory_limit.map(|megabytes| u64::from(megabytes) * MEGABYTE),
    };
    let mut search = Search::new(&program, limits);
    if check.paths.is_empty() {
        search.try_suite_and_random(check.problem)?;
    } else {
        search.try_files(check.problem, &check.paths)?;
    }
    let Search { mut tally, fault, earlier_layout, .. } = search;
    let Some(Fault { input_name, trial }) = fault else {
        return print(&report::all_agree(&tally, limits));
    };

    *is_wrong = true;
    let shrunk = shrink::shrink(&program, trial, limits)?;
    tally.measure(&input_name, shrunk.trial.outcome.usage);
    let saving = check.save.as_ref().map(|path| {
        let name = printable_path(path);
        match fs::write(path, shrunk.trial.input.text()) {
            Ok(()) => Ok(name),
            Err(error) => Err(Failure::Other(format!("cannot write {name}: {error}"))),
        }
    });
    let saved = saving.transpose();
    let report = Report {
        input_name: &input_name,
        shrunk: &shrunk,
        tally: &tally,
        limits,
        earlier_layout,
        saved_in: saved.as_ref().ok().and_then(Option::as_deref),
        colour: check.colour.is_on(),
    };
    print(&report.lines()?)?;
    saved.map(drop)
}

fn print(lines: &[String]) -> Result {
    Output::in_colour(|output| writeln!(output, "{}", lines.join("\n")))
}
