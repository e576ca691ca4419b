//! The boards, a row each. `link.rs` links by this table, and `cargo firmware`
//! builds, packs and measures by it.

use std::ops::Range;

const KB: u64 = 1024;
/// For a deeper stack than any that the tests have reached.
const RAM_MARGIN: u64 = 2 * KB;

/// A board, and what its image may use.
pub struct Board {
    /// Its folder under `firmware/boards`; its crate is `gridfall-` and this.
    pub name: &'static str,
    /// Its target, memory map and packer.
    pub chip: Chip,
    /// Bytes of flash.
    pub flash_budget: u64,
    /// Bytes of static RAM and stack together.
    pub ram_budget: u64,
}

impl Board {
    /// It may use all the flash below the saves, and all the RAM but for a margin.
    const fn new(name: &'static str, chip: Chip) -> Self {
        let Chip { saves, sector, .. } = &chip;
        assert!(saves.start % *sector == 0 && saves.end % *sector == 0, "saves take whole sectors");
        let flash_budget = chip.flash.end - chip.flash.start;
        let ram_budget = chip.ram.end - chip.ram.start - RAM_MARGIN;
        Self { name, chip, flash_budget, ram_budget }
    }
}

/// The Raspberry Pi Pico.
pub const PICO: Board = Board::new("pico", RP2040);

/// The Raspberry Pi Pico 2.
pub const PICO2: Board = Board::new("pico2", RP2350);

/// The BBC micro:bit v1.
pub const MICROBIT: Board = Board::new("microbit-v1", NRF51822);

/// The BBC micro:bit v2.
pub const MICROBIT_V2: Board = Board::new("microbit-v2", NRF52833);

/// Every board that ships.
pub const BOARDS: &[Board] = &[PICO, PICO2, MICROBIT, MICROBIT_V2];

/// What boards with the same microcontroller share.
pub struct Chip {
    /// Rust's name for its processor.
    pub target: &'static str,
    /// Where the vector table and the program go.
    pub flash: Range<u64>,
    /// Whole sectors beyond that, for saves. `docs/saves.md` says why so many.
    pub saves: Range<u64>,
    /// The least that it can erase.
    pub sector: u64,
    /// Where statics and the stack go.
    pub ram: Range<u64>,
    /// More of the linker script, for what its boot ROM looks for.
    pub boot_sections: &'static str,
    /// What its boot loader takes.
    pub packer: Packer,
}

/// The format of the file that a user copies.
pub enum Packer {
    /// UF2, with this family.
    Uf2(u32),
    /// Intel HEX.
    Hex,
}

const RP2040: Chip = Chip {
    target: "thumbv6m-none-eabi",
    flash: 0x1000_0100..0x101f_8000,
    saves: 0x101f_8000..0x1020_0000,
    sector: 4 * KB,
    ram: 0x2000_0000..0x2004_2000,
    boot_sections: "MEMORY { BOOT2 : ORIGIN = 0x10000000, LENGTH = 256 }
        SECTIONS { .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2 } INSERT BEFORE .text;",
    packer: Packer::Uf2(0xe48b_ff56),
};

/// UF2's number for an RP2350 that runs secure Arm code.
pub const RP2350_FAMILY: u32 = 0xe48b_ff59;

const RP2350: Chip = Chip {
    target: "thumbv8m.main-none-eabihf",
    flash: 0x1000_0000..0x103f_7000,
    // Copying a UF2 file may overwrite the last sector, with the block for erratum E10.
    saves: 0x103f_7000..0x1040_0000 - 4 * KB,
    sector: 4 * KB,
    ram: 0x2000_0000..0x2008_2000,
    boot_sections: "SECTIONS { .start_block : ALIGN(4) { KEEP(*(.start_block)); } > FLASH }
        INSERT AFTER .vector_table;
        _stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);",
    packer: Packer::Uf2(RP2350_FAMILY),
};

const NRF51822: Chip = Chip {
    target: "thumbv6m-none-eabi",
    flash: 0..224 * KB,
    saves: 224 * KB..256 * KB,
    sector: KB,
    ram: 0x2000_0000..0x2000_4000,
    boot_sections: "",
    packer: Packer::Hex,
};

const NRF52833: Chip = Chip {
    target: "thumbv7em-none-eabihf",
    flash: 0..384 * KB,
    saves: 384 * KB..512 * KB,
    sector: 4 * KB,
    ram: 0x2000_0000..0x2002_0000,
    ..NRF51822
};
