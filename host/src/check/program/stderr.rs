//! What a program wrote to standard error, and what can be recognised in it.

use serde::{Deserialize, Serialize};

use super::runtime;
use crate::check::quote::Quote;

const MOST_SANITIZER_LINES: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stderr {
    pub quote: Quote,
    /// The first lines in which a sanitizer names an error, wherever they came.
    pub sanitizer: Vec<String>,
    /// Whether it has the error that Python's `input` or Java's `Scanner` gives at the end of
    /// the input.
    pub shows_end_of_input: bool,
    pub shows_full_heap: bool,
}

impl Stderr {
    pub(crate) fn push(&mut self, line: String) {
        if runtime::is_echo(&line) {
            return;
        }
        if self.sanitizer.len() < MOST_SANITIZER_LINES && is_from_sanitizer(&line) {
            self.sanitizer.push(line.clone());
        }
        self.shows_end_of_input |= line.contains("EOFError")
            || (line.contains("java.util.Scanner")
                && self.quote.contains("NoSuchElementException"));
        self.shows_full_heap |= runtime::says_heap_is_full(&line);
        self.quote.push(line);
    }
}

fn is_from_sanitizer(line: &str) -> bool {
    // UBSan writes "a.c:3:5: runtime error: ...", and Go "panic: runtime error: ...".
    let is_undefined_behaviour = line.contains(": runtime error: ") && !line.starts_with("panic");
    is_undefined_behaviour || line.contains("Sanitizer: ")
}
