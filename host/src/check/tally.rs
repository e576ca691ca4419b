//! What the runs so far have shown.

use std::time::Duration;

use super::program::Usage;
use super::verdict::{Trial, Verdict};

#[derive(Default)]
pub(super) struct Tally {
    pub inputs: usize,
    pub cases: usize,
    pub slowest: Record<Duration>,
    /// The run with the highest peak of memory.
    pub largest: Record<Usage>,
    /// How many random inputs were planned, but got no time.
    pub skipped: usize,
    /// Whether any run wrote to standard output.
    pub has_printed: bool,
    /// The first fault of layout.
    pub layout_fault: Option<&'static str>,
    /// The first input on which the program wrote to standard error.
    pub first_with_stderr: Option<String>,
    /// The first reports of a sanitizer.
    pub sanitizer: Option<Record<Vec<String>>>,
}

/// Something that a run showed, and the name of its input.
#[derive(Default)]
pub(super) struct Record<T> {
    pub value: T,
    pub input: String,
}

impl Tally {
    pub(super) fn add(&mut self, input: &str, trial: &Trial) {
        self.inputs += 1;
        self.cases += trial.input.case_count();
        self.has_printed |= !trial.output.is_empty();
        self.measure(input, trial.outcome.usage);
        if let Verdict::Layout(fault) = trial.verdict {
            self.layout_fault.get_or_insert(fault);
        }
        let stderr = &trial.outcome.stderr;
        if !stderr.quote.is_empty() {
            self.first_with_stderr.get_or_insert_with(|| input.to_owned());
        }
        if self.sanitizer.is_none() && !stderr.sanitizer.is_empty() {
            let value = stderr.sanitizer.clone();
            self.sanitizer = Some(Record { value, input: input.to_owned() });
        }
    }

    pub(super) fn measure(&mut self, input: &str, usage: Usage) {
        if usage.processor >= self.slowest.value {
            self.slowest = Record { value: usage.processor, input: input.to_owned() };
        }
        if usage.memory >= self.largest.value.memory {
            self.largest = Record { value: usage, input: input.to_owned() };
        }
    }
}
