//! From a board's crate to the file that its user copies.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian as Le, Object, ObjectSection};

use crate::root;
use crate::toolchain::compile;

const RAM: std::ops::Range<u64> = 0x2000_0000..0x3000_0000;

/// A board, and what its image may use.
pub struct Board {
    /// Its folder under `firmware/boards`; its crate is `gridfall-` and this.
    pub name: &'static str,
    /// Bytes of flash.
    pub flash_budget: u64,
    /// Bytes of static RAM and stack together.
    pub ram_budget: u64,
    extension: &'static str,
    pack: fn(&[u8]) -> Result<Vec<u8>>,
}

/// The Raspberry Pi Pico.
pub const PICO: Board = Board {
    name: "pico",
    flash_budget: 64 << 10,
    ram_budget: 16 << 10,
    extension: "uf2",
    pack: uf2,
};

/// The BBC micro:bit v1.
pub const MICROBIT: Board = Board {
    name: "microbit-v1",
    flash_budget: 40 << 10,
    ram_budget: 12 << 10,
    extension: "hex",
    pack: hex,
};

/// The cycle benchmark, which is no product.
pub const CYCLES: Board = Board { name: "cycles", ..PICO };

/// Every board that ships.
pub const BOARDS: [Board; 2] = [PICO, MICROBIT];

/// A built image.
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

impl Board {
    /// Writes the image into `target/firmware`. Fails if it is over budget.
    pub fn build(&self) -> Result<Image> {
        let name = format!("gridfall-{}", self.name);
        let bytes = fs::read(compile(self.name, &name)?)?;
        let flash = segments(&bytes)?.iter().map(|(_, data)| data.len() as u64).sum();
        let file = ElfFile32::<Le>::parse(&*bytes)?;
        let ram = file.sections().filter(|s| RAM.contains(&s.address())).map(|s| s.size()).sum();
        ensure!(flash <= self.flash_budget, "{name}: {flash} bytes of flash is over budget");
        ensure!(ram <= self.ram_budget, "{name}: {ram} bytes of RAM is over budget");

        let folder = root().join("target/firmware");
        let [packed, elf] = [self.extension, "elf"].map(|end| folder.join(format!("{name}.{end}")));
        fs::create_dir_all(&folder)?;
        for (path, contents) in [(&packed, &(self.pack)(&bytes)?), (&elf, &bytes)] {
            // An emulator may be reading an image that is already up to date.
            if fs::read(path).is_ok_and(|old| old == *contents) {
                continue;
            }
            fs::write(path, contents)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Image { packed, elf, flash, ram })
    }
}

/// What goes into flash, and where.
fn segments(elf: &[u8]) -> Result<Vec<(u32, &[u8])>> {
    let headers = ElfFile32::<Le>::parse(elf)?.elf_program_headers().iter();
    headers
        .filter(|header| header.p_type(Le) == PT_LOAD && header.p_filesz(Le) > 0)
        .map(|header| Ok((header.p_paddr(Le), header.data(Le, elf).ok().context("a cut-off ELF")?)))
        .collect()
}

fn uf2(elf: &[u8]) -> Result<Vec<u8>> {
    let mut packed = Vec::new();
    let chip = elf2flash_core::boards::RP2040;
    elf2flash_core::elf2uf2(elf, &mut packed, &chip, elf2flash_core::NoProgress)?;
    Ok(packed)
}

fn hex(elf: &[u8]) -> Result<Vec<u8>> {
    let mut records = Vec::new();
    for (start, data) in segments(elf)? {
        for (address, bytes) in (start..).step_by(16).zip(data.chunks(16)) {
            let offset = address.try_into().context("the image goes past the first 64 KB")?;
            records.push(ihex::Record::Data { offset, value: bytes.to_vec() });
        }
    }
    records.push(ihex::Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?.into_bytes())
}
