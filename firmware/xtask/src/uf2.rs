//! What the RP2350 needs of a UF2 file, and the one file for both Picos.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::image::write_if_changed;
use crate::root;
use crate::table::{PICO, PICO2, RP2350_FAMILY};

/// Writes `target/firmware/gridfall.uf2`. Each boot ROM skips the other's family.
pub fn build_uf2() -> Result<PathBuf> {
    let path = root().join("target/firmware/gridfall.uf2");
    let files = [fs::read(PICO2.build()?.packed)?, fs::read(PICO.build()?.packed)?];
    write_if_changed(&path, &files.concat())?;
    Ok(path)
}

/// What goes before a family's own blocks.
///
/// Erratum RP2350-E10: with a partition table in flash, a copy fails unless it starts
/// with a block of the absolute family. This one claims to be the first of two, so
/// that the chip does not restart after it.
pub fn preamble(family: u32) -> Vec<u8> {
    const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
    const HAS_FAMILY_AND_TAGS: u32 = 0xa000;
    const LAST_PAGE: u32 = 0x10ff_ff00;
    const ABSOLUTE: u32 = 0xe48b_ff57;
    const IGNORE_TAG: u32 = 0x9957_e304;

    if family != RP2350_FAMILY {
        return Vec::new();
    }
    let mut words = vec![MAGIC[0], MAGIC[1], HAS_FAMILY_AND_TAGS, LAST_PAGE, 256, 0, 2, ABSOLUTE];
    words.extend([0xefef_efef; 64]);
    words.push(IGNORE_TAG);
    words.resize(127, 0);
    words.push(MAGIC[2]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
