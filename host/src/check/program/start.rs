//! Starts the program, or says why it cannot be started.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::runtime;
use crate::failure::printable_path;

/// Starts it in a group of its own, so that its children can be ended with it.
pub(super) fn start(
    words: &[OsString],
    input: File,
    output: File,
    memory_limit: u64,
) -> io::Result<Box<dyn ChildWrapper>> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(input).stdout(output).stderr(Stdio::piped());
    command.envs(runtime::environment(memory_limit));
    #[cfg(unix)]
    let group = process_wrap::std::ProcessGroup::leader();
    #[cfg(windows)]
    let group = process_wrap::std::JobObject;
    CommandWrap::from(command).wrap(group).spawn().map_err(|error| {
        let path = Path::new(program);
        let mut cause = format!("cannot run {}: {error}", printable_path(path));
        if let Some(help) = help(path, &error) {
            cause += &format!("\nhelp: {help}");
        }
        io::Error::other(cause)
    })
}

fn help(path: &Path, error: &io::Error) -> Option<String> {
    let name = printable_path(path);
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    if !path.is_file() {
        let help = "there is no shell, so give the program and each argument apart";
        return (is_missing && name.contains(' ')).then(|| help.to_owned());
    }
    let run_with = |runner| Some(format!("that is source code; write -- {runner} {name}"));
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "py" => run_with("python3"),
        "java" => run_with("java"),
        "js" => run_with("node"),
        "c" | "cc" | "cpp" | "cxx" | "c++" | "cs" | "go" | "kt" | "pas" | "rs" => {
            Some("that is source code; compile it, and name the program that comes out".to_owned())
        }
        _ if is_missing && path.components().count() == 1 => {
            Some(format!("for the file in this folder, write ./{name}"))
        }
        _ => None,
    }
}
