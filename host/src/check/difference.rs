//! Where and how the program's output ("theirs") first differs from the expected one ("ours").
//!
//! "Ink" is all that is not white space.

use crate::args::Problem;
use crate::case::{DIAMOND_ANSWERS, is_answer_cell};

/// A place in an output, counted from 0. Up to a first difference all is ASCII, so the column
/// counts both bytes and characters.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

pub(super) struct Difference {
    pub ours: Place,
    pub theirs: Place,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Their output is right until it ends, too soon.
    StopsEarly,
    /// Their output has every answer, and then another.
    MoreAnswers,
    /// Their output has every answer, and then a line that is no answer.
    ExtraText,
    /// A line could not be part of the answer to any case.
    NoAnswer,
    /// A line differs only in upper and lower case.
    LetterCase,
    /// A line has the wrong number of characters that are ink.
    Length {
        ours: usize,
        theirs: usize,
    },
    /// A line has another answer.
    Answer,
    Layout,
}

pub(super) fn ink(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace())
}

/// The lines, each with its newline if it has one.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

pub(super) fn has_same_answers(ours: &[u8], theirs: &[u8]) -> bool {
    ink(ours).eq(ink(theirs))
}

/// The first difference that is more than white space. Blank lines are passed over.
pub(super) fn in_answers(problem: Problem, ours: &[u8], theirs: &[u8]) -> Option<Difference> {
    if has_same_answers(ours, theirs) {
        return None;
    }
    let inked = |text| lines(text).enumerate().filter(|(_, line)| ink(line).next().is_some());
    let start_of = |line| Place { line, column: 0 };
    let past_the_end = |text, line: usize| start_of(line.max(lines(text).count()));
    let (mut our_lines, mut their_lines) = (inked(ours), inked(theirs));
    loop {
        let (ours, theirs, kind) = match (our_lines.next(), their_lines.next()) {
            (None, None) => return None,
            (Some((line, _)), None) => {
                (start_of(line), past_the_end(theirs, line), Kind::StopsEarly)
            }
            (None, Some((line, text))) => {
                let kind =
                    if is_answer(problem, text) { Kind::MoreAnswers } else { Kind::ExtraText };
                (past_the_end(ours, line), start_of(line), kind)
            }
            (Some((_, our)), Some((_, their))) if has_same_answers(our, their) => continue,
            (Some((our_line, our)), Some((their_line, their))) => {
                let same = ink(our).zip(ink(their)).take_while(|(a, b)| a == b).count();
                (
                    Place { line: our_line, column: column_after(our, same) },
                    Place { line: their_line, column: column_after(their, same) },
                    kind_of(problem, our, their, same),
                )
            }
        };
        return Some(Difference { ours, theirs, kind });
    }
}

/// The column of the ink that follows `count` bytes of ink, or else the line's end.
fn column_after(line: &[u8], count: usize) -> usize {
    let mut columns = (0..line.len()).filter(|&column| !line[column].is_ascii_whitespace());
    columns.nth(count).unwrap_or(line.trim_ascii_end().len())
}

/// How two lines differ, whose first `same` bytes of ink agree.
fn kind_of(problem: Problem, our_line: &[u8], their_line: &[u8], same: usize) -> Kind {
    let (ours, theirs) = (inked_characters(our_line), inked_characters(their_line));
    let lower_case = |line| ink(line).map(|byte| byte.to_ascii_lowercase());
    if same == theirs && !their_line.ends_with(b"\n") {
        return Kind::StopsEarly;
    }
    if lower_case(our_line).eq(lower_case(their_line)) {
        return Kind::LetterCase;
    }
    match problem {
        // Its two answers differ in length, so a length is wrong only if all else agrees.
        Problem::Diamond if same == ours.min(theirs) => Kind::Length { ours, theirs },
        _ if !is_answer(problem, their_line) => Kind::NoAnswer,
        Problem::Domino if ours != theirs => Kind::Length { ours, theirs },
        _ => Kind::Answer,
    }
}

/// Whether the line could be part of the answer to some case.
fn is_answer(problem: Problem, line: &[u8]) -> bool {
    match problem {
        Problem::Domino => ink(line).all(is_answer_cell),
        Problem::Diamond => {
            DIAMOND_ANSWERS.iter().any(|answer| has_same_answers(answer.as_bytes(), line))
        }
    }
}

/// A sequence that is not UTF-8 counts as one character, as it is shown.
fn inked_characters(line: &[u8]) -> usize {
    let mut count = 0;
    for chunk in line.utf8_chunks() {
        count += chunk.valid().chars().filter(|c| !c.is_ascii_whitespace()).count();
        count += usize::from(!chunk.invalid().is_empty());
    }
    count
}

/// The first byte that differs.
pub(super) fn in_layout(ours: &[u8], theirs: &[u8]) -> Difference {
    let before = &ours[..common_len(ours, theirs)];
    let line = before.iter().filter(|&&byte| byte == b'\n').count();
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    let place = Place { line, column };
    Difference { ours: place, theirs: place, kind: Kind::Layout }
}

fn common_len(ours: &[u8], theirs: &[u8]) -> usize {
    ours.iter().zip(theirs).take_while(|(a, b)| a == b).count()
}

/// Names the first difference of two outputs that have the same answers.
pub(super) fn layout_fault(ours: &[u8], theirs: &[u8]) -> &'static str {
    let same = common_len(ours, theirs);
    let starts_line = same == 0 || ours[same - 1] == b'\n';
    match (ours.get(same), theirs.get(same)) {
        (_, Some(b'\r')) => "a line ends with CR, not LF alone",
        (None, Some(b'\n')) => "a blank line after the last case",
        (None, _) => "blanks after the last line",
        (_, None) => "no newline after the last line",
        (_, Some(b'\n')) if same == 0 => "a blank line before the first case",
        (_, Some(b'\n')) if starts_line => "a blank line too many",
        (_, Some(b'\n')) => "a line is broken in two",
        (Some(b'\n'), Some(b' ' | b'\t')) => "a blank at the end of a line",
        (_, Some(b' ' | b'\t')) => "a stray blank in a line",
        (Some(b'\n'), _) if starts_line => "no blank line between cases",
        (Some(b'\n'), _) => "no newline at the end of a line",
        _ => "a space is missing",
    }
}
