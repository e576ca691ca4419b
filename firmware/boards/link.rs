//! Every board's build script: links by the board's row of `table.rs`, and with defmt.

#[expect(dead_code, unreachable_pub, reason = "the rest of a row is for `cargo firmware`")]
mod table;

use std::path::PathBuf;

/// The stack takes all that the statics leave, below them. So an overflow runs off
/// the start of RAM and faults, where it would otherwise overwrite them.
const STACK: &str = "SECTIONS { .stack (NOLOAD) : {
    _stack_end = .;
    . += (LENGTH(RAM) - SIZEOF(.data) - SIZEOF(.bss) - SIZEOF(.uninit) - 16) & ~7;
    _stack_start = .;
} > RAM } INSERT BEFORE .data;";

/// The image cannot reach the saves: it must fit in `FLASH`, which ends before them.
const SAVES: &str = "_saves_start = ORIGIN(SAVES);
_saves_end = ORIGIN(SAVES) + LENGTH(SAVES);
ASSERT(ORIGIN(FLASH) + LENGTH(FLASH) <= _saves_start, \"the program's flash overlaps the saves\");";

fn main() {
    let name = env!("CARGO_PKG_NAME").trim_start_matches("gridfall-");
    let Some(board) = table::BOARDS.iter().find(|board| board.name == name) else {
        return println!("cargo::error=BOARDS in firmware/boards/table.rs has no {name:?}");
    };
    let table::Chip { flash, saves, ram, boot_sections, .. } = &board.chip;
    let region = |name, range: &std::ops::Range<u64>| {
        format!("{name} : ORIGIN = {:#x}, LENGTH = {}", range.start, range.end - range.start)
    };
    let regions = [region("FLASH", flash), region("SAVES", saves), region("RAM", ram)].join("\n");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    let script = format!("MEMORY {{\n{regions}\n}}\n{boot_sections}\n{STACK}\n{SAVES}");
    std::fs::write(folder.join("memory.x"), script).expect("a writable target folder");

    // This comes before the folder of a HAL that brings a `memory.x` of its own.
    println!("cargo::rustc-link-search={}", folder.display());
    // `--nmagic` keeps the ELF's own header out of the flash image.
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg={argument}");
    }
    println!("cargo::rerun-if-changed=../table.rs");
}
