//! The start and the end of a text of any length, to quote in a report.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::failure::printable_text;

/// The lines that are stored from each end: as many as a report has room for.
const STORED_LINES: usize = 24;
/// The bytes that are stored of a line.
const STORED_BYTES: u64 = 1000;
/// Stands for a part of a line. Dots would look like empty cells.
const CUT: &str = " [cut] ";
const TAB: &str = "    ";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Quote {
    first: Vec<String>,
    /// The latest lines after `first`.
    last: VecDeque<String>,
    /// All the lines, stored or not.
    len: usize,
}

/// Reads a line, of which only the start is stored if it is very long.
pub(super) fn next_line(text: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    if text.take(STORED_BYTES).read_until(b'\n', &mut line).ok()? == 0 {
        return None;
    }
    if !line.ends_with(b"\n") && text.skip_until(b'\n').ok()? > 0 {
        line.extend(CUT.as_bytes());
    }
    Some(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
}

impl Quote {
    pub(super) fn of(mut text: &[u8]) -> Self {
        let mut quote = Self::default();
        while let Some(line) = next_line(&mut text) {
            quote.push(line);
        }
        quote
    }

    /// Adds a line, unless it is blank.
    pub(super) fn push(&mut self, line: String) {
        if line.is_empty() {
            return;
        }
        self.len += 1;
        if self.first.len() < STORED_LINES {
            self.first.push(line);
        } else {
            if self.last.len() == STORED_LINES {
                self.last.pop_front();
            }
            self.last.push_back(line);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether a line near the start or the end has this text in it.
    pub(super) fn contains(&self, text: &str) -> bool {
        self.stored().any(|line| line.contains(text))
    }

    /// Whether `lines` would leave nothing out.
    pub(super) fn fits(&self, height: usize, width: usize) -> bool {
        self.len <= height && self.stored().all(|line| harmless(line).width() <= width)
    }

    /// At most `height` lines, which is at least 3, of at most `width` columns. The start gets
    /// more than the end, since a sanitizer names the fault and its place there.
    pub(super) fn lines(&self, height: usize, width: usize) -> Vec<String> {
        let mut lines = Vec::from_iter(self.stored().map(|line| narrowed(harmless(line), width)));
        if self.len > height {
            let from_end = height / 3;
            let from_start = height - 1 - from_end;
            let gap = format!("[{} lines left out]", self.len - from_start - from_end);
            lines.splice(from_start..lines.len() - from_end, [gap]);
        }
        lines
    }

    fn stored(&self) -> impl Iterator<Item = &String> {
        self.first.iter().chain(&self.last)
    }
}

/// Tabs become spaces, and other control characters are escaped.
fn harmless(line: &str) -> String {
    printable_text(&line.replace('\t', TAB))
}

/// Takes the middle out of a long line. Its end stays, since a stack frame has its place there.
fn narrowed(line: String, width: usize) -> String {
    if line.width() <= width {
        return line;
    }
    let end_width = width / 4;
    let start = within(line.chars(), width - end_width - CUT.len());
    let end = within(line.chars().rev(), end_width);
    start.into_iter().chain(CUT.chars()).chain(end.into_iter().rev()).collect()
}

/// As many characters as fit in `width` columns.
fn within(chars: impl Iterator<Item = char>, width: usize) -> Vec<char> {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= width
    };
    chars.take_while(fits).collect()
}
