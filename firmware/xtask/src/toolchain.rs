//! Cargo for the Cortex-M0, with the target set up first if it is missing.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::root;

const BOARDS: &str = "firmware/boards";
const TARGET: &str = "thumbv6m-none-eabi";
const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// Builds the binary `name` of the crate in `firmware/boards/folder`, and returns its ELF's path.
pub fn compile(folder: &str, name: &str) -> Result<PathBuf> {
    run(&mut cross_cargo(folder, "build")?)?;
    Ok(target_dir().join(TARGET).join("release").join(name))
}

/// Checks the format and lints of the crate in `firmware/boards/folder`.
pub fn lint(folder: &str) -> Result<()> {
    run(Command::new("cargo")
        .args(["fmt", "--check"])
        .current_dir(root().join(BOARDS).join(folder)))?;
    run(cross_cargo(folder, "clippy")?.args(["--", "-D", "warnings"]))
}

fn target_dir() -> PathBuf {
    root().join("target/cross")
}

fn cross_cargo(folder: &str, verb: &str) -> Result<Command> {
    let mut cargo = Command::new("cargo");
    // From its own folder, or its `.cargo/config.toml` would be ignored.
    cargo.current_dir(root().join(BOARDS).join(folder));
    cargo.args([verb, "--release", "--locked", "--target-dir"]).arg(target_dir());
    if let Some(source) = core_source_if_no_target()? {
        cargo.arg("-Zbuild-std=core");
        cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
    }
    Ok(cargo)
}

/// Installs the target or, where rustup cannot, the source to build `core` from.
fn core_source_if_no_target() -> Result<Option<PathBuf>> {
    if Path::new(&rustc(&["--print", "target-libdir", "--target", TARGET])?).is_dir() {
        return Ok(None);
    }
    let version = rustc(&["-V"])?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let prefix = root().join(format!("target/rust-src-{version}"));
    if !prefix.join(LIBRARY).is_dir() {
        eprintln!("Installing the {TARGET} target");
        if run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
            return Ok(None);
        }
        let own = Path::new(&rustc(&["--print", "sysroot"])?).join(LIBRARY);
        if own.is_dir() {
            return Ok(Some(own));
        }
        eprintln!("rustup could not; installing Rust's source from conda-forge instead");
        let mut install = Command::new("micromamba");
        install.args(["create", "-qy", "-c", "conda-forge", "--no-deps", "-p"]).arg(&prefix);
        run(install.arg(format!("rust-src={version}")))
            .with_context(|| format!("install the {TARGET} target, with rustup or otherwise"))?;
    }
    Ok(Some(prefix.join(LIBRARY)))
}

fn rustc(args: &[&str]) -> Result<String> {
    let output = Command::new("rustc").args(args).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
