//! `check --json`: an object for each input, and a last one for the whole check.

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;

use super::print;
use super::tally::Tally;
use super::verdict::{Trial, Verdict};
use crate::failure::Result;

// Times are in seconds, and memory is in bytes.

#[derive(Serialize)]
struct Run<'a> {
    name: &'a str,
    verdict: &'static str,
    time: f64,
    memory: u64,
}

#[derive(Serialize)]
struct Summary<'a> {
    verdict: &'static str,
    time: f64,
    memory: u64,
    inputs: usize,
    cases: usize,
    skipped: usize,
    failed_on: Option<&'a str>,
    shrunk_input: Option<Cow<'a, str>>,
}

pub(super) fn print_run(name: &str, trial: &Trial) -> Result {
    let usage = trial.outcome.usage;
    let run = Run {
        name,
        verdict: verdict_name(&trial.verdict),
        time: seconds(usage.processor),
        memory: usage.memory,
    };
    print(|output| output.write_json(&run))
}

/// `failure` has the name of the input that failed, and the trial that it was shrunk to.
pub(super) fn print_summary(tally: &Tally, failure: Option<(&str, &Trial)>) -> Result {
    let (failed_on, shrunk) = failure.unzip();
    let summary = Summary {
        verdict: verdict_name(shrunk.map_or(&Verdict::Right, |trial| &trial.verdict)),
        time: seconds(tally.slowest.value),
        memory: tally.largest.value.memory,
        inputs: tally.inputs,
        cases: tally.cases,
        skipped: tally.skipped,
        failed_on,
        shrunk_input: shrunk.map(|trial| String::from_utf8_lossy(trial.input.text())),
    };
    print(|output| output.write_json(&summary))
}

/// To the nearest millisecond, since the further digits are noise.
fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

fn verdict_name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Right => "accepted",
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::Layout(_) => "layout-only",
        Verdict::TimeLimit => "time-limit",
        Verdict::WaitingLimit => "idle-limit",
        Verdict::MemoryLimit => "memory-limit",
        Verdict::OutputLimit => "output-limit",
        Verdict::Crash(_) => "crash",
    }
}
