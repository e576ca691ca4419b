//! Standard output in large writes.

use std::io::{self, BufWriter, IsTerminal, Write};

use serde::Serialize;

use crate::failure::{Failure, Result};

const CAPACITY: usize = 64 * 1024;

pub(crate) fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// What holds answers back, to write many at once.
pub(crate) trait Flush {
    /// Writes the answer of every case so far.
    fn flush(&mut self) -> Result;
}

pub(crate) struct Output(BufWriter<Box<dyn Write>>);

impl Output {
    /// Runs `job`, and writes out what it left even if it fails: answers to
    /// earlier cases are not lost to a later error.
    pub(crate) fn with(job: impl FnOnce(&mut Self) -> Result) -> Result {
        Self::to(Box::new(io::stdout().lock()), job)
    }

    /// As `with`, for text that may have ANSI colours, which a classic Windows console
    /// must be given another way.
    pub(crate) fn in_colour(job: impl FnOnce(&mut Self) -> Result) -> Result {
        Self::to(Box::new(anstream::AutoStream::always(io::stdout().lock())), job)
    }

    fn to(stream: Box<dyn Write>, job: impl FnOnce(&mut Self) -> Result) -> Result {
        let mut output = Self(BufWriter::with_capacity(CAPACITY, stream));
        let result = job(&mut output);
        output.flush().and(result)
    }

    #[inline]
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result {
        self.0.write_all(bytes).map_err(Failure::stdout)
    }

    /// Writes a line of JSON as it is made, so that its length takes no memory.
    pub(crate) fn write_json(&mut self, value: &impl Serialize) -> Result {
        serde_json::to_writer(&mut self.0, value).map_err(|error| Failure::stdout(error.into()))?;
        self.write(b"\n")
    }

    /// What `write!` calls.
    pub(crate) fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> Result {
        self.0.write_fmt(text).map_err(Failure::stdout)
    }
}

impl Flush for Output {
    fn flush(&mut self) -> Result {
        self.0.flush().map_err(Failure::stdout)
    }
}
