//! The core's cycles on a Cortex-M0+, as rp2040js counts them.

use gridfall_tests::emulator::Rp2040;
use gridfall_xtask::CYCLES;

/// In the order of the image's job numbers.
const JOBS: [&str; 5] = [
    "One swap check",
    "Listing all legal moves",
    "A whole move",
    "Each byte of a Diamond case, parsed and answered",
    "Each fallen domino, 32x32 and 70% filled",
];

fn main() {
    let mut chip = Rp2040::boot(&CYCLES.build().unwrap().packed);
    let is_done = |chip: &mut Rp2040| {
        chip.ask("run 100");
        chip.ask("marks").ends_with(&format!("{} 0", u32::MAX))
    };
    assert!((0..100).any(|_| is_done(&mut chip)), "the image did not finish");

    let mut totals = [(0, 0); JOBS.len()];
    for &[start, _, _, end, job, units] in chip.numbers("marks").as_chunks().0 {
        totals[job as usize].0 += end - start;
        totals[job as usize].1 += units;
    }
    println!("| Job | Mean cycles |\n|---|--:|");
    for (job, (cycles, units)) in JOBS.into_iter().zip(totals) {
        println!("| {job} | {} |", cycles.div_ceil(units));
    }
}
