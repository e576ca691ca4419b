//! A contestant's program, with a choice of mistakes.

// Named here so that it is formatted and linted. It runs as a program of its own.
#[expect(dead_code)]
mod program;

use std::fs;
use std::process::{self, Command};
use std::sync::LazyLock;

pub use program::{DIAMOND_FAULTS, DOMINO_FAULTS};

/// The program's path. Its arguments are a problem and a fault.
pub static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    // Tests that run in an emulator cannot call `rustc`, and are given the program ready built.
    if let Some(path) = option_env!("GRIDFALL_CONTESTANT") {
        return path.to_owned();
    }
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/contestant/program.rs");
    let path =
        format!("{}/contestant{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    // Built aside, since another run of the tests may be using the last one.
    let fresh = format!("{path}-{}", process::id());
    let flags = ["--edition=2024", "-Copt-level=1", "-Adead_code", source, "-o", &fresh];
    assert!(Command::new("rustc").args(flags).status().unwrap().success());
    fs::rename(fresh, &path).unwrap();
    path
});
