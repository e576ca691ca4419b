//! Keeps a file that we write from replacing one that the user needs.

use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, Result};
use crate::source::is_standard;

/// The file that an option names for writing.
pub struct Destination {
    option: &'static str,
    /// The file that is there now, and would be lost.
    existing: Option<Handle>,
}

impl Destination {
    pub fn new(option: &'static str, path: &Path) -> Result<Self> {
        if is_standard(path) {
            return Err(Failure::Other(format!("{option} needs a file's name, not -")));
        }
        Ok(Self { option, existing: plain_file(path) })
    }

    /// Fails if it is this input, where `-` is standard input.
    pub fn refuse_input(&self, path: &Path) -> Result {
        let input = if is_standard(path) { Handle::stdin().ok() } else { plain_file(path) };
        self.refuse(input, "an input")
    }

    /// Fails if it is this file, which a command names.
    pub fn refuse_part_of_command(&self, path: &Path) -> Result {
        self.refuse(plain_file(path), "a file of the command")
    }

    fn refuse(&self, file: Option<Handle>, what: &str) -> Result {
        if file.is_some() && file == self.existing {
            let option = self.option;
            return Err(Failure::Other(format!(
                "{option} names {what}, which would be overwritten"
            )));
        }
        Ok(())
    }
}

/// Only a plain file can be lost, and to open a named pipe could block.
fn plain_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
