//! The core's cycles on a Cortex-M0+, as rp2040js counts them, and the micro:bit's
//! instructions for each byte of its serial line, as QEMU traces them.

use gridfall_tests::{Dice, diamond, domino};
use gridfall_xtask::emulator::{Emulator, Pico, Qemu};
use gridfall_xtask::{CYCLES, MICROBIT, PICO};

/// In the order of the image's job numbers.
const JOBS: [&str; 14] = [
    "One swap check",
    "Listing all legal moves",
    "A whole move",
    "Each fallen domino, 32x32 and 70% filled",
    "The same, packed",
    "The same, packed, 500x500",
    "The same, packed, 500x500 and full",
    "Each byte of a 500x500 grid's rows, into the port",
    "Each byte of its answer, out of the port",
    "A full 500x500 case through the port, first byte in to last byte out",
    "Blast: a whole move, from the swap to the board at rest, with no drawing",
    "Blast: a hint",
    "Blast: an undo, for each swap that it replays",
    "Blast: dealing a level",
];

fn main() {
    core_cycles();
    full_grid_over_usb();
    console_instructions();
}

/// The shipped image, with its USB stack, keys and screen.
fn full_grid_over_usb() {
    let mut case = domino::Case::random(&mut Dice::new(1), 500, 500, 100);
    case.push = (250, 250);
    let (input, answer) = domino::judge(&[case]);
    let mut board = Pico::boot(&PICO.build().unwrap().packed).unwrap();
    board.run(700).unwrap();
    board.send(input.as_bytes()).unwrap();
    let mut output = Vec::new();
    let ms = (1..10_000).find(|_| {
        board.run(1).unwrap();
        output.extend(board.received().unwrap());
        output.len() >= answer.len()
    });
    assert!(output == answer.as_bytes());
    println!("\nPico: a full 500x500 grid over USB in {} ms", ms.unwrap());
}

/// All that the shipped image does for a stream of Diamond cases, interrupts included.
fn console_instructions() {
    let trace = concat!(env!("CARGO_TARGET_TMPDIR"), "/microbit.trace");
    let options = ["-singlestep", "-d", "exec,nochain", "-D", trace];
    let mut board = Qemu::boot(&MICROBIT.build().unwrap().packed, &options).unwrap();
    let mut dice = Dice::new(1);
    let (input, answer) = diamond::judge(&[(); 50].map(|()| diamond::Case::any(&mut dice)));
    let traced = || std::fs::metadata(trace).unwrap().len() as usize;

    let (start, mut output) = (traced(), Vec::new());
    board.send(input.as_bytes()).unwrap();
    while output.len() < answer.len() {
        board.run(1).unwrap();
        output.extend(board.received().unwrap());
    }
    let end = traced();
    drop(board);
    assert_eq!(output, answer.as_bytes());
    let lines = std::fs::read(trace).unwrap()[start..end].iter().filter(|&&b| b == b'\n').count();
    std::fs::remove_file(trace).unwrap();
    println!("\nmicro:bit: {} instructions a byte", lines / input.len());
}

fn core_cycles() {
    let mut chip = Pico::boot(&CYCLES.build().unwrap().packed).unwrap();
    let is_done = |chip: &mut Pico| {
        chip.run(100).unwrap();
        chip.marks().unwrap().last().is_some_and(|mark| mark[1] == u64::from(u32::MAX))
    };
    assert!((0..300).any(|_| is_done(&mut chip)), "the image did not finish");

    let mut totals = [(0, 0, 0); JOBS.len()];
    for &[[start, ..], [end, job, units]] in chip.marks().unwrap().as_chunks().0 {
        totals[job as usize].0 += end - start;
        totals[job as usize].1 += units;
        totals[job as usize].2 = totals[job as usize].2.max(end - start);
    }
    // The whole case's answer is the one that was timed by itself.
    totals[9].0 += totals[8].0;
    println!("| Job | Mean cycles |\n|---|--:|");
    for (job, (cycles, units, _)) in JOBS.into_iter().zip(totals) {
        println!("| {job} | {} |", cycles.div_ceil(units));
    }
    let (_, moves, longest) = totals[10];
    println!("\nBlast: the longest of {moves} moves takes {longest} cycles");
    println!("Blast: the longest hint takes {} cycles", totals[11].2);
}
