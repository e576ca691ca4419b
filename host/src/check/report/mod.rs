//! What `check` prints. It fits one screen, and ends with the verdict.

mod diff;
mod help;
mod output;
mod reason;
mod screen;

use output::Printed;
use screen::{HEIGHT, WIDTH, wrap};

use super::program::{Limits, MEGABYTE};
use super::quote::Quote;
use super::search::{RANDOM_INPUTS, RANDOM_TIME};
use super::shrink::{self, Shrunk};
use super::tally::Tally;
use super::verdict::Verdict;
use super::words::{self, count, megabytes};
use crate::failure::Result;

/// What both statements allow.
const JUDGES_MEMORY: u64 = 64 * MEGABYTE;
/// The fewest lines of a quotation: its first, its last, and a count of those between.
const LEAST_QUOTED: usize = 3;
/// The fewest lines that are quoted of standard error after a crash, which it may explain.
const LEAST_OF_A_CRASH: usize = 7;
/// The most lines that are quoted of an input that cannot be shown whole.
const MOST_OF_CROPPED_INPUT: usize = 6;

pub fn all_agree(tally: &Tally, limits: Limits) -> Vec<String> {
    let (slowest, largest) = (&tally.slowest, &tally.largest);
    let seconds = slowest.value.as_secs_f64();
    let mut sentences = vec![
        format!("The slowest, {}, took {seconds:.3} s of processor time.", slowest.input),
        format!("The peak of memory was {}, on {}.", megabytes(largest.value), largest.input),
    ];
    sentences.extend(notes(tally, limits));
    sentences.push(format!("All agree: {}.", extent(tally)));
    sentences.iter().flat_map(|sentence| wrap(sentence)).collect()
}

fn extent(tally: &Tally) -> String {
    format!("{} in {}", count(tally.cases, "case"), count(tally.inputs, "input"))
}

fn notes(tally: &Tally, limits: Limits) -> Vec<String> {
    let mut notes = Vec::new();
    if limits.memory.is_none() && tally.largest.value > JUDGES_MEMORY {
        let allowed = JUDGES_MEMORY / MEGABYTE;
        notes.push(format!(
            "note: the statement allows {allowed} MB. --memory-limit {allowed} holds the program to that."
        ));
    }
    if tally.skipped > 0 {
        notes.push(format!(
            "note: the random stage was cut short after {} s, at {} of its {RANDOM_INPUTS} inputs.",
            RANDOM_TIME.as_secs(),
            RANDOM_INPUTS - tally.skipped,
        ));
    }
    notes
}

/// The report on a program that failed.
pub struct Report<'a> {
    pub input_name: &'a str,
    pub shrunk: &'a Shrunk,
    pub tally: &'a Tally,
    pub limits: Limits,
    /// A fault of layout that an earlier input showed.
    pub earlier_layout: Option<&'static str>,
    pub saved_in: Option<&'a str>,
    pub colour: bool,
}

impl Report<'_> {
    /// The input, the output, standard error and the ending. Each gets the least room that it
    /// needs, and what is left goes to them in that order.
    pub fn lines(&self) -> Result<Vec<String>> {
        let trial = &self.shrunk.trial;
        let printed = Printed::in_trial(trial);
        let ending = self.ending(&printed);
        let least_stderr = match trial.verdict {
            Verdict::Crash(_) => LEAST_OF_A_CRASH,
            _ => LEAST_QUOTED,
        };
        let mut room = HEIGHT.saturating_sub(ending.len() + self.stderr(least_stderr).len());

        let least_output = self.output(&printed, diff::LEAST_HEIGHT)?.len();
        let input = self.input(room.saturating_sub(least_output));
        room = room.saturating_sub(input.len());

        let table_height = diff::LEAST_HEIGHT + room.saturating_sub(least_output);
        let output = self.output(&printed, table_height)?;
        room = room.saturating_sub(output.len());

        Ok([input, output, self.stderr(least_stderr + room), ending].concat())
    }

    /// It takes at most `height` lines, unless that is too few to be of use.
    fn input(&self, height: usize) -> Vec<String> {
        let input = &self.shrunk.trial.input;
        let mut heading = format!("Input ({}", words::size(input));
        if input.text().len() < self.shrunk.first_len {
            heading += &format!(", shrunk from {}", self.shrunk.first_len);
        }
        if !self.shrunk.is_finished {
            heading += &format!("; shrinking stopped after {} s", shrink::TIME.as_secs());
        }
        let mut lines = wrap(&(heading + "):"));
        let height = height.saturating_sub(lines.len()).max(LEAST_QUOTED);

        let quote = Quote::of(input.text());
        if quote.fits(height, WIDTH) {
            lines.extend(quote.lines(height, WIDTH));
        } else {
            let height = (height - 1).clamp(LEAST_QUOTED, MOST_OF_CROPPED_INPUT);
            lines.extend(quote.lines(height, WIDTH));
            if self.saved_in.is_none() {
                lines.push("--save FILE writes all of it.".to_owned());
            }
        }
        lines
    }

    fn output(&self, printed: &Printed, table_height: usize) -> Result<Vec<String>> {
        let mut lines = vec![String::new()];
        lines.extend(output::describe(&self.shrunk.trial, printed, table_height, self.colour)?);
        Ok(lines)
    }

    fn stderr(&self, quoted_lines: usize) -> Vec<String> {
        let stderr = &self.shrunk.trial.outcome.stderr;
        if stderr.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![String::new(), "Its standard error:".to_owned()];
        lines.extend(stderr.lines(quoted_lines, WIDTH));
        lines
    }

    fn ending(&self, printed: &Printed) -> Vec<String> {
        let (trial, tally) = (&self.shrunk.trial, self.tally);
        let mut sentences = vec![String::new()];
        if let Some(name) = self.saved_in {
            sentences.push(format!("The input is saved in {name}."));
        }
        let (seconds, peak) = (tally.slowest.value.as_secs_f64(), megabytes(tally.largest.value));
        sentences.push(format!(
            "At most, a run took {seconds:.3} s of processor time and {peak} of memory."
        ));
        sentences.extend(notes(tally, self.limits));
        if let Some(fault) = self.earlier_layout {
            sentences.push(format!("note: the layout is wrong too: {fault}."));
        }
        if let Verdict::Layout(_) = trial.verdict {
            sentences.push(format!("The answers are otherwise right: {}.", extent(tally)));
        }
        if self.shrunk.needs_company {
            let hint = "Each case passes alone, so the fault is in going from one to the next.";
            sentences.push(hint.to_owned());
        }
        if let Some(help) = help::for_trial(trial, printed) {
            sentences.push(format!("help: {help}"));
        }
        sentences.push(self.verdict());
        sentences.iter().flat_map(|sentence| wrap(sentence)).collect()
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
                limits.memory.unwrap_or_default() / MEGABYTE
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
