//! The files that users copy.

use std::collections::BTreeMap;

use gridfall_tests::probe::Probe;
use gridfall_xtask::{BOARDS, MICROBIT, root};
use object::{Object, ObjectSection, SectionKind};

use crate::rig::image;

#[test]
fn the_hex_holds_the_elfs_bytes_at_their_addresses() {
    let (image, mut flashed) = (image(&MICROBIT), BTreeMap::new());
    let hex = std::fs::read_to_string(&image.packed).unwrap();
    let mut page = 0;
    for line in hex.strip_suffix(":00000001FF\n").unwrap().lines() {
        let record = hex::decode(&line[1..]).unwrap();
        assert_eq!(record.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)), 0);
        match record[..] {
            [2, 0, 0, 4, high, low, _] => page = u64::from(u16::from_be_bytes([high, low])) << 16,
            [len, high, low, 0, ref data @ .., _] if usize::from(len) == data.len() => {
                let address = page + u64::from(u16::from_be_bytes([high, low]));
                flashed.extend((address..).zip(data.iter().copied()));
            }
            _ => panic!("{line}"),
        }
    }

    let (elf, mut expected) = (std::fs::read(&image.elf).unwrap(), BTreeMap::new());
    for section in object::File::parse(&*elf).unwrap().sections() {
        let address = match section.kind() {
            // Start-up copies it from here to RAM. It holds code too.
            _ if section.name() == Ok(".data") => {
                Probe::new(&image.elf).symbol("__sidata").unwrap().into()
            }
            SectionKind::Text | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => {
                section.address()
            }
            _ => continue,
        };
        expected.extend((address..).zip(section.data().unwrap().iter().copied()));
    }
    assert!(flashed == expected && flashed.len() as u64 == image.flash);
}

#[test]
fn no_image_grows_with_the_path_of_the_project_or_of_cargo() {
    let project = root().join("core/src").display().to_string();
    for board in BOARDS {
        let elf = std::fs::read(&image(board).elf).unwrap();
        let file = object::File::parse(&*elf).unwrap();
        let text =
            String::from_utf8_lossy(file.section_by_name(".rodata").unwrap().data().unwrap());
        assert!(text.contains("core/src/judge/"), "{} names no file", board.name);
        assert!(!text.contains(&project) && !text.contains("registry/src"), "{}", board.name);
    }
}
