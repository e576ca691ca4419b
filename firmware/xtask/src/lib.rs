//! Builds, packs and measures the firmware. `cargo firmware` and the emulator
//! tests both go through here, so the tests run the images that ship.
//!
//! ```
//! assert_eq!(gridfall_xtask::PICO.flash_budget, 64 * 1024);
//! ```

mod image;
#[cfg(unix)]
mod qemu;
mod toolchain;

use std::path::Path;

pub use image::{BOARDS, Board, CYCLES, Image, MICROBIT, PICO};
#[cfg(unix)]
pub use qemu::{Microbit, Press};
pub use toolchain::lint;

/// The workspace's folder.
pub fn root() -> &'static Path {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(2).unwrap_or(here)
}
