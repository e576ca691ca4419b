//! Runs the built command.

use std::env::var_os;
use std::io::{Seek, Write};
use std::process::Command;

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command(args: &[&str]) -> Command {
    // `cargo cross-test` names a command for another processor, and its emulator.
    let mut command = match (var_os("GRIDFALL_RUNNER"), var_os("GRIDFALL_COMMAND")) {
        (Some(runner), Some(gridfall)) => {
            let mut emulator = Command::new(runner);
            emulator.arg(gridfall);
            emulator
        }
        _ => Command::new(env!("CARGO_BIN_EXE_gridfall")),
    };
    command.args(args).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// A command for a program that a test needs, which is installed from this package if it is missing.
#[cfg(target_os = "linux")]
pub fn tool(program: &str, package: &str) -> Command {
    gridfall_xtask::install::program(program, package, program).unwrap()
}

pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    run_command(&mut command(args), stdin)
}

pub fn run_command(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(stdin.as_ref()).unwrap();
    file.rewind().unwrap();
    let output = command.stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().expect("an exit, not a signal");
    Ran { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The output of a run that must succeed in silence.
#[track_caller]
pub fn output(args: &[&str], stdin: impl AsRef<[u8]>) -> String {
    let ran = run(args, stdin);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{args:?}");
    ran.stdout
}
