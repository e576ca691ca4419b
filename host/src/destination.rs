//! A file that the user names for us to write. It replaces no other unasked.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;

use crate::failure::{Failure, Result, printable_path};
use crate::replace::{draft_beside, replace};
use crate::source::is_standard;

pub(crate) struct Destination {
    /// The path as the user gave it, for messages.
    name: String,
    target: Target,
}

enum Target {
    NewFile(PathBuf),
    /// A file that may be replaced. Its path has no symbolic link, so that a link stays one.
    OldFile(PathBuf),
    /// A device or a pipe, which has no contents to lose.
    Device(PathBuf),
    /// Our own streams, when they are redirected to a file. To open it again would erase it.
    Stdout,
    Stderr,
}

impl Destination {
    /// Fails at once if the file cannot be written, or if it exists and `force` is not given.
    pub(crate) fn new(path: &Path, force: bool) -> Result<Self> {
        let name = printable_path(path);
        let file = plain_file(path);
        let target = if file.is_some() && file == Handle::stdout().ok() {
            Target::Stdout
        } else if file.is_some() && file == Handle::stderr().ok() {
            Target::Stderr
        } else if path.is_dir() || name.ends_with(path::is_separator) {
            return Err(cannot_write(&name, "it names a folder"));
        } else if is_device(path) {
            Target::Device(path.into())
        } else if path.symlink_metadata().is_err() {
            Target::NewFile(path.into())
        } else if force {
            Target::OldFile(path.canonicalize().map_err(|error| cannot_write(&name, error))?)
        } else {
            return Err(Failure::Other(format!("{name} exists; --force overwrites it")));
        };
        if let Target::NewFile(path) | Target::OldFile(path) = &target {
            draft_beside(path).map_err(|error| cannot_write(&name, error))?;
        }
        Ok(Self { name, target })
    }

    /// As `new`, for the file that `option` names. Even with `force`, it may not be one of the
    /// `inputs`, where `-` is standard input, nor one of the files that a command names.
    pub(crate) fn for_option(
        option: &str,
        path: &Path,
        force: bool,
        inputs: &[PathBuf],
        command_files: &[PathBuf],
    ) -> Result<Self> {
        if is_standard(path) {
            return Err(Failure::Other(format!("{option} needs a file's name, not -")));
        }
        let refusal =
            |what| Failure::Other(format!("{option} names {what}, which would be overwritten"));
        if let existing @ Some(_) = plain_file(path) {
            for input in inputs {
                let file =
                    if is_standard(input) { Handle::stdin().ok() } else { plain_file(input) };
                if file == existing {
                    return Err(refusal("an input"));
                }
            }
            if command_files.iter().any(|file| plain_file(file) == existing) {
                return Err(refusal("a file of the command"));
            }
        }
        Self::new(path, force)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is our own standard output, where nothing else may then be written.
    pub(crate) fn is_stdout(&self) -> bool {
        match &self.target {
            Target::Stdout => true,
            Target::Device(path) => path == "/dev/stdout" || path == "/dev/fd/1",
            _ => false,
        }
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result {
        self.target.write(bytes).map_err(|error| cannot_write(&self.name, error))
    }
}

impl Target {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        match self {
            // A file that has appeared since the command started is not replaced either. A rename
            // that refuses to replace would be surer, but some mounts have none.
            Self::NewFile(path) if path.symlink_metadata().is_ok() => {
                Err(io::ErrorKind::AlreadyExists.into())
            }
            Self::NewFile(path) | Self::OldFile(path) => replace(path, bytes),
            Self::Device(path) => File::options().write(true).open(path)?.write_all(bytes),
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Stderr => io::stderr().write_all(bytes),
        }
    }
}

fn cannot_write(name: &str, cause: impl Display) -> Failure {
    Failure::Other(format!("cannot write {name}: {cause}"))
}

fn is_device(path: &Path) -> bool {
    // On Windows, a device such as NUL has no metadata, but its full path shows what it is.
    let is_windows_device =
        path::absolute(path).is_ok_and(|full| full.to_string_lossy().starts_with(r"\\.\"));
    is_windows_device || (path.exists() && !path.is_file())
}

/// Only a plain file can be lost, and to open a named pipe could block.
fn plain_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
