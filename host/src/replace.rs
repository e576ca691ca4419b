//! Writes a file so that a reader, or a power cut, finds the old bytes or the new.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Makes the file, or replaces it and keeps its mode and, where the system allows, its owner.
/// A symbolic link at `path` is itself replaced.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    if let Ok(old) = path.metadata() {
        copy_access(&old, draft.as_file())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    // Some file systems report a full disk only now.
    if let Err(error) = draft.as_file().sync_data()
        && !is_unsupported(&error)
    {
        return Err(error);
    }
    draft.persist(path)?;
    Ok(())
}

/// A temporary file in the same folder, so that a rename can put it in place.
pub(crate) fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
    // Unlike a usual temporary file, it gets the permissions of any new file.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

fn copy_access(old: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but a member of its group may keep that.
        let _ = fchown(draft, None, Some(old.gid()));
        let _ = fchown(draft, Some(old.uid()), None);
    }
    // A mount that has no modes gives every file the same one, and may refuse to set it.
    if draft.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    draft.set_permissions(old.permissions())
}

/// Whether the mount lacks the call, as some SMB and FUSE mounts lack `fsync`.
fn is_unsupported(error: &io::Error) -> bool {
    // On macOS this code has no `ErrorKind`.
    #[cfg(unix)]
    if error.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}
