//! `cargo cross-test`: the ordinary tests on other processors, and a type check for
//! other systems.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::toolchain::{add_target, run};
use crate::{install, root};

/// Each target, and the program that runs it. One with none is only type-checked.
const TARGETS: [(&str, Option<&str>); 5] = [
    ("x86_64-pc-windows-msvc", None),
    ("aarch64-apple-darwin", None),
    ("i686-unknown-linux-musl", Some("qemu-i386")),
    ("aarch64-unknown-linux-musl", Some("qemu-aarch64")),
    ("powerpc64-unknown-linux-musl", Some("qemu-ppc64")),
];

/// With these and Rust's own linker, a musl target needs no C toolchain.
const STATIC: &str = "-C linker=rust-lld -C target-feature=+crt-static -C link-self-contained=yes";

/// The targets that [`test()`] takes.
pub fn targets() -> impl Iterator<Item = &'static str> {
    TARGETS.iter().map(|&(target, _)| target)
}

/// Tests or checks one target, or all.
pub fn test(only: Option<&str>) -> Result<()> {
    for (target, qemu) in TARGETS.into_iter().filter(|&(t, _)| only.is_none_or(|only| only == t)) {
        let outcome = match qemu {
            Some(qemu) => emulate(target, qemu).map(|()| "the tests pass"),
            None => check(target).map(|()| "the command type-checks"),
        };
        println!("{target}: {}", outcome.with_context(|| format!("{target} failed"))?);
    }
    Ok(())
}

fn cargo(verb: &str, target: &str) -> Result<Command> {
    add_target(target)?;
    let mut cargo = Command::new("cargo");
    cargo.args([verb, "--locked", "--profile", "lean", "--target", target]).current_dir(root());
    Ok(cargo)
}

fn check(target: &str) -> Result<()> {
    run(cargo("check", target)?.args(["-p", "gridfall"]))
}

fn emulate(target: &str, qemu: &str) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs qemu-user, which exists only for Linux");
    install::program(qemu, "qemu-user", "qemu")?;
    let setting = |name| format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"));
    let libraries =
        ["-p", "gridfall-core", "-p", "gridfall-app", "-p", "gridfall-tests", "--tests"];
    let command = ["-p", "gridfall", "--test", "cli", "solve::"];
    [&libraries[..], &command].into_iter().try_for_each(|selection| {
        let mut cargo = cargo("test", target)?;
        cargo.env(setting("RUSTFLAGS"), STATIC).env(setting("RUNNER"), qemu);
        // The tests start the command through it, and draw fewer random cases.
        run(cargo.env("GRIDFALL_RUNNER", qemu).args(selection))
    })
}
