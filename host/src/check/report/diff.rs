//! Two outputs side by side, round their first difference.

use unicode_width::UnicodeWidthStr;

use crate::check::difference::{Difference, Place, lines};
use crate::failure::printable;

/// The lines that are shown on each side of the first that differs.
const CONTEXT: usize = 2;
/// The most that is shown of a line.
const COLUMNS: usize = 30;

/// What is shown of one line, and the marks that go under it.
#[derive(Default)]
struct Drawn {
    text: String,
    marks: String,
}

/// One output's part in a row of the table.
#[derive(Clone, Copy)]
struct Side<'a> {
    /// `None` past the output's end.
    line: Option<&'a [u8]>,
    /// The first column that is shown.
    left: usize,
    /// The column of the first difference, if this line has it.
    first_difference: Option<usize>,
}

pub(super) fn table(ours: &[u8], theirs: &[u8], at: &Difference) -> Vec<String> {
    let context = CONTEXT.min(at.ours.line).min(at.theirs.line);
    let sides = sides(ours, at.ours, context).zip(sides(theirs, at.theirs, context));

    let mut rows =
        vec![["line".to_owned(), heading("expected", at.ours), heading("got", at.theirs)]];
    for (index, (our, their)) in sides.enumerate().take(context + 1 + CONTEXT) {
        if index > context && their.line.is_none() {
            break;
        }
        let number = at.ours.line - context + index + 1;
        let [our, their] = [draw(our, their), draw(their, our)];
        rows.push([number.to_string(), our.text, their.text]);
        if index == context {
            rows.push([String::new(), our.marks, their.marks]);
        }
    }

    let width = rows.iter().map(|[_, our, _]| our.width()).max().unwrap_or(0);
    let join = |[number, our, their]: [String; 3]| {
        format!("{number:>6}  {our:width$}  {their}").trim_end().to_owned()
    };
    rows.into_iter().map(join).collect()
}

/// The first column to show, so that `place` is in view.
fn left_edge(place: Place) -> usize {
    if place.column < COLUMNS { 0 } else { place.column - COLUMNS / 2 }
}

fn heading(name: &str, place: Place) -> String {
    match left_edge(place) {
        0 => name.to_owned(),
        left => format!("{name}, from column {}", left + 1),
    }
}

/// An output's lines without end, from `context` lines above `place`.
fn sides(text: &[u8], place: Place, context: usize) -> impl Iterator<Item = Side<'_>> {
    let mut lines = lines(text).skip(place.line - context);
    (0..).map(move |index| Side {
        line: lines.next(),
        left: left_edge(place),
        first_difference: (index == context).then_some(place.column),
    })
}

fn draw(side: Side<'_>, other: Side<'_>) -> Drawn {
    let mut drawn = Drawn::default();
    let line = match side.line {
        None => {
            drawn.push("(nothing)", other.line.is_some());
            return drawn;
        }
        Some(b"\n") if other.line != side.line => {
            drawn.push("(blank line)", true);
            return drawn;
        }
        Some(line) => line,
    };
    if side.left > 0 && line.len() > side.left {
        drawn.push("«", false);
    }
    let (shown, beside) = (visible(side), visible(other));
    let first_difference = side.first_difference.map(|column| column - side.left);
    let width = drawn.text.width() + COLUMNS;
    for (index, &c) in shown.iter().enumerate() {
        let is_past_difference = first_difference.is_none_or(|first| index > first);
        if drawn.text.width() + printable(c).width() > width && is_past_difference {
            drawn.push("»", false);
            return drawn;
        }
        drawn.push(&printable(c), first_difference == Some(index) || beside.get(index) != Some(&c));
    }
    // The difference is that this line ends.
    if first_difference == Some(shown.len()) {
        drawn.push(" ", true);
    }
    drawn
}

/// The characters from the left edge on: all of them, or more than can be shown.
fn visible(side: Side<'_>) -> Vec<char> {
    let line = side.line.unwrap_or_default();
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let rest = line.get(side.left..).unwrap_or_default();
    let most_bytes = (COLUMNS + 1) * char::MAX_LEN_UTF8;
    String::from_utf8_lossy(&rest[..rest.len().min(most_bytes)]).chars().collect()
}

impl Drawn {
    fn push(&mut self, text: &str, differs: bool) {
        self.text += text;
        self.marks += &if differs { "^" } else { " " }.repeat(text.width());
    }
}
