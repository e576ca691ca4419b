//! The programs that run the images, installed when they are first needed.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};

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

/// A command for `program`, after installing its Debian packages or Homebrew formula if need be.
pub fn program(program: &str, packages: &str, formula: &str) -> Result<Command> {
    let _turn = TURN.lock();
    if !has(program) {
        eprintln!("Installing {program}");
        install(packages, formula).with_context(|| format!("{program} is missing: install it"))?;
    }
    Ok(Command::new(program))
}

fn install(packages: &str, formula: &str) -> Result<()> {
    if has("apt-get") {
        let is_root = Command::new("id").arg("-u").output()?.stdout == b"0\n";
        let apt = || {
            let mut apt = Command::new(if is_root { "env" } else { "sudo" });
            apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"])
                .stdout(std::io::stderr());
            apt
        };
        run(apt().arg("update"))?;
        run(apt().args(["install", "--no-install-recommends"]).args(packages.split(' ')))
    } else if has("brew") {
        run(Command::new("brew").args(["install", formula]))
    } else {
        bail!("there is no apt-get or brew to install it with")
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
        run(install.arg(&prefix).arg(format!("renode-cli={VERSION}")).stdout(std::io::stderr()))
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
        run(npm.current_dir(&folder).stdout(std::io::stderr()))?;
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
