//! One run of the program, judged.

use std::time::Duration;

use super::difference::{has_same_answers, layout_fault};
use super::program::{Crash, End, Limits, Outcome, Program};
use crate::case::Input;
use crate::failure::Result;

/// Output may be twice as long as ours, and this much more.
const SPARE_BYTES: usize = 1 << 20;
/// Roughly our own work in making a trial: so much for each, and so much for each byte of input.
const COST_OF_A_RUN: Duration = Duration::from_millis(10);
const COST_OF_A_BYTE: Duration = Duration::from_nanos(200);

#[derive(Clone, PartialEq)]
pub(super) enum Verdict {
    Right,
    WrongAnswer,
    /// Only white space differs, first in this way.
    Layout(&'static str),
    /// It used the processor for too long.
    TimeLimit,
    /// It was idle for too long.
    WaitingLimit,
    MemoryLimit,
    OutputLimit,
    Crash(Crash),
}

/// Which failure is reported, if there are several. The search goes on after any but a fatal
/// one, to learn whether the other answers are right.
#[derive(PartialEq, PartialOrd)]
pub(super) enum Severity {
    Passed,
    /// The output is right, but the program took too much memory.
    OnlyMemory,
    OnlyLayout,
    Fatal,
}

pub(super) struct Trial {
    pub input: Input,
    pub expected: Vec<u8>,
    pub output: Vec<u8>,
    pub outcome: Outcome,
    pub verdict: Verdict,
}

impl Trial {
    pub(super) fn run(program: &Program, input: Input, limits: Limits) -> Result<Self> {
        let expected = input.answer()?;
        let output_limit = 2 * expected.len() + SPARE_BYTES;
        let (outcome, mut output) = program.run(input.text(), limits, output_limit)?;
        let is_flooded = output.len() > output_limit;
        if cfg!(windows) {
            // There, a right program's `\n` comes out as CRLF.
            replace_crlf(&mut output);
        }
        let verdict = match &outcome.end {
            End::Stopped if outcome.usage.is_far_over_memory(limits) => Verdict::MemoryLimit,
            _ if outcome.stderr.shows_full_heap => Verdict::MemoryLimit,
            _ if is_flooded => Verdict::OutputLimit,
            _ if outcome.usage.is_over_time(limits) => Verdict::TimeLimit,
            // It passed no other limit.
            End::Stopped => Verdict::WaitingLimit,
            End::Crashed(crash) => Verdict::Crash(crash.clone()),
            End::Finished if output == expected => {
                if outcome.usage.is_over_memory(limits) {
                    Verdict::MemoryLimit
                } else {
                    Verdict::Right
                }
            }
            End::Finished if has_same_answers(&expected, &output) => {
                Verdict::Layout(layout_fault(&expected, &output))
            }
            End::Finished => Verdict::WrongAnswer,
        };
        Ok(Self { input, expected, output, outcome, verdict })
    }

    pub(super) fn severity(&self) -> Severity {
        match self.verdict {
            Verdict::Right => Severity::Passed,
            Verdict::MemoryLimit
                if self.outcome.end == End::Finished && self.output == self.expected =>
            {
                Severity::OnlyMemory
            }
            Verdict::Layout(_) => Severity::OnlyLayout,
            _ => Severity::Fatal,
        }
    }

    /// What the trial takes from a budget of time. It is not read from the clock, so that as
    /// much gets done on a busy machine, or across a Ctrl-Z.
    pub(super) fn cost(&self) -> Duration {
        let ours = COST_OF_A_RUN + COST_OF_A_BYTE.mul_f64(self.input.text().len() as f64);
        ours + self.outcome.usage.processor + self.outcome.usage.waiting
    }
}

/// Turns each CRLF into LF, in place.
fn replace_crlf(text: &mut Vec<u8>) {
    let mut len = 0;
    for at in 0..text.len() {
        if !text[at..].starts_with(b"\r\n") {
            text[len] = text[at];
            len += 1;
        }
    }
    text.truncate(len);
}
