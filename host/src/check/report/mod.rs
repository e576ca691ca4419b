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
use crate::failure::{Result, printable_text};

/// The fewest lines of a quotation: its first, its last, and a count of those between.
const LEAST_QUOTED: usize = 3;
/// The lines that are set aside for standard error when it may explain why the program ended.
const LEAST_OF_A_TRACE: usize = 7;
/// The most lines that are quoted of an input that cannot be shown whole.
const MOST_OF_CROPPED_INPUT: usize = 6;

pub(super) fn all_agree(tally: &Tally) -> Vec<String> {
    let (slowest, largest) = (&tally.slowest, &tally.largest);
    let seconds = slowest.value.as_secs_f64();
    let mut sentences = vec![
        format!("The slowest, {}, took {seconds:.3} s of processor time.", slowest.input),
        format!("The peak of memory was {}, on {}.", megabytes(largest.value), largest.input),
    ];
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
    sentences.iter().flat_map(|sentence| wrap(sentence)).chain([verdict]).collect()
}

fn extent(tally: &Tally) -> String {
    format!("{} in {}", count(tally.cases, "case"), count(tally.inputs, "input"))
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
    /// The input, the output, standard error and the ending. Each gets the least room that it
    /// needs, and what is left goes to them in that order.
    pub(super) fn lines(&self) -> Result<Vec<String>> {
        let trial = &self.shrunk.trial;
        let printed = Printed::in_trial(trial);
        let ending = self.ending(&printed);
        let least_output = self.output(&printed, diff::LEAST_HEIGHT)?.len();
        let mut room = HEIGHT.saturating_sub(screen::height(&ending));

        let mut least_stderr = LEAST_QUOTED;
        if matches!(trial.verdict, Verdict::Crash(_)) || printed.is_cut_short() {
            let taken = self.input(0).len() + least_output + self.stderr(LEAST_QUOTED).len();
            least_stderr = LEAST_OF_A_TRACE.min(LEAST_QUOTED + room.saturating_sub(taken));
        }
        room = room.saturating_sub(self.stderr(least_stderr).len());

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
        let stderr = &self.shrunk.trial.outcome.stderr.quote;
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
        if trial.verdict == Verdict::MemoryLimit && self.is_otherwise_right {
            let enough = tally.largest.value.div_ceil(MEGABYTE).next_power_of_two();
            sentences.push(format!(
                "help: if your judge allows more, as for Java or Python, add --memory-limit {enough}."
            ));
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
        if tally.largest.value > self.limits.memory && trial.verdict != Verdict::MemoryLimit {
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
