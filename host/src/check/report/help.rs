//! Advice on a failure. Each piece is given only if the run has evidence for it.

use super::output::Printed;
use crate::check::difference::Kind;
use crate::check::program::End;
use crate::check::shrink::Shrunk;
use crate::check::tally::Tally;
use crate::check::verdict::{Trial, Verdict};

const END_OF_INPUT: &str = "it read past the end of the input. The input just ends, with no \
    `0 0` or blank line, so the loop that reads it must expect that.";
const PAST_THE_END: &str = "it may read past the last case. No `0 0` or Enter follows the input.";
const NOT_PRINTED: &str = "there are two usual causes. It writes to a file, as with `freopen`. \
    Or it misreads and returns early, as when `scanf(\"%c\")` takes a line end for a cell.";
#[cfg(unix)]
const SEGMENTATION_FAULT: &str = "an index or a pointer is bad, or the stack is full. In C or \
    C++, build with `-g -fsanitize=address,undefined` to see where. If it passes after \
    `ulimit -s hard`, look for deep recursion or a large local array.";
#[cfg(windows)]
const SEGMENTATION_FAULT: &str = "an index or a pointer is bad, or the stack is full. In C or \
    C++, build with `-g -fsanitize=address,undefined` to see where. If it passes with a larger \
    stack, look for deep recursion or a large local array.";

pub(super) fn for_failure(
    shrunk: &Shrunk,
    printed: &Printed,
    tally: &Tally,
) -> Option<&'static str> {
    let (verdict, outcome) = (&shrunk.trial.verdict, &shrunk.trial.outcome);
    if !outcome.stderr.sanitizer.is_empty() {
        // The sanitizer has said more than we could.
        return None;
    }
    // A program that has caught the error may still have printed it.
    let has_ended_early = matches!(verdict, Verdict::Crash(_)) || printed.is_cut_short();
    if has_ended_early && outcome.stderr.shows_end_of_input {
        return Some(END_OF_INPUT);
    }
    let goes_on = match (verdict, printed) {
        (_, Printed::Differing(difference)) => difference.kind == Kind::MoreAnswers,
        (Verdict::TimeLimit, Printed::EveryAnswer) => outcome.end == End::Stopped,
        (Verdict::OutputLimit, Printed::EveryAnswer) => true,
        _ => false,
    };
    let is_silent = !tally.has_printed && outcome.stderr.quote.is_empty();
    match verdict {
        _ if goes_on && shrunk.fails_only_at_the_end => Some(PAST_THE_END),
        Verdict::Crash(crash) if crash.is_segmentation_fault => Some(SEGMENTATION_FAULT),
        Verdict::WrongAnswer if is_silent => Some(NOT_PRINTED),
        _ => None,
    }
}

/// What the program was doing when a limit ended it, if one did.
pub(super) fn last_activity(trial: &Trial) -> Option<&'static str> {
    if trial.outcome.stderr.shows_full_heap {
        return Some("Its heap was full.");
    }
    if trial.outcome.end != End::Stopped {
        return None;
    }
    match trial.verdict {
        Verdict::TimeLimit => Some("It was still computing when it was stopped."),
        Verdict::WaitingLimit => Some("It was waiting, and not computing, when it was stopped."),
        Verdict::MemoryLimit => Some("It was stopped unfinished, far over the memory limit."),
        _ => None,
    }
}
