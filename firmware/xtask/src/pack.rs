//! From an ELF to the file that a boot loader takes.

use anyhow::{Context, Result};
use ihex::Record;
use object::LittleEndian as Le;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};

use crate::table::Packer;
use crate::uf2;

impl Packer {
    pub(crate) const fn extension(&self) -> &'static str {
        match self {
            Self::Uf2(_) => "uf2",
            Self::Hex => "hex",
        }
    }

    pub(crate) fn pack(&self, elf: &[u8]) -> Result<Vec<u8>> {
        match *self {
            Self::Uf2(family) => uf2::pack(elf, family),
            Self::Hex => Ok(ihex::create_object_file_representation(&hex(&segments(elf)?))?.into()),
        }
    }
}

/// What goes into flash, and where.
pub fn segments(elf: &[u8]) -> Result<Vec<(u32, &[u8])>> {
    let headers = ElfFile32::<Le>::parse(elf)?.elf_program_headers().iter();
    headers
        .filter(|header| header.p_type(Le) == PT_LOAD && header.p_filesz(Le) > 0)
        .map(|header| Ok((header.p_paddr(Le), header.data(Le, elf).ok().context("a cut-off ELF")?)))
        .collect()
}

/// No record crosses a multiple of 16, and so none crosses into the next 64 KB.
fn hex(segments: &[(u32, &[u8])]) -> Vec<Record> {
    let (mut records, mut page) = (Vec::new(), 0);
    for &(mut address, mut data) in segments {
        while let Some(bytes @ [_, ..]) =
            data.split_off(..data.len().min(16 - address as usize % 16))
        {
            let upper = (address >> 16) as u16;
            if std::mem::replace(&mut page, upper) != upper {
                records.push(Record::ExtendedLinearAddress(upper));
            }
            records.push(Record::Data { offset: address as u16, value: bytes.to_vec() });
            address += bytes.len() as u32;
        }
    }
    records.push(Record::EndOfFile);
    records
}

#[cfg(test)]
mod tests {
    #[test]
    fn hex_goes_past_64_kb() {
        let records = super::hex(&[(0xfffe, &[1, 2, 3]), (0x1000_1014, &[4])]);
        let text = ihex::create_object_file_representation(&records).unwrap();
        let expected = ":02FFFE000102FE :020000040001F9 :0100000003FC :020000041000EA \
            :0110140004D7 :00000001FF ";
        assert_eq!(text.replace('\n', " "), expected);
    }
}
