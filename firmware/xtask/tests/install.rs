//! A system package is installed unasked only for `tests/run`.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

#[test]
fn with_no_terminal_the_command_is_printed_and_not_run() {
    // The search path has only a shell and these stand-ins, so nothing real can be installed.
    let folder = tempfile::tempdir().unwrap();
    symlink("/bin/sh", folder.path().join("sh")).unwrap();
    for (name, body) in [("apt-get", ""), ("id", "echo 1000"), ("sudo", r#"echo "$@" >> log"#)] {
        let path = folder.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let log = folder.path().join("log");
    // The first thing that this needs is qemu-user.
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_gridfall-xtask"));
    xtask.args(["cross-test", "i686-unknown-linux-musl"]);
    xtask.env_clear().env("PATH", folder.path()).current_dir(&folder);

    let refused = xtask.output().unwrap();
    let stderr = String::from_utf8(refused.stderr).unwrap();
    assert!(stderr.contains("sudo apt-get") && stderr.contains(" qemu-user\n"), "{stderr}");
    assert!(!refused.status.success() && !log.exists());

    xtask.env("GRIDFALL_MAY_INSTALL", "1").output().unwrap();
    assert!(fs::read_to_string(log).unwrap().ends_with(" qemu-user\n"));
}
