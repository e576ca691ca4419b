//! `cargo cross-test`: the ordinary tests on other processors, and the command on
//! other systems.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::toolchain::{add_target, run};
use crate::{install, root, wine};

/// How a target is tried.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    TypeCheck,
    /// Under this program of qemu-user.
    Qemu(&'static str),
    /// Only when it is named, because Wine is a large download.
    Wine,
}

const TARGETS: [(&str, Trial); 6] = [
    ("x86_64-pc-windows-msvc", Trial::TypeCheck),
    ("aarch64-apple-darwin", Trial::TypeCheck),
    ("i686-unknown-linux-musl", Trial::Qemu("qemu-i386")),
    ("aarch64-unknown-linux-musl", Trial::Qemu("qemu-aarch64")),
    ("powerpc64-unknown-linux-musl", Trial::Qemu("qemu-ppc64")),
    ("x86_64-pc-windows-gnu", Trial::Wine),
];

/// With these and Rust's own linker, a musl target needs no C toolchain.
const STATIC: &str = "-C linker=rust-lld -C target-feature=+crt-static -C link-self-contained=yes";

/// The targets that [`test()`] takes.
pub fn targets() -> impl Iterator<Item = &'static str> {
    TARGETS.iter().map(|&(target, _)| target)
}

/// Tests or checks one target, or all that need no name.
pub fn test(only: Option<&str>) -> Result<()> {
    for (target, trial) in TARGETS {
        let is_chosen = match only {
            Some(name) => name == target,
            None => trial != Trial::Wine,
        };
        if !is_chosen {
            continue;
        }
        let outcome = match trial {
            Trial::TypeCheck => check(target).map(|()| "the command type-checks"),
            Trial::Qemu(qemu) => emulate(target, qemu).map(|()| "the tests pass"),
            Trial::Wine => under_wine(target).map(|()| "the command's tests pass under Wine"),
        };
        println!("{target}: {}", outcome.with_context(|| format!("{target} failed"))?);
    }
    Ok(())
}

fn cargo(verb: &str, target: &str) -> Result<Command> {
    add_target(target)?;
    let mut cargo = Command::new("cargo");
    cargo.args([verb, "--locked", "--profile", "lean", "--target", target]).current_dir(root());
    // The tests then draw fewer random cases.
    cargo.env("GRIDFALL_EMULATED", "1");
    Ok(cargo)
}

/// The variable in which Cargo takes a setting for one target.
fn setting(target: &str, name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"))
}

fn check(target: &str) -> Result<()> {
    run(cargo("check", target)?.args(["-p", "gridfall"]))
}

fn emulate(target: &str, qemu: &str) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs qemu-user, which exists only for Linux");
    install::program(qemu, "qemu-user", "qemu")?;

    let mut libraries = cargo("test", target)?;
    libraries.env(setting(target, "RUSTFLAGS"), STATIC).env(setting(target, "RUNNER"), qemu);
    libraries.args(["-p", "gridfall-tests", "--test", "libraries"]);
    run(libraries.args(["--no-default-features", "--features", "std"]))?;

    // Only the command is built for the target. Its tests run here, as `tests/run` built them.
    let mut command = cargo("build", target)?;
    run(command.env(setting(target, "RUSTFLAGS"), STATIC).args(["-p", "gridfall"]))?;
    let mut tests = Command::new("cargo");
    tests.args(["test", "--locked", "--workspace", "--features", "gridfall-tests/emulators"]);
    tests.args(["--test", "cli", "solve::"]).current_dir(root());
    tests.env("GRIDFALL_EMULATED", "1").env("GRIDFALL_RUNNER", qemu);
    run(tests.env("GRIDFALL_COMMAND", root().join(format!("target/{target}/lean/gridfall"))))
}

/// The tests that need a terminal are compiled only for Unix.
fn under_wine(target: &str) -> Result<()> {
    let mut tests = cargo("test", target)?;
    tests.envs(wine::prepare()?).env(setting(target, "RUNNER"), "wine");

    // The tests of `check` would compile this themselves, but Wine has no `rustc`.
    let contestant = root().join("target/wine/contestant.exe");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-Copt-level=1", "-Adead_code", "--target", target]);
    run(rustc.arg(root().join("host/tests/cli/contestant/program.rs")).arg("-o").arg(&contestant))?;
    tests.env("GRIDFALL_CONTESTANT", contestant);
    // Wine misreports the time and the memory that another process has used.
    run(tests.args(["-p", "gridfall", "--test", "cli", "--", "--skip", "check::limits::"]))
}
