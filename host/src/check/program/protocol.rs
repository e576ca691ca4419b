//! What `check` and its supervisor tell each other. Each sends a line of JSON, and then the
//! program's input or output as it is.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::runtime::ALLOWANCE;
use super::stderr::Stderr;

/// As judges count it: the statements' 65536 KB are 64 of these.
pub(crate) const MEGABYTE: u64 = 1 << 20;
/// A program may pass its memory limit by this much before it is stopped, so that we can
/// still say whether its answers are right.
const MEMORY_OVERDRAFT: u64 = 1024 * MEGABYTE;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub input_len: usize,
    pub limits: Limits,
    /// The most bytes of output that are allowed.
    pub output_limit: usize,
}

/// How the run went and the length of its output, or why the program could not be run.
pub(super) type Reply = Result<(Outcome, usize), String>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub processor: Duration,
    /// In bytes.
    pub memory: u64,
}

impl Limits {
    /// How long the program may be idle.
    pub(crate) fn waiting(&self) -> Duration {
        self.processor.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    /// The time of the program and its children together.
    pub processor: Duration,
    /// The time in which none of them wanted the processor.
    pub waiting: Duration,
    /// The peak of the largest of them, in resident bytes.
    pub memory: u64,
    /// The bytes of the program's global variables, touched or not.
    pub static_data: u64,
    /// Whether one of them has a runtime that takes memory of its own.
    pub has_runtime: bool,
}

impl Usage {
    pub(crate) fn is_over_time(&self, limits: Limits) -> bool {
        self.processor > limits.processor
    }

    pub(crate) fn is_over_memory(&self, limits: Limits) -> bool {
        let allowance = if self.has_runtime { ALLOWANCE } else { 0 };
        self.memory > limits.memory + allowance || self.static_data > limits.memory
    }

    pub(crate) fn is_far_over_memory(&self, limits: Limits) -> bool {
        self.memory > limits.memory + MEMORY_OVERDRAFT
    }

    pub(crate) fn has_waited_too_long(&self, limits: Limits) -> bool {
        self.waiting >= limits.waiting()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub end: End,
    pub usage: Usage,
    pub stderr: Stderr,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) enum End {
    /// It exited with status 0.
    Finished,
    Crashed(Crash),
    /// It passed a limit, and was ended.
    Stopped,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crash {
    /// The status or the signal, in words.
    pub cause: String,
    /// Whether it touched memory that it does not have, as when its stack is full.
    pub is_segmentation_fault: bool,
    pub code: Option<i32>,
}

pub(super) fn write_line(message: &impl Serialize, to: &mut impl Write) -> io::Result<()> {
    to.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

pub(super) fn read_line<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    if from.read_line(&mut line)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_str(&line)?)
}
