//! Amounts in words.

use super::program::MEGABYTE;
use crate::case::Input;

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn size(input: &Input) -> String {
    format!("{}, {}", count(input.case_count(), "case"), count(input.text().len(), "byte"))
}

pub(super) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}
