//! The save, as a file in the platform's state folder.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use gridfall_core::play::Midend;
use gridfall_core::save::Error;

use crate::failure::printable_path;
use crate::replace::replace;

/// Far more than a save of any version.
const MOST_BYTES: u64 = 1 << 20;
const MOST_LINKS: usize = 40;
const LOCK_TRIES: usize = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

pub struct SaveFile {
    fault: Option<String>,
}

impl SaveFile {
    pub fn load(midend: &mut Midend) -> Self {
        let loaded = path().and_then(|path| read(&path, |bytes| midend.load(bytes)));
        Self { fault: loaded.err() }
    }

    /// Lets `act` change the games, and saves them. Another `gridfall play` may share the file,
    /// so it is locked meanwhile, and what that one has saved is merged in first.
    pub fn update(&mut self, midend: &mut Midend, act: impl FnOnce(&mut Midend)) {
        let claim = path().and_then(|path| {
            let lock = lock(&path)?;
            read(&path, |bytes| midend.merge(bytes))?;
            Ok((path, lock))
        });
        act(midend);
        self.fault = match claim {
            Ok((path, _lock)) => {
                let Some(save) = midend.take_save() else { return };
                replace(&path, &save).err().map(|error| cannot("write", &path, error))
            }
            Err(fault) => Some(fault),
        };
        midend.set_saving_failed(self.fault.is_some());
    }

    /// Why the file is behind the game, if it is.
    pub fn fault(&self, midend: &Midend) -> Option<&str> {
        let kept = "the file is from a newer gridfall or holds another window's game, \
            and you have not agreed to replace it";
        midend.view().is_saving_failed.then(|| self.fault.as_deref().unwrap_or(kept))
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
    // Another game holds the lock for a moment. One that is stopped must not hang this one.
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            Err(error) => return Err(cannot("lock", path, error)),
        }
    }
    Err(cannot("write", path, "another game is using it"))
}

/// Gives `take` the file's bytes, or an empty save if there is no file. The mid-end itself asks
/// about a save that is whole but that it cannot play.
fn read(path: &Path, take: impl FnOnce(&[u8]) -> Result<(), Error>) -> Result<(), String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => {}
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bytes.extend(<Midend>::new().save())
        }
        Err(error) => return Err(cannot("read", path, error)),
    }
    if take(&bytes) == Err(Error::Damaged) {
        let cause = "the save is damaged. It is kept; move it away to save again";
        return Err(cannot("load", path, cause));
    }
    Ok(())
}
