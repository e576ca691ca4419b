//! What a program wrote to standard error, and what can be recognised in it.

use serde::{Deserialize, Serialize};

use crate::check::quote::Quote;

const MOST_SANITIZER_LINES: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stderr {
    pub quote: Quote,
    /// The first lines in which a sanitizer names an error, wherever they came.
    pub sanitizer: Vec<String>,
}

impl Stderr {
    pub(crate) fn push(&mut self, line: String) {
        if self.sanitizer.len() < MOST_SANITIZER_LINES && is_from_sanitizer(&line) {
            self.sanitizer.push(line.clone());
        }
        self.quote.push(line);
    }

    /// Whether it has the error that Python's `input` or Java's `Scanner` gives at the end of
    /// the input.
    pub(crate) fn shows_end_of_input(&self) -> bool {
        let has = |text| self.quote.contains(text);
        has("EOFError") || (has("NoSuchElementException") && has("java.util.Scanner"))
    }
}

fn is_from_sanitizer(line: &str) -> bool {
    // UBSan writes "a.c:3:5: runtime error: ...", and Go "panic: runtime error: ...".
    let is_undefined_behaviour = line.contains(": runtime error: ") && !line.starts_with("panic");
    is_undefined_behaviour || line.contains("Sanitizer: ")
}
