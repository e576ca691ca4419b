//! Why a command stopped, and how that is reported.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input is at fault. Holds the whole report.
    Input(String),
    /// Anything else. Holds the cause.
    Other(String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    pub(crate) fn stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write to standard output: {error}")),
        }
    }

    pub(crate) fn print(&self) {
        match self {
            Self::Input(report) => tell(report),
            Self::Other(cause) => tell(format_args!("gridfall: error: {cause}")),
            Self::ClosedPipe => {}
        }
    }
}

/// Prints the failure, if there is one, and returns the usual status for it.
pub(crate) fn exit_status(result: Result) -> ExitCode {
    match result {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.print();
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A character as text that cannot drive a terminal or hide.
pub(crate) fn printable(c: char) -> String {
    match c {
        '\\' | '\'' | '"' => c.to_string(),
        _ => c.escape_debug().to_string(),
    }
}

pub(crate) fn printable_text(text: &str) -> String {
    text.chars().map(printable).collect()
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable_text(&path.to_string_lossy())
}
