//! Cargo for a board, with its target set up first if that is missing.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::root;
use crate::table::{Board, MICROBIT_V2, PICO};

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// Builds a board's firmware, or one of its examples, and returns the ELF.
pub fn compile(board: &Board, example: Option<&str>) -> Result<Vec<u8>> {
    let package = format!("gridfall-{}", board.name);
    let mut cargo = cross_cargo(board.name, board.chip.target, "build")?;
    cargo.args(example.map(|name| format!("--example={name}")));
    run(cargo.args(["--package", &package]))
        .with_context(|| format!("cannot build {package}, in firmware/boards/{}", board.name))?;
    let file = example.map_or(package, |name| format!("examples/{name}"));
    Ok(std::fs::read(target_dir().join(board.chip.target).join("release").join(file))?)
}

/// Checks the format and lints of a board's crate and of those that it shares, and
/// that the lock file is up to date.
pub fn lint(board: &Board) -> Result<()> {
    run(Command::new("cargo").args(["fmt", "--all", "--check"]).current_dir(folder(board.name)))?;
    let options = ["--locked", "--bins", "--examples", "--", "-D", "warnings"];
    run(cross_cargo(board.name, board.chip.target, "clippy")?.args(options))
}

/// Checks the format, the lints and the lock files of the crates that are workspaces of their own.
pub fn lint_others() -> Result<()> {
    for (folder, target) in [
        ("firmware/example", MICROBIT_V2.chip.target),
        ("tests/chip", PICO.chip.target),
        ("tests/chip", "riscv32imac-unknown-none-elf"),
        ("tests/costs", PICO.chip.target),
    ] {
        let folder = root().join(folder);
        run(Command::new("cargo").args(["fmt", "--check"]).current_dir(&folder))?;
        run(
            bare_metal_cargo(&folder, target, "clippy")?.args(["--locked", "--", "-D", "warnings"])
        )?;
    }
    Ok(())
}

/// Builds the programs of `tests/costs`, and returns their folder.
pub fn build_costs() -> Result<PathBuf> {
    run(&mut bare_metal_cargo(&root().join("tests/costs"), PICO.chip.target, "build")?)?;
    Ok(target_dir().join(PICO.chip.target).join("release"))
}

pub fn folder(board: &str) -> PathBuf {
    root().join("firmware/boards").join(board)
}

pub fn target_dir() -> PathBuf {
    root().join("target/cross")
}

pub fn cross_cargo(board: &str, target: &str, verb: &str) -> Result<Command> {
    ensure!(folder(board).is_dir(), "there is no folder firmware/boards/{board}");
    let mut cargo = bare_metal_cargo(&folder(board), target, verb)?;
    cargo.arg("--config").arg(format!("build.rustflags={:?}", short_paths()));
    Ok(cargo)
}

/// Panics name their files. Whole paths would put the builder's folders into every image.
fn short_paths() -> Vec<String> {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let folders = home.map(|home| home.join("registry/src")).into_iter().chain([root().into()]);
    let flags = folders.map(|folder| format!("--remap-path-prefix={}=", folder.display()));
    flags.chain(["--remap-path-scope=macro".into()]).collect()
}

pub fn bare_metal_cargo(folder: &Path, target: &str, verb: &str) -> Result<Command> {
    let mut cargo = Command::new("cargo");
    // From its own folder, or its `.cargo/config.toml` would be ignored.
    cargo.current_dir(folder);
    cargo.args([verb, "--release", "--target", target, "--target-dir"]).arg(target_dir());
    if let Some(source) = core_source_if_no_target(target)? {
        cargo.arg("-Zbuild-std=core,alloc");
        cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
    }
    Ok(cargo)
}

/// Installs the target or, where rustup cannot, the source to build `core` from.
pub fn core_source_if_no_target(target: &str) -> Result<Option<PathBuf>> {
    if has_target(target)? {
        return Ok(None);
    }
    let version = rustc(&["-V"])?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let prefix = root().join(format!("target/rust-src-{version}"));
    if !prefix.join(LIBRARY).is_dir() {
        if add_target(target).is_ok() {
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
            .with_context(|| format!("install the {target} target, with rustup or otherwise"))?;
    }
    Ok(Some(prefix.join(LIBRARY)))
}

fn has_target(target: &str) -> Result<bool> {
    Ok(Path::new(&rustc(&["--print", "target-libdir", "--target", target])?).is_dir())
}

/// Installs the target with rustup, unless it is there.
pub fn add_target(target: &str) -> Result<()> {
    if has_target(target)? {
        return Ok(());
    }
    eprintln!("Installing the {target} target");
    run(Command::new("rustup").args(["target", "add", target]))
        .with_context(|| format!("the {target} target is missing: install it"))
}

fn rustc(args: &[&str]) -> Result<String> {
    let output = Command::new("rustc").args(args).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
