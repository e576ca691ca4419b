//! Links for the machine that runs each target. All get a micro:bit v1's flash and RAM.

use std::env::var;

const RAM: u32 = 16 * 1024;
/// It comes first, so that an overflow runs off the start of RAM and not into the heap.
const STACK: u32 = 10 * 1024;

const CORTEX_M: &str = "_stack_end = ORIGIN(STACK); _stack_start = ORIGIN(RAM);";
const RISC_V: &str = "REGION_ALIAS(REGION_TEXT, FLASH); REGION_ALIAS(REGION_RODATA, FLASH);
    REGION_ALIAS(REGION_DATA, RAM); REGION_ALIAS(REGION_BSS, RAM);
    REGION_ALIAS(REGION_HEAP, RAM); REGION_ALIAS(REGION_STACK, STACK);";

fn main() {
    let (flash, ram, runtime): (u32, u32, _) = match &*var("TARGET").expect("Cargo sets it") {
        "thumbv6m-none-eabi" | "thumbv7em-none-eabihf" => (0, 0x2000_0000, CORTEX_M),
        "thumbv8m.main-none-eabihf" => (0x1000_0000, 0x3800_0000, CORTEX_M),
        "riscv32imac-unknown-none-elf" => (0x8000_0000, 0x8010_0000, RISC_V),
        other => return println!("cargo::error=there is no memory map for {other}"),
    };
    let script = format!(
        "MEMORY {{
            FLASH : ORIGIN = {flash}, LENGTH = 256K
            STACK : ORIGIN = {ram}, LENGTH = {STACK}
            RAM : ORIGIN = {ram} + {STACK}, LENGTH = {RAM} - {STACK}
        }}
        {runtime}"
    );
    let folder = var("OUT_DIR").expect("Cargo sets it");
    std::fs::write(format!("{folder}/memory.x"), script).expect("a writable target folder");

    println!("cargo::rustc-link-search={folder}");
    // cortex-m-rt's `link.x` includes it, and riscv-rt's does not.
    if runtime == RISC_V {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    for argument in ["--nmagic", "-Tlink.x", "-Tembedded-test.x"] {
        println!("cargo::rustc-link-arg={argument}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
