//! Sets `fast_paths`, the one switch for code that spends flash and stack on a host's speed.
//!
//! It is on for 64-bit targets, unless `GRIDFALL_FAST_PATHS=off`. A Cargo feature would
//! not do: any crate in a build could change it for all the others.

use std::env::var;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(fast_paths)");
    println!("cargo::rerun-if-env-changed=GRIDFALL_FAST_PATHS");
    let is_allowed = match var("GRIDFALL_FAST_PATHS").as_deref() {
        Ok("off") => false,
        Ok("") | Err(_) => true,
        Ok(other) => panic!("GRIDFALL_FAST_PATHS must be `off` or unset, not `{other}`"),
    };
    if is_allowed && var("CARGO_CFG_TARGET_POINTER_WIDTH").is_ok_and(|bits| bits == "64") {
        println!("cargo::rustc-cfg=fast_paths");
    }
}
