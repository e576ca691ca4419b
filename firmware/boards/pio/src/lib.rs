//! What the Picos' HALs need of the crate `pio`.
//!
//! The real crate also has an assembler, whose parser generator takes longer to compile
//! than all the rest of a Pico. To use `pio_asm!`, remove the patch from the boards'
//! `Cargo.toml`.

#![no_std]

pub use pio_core::*;
