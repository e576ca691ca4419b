//! Two outputs side by side, round their first difference.

use crate::check::difference::{Difference, Place, lines};
use crate::failure::printable_text;

/// The lines that are shown on each side of the first that differs.
const CONTEXT: usize = 2;
/// The most that is shown of a line.
const COLUMNS: usize = 30;

pub(super) fn table(ours: &[u8], theirs: &[u8], at: &Difference) -> Vec<String> {
    let above = CONTEXT.min(at.ours.line).min(at.theirs.line);
    let below = lines(theirs).skip(at.theirs.line + 1).take(CONTEXT).count();
    let ours = column("expected", ours, at.ours, above, below);
    let theirs = column("got", theirs, at.theirs, above, below);

    let number = at.ours.line + 1;
    let mut numbers = vec!["line".to_owned()];
    numbers.extend((number - above..=number + below).map(|number| number.to_string()));
    numbers.insert(above + 2, String::new());

    let width = ours.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let row = |i: usize| format!("{:>6}  {:width$}  {}", numbers[i], ours[i], theirs[i]);
    (0..numbers.len()).map(|i| row(i).trim_end().to_owned()).collect()
}

/// A heading, and the lines round `place`, with a line after it for the mark.
fn column(name: &str, output: &[u8], place: Place, above: usize, below: usize) -> Vec<String> {
    let left = if place.column < COLUMNS { 0 } else { place.column - COLUMNS / 2 };
    let mut column = match left {
        0 => vec![name.to_owned()],
        _ => vec![format!("{name}, from column {}", left + 1)],
    };
    let mut lines = lines(output).skip(place.line - above);
    for index in 0..=above + below {
        let line = lines.next();
        column.push(match line {
            None => "(nothing)".to_owned(),
            Some(b"\n") => "(blank line)".to_owned(),
            Some(line) => shown(line.strip_suffix(b"\n").unwrap_or(line), left),
        });
        if index == above {
            let before = shown(&line.unwrap_or_default()[..place.column], left);
            column.push(" ".repeat(before.chars().count()) + "^");
        }
    }
    column
}

/// The line from column `left` on, with `«` and `»` where it is cut.
fn shown(line: &[u8], left: usize) -> String {
    let rest = line.get(left..).unwrap_or_default();
    let most_bytes = (COLUMNS + 1) * char::MAX_LEN_UTF8;
    let text = printable_text(&String::from_utf8_lossy(&rest[..rest.len().min(most_bytes)]));
    let start = if left > 0 { "«" } else { "" };
    let end = if text.chars().count() > COLUMNS { "»" } else { "" };
    format!("{start}{text:.COLUMNS$}{end}")
}
