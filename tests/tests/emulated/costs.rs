//! The manual's table of what each part costs, measured on the programs in `tests/costs`.
//! `tests/run costs` prints it.

use gridfall_xtask::{build_costs, install};
use object::{Object, ObjectSegment, ObjectSymbol};

const MANUAL: &str = include_str!("../../../docs/porting.md");

/// Each program, and its row's first words.
const ROWS: [(&str, &str); 11] = [
    ("swap", "The swap check"),
    ("chain", "A domino chain"),
    ("game", "Match-3 with no display"),
    ("judges", "Both judges"),
    ("classic_24", "Classic, with one size of gem"),
    ("classic_saves", "Classic, with one size and saves"),
    ("classic", "Classic, with every size"),
    ("own", "Classic and a mode of your own"),
    ("all", "All four modes"),
    ("all_saves", "All four, with saves"),
    ("whole", "All four, with saves and both judges"),
];

/// Parts of the names of what Classic alone must not link.
const OF_OTHER_MODES: [&str; 9] = [
    "blast",
    "levels",
    "dominoes",
    "4leds",
    "received",
    "6domino",
    "Special",
    "paint_special",
    "6screen4grid",
];

/// Its bytes of flash and of RAM.
fn measure(program: &std::path::Path) -> [u64; 2] {
    let bytes = std::fs::read(program).unwrap();
    let elf = object::File::parse(&*bytes).unwrap();
    // What a segment holds in the file is what is written to the flash.
    let flash = elf.segments().map(|segment| segment.file_range().1).sum();
    if program.ends_with("classic") {
        for name in elf.symbols().filter_map(|symbol| symbol.name().ok()) {
            assert!(!OF_OTHER_MODES.iter().any(|part| name.contains(part)), "Classic links {name}");
        }
    }

    // A panic halts, so a program that never ends has failed.
    let qemu = install::program("qemu-system-arm", "qemu-system-arm", "qemu").unwrap();
    let mut run = std::process::Command::new("timeout");
    run.arg("300").arg(qemu.get_program()).args([
        "-M",
        "mps2-an385",
        "-display",
        "none",
        "-semihosting",
    ]);
    let output = run.arg("-kernel").arg(program).output().unwrap();
    assert!(output.status.success(), "{}: {output:?}", program.display());
    [flash, u32::from_le_bytes(output.stdout.try_into().unwrap()).into()]
}

/// The last two figures of the manual's row.
fn stated(row: &str) -> Vec<u64> {
    let line = MANUAL.lines().find(|line| line.starts_with(&format!("| {row} |"))).expect(row);
    line.split('|').filter_map(|cell| cell.trim().replace(',', "").parse().ok()).collect()
}

#[test]
fn no_part_costs_more_than_the_manual_says() {
    let folder = build_costs().unwrap();
    let empty = measure(&folder.join("empty"));
    let measured = ROWS.map(|(program, row)| {
        let [flash, ram] = measure(&folder.join(program));
        let costs = [flash - empty[0], ram];
        println!("| {row} | {} | {} |", costs[0], costs[1]);
        (row, costs)
    });
    for (row, costs) in measured {
        let stated = stated(row);
        let is_within = |i: usize| 100 * costs[i] <= 102 * stated[i];
        assert!(
            is_within(0) && is_within(1),
            "{row} takes {costs:?}, and the manual says {stated:?}"
        );
    }
}
