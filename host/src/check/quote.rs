//! The start and the end of a text of any length, to quote in a report.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use super::words::{WIDTH, count};
use crate::failure::printable_text;

/// The start gets more lines than the end, since a sanitizer names the fault and its place
/// there. Together they hold a Diamond case.
const FIRST_LINES: usize = 6;
const LAST_LINES: usize = 3;
/// The bytes that are read of a line.
const LINE_BYTES: u64 = 1000;
/// The characters that stay at the end of a long line, where a stack frame has its place.
const LINE_END: usize = 20;
/// Stands for a part of a line. Dots would look like empty cells.
const CUT: &str = " [cut] ";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Quote {
    first: Vec<String>,
    left_out: usize,
    last: VecDeque<String>,
}

/// Reads a line, or only its start if it is very long.
pub(super) fn next_line(text: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    if text.take(LINE_BYTES).read_until(b'\n', &mut line).ok()? == 0 {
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
        if self.first.len() < FIRST_LINES {
            self.first.push(line);
            return;
        }
        if self.last.len() == LAST_LINES {
            self.last.pop_front();
            self.left_out += 1;
        }
        self.last.push_back(line);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.first.is_empty()
    }

    /// Whether one of the lines that are kept has this text in it.
    pub(super) fn contains(&self, text: &str) -> bool {
        self.first.iter().chain(&self.last).any(|line| line.contains(text))
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.first.iter().map(|line| shown(line)));
        if self.left_out > 0 {
            lines.push(format!("[{} left out]", count(self.left_out, "line")));
        }
        lines.extend(self.last.iter().map(|line| shown(line)));
        lines
    }
}

/// The line with its control characters escaped, and without its middle if it is long.
fn shown(line: &str) -> String {
    let mut chars = Vec::from_iter(printable_text(&line.replace('\t', "    ")).chars());
    if chars.len() > WIDTH {
        chars.splice(WIDTH - LINE_END - CUT.len()..chars.len() - LINE_END, CUT.chars());
    }
    String::from_iter(chars)
}
