//! The screen that a report must fit, and the laying out of text on it.

use anstream::adapter::strip_str;
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

pub(super) const WIDTH: usize = 80;
/// Of 24 lines, one is left for the shell's prompt.
pub(super) const HEIGHT: usize = 23;
/// Between two blocks that stand side by side.
pub(super) const GAP: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub width: usize,
    pub height: usize,
}

/// The columns that the longest line takes, whatever its colours.
pub(super) fn width(lines: &[String]) -> usize {
    lines.iter().map(|line| strip_str(line).to_string().width()).max().unwrap_or(0)
}

/// The rows that the lines take on a terminal, which folds one that is too long.
pub(super) fn height(lines: &[String]) -> usize {
    lines.iter().map(|line| line.width().div_ceil(WIDTH).max(1)).sum()
}

/// Breaks a sentence at spaces only, so that the names of files and options stay whole.
pub(super) fn wrap(sentence: &str) -> Vec<String> {
    let options = Options::new(WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(sentence, options).into_iter().map(String::from).collect()
}

/// Only `right` may have colours.
pub(super) fn side_by_side(mut left: Vec<String>, right: &[String]) -> Vec<String> {
    let indent = width(&left) + GAP;
    left.resize(left.len().max(right.len()), String::new());
    for (line, addition) in left.iter_mut().zip(right) {
        *line += &" ".repeat(indent - line.width());
        *line += addition.trim_end();
    }
    left
}
