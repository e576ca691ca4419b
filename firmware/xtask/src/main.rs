//! `cargo firmware`.

#[cfg(unix)]
mod terminal;

use anyhow::Result;
use clap::Parser;
use gridfall_xtask::{BOARDS, build_hex, build_uf2, lint, root};

/// Builds gridfall's firmware, and installs the targets that are missing.
#[derive(Parser)]
#[command(bin_name = "cargo firmware")]
enum Command {
    /// Write every board's image to target/firmware, and print its size
    Build,
    /// Try the micro:bit image in QEMU, at this terminal
    #[cfg(unix)]
    Run,
    /// Check the format and lints of the crates that build only for a chip
    Lint,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Build => build(),
        #[cfg(unix)]
        Command::Run => terminal::run(),
        Command::Lint => BOARDS.iter().try_for_each(lint),
    }
}

fn build() -> Result<()> {
    for board in BOARDS {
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
    println!("{}: both Picos", build_uf2()?.strip_prefix(root())?.display());
    println!("{}: both micro:bits", build_hex()?.strip_prefix(root())?.display());
    Ok(())
}
