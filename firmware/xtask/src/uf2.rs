//! The UF2 format, as the Picos' boot ROMs take it.

use anyhow::Result;
use elf2flash_core::boards::CustomBoardBuilder;

use crate::table::RP2350_FAMILY;

/// The file for one family of chips.
pub fn pack(elf: &[u8], family: u32) -> Result<Vec<u8>> {
    let chip = CustomBoardBuilder::new().family_id(family).build()?;
    let mut packed = if family == RP2350_FAMILY { erratum_block() } else { Vec::new() };
    elf2flash_core::elf2uf2(elf, &mut packed, &chip, elf2flash_core::NoProgress)?;
    Ok(packed)
}

/// Erratum RP2350-E10: with a partition table in flash, a copy fails unless it starts
/// with a block of the absolute family. This one claims to be the first of two, so
/// that the chip does not restart after it.
fn erratum_block() -> Vec<u8> {
    const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
    const HAS_FAMILY_AND_TAGS: u32 = 0xa000;
    const LAST_PAGE: u32 = 0x10ff_ff00;
    const ABSOLUTE: u32 = 0xe48b_ff57;
    const IGNORE_TAG: u32 = 0x9957_e304;

    let mut words = vec![MAGIC[0], MAGIC[1], HAS_FAMILY_AND_TAGS, LAST_PAGE, 256, 0, 2, ABSOLUTE];
    words.extend([0xefef_efef; 64]);
    words.push(IGNORE_TAG);
    words.resize(127, 0);
    words.push(MAGIC[2]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
