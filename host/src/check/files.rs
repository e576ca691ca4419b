//! The files that the user names.

use std::ffi::OsString;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};

use gridfall_core::judge::Parser;
use gridfall_core::judge::strict::{self, Breach};

use crate::args::{Check, Problem};
use crate::case::{Case, Grid, Input};
use crate::destination::Destination;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::source::Source;
use crate::storage;

/// The extensions of programs that an interpreter runs.
pub(super) const SCRIPTS: [&str; 12] =
    ["class", "jar", "java", "js", "lua", "mjs", "php", "pl", "py", "rb", "sh", "ts"];

/// A file's name and cases. Its layout may be loose, since the program is given the cases
/// in strict form, but any other broken promise is an error.
pub(super) fn read(problem: Problem, path: &Path) -> Result<(String, Input)> {
    let (source, mut input) = (Source::open(path)?, Input::empty(problem));
    let name = source.name().to_owned();
    let mut add = |case: Case, breach: Option<Breach>| {
        input.push(case.to_string().as_bytes())?;
        breach.map_or(Ok(Continue(())), |breach| {
            let (line, number) = (breach.line(), input.case_count());
            Err(Failure::Input(format!("{name}:{line}: error: case {number}: {breach}")))
        })
    };
    let read = Output::with(|output| match problem {
        Problem::Diamond => source.for_each_case(&mut Parser::diamond(), output, |case, _, _| {
            add(Case::Diamond(case.board(), case.swap()), strict::diamond(&case))
        }),
        Problem::Domino => {
            let mut chain = storage::chain();
            let mut parser = Parser::domino(&mut chain, strict::MAX_SIDE);
            source.for_each_case(&mut parser, output, |case, parser, _| {
                let chain = parser.chain();
                let grid = Grid::parsed(&case, chain);
                add(Case::Domino(grid), strict::first_tie(&case, chain).map_err(Failure::other)?)
            })
        }
    });
    match read {
        Err(Failure::Input(report)) => Err(Failure::Input(format!(
            "{report}\nnote: the input breaks the statement's promises, so the program was not run"
        ))),
        Ok(()) if input.case_count() == 0 => Err(Failure::Other(format!("{name} has no cases"))),
        read => read.map(|()| (name, input)),
    }
}

/// The file that `--save` names, if it is given and may be written.
pub(super) fn save_destination(check: &Check, inputs: &[PathBuf]) -> Result<Option<Destination>> {
    let Some(path) = &check.save else { return Ok(None) };
    let command_files = paths_named_in(&check.command);
    let file = Destination::for_option("--save", path, check.force, inputs, &command_files)?;
    if check.json && file.is_stdout() {
        let cause =
            "--save names standard output, which is for --json; its last line has the input";
        return Err(Failure::other(cause));
    }
    Ok(Some(file))
}

/// Every path that a command may mean. Most are of no file.
fn paths_named_in(command: &[OsString]) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(command.iter().map(PathBuf::from));
    // An argument may hold a name, as in `--file=a.py` and `sh -c 'python3 "a b.py"'`.
    let is_quote = |c: char| c == '"' || c == '\'';
    let ends_name = |c: char| c.is_whitespace() || is_quote(c) || "=<>|&;()".contains(c);
    for argument in command {
        let argument = argument.to_string_lossy();
        paths.extend(argument.split(is_quote).chain(argument.split(ends_name)).map(PathBuf::from));
    }
    // An interpreter may add the extension, as in `python3 -m a` and `java Main`.
    for argument in command {
        paths.extend(SCRIPTS.map(|kind| Path::new(argument).with_added_extension(kind)));
    }
    paths.extend(which::which(&command[0]));
    paths
}
