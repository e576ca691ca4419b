//! Builds, packs and measures the firmware. `cargo firmware` and the emulator
//! tests both go through here, so the tests run the images that ship.
//!
//! ```
//! // Every row of the table has its crate.
//! for board in gridfall_xtask::BOARDS {
//!     let folder = gridfall_xtask::root().join("firmware/boards").join(board.name);
//!     let manifest = std::fs::read_to_string(folder.join("Cargo.toml"))?;
//!     assert!(manifest.contains(&format!("name = \"gridfall-{}\"", board.name)));
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod chip_test;
pub mod cross_test;
#[cfg(unix)]
pub mod emulator;
pub mod example;
mod image;
pub mod install;
mod pack;
#[path = "../../boards/table.rs"]
mod table;
mod toolchain;
mod uf2;
mod universal_hex;
mod universal_uf2;
pub mod web;
mod wine;

use std::path::Path;

#[cfg(unix)]
pub use emulator::{Microbit, Press};
pub use image::{CYCLES, Example, Image};
pub use table::{BOARDS, Board, Chip, MICROBIT, MICROBIT_V2, PICO, PICO2, Packer};
pub use toolchain::{build_costs, lint, lint_others};
pub use universal_hex::build_hex;
pub use universal_uf2::build_uf2;

/// The workspace's folder.
pub fn root() -> &'static Path {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(2).unwrap_or(here)
}
