//! Amounts in words, and sentences in lines.

use textwrap::{Options, WordSplitter};

use super::program::MEGABYTE;
use crate::case::Input;

/// The columns of a usual terminal.
pub(super) const WIDTH: usize = 80;

/// Breaks a sentence at spaces only, so that the names of files and options stay whole.
pub(super) fn wrap(sentence: &str) -> String {
    let options = Options::new(WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(sentence, options)
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn size(input: &Input) -> String {
    format!("{}, {}", count(input.case_count(), "case"), count(input.text().len(), "byte"))
}

pub(super) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}
