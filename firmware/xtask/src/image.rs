//! From a board's crate to the file that its user copies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use object::read::elf::ElfFile32;
use object::{LittleEndian as Le, Object, ObjectSymbol};

use crate::pack::segments;
use crate::table::{Board, PICO};
use crate::{root, toolchain};

/// A built image.
#[derive(Clone)]
pub struct Image {
    /// The file to copy to the board.
    pub packed: PathBuf,
    /// The same program with its symbols and log strings.
    pub elf: PathBuf,
    /// Bytes of flash.
    pub flash: u64,
    /// Bytes of static RAM.
    pub ram: u64,
}

/// A program in a board's `examples` folder, which is built as the board is but does not ship.
pub struct Example(pub &'static Board, pub &'static str);

/// The cycle benchmark.
pub const CYCLES: Example = Example(&PICO, "cycles");

impl Example {
    /// Writes the image into `target/firmware/examples`.
    pub fn build(&self) -> Result<Image> {
        let Self(board, name) = self;
        let elf = toolchain::compile(board, Some(name))?;
        board.write_image(&elf, &format!("examples/{}-{name}", board.name))
    }
}

impl Board {
    /// Writes the image into `target/firmware`, once in a process however often it is
    /// asked for. Fails if it is over budget.
    pub fn build(&self) -> Result<Image> {
        static BUILT: Mutex<BTreeMap<&str, Image>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(image) = built.get(self.name) {
            return Ok(image.clone());
        }
        let name = format!("gridfall-{}", self.name);
        // The linker holds it to its flash.
        let image = self.write_image(&toolchain::compile(self, None)?, &name)?;
        ensure!(image.ram <= self.ram_budget, "{name}: {} bytes of RAM is over budget", image.ram);
        built.insert(self.name, image.clone());
        Ok(image)
    }

    fn write_image(&self, bytes: &[u8], name: &str) -> Result<Image> {
        let flash = segments(bytes)?.iter().map(|(_, data)| data.len() as u64).sum();
        let file = ElfFile32::<Le>::parse(bytes)?;
        let stack_top = file.symbol_by_name("_stack_start").context("the image has no stack")?;
        let ram = self.chip.ram.end - stack_top.address();
        let path = |extension| root().join(format!("target/firmware/{name}.{extension}"));
        let (packed, elf) = (path(self.chip.packer.extension()), path("elf"));
        write_if_changed(&packed, &self.chip.packer.pack(bytes)?)?;
        write_if_changed(&elf, bytes)?;
        Ok(Image { packed, elf, flash, ram })
    }
}

/// An emulator may be reading a file that is already up to date.
pub fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let written = fs::create_dir_all(path.with_file_name("")).and(fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}
