//! The programs that run the images, installed when they are first needed.

use std::io::{IsTerminal, Write, stderr, stdin};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use crossterm::event::{self, KeyCode};
use crossterm::terminal;

use crate::root;
use crate::toolchain::run;

/// Tests ask from several threads, and a package manager runs once at a time.
static TURN: Mutex<()> = Mutex::new(());

fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|s| s.success())
}

fn has(program: &str) -> bool {
    succeeds(Command::new(program).arg("--version"))
}

/// A command for `program`. If that is missing, its Debian packages or Homebrew formula are
/// installed first, with the user's consent.
pub fn program(program: &str, packages: &str, formula: &str) -> Result<Command> {
    let _turn = TURN.lock();
    if !has(program) {
        let script = install_script(packages, formula)
            .with_context(|| format!("{program} is missing: install it"))?;
        if !may_run(program, &script)? {
            bail!("{program} is missing. To install it, run:\n  {script}");
        }
        eprintln!("Installing {program}");
        let mut shell = Command::new("sh");
        run(shell.args(["-c", &script]).stdout(stderr()))
            .with_context(|| format!("cannot install {program}"))?;
    }
    Ok(Command::new(program))
}

/// One line for a shell, so that what the user is shown is exactly what runs.
fn install_script(packages: &str, formula: &str) -> Result<String> {
    if has("apt-get") {
        let is_root = Command::new("id").arg("-u").output()?.stdout == b"0\n";
        let sudo = if is_root { "" } else { "sudo " };
        Ok(format!(
            "{sudo}apt-get -qq update && {sudo}DEBIAN_FRONTEND=noninteractive \
             apt-get -qq install --no-install-recommends {packages}"
        ))
    } else if has("brew") {
        Ok(format!("brew install {formula}"))
    } else {
        bail!("there is no apt-get or brew to install it with")
    }
}

/// Only `tests/run` may change the system unasked. Anything else needs a yes at a terminal.
fn may_run(program: &str, script: &str) -> Result<bool> {
    if std::env::var_os("GRIDFALL_MAY_INSTALL").is_some_and(|value| value == "1") {
        return Ok(true);
    }
    if !stdin().is_terminal() || !stderr().is_terminal() {
        return Ok(false);
    }
    // Not `eprintln!`, which the test harness would capture.
    writeln!(stderr(), "{program} is missing. This installs it:\n  {script}")?;
    writeln!(stderr(), "Press y to run that, or any other key to stop.")?;
    // In raw mode Ctrl-C is a key too. As a signal, `cargo firmware run` would only note it.
    terminal::enable_raw_mode()?;
    let key = next_key();
    terminal::disable_raw_mode()?;
    Ok(matches!(key?, KeyCode::Char('y' | 'Y')))
}

fn next_key() -> Result<KeyCode> {
    loop {
        if let Some(key) = event::read()?.as_key_press_event() {
            return Ok(key.code);
        }
    }
}

/// A command for Renode: the one on `PATH`, or else conda-forge's, installed under `target`.
pub fn renode() -> Result<Command> {
    const VERSION: &str = "1.16.1";
    // Asking for its version would take a second.
    if which::which("renode").is_ok() {
        return Ok(Command::new("renode"));
    }
    let prefix = root().join(format!("target/renode-{VERSION}"));
    let _turn = TURN.lock();
    if !prefix.join("bin/renode").is_file() {
        eprintln!("Installing Renode, about 1 GB, in {}", prefix.display());
        let mut install = Command::new("micromamba");
        install.args(["create", "-qy", "--override-channels", "-c", "conda-forge", "-p"]);
        run(install.arg(&prefix).arg(format!("renode-cli={VERSION}")).stdout(stderr()))
            .context("renode is missing: put it on PATH, or micromamba to install it with")?;
    }
    let mut renode = Command::new(prefix.join("bin/renode"));
    renode.env("DOTNET_ROOT", prefix.join("lib/dotnet")).env("CONDA_PREFIX", prefix);
    Ok(renode)
}

/// The folder of the emulators' scripts, with its npm packages in place.
pub fn node_packages() -> Result<PathBuf> {
    // Asking npm takes half a second, and every emulated Pico would ask.
    static IS_CHECKED: AtomicBool = AtomicBool::new(false);
    let folder = root().join("tests/emulators");
    if IS_CHECKED.load(Ordering::Relaxed) {
        return Ok(folder);
    }
    let mut npm = program("npm", "npm", "node")?;
    let _turn = TURN.lock();
    if !succeeds(Command::new("npm").arg("ls").current_dir(&folder)) {
        eprintln!("Installing the npm packages of tests/emulators");
        npm.args(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
        run(npm.current_dir(&folder).stdout(stderr()))?;
    }
    IS_CHECKED.store(true, Ordering::Relaxed);
    Ok(folder)
}

/// A command for TypeScript's checker, in the folder of the emulators' scripts.
pub fn tsc() -> Result<Command> {
    let mut tsc = Command::new("node");
    tsc.arg("node_modules/typescript/bin/tsc").current_dir(node_packages()?);
    Ok(tsc)
}
