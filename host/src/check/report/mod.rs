//! What `check` prints. Each part has a fixed limit, and the verdict is the last line.

mod diff;
mod help;
mod output;
mod reason;

use output::Printed;

use super::program::{ALLOWANCE, Limits, MEGABYTE, Usage};
use super::quote::Quote;
use super::search::{RANDOM_INPUTS, RANDOM_TIME};
use super::shrink::{self, Shrunk};
use super::tally::Tally;
use super::verdict::Verdict;
use super::words::{self, count, megabytes, wrap};
use crate::failure::{Result, printable_text};

pub(super) fn all_agree(tally: &Tally, limits: Limits) -> Vec<String> {
    let (slowest, largest) = (&tally.slowest, &tally.largest);
    let (seconds, peak) = (slowest.value.as_secs_f64(), megabytes(largest.value.memory));
    let mut sentences = vec![
        format!("The slowest, {}, took {seconds:.3} s of processor time.", slowest.input),
        format!("The peak of resident memory was {peak}, on {}.", largest.input),
    ];
    sentences.extend(what_was_counted(largest.value, limits));
    sentences.extend(note_on_skipped(tally));
    if let Some(reports) = &tally.sanitizer {
        sentences.push(format!("warning: a sanitizer reported this on {}:", reports.input));
        sentences.extend(reports.value.iter().map(|line| printable_text(line)));
    } else if let Some(input) = &tally.first_with_stderr {
        sentences.push(format!("note: it wrote to standard error, first on {input}."));
    }
    end_with_verdict(&sentences, format!("All agree: {}.", extent(tally)))
}

/// The verdict is never wrapped, so that a script can take it from the last line.
fn end_with_verdict(sentences: &[String], verdict: String) -> Vec<String> {
    sentences.iter().map(|sentence| wrap(sentence)).chain([verdict]).collect()
}

fn extent(tally: &Tally) -> String {
    format!("{} in {}", count(tally.cases, "case"), count(tally.inputs, "input"))
}

/// How memory was judged, if not by the peak alone.
fn what_was_counted(usage: Usage, limits: Limits) -> Option<String> {
    if usage.static_data > limits.memory {
        let size = megabytes(usage.static_data);
        return Some(format!(
            "Its static data alone is {size}, which counts even if it is not used."
        ));
    }
    let (limit, allowance) = (limits.memory / MEGABYTE, ALLOWANCE / MEGABYTE);
    usage
        .has_runtime
        .then(|| format!("It may hold {limit} MB, and its runtime is allowed {allowance} MB more."))
}

fn note_on_skipped(tally: &Tally) -> Option<String> {
    (tally.skipped > 0).then(|| {
        format!(
            "note: the random stage was cut short after {} s, at {} of its {RANDOM_INPUTS} inputs.",
            RANDOM_TIME.as_secs(),
            RANDOM_INPUTS - tally.skipped,
        )
    })
}

/// The report on a program that failed.
pub(super) struct Report<'a> {
    pub input_name: &'a str,
    pub shrunk: &'a Shrunk,
    pub tally: &'a Tally,
    pub limits: Limits,
    /// Whether every input was run, and none had a wrong answer.
    pub is_otherwise_right: bool,
    pub saved_in: Option<&'a str>,
    pub colour: bool,
}

