//! The save, as a file in the platform's state folder.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use gridfall_core::play::Midend;

use crate::failure::printable_path;

/// Far more than a save of any version.
const MOST_BYTES: u64 = 1 << 20;
const MOST_LINKS: usize = 40;

pub struct SaveFile {
    /// The path, and the lock that makes this game its only writer. Without them, the file
    /// is left as it is.
    claim: Option<(PathBuf, File)>,
    fault: Option<String>,
}

impl SaveFile {
    pub fn load(midend: &mut Midend) -> Self {
        let claim = path().and_then(|path| {
            // A save that cannot be written is still played.
            let lock = lock(&path);
            read(&path, midend)?;
            Ok((path, lock?))
        });
        Self { fault: claim.as_ref().err().cloned(), claim: claim.ok() }
    }

    pub fn store(&mut self, midend: &mut Midend) {
        let bytes = midend.save();
        if let Some((path, _)) = &self.claim {
            self.fault = replace(path, &bytes).err().map(|error| cannot("write", path, error));
        }
    }

    /// Why the file is behind the game, if it is.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}

fn path() -> Result<PathBuf, String> {
    let folders = etcetera::choose_base_strategy().map_err(|error| error.to_string())?;
    // Windows has no folder just for state.
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir());
    Ok(behind_links(folder.join("gridfall").join("save")))
}

/// Where a symbolic link leads, even if no file is there yet. A save is replaced by a
/// rename, which would otherwise replace the link.
fn behind_links(mut path: PathBuf) -> PathBuf {
    // A circle of links ends this too, and then fails to open.
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

fn cannot(verb: &str, path: &Path, cause: impl Display) -> String {
    format!("cannot {verb} {}: {cause}", printable_path(path))
}

fn lock(path: &Path) -> Result<File, String> {
    let file = (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| File::create(path.with_added_extension("lock")))
        .map_err(|error| cannot("write", path, error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(cannot("write", path, "another game is using it")),
        Err(error) => Err(cannot("lock", path, error)),
    }
}

fn read(path: &Path, midend: &mut Midend) -> Result<(), String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => midend.load(&bytes).map_err(|error| {
            cannot("load", path, format_args!("{error}. It is kept; move it away to save again"))
        }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(cannot("read", path, error)),
    }
}

/// A reader, or a power cut, finds the old bytes or the new.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension("new");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_data()?;
    fs::rename(draft, path)
}
