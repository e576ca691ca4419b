//! Starts the program, or says why it cannot be started.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::protocol::{End, Outcome};
use super::runtime;
use crate::check::files::SCRIPTS;
use crate::failure::printable_path;

/// What `java` says if it has no class to run. The exception's name is the same in every locale.
const JAVA_REFUSALS: [&str; 3] = [
    "Could not find or load main class",
    "java.lang.ClassNotFoundException",
    "error: compilation failed",
];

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

/// An interpreter or a shell starts even if the program cannot, and that looks like a crash with
/// no output. This is the cause, if it was so.
pub(super) fn why_unstarted(words: &[OsString], outcome: &Outcome) -> Option<String> {
    let End::Crashed(crash) = &outcome.end else { return None };
    let is_missing_script = |path: &&Path| {
        let is_script = SCRIPTS.iter().any(|kind| path.extension().is_some_and(|own| own == *kind));
        // One with a space in it may be a line for a shell.
        is_script && !path.exists() && !path.to_string_lossy().contains(' ')
    };
    if let Some(path) = words[1..].iter().map(Path::new).find(is_missing_script) {
        return Some(format!("cannot run {}: no such file", printable_path(path)));
    }
    let stderr = &outcome.stderr.quote;
    // These are a shell's statuses for a command that it cannot run, or cannot find.
    let is_unstarted = (matches!(crash.code, Some(126 | 127)) && !stderr.is_empty())
        || JAVA_REFUSALS.iter().any(|refusal| stderr.contains(refusal));
    is_unstarted.then(|| format!("cannot run the program:\n{}", stderr.lines().join("\n")))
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
