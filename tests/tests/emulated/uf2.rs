//! `gridfall.uf2`, read as a boot ROM reads it.

use gridfall_xtask::{PICO, PICO2};

use crate::rig;

fn word(block: &[u8; 512], index: usize) -> u32 {
    u32::from_le_bytes(block.as_chunks().0[index])
}

#[test]
fn it_is_the_erratum_block_and_then_a_whole_transfer_for_each_chip() {
    let file = std::fs::read(rig::uf2()).unwrap();
    let own = [PICO2, PICO].map(|board| std::fs::read(&rig::image(&board).packed).unwrap());
    assert!(file == [&own[0][..512], &own[1], &own[0][512..]].concat());
    let (blocks, []) = file.as_chunks::<512>() else { panic!("a block is cut off") };
    for block in blocks {
        assert!(block.starts_with(b"UF2\nWQ]\x9e") && word(block, 127) == 0x0ab1_6f30);
    }

    // Flags, address, size, number, count and family.
    let header = |block| [2, 3, 4, 5, 6, 7].map(|index| word(block, index));
    assert_eq!(header(&blocks[0]), [0xa000, 0x10ff_ff00, 256, 0, 2, 0xe48b_ff57]);
    assert!(blocks[0][32..288] == [0xef; 256] && word(&blocks[0], 72) == 0x9957_e304);

    let transfers = [(0xe48b_ff56, own[1].len() / 512), (0xe48b_ff59, own[0].len() / 512 - 1)];
    let expected = transfers.into_iter().flat_map(|(family, count)| {
        let count = count as u32;
        (0..count).map(move |n| [0x2000, 0x1000_0000 + 256 * n, 256, n, count, family])
    });
    assert_eq!(Vec::from_iter(blocks[1..].iter().map(header)), Vec::from_iter(expected));
}
