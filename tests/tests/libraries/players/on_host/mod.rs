//! The firmware on the host, wired as the boards wire it.

pub mod console;
pub mod handheld;
