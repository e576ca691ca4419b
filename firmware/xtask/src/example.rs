//! `firmware/example`, which is built as a newcomer builds it: by plain Cargo, outside the checkout.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::image::write_if_changed;
use crate::toolchain::{core_source_if_no_target, run};
use crate::{MICROBIT_V2, Packer, root};

const FOLDER: &str = "firmware/example";
const TARGET: &str = MICROBIT_V2.chip.target;

/// Follows its README in a temporary folder, and returns the paths of the ELF and of a HEX file.
pub fn build_a_copy() -> Result<(PathBuf, PathBuf)> {
    let copy = tempfile::tempdir()?;
    for file in [".cargo/config.toml", "Cargo.lock", "memory.x", "src/main.rs"] {
        write_if_changed(&copy.path().join(file), &fs::read(root().join(FOLDER).join(file))?)?;
    }
    let manifest = fs::read_to_string(root().join(FOLDER).join("Cargo.toml"))?;
    let manifest = manifest.replace(r#""../../core""#, &format!("{:?}", root().join("core")));
    fs::write(copy.path().join("Cargo.toml"), manifest)?;

    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release"]).current_dir(&copy);
    // This folder outlives the copy, so that the dependencies are compiled only once.
    let target_dir = root().join("target/example");
    cargo.env("CARGO_TARGET_DIR", &target_dir);
    if let Some(source) = core_source_if_no_target(TARGET)? {
        cargo.arg("-Zbuild-std=core");
        cargo.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
    }
    run(&mut cargo)?;

    let elf = target_dir.join(TARGET).join("release/gridfall-example");
    let hex = elf.with_extension("hex");
    write_if_changed(&hex, &Packer::Hex.pack(&fs::read(&elf)?)?)?;
    Ok((elf, hex))
}
