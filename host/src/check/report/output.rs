//! The part of a report that says what was wrong with the program's output.

use unicode_width::UnicodeWidthStr;

use super::{diff, reason};
use crate::args::Problem;
use crate::check::difference::{self, Difference, Kind, ink, lines};
use crate::check::program::End;
use crate::check::verdict::{Trial, Verdict};
use crate::check::words::{count, wrap};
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

/// A table, if there is a difference to show, and then a sentence.
pub(super) fn describe(trial: &Trial, printed: &Printed, colour: bool) -> Result<Vec<String>> {
    let difference = match printed {
        Printed::Nothing => return Ok(vec![no_answer(trial).to_owned()]),
        Printed::EveryAnswer => return Ok(vec!["Every answer is right.".to_owned()]),
        Printed::Differing(difference) => difference,
    };
    let is_finished = trial.verdict == Verdict::WrongAnswer
        || ink(&trial.output).count() >= ink(&trial.expected).count();
    let mut table = diff::table(&trial.expected, &trial.output, difference);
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
            let reason = reason::of(&trial.input, difference.ours, colour)?;
            add_beside(&mut table, &reason.picture);
            reason.sentence
        }
    };
    table.push(wrap(&sentence));
    Ok(table)
}

fn add_beside(table: &mut Vec<String>, picture: &[String]) {
    let width = table.iter().map(|line| line.width()).max().unwrap_or(0);
    table.resize(table.len().max(picture.len()), String::new());
    for (line, addition) in table.iter_mut().zip(picture) {
        let padding = " ".repeat(width - line.width());
        *line += &format!("{padding}    {}", addition.trim_end());
    }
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