impl Report<'_> {
    pub(super) fn lines(&self) -> Result<Vec<String>> {
        let trial = &self.shrunk.trial;
        let printed = Printed::in_trial(trial);
        let mut parts = vec![self.input(), output::describe(trial, &printed, self.colour)?];
        let stderr = &trial.outcome.stderr.quote;
        if !stderr.is_empty() {
            parts.push([vec!["Its standard error:".to_owned()], stderr.lines()].concat());
        }
        parts.push(self.ending(&printed));
        Ok(parts.join(&String::new()))
    }

    fn input(&self) -> Vec<String> {
        let input = &self.shrunk.trial.input;
        let mut heading = format!("Input ({}", words::size(input));
        if input.text().len() < self.shrunk.first_len {
            heading += &format!(", shrunk from {}", self.shrunk.first_len);
        }
        if !self.shrunk.is_finished {
            heading += &format!("; shrinking stopped after {} s", shrink::TIME.as_secs());
        }
        let mut lines = Quote::of(input.text()).lines();
        let is_whole = lines.join("\n").as_bytes() == input.text().trim_ascii_end();
        if !is_whole && self.saved_in.is_none() {
            lines.push("--save FILE writes all of it.".to_owned());
        }
        lines.insert(0, wrap(&(heading + "):")));
        lines
    }

    fn ending(&self, printed: &Printed) -> Vec<String> {
        let (trial, tally) = (&self.shrunk.trial, self.tally);
        let mut sentences = Vec::new();
        if let Some(name) = self.saved_in {
            sentences.push(format!("The input is saved in {name}."));
        }
        let (seconds, peak) =
            (tally.slowest.value.as_secs_f64(), megabytes(tally.largest.value.memory));
        sentences.push(format!(
            "At most, a run took {seconds:.3} s of processor time and {peak} of memory."
        ));
        sentences.extend(what_was_counted(tally.largest.value, self.limits));
        sentences.extend(help::last_activity(trial).map(str::to_owned));
        sentences.extend(note_on_skipped(tally));
        sentences.extend(self.other_faults());
        if self.is_otherwise_right {
            sentences.push(format!("The answers are otherwise right: {}.", extent(tally)));
        }
        if self.shrunk.needs_company {
            let hint = "Each case passes alone, so the fault is in going from one to the next.";
            sentences.push(hint.to_owned());
        }
        if let Some(help) = help::for_failure(self.shrunk, printed, tally) {
            sentences.push(format!("help: {help}"));
        }
        end_with_verdict(&sentences, self.verdict())
    }

    /// Notes on what the runs showed besides the failure that is reported.
    fn other_faults(&self) -> Vec<String> {
        let (trial, tally) = (&self.shrunk.trial, self.tally);
        let mut notes = Vec::new();
        if let Some(fault) = tally.layout_fault
            && !matches!(trial.verdict, Verdict::Layout(_))
        {
            notes.push(format!("note: the layout is wrong too: {fault}."));
        }
        if tally.largest.value.is_over_memory(self.limits) && trial.verdict != Verdict::MemoryLimit
        {
            let limit = self.limits.memory / MEGABYTE;
            notes.push(format!("note: its memory is over {limit} MB too (--memory-limit)."));
        }
        if let Some(reports) = &tally.sanitizer
            && trial.outcome.stderr.sanitizer.is_empty()
        {
            notes.push(format!("note: a sanitizer reported an error on {}.", reports.input));
        }
        notes
    }

    fn verdict(&self) -> String {
        let (name, limits) = (self.input_name, self.limits);
        let seconds = limits.processor.as_secs_f64();
        match &self.shrunk.trial.verdict {
            Verdict::Right => unreachable!("only a failure is shrunk and reported"),
            Verdict::WrongAnswer => format!("Wrong answer on {name}."),
            Verdict::Layout(fault) => format!("Layout only on {name}: {fault}."),
            Verdict::TimeLimit => {
                format!("Time limit on {name}: over {seconds} s of processor time (--time-limit).")
            }
            Verdict::WaitingLimit => format!(
                "Time limit on {name}: idle for {} s (twice --time-limit, plus 1).",
                limits.waiting().as_secs_f64()
            ),
            Verdict::MemoryLimit => format!(
                "Memory limit on {name}: over {} MB (--memory-limit).",
                limits.memory / MEGABYTE
            ),
            Verdict::OutputLimit => format!(
                "Output limit on {name}: over {} bytes, for an answer of {}.",
                self.shrunk.trial.output.len() - 1,
                self.shrunk.trial.expected.len()
            ),
            Verdict::Crash(crash) => format!("Crash on {name}: {}.", crash.cause),
        }
    }
}
