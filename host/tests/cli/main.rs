//! The command from outside: one module for each of its jobs.

mod check;
mod common;
mod contestant;
mod destination;
mod generate;
mod help;
mod key_map;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod port;
mod show;
mod solve;
mod suite;
mod validate;
