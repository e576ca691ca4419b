//! One file for both Picos. Each boot ROM skips the blocks of the other's family.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::image::write_if_changed;
use crate::root;
use crate::table::{PICO, PICO2};

/// Joins both Picos' images as `target/firmware/gridfall.uf2`.
pub fn build_uf2() -> Result<PathBuf> {
    let path = root().join("target/firmware/gridfall.uf2");
    let files = [fs::read(PICO2.build()?.packed)?, fs::read(PICO.build()?.packed)?];
    write_if_changed(&path, &files.concat())?;
    Ok(path)
}
