//! `cargo firmware`.

#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod terminal;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use gridfall_xtask::{
    BOARDS, build_hex, build_uf2, chip_test, cross_test, install, lint, lint_others, root, web,
};

/// Builds gridfall's firmware, and installs the targets that are missing.
#[derive(Parser)]
#[command(bin_name = "cargo firmware")]
enum Command {
    /// Write every board's image to target/firmware, and print its size
    Build {
        /// Only this one
        #[arg(value_parser = board_names())]
        board: Option<String>,
    },
    /// Try the micro:bit image in QEMU, at this terminal, or any board through a serial port
    Run {
        /// Emulate this board, and print a port for `gridfall domino --port`; for web, print the page's address
        #[arg(value_parser = board_names())]
        board: Option<String>,
    },
    /// Check the format and lints of the crates that build only for a chip, and the emulators' scripts
    Lint,
    /// Run the portable tests on each chip, in QEMU
    Test {
        /// Only this one; or web, to play the page in Chromium
        #[arg(value_parser = PossibleValuesParser::new(chip_test::targets().chain([web::NAME])))]
        target: Option<String>,
    },
    /// Run the tests on other processors, in qemu-user; `cargo cross-test` for short
    CrossTest {
        /// Only this one. x86_64-pc-windows-gnu, under Wine, runs only when it is named
        #[arg(value_parser = PossibleValuesParser::new(cross_test::targets()))]
        target: Option<String>,
    },
}

fn board_names() -> PossibleValuesParser {
    PossibleValuesParser::new(BOARDS.iter().map(|board| board.name).chain([web::NAME]))
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Build { board } => build(board.as_deref()),
        Command::Run { board } if board.as_deref() == Some(web::NAME) => {
            // A browser takes a Windows path as it is.
            let scheme = if cfg!(windows) { "" } else { "file://" };
            println!("Open this in a browser: {scheme}{}", web::build()?.0.display());
            Ok(())
        }
        Command::Run { board } => run(board.as_deref()),
        Command::Lint => lint_all(),
        Command::Test { target } if target.as_deref() == Some(web::NAME) => web::test(),
        Command::Test { target } => chip_test::test(target.as_deref()),
        Command::CrossTest { target } => cross_test::test(target.as_deref()),
    }
}

/// A signal only asks the loop to end, so that the emulator is stopped on the way out.
#[cfg(unix)]
fn run(board: Option<&str>) -> Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let must_end = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&must_end))?;
    }
    match board {
        Some(name) => pty::run(name, &must_end),
        None => terminal::run(&must_end),
    }
}

#[cfg(not(unix))]
fn run(_: Option<&str>) -> Result<()> {
    anyhow::bail!("the emulated boards need Linux or macOS; `cargo firmware run web` works here")
}

fn lint_all() -> Result<()> {
    BOARDS.iter().try_for_each(lint)?;
    lint_others()?;
    web::lint()?;
    let status = install::tsc()?.status()?;
    ensure!(status.success(), "tsc failed ({status})");
    Ok(())
}

fn build(only: Option<&str>) -> Result<()> {
    for board in BOARDS.iter().filter(|board| only.is_none_or(|name| name == board.name)) {
        let image = board.build()?;
        println!(
            "{} (and .elf): flash {} of {} bytes, static RAM {} of {}",
            image.packed.strip_prefix(root())?.display(),
            image.flash,
            board.flash_budget,
            image.ram,
            board.ram_budget,
        );
    }
    if only.is_none_or(|name| name == web::NAME) {
        let (path, size) = web::build()?;
        println!("{}: {size} of {} bytes", path.strip_prefix(root())?.display(), web::BUDGET);
    }
    if only.is_none() {
        println!("{}: both Picos", build_uf2()?.strip_prefix(root())?.display());
        println!("{}: both micro:bits", build_hex()?.strip_prefix(root())?.display());
    }
    Ok(())
}
