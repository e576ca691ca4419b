//! Standard output in large writes.

use std::io::{self, BufWriter, StdoutLock, Write};

use crate::failure::{Failure, Result};

const CAPACITY: usize = 64 * 1024;

/// What holds answers back, to write many at once.
pub trait Flush {
    /// Writes the answer of every case so far.
    fn flush(&mut self) -> Result;
}

pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    /// Runs `job`, and writes out what it left even if it fails: answers to
    /// earlier cases are not lost to a later error.
    pub fn with(job: impl FnOnce(&mut Self) -> Result) -> Result {
        let mut output = Self(BufWriter::with_capacity(CAPACITY, io::stdout().lock()));
        let result = job(&mut output);
        output.flush().and(result)
    }

    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        self.0.write_all(bytes).map_err(Failure::stdout)
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> Result {
        self.0.write_fmt(text).map_err(Failure::stdout)
    }
}

impl Flush for Output {
    fn flush(&mut self) -> Result {
        self.0.flush().map_err(Failure::stdout)
    }
}
