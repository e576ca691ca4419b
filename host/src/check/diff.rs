//! Two outputs side by side, with their differences marked.

use unicode_width::UnicodeWidthStr;

use crate::failure::{Result, printable};
use crate::output::Output;

/// The most that is shown of each output, round the first difference.
const LINES: usize = 16;
const COLUMNS: usize = 32;

/// The line and the column of a byte, counted from 0.
pub fn locate(text: &[u8], at: usize) -> (usize, usize) {
    let mut lines = text[..at].split(|&byte| byte == b'\n');
    let last = lines.next_back().unwrap_or_default();
    (lines.count(), String::from_utf8_lossy(last).chars().count())
}

/// Shows the part where `ours` and `theirs` first differ, which is at these bytes of each.
pub fn write(ours: &[u8], theirs: &[u8], at: (usize, usize), output: &mut Output) -> Result {
    let ((our_line, column), (their_line, _)) = (locate(ours, at.0), locate(theirs, at.1));
    // After an earlier fault of layout, lines are paired from here, unless one output has ended.
    let has_ended = at.0 == ours.len() || at.1 == theirs.len();
    let [our_line, their_line] =
        if has_ended { [our_line.min(their_line); 2] } else { [our_line, their_line] };
    let before = if our_line.max(their_line) < LINES { LINES } else { LINES / 2 };
    let before = before.min(our_line).min(their_line);
    let left = if column < COLUMNS { 0 } else { column - COLUMNS / 2 };
    let [mut ours, mut theirs] = [(ours, our_line), (theirs, their_line)]
        .map(|(text, line)| text.split_inclusive(|&byte| byte == b'\n').skip(line - before));

    let mut rows = vec![["line", "expected", "got"].map(String::from)];
    for number in (our_line - before + 1..).take(LINES) {
        let (our, their) = (ours.next(), theirs.next());
        if our.is_none() && their.is_none() {
            break;
        }
        let [(our, our_marks), (their, their_marks)] =
            [(our, their), (their, our)].map(|(line, other)| draw(line, other, left));
        rows.push([number.to_string(), our, their]);
        if our_marks.contains('^') || their_marks.contains('^') {
            rows.push([String::new(), our_marks, their_marks]);
        }
    }
    if ours.next().or(theirs.next()).is_some() {
        rows.push(["...", "", ""].map(String::from));
    }
    let width = rows.iter().map(|row| row[1].len()).max().unwrap_or(0);
    for [number, our, their] in rows {
        writeln!(output, "{}", format!("{number:>6}  {our:width$}  {their}").trim_end())?;
    }
    if left > 0 {
        writeln!(output, "Lines are shown from column {}.", left + 1)?;
    }
    Ok(())
}

/// A line from column `left`, and the marks that go under it.
fn draw(line: Option<&[u8]>, other: Option<&[u8]>, left: usize) -> (String, String) {
    let marks = |text: &str, differs| if differs { "^" } else { " " }.repeat(text.width());
    let whole = |text: &str| (text.to_owned(), marks(text, line != other));
    let Some(line) = line else { return whole("(nothing)") };
    if line == b"\n" {
        return if other == Some(line) { whole("") } else { whole("(blank line)") };
    }
    let [line, other] = [line, other.unwrap_or_default()].map(String::from_utf8_lossy);
    let (mut text, mut under, mut others) =
        (String::new(), String::new(), other.chars().skip(left));
    for (i, c) in line.trim_end_matches('\n').chars().skip(left).enumerate() {
        if i == COLUMNS {
            return (text + "...", under);
        }
        let shown = printable(c);
        under += &marks(&shown, others.next() != Some(c));
        text += &shown;
    }
    if !line.ends_with('\n') {
        under += &format!(" {}", marks("(no newline)", true));
        text += " (no newline)";
    }
    (text, under)
}
