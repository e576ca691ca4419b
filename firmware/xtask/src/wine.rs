//! Wine, set up to run Rust's programs for Windows.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::toolchain::run;
use crate::{install, root};

/// Installs Wine and a linker for Windows, and returns the variables to run Wine with.
pub fn prepare() -> Result<[(&'static str, OsString); 3]> {
    ensure!(cfg!(target_os = "linux"), "Wine is set up only on Linux");
    install::program("wine", "wine wine64", "wine-stable")?;
    let mut gcc =
        install::program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32", "mingw-w64")?;

    let folder = root().join("target/wine");
    std::fs::create_dir_all(&folder)?;
    gcc.arg("-shared").arg(root().join("tests/emulators/bcryptprimitives.c"));
    run(gcc.arg("-ladvapi32").arg("-o").arg(folder.join("bcryptprimitives.dll")))?;
    Ok([
        ("WINEPREFIX", folder.join("prefix").into()),
        ("WINEPATH", folder.into()),
        ("WINEDEBUG", "-all".into()),
    ])
}
