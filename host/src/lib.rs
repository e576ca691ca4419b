//! The `gridfall` command: I/O and presentation over [`gridfall_core`], which
//! has every rule and is the crate to use as a library.
//!
//! ```no_run
//! let status: std::process::ExitCode = gridfall::run();
//! ```

mod args;
mod excerpt;
mod failure;
mod input;
mod output;
mod solve;
mod storage;

use std::process::ExitCode;

use args::{Args, Command};
use clap::Parser;

/// Runs the command that the process's arguments name, and returns its exit status.
pub fn run() -> ExitCode {
    let result = match Args::parse().command {
        Command::Domino(files) => solve::domino(&files.paths),
        Command::Diamond(files) => solve::diamond(&files.paths),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
