//! The part of a report that says what was wrong with the program's output.

use super::screen::{self, GAP, Size, WIDTH};
use super::{diff, reason};
use crate::args::Problem;
use crate::check::difference::{self, Difference, Kind, ink, lines};
use crate::check::program::End;
use crate::check::verdict::{Trial, Verdict};
use crate::check::words::count;
use crate::failure::Result;

pub(super) enum Printed {
    /// Nothing but white space, if that.
    Nothing,
    EveryAnswer,
    Differing(Difference),
}

impl Printed {
    pub(super) fn in_trial(trial: &Trial) -> Self {
        let Trial { input, expected, output, .. } = trial;
        if ink(output).next().is_none() {
            return Self::Nothing;
        }
        if let Verdict::Layout(_) = trial.verdict {
            return Self::Differing(difference::in_layout(expected, output));
        }
        match difference::in_answers(input.problem(), expected, output) {
            Some(difference) => Self::Differing(difference),
            None => Self::EveryAnswer,
        }
    }

    pub(super) fn is_cut_short(&self) -> bool {
        match self {
            Self::Nothing => true,
            Self::EveryAnswer => false,
            Self::Differing(difference) => difference.kind == Kind::StopsEarly,
        }
    }
}

/// A table of at most `height` lines, if there is a difference to show, and then a sentence.
pub(super) fn describe(
    trial: &Trial,
    printed: &Printed,
    height: usize,
    colour: bool,
) -> Result<Vec<String>> {
    let difference = match printed {
        Printed::Nothing => return Ok(screen::wrap(no_answer(trial))),
        Printed::EveryAnswer => return Ok(screen::wrap("Every answer is right.")),
        Printed::Differing(difference) => difference,
    };
    let is_finished = trial.verdict == Verdict::WrongAnswer
        || ink(&trial.output).count() >= ink(&trial.expected).count();
    let mut table = diff::table(&trial.expected, &trial.output, difference, height);
    let line = difference.ours.line + 1;
    let sentence = match difference.kind {
        Kind::Layout => return Ok(table),
        Kind::StopsEarly => {
            if !is_finished {
                table.clear();
            }
            let lines = lines(&trial.expected).count();
            format!("The output is right until it stops early, at line {line} of {lines}.")
        }
        Kind::MoreAnswers => "Every answer is right, but then the output goes on.".to_owned(),
        Kind::ExtraText => {
            format!("Every answer is right, but line {line} is extra, and is no answer.")
        }
        Kind::LetterCase => format!("Line {line} differs only in upper and lower case."),
        Kind::NoAnswer => {
            let rule = match trial.input.problem() {
                Problem::Domino => "a row has only '.', 'X' and the directions' letters",
                Problem::Diamond => "each must be \"Ok!\" or \"Illegal move!\"",
            };
            format!("Line {line} is no answer: {rule}.")
        }
        Kind::Length { ours, theirs } => {
            let fault = if theirs > ours { "long" } else { "short" };
            format!("Line {line} is too {fault} by {}.", count(ours.abs_diff(theirs), "character"))
        }
        Kind::Answer if !is_finished => {
            format!("The output is unfinished, and line {line} is wrong.")
        }
        Kind::Answer => {
            let room = Size { width: WIDTH.saturating_sub(screen::width(&table) + GAP), height };
            let reason = reason::of(&trial.input, difference.ours, room, colour)?;
            table = screen::side_by_side(table, &reason.picture);
            reason.sentence
        }
    };
    table.extend(screen::wrap(&sentence));
    Ok(table)
}

fn no_answer(trial: &Trial) -> &'static str {
    if !trial.output.is_empty() {
        "It printed only white space."
    } else if trial.outcome.end == End::Finished {
        "It printed nothing."
    } else {
        "It printed nothing, or had not flushed it."
    }
}
