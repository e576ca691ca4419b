//! The usual causes of a failure that does not explain itself.

use super::output::Printed;
use crate::check::difference::Kind;
use crate::check::program::End;
use crate::check::verdict::{Trial, Verdict};

/// No program is merely too slow for an input of this many bytes.
const TINY_INPUT: usize = 1000;

const PAST_THE_END: &str = "it may read past the last case. No `0 0` or Enter follows the input.";
const NOT_PRINTED: &str = "remove any `freopen`, write to standard output, and flush it.";
const LOOPS_UNFLUSHED: &str = "see that its loop ends when the input does: no `0 0` follows it. \
    Remove any `freopen`, and flush the output to see how far it gets.";
const SLOW_UNFLUSHED: &str = "flush the output to see how far it gets.";
#[cfg(unix)]
const STACK: &str = "either an index or a pointer is bad, or the stack is full. If it passes \
    after `ulimit -s hard`, look for deep recursion or a large local array.";
#[cfg(windows)]
const STACK: &str = "either an index or a pointer is bad, or the stack is full. If it passes \
    with a larger stack, look for deep recursion or a large local array.";

pub fn for_trial(trial: &Trial, printed: &Printed) -> Option<&'static str> {
    // A program that finished was only slow, and one over the memory limit only large.
    let is_hung = trial.outcome.end == End::Stopped
        && matches!(trial.verdict, Verdict::TimeLimit | Verdict::WaitingLimit);
    let is_tiny = trial.input.text().len() <= TINY_INPUT;
    match (&trial.verdict, printed) {
        (_, Printed::Differing(difference)) if difference.kind == Kind::GoesOn => {
            Some(PAST_THE_END)
        }
        (Verdict::Crash(_) | Verdict::OutputLimit, Printed::EveryAnswer) => Some(PAST_THE_END),
        (_, Printed::EveryAnswer) if is_hung => Some(PAST_THE_END),
        (Verdict::Crash(crash), _) if crash.is_segmentation_fault => Some(STACK),
        (Verdict::WrongAnswer, Printed::Nothing) => Some(NOT_PRINTED),
        (Verdict::Crash(_), Printed::Nothing) if trial.outcome.stderr.is_empty() => {
            Some(NOT_PRINTED)
        }
        (Verdict::OutputLimit, Printed::Nothing) => Some(PAST_THE_END),
        (_, Printed::Nothing) if is_hung && is_tiny => Some(LOOPS_UNFLUSHED),
        (_, Printed::Nothing) if is_hung => Some(SLOW_UNFLUSHED),
        _ => None,
    }
}
