//! One file for both Picos. Each boot ROM skips the blocks of the other's family.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::image::write_if_changed;
use crate::root;
use crate::table::{PICO, PICO2};

const BLOCK: usize = 512;

/// Joins both Picos' images as `target/firmware/gridfall.uf2`.
pub fn build_uf2() -> Result<PathBuf> {
    let path = root().join("target/firmware/gridfall.uf2");
    let (pico, pico2) = (fs::read(PICO.build()?.packed)?, fs::read(PICO2.build()?.packed)?);
    let (erratum_block, pico2) = pico2.split_at(BLOCK);
    // A chip reboots soon after its own last block, and the RP2350 sooner, so it comes last.
    write_if_changed(&path, &[erratum_block, &pico, pico2].concat())?;
    Ok(path)
}
