//! Runs each job of the core between two breakpoints, at which the emulator
//! notes its cycle count. It is built as the boards are, so it times their code.

#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_core::diamond::{Game, Swap};
use gridfall_core::domino::{Chain, capacity};
use gridfall_core::{Direction, Pos};
use gridfall_runtime as _;
use oorandom::Rand32;

// SAFETY: the linker script keeps this section for the second-stage boot loader alone.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const BOARDS: u32 = 200;
type Dominoes = Chain<{ capacity(32, 32) }, 1024>;

/// `job` numbers the rows of `tests/benches/cycles.rs`, and `units` is what its
/// cycles are divided by.
#[inline(always)]
fn mark(job: usize, units: usize) {
    // SAFETY: the emulator reads the registers and goes on.
    unsafe { core::arch::asm!("bkpt", in("r0") job, in("r1") units) };
}

#[inline(never)]
fn time<R>(job: usize, units: usize, work: impl FnOnce() -> R) {
    mark(job, 0);
    black_box(black_box(work)());
    mark(job, units);
}

#[rp2040_hal::entry]
fn main() -> ! {
    static mut CHAIN: Dominoes = Chain::new();
    let mut random = Rand32::new(1);
    let mut below = |n: usize| random.rand_range(0..n as u32) as usize;
    for seed in 0..BOARDS {
        let mut game = Game::<8, 8, 1>::deal(seed, 6).unwrap();
        let board = *game.board();
        for _ in 0..10 {
            let (i, j) = (below(8), below(7));
            let swaps = [
                Swap(Pos::new(i, j), Pos::new(i, j + 1)),
                Swap(Pos::new(j, i), Pos::new(j + 1, i)),
            ];
            let swap = swaps[below(2)];
            time(0, 1, || board.check(swap));
        }
        time(1, 1, || board.legal_moves().for_each(|swap| _ = black_box(swap)));
        let swap = board.legal_moves().nth(below(board.legal_moves().count())).unwrap();
        time(2, 1, || game.play(swap));

        CHAIN.reset(32, 32).unwrap();
        let centre = Pos::new(16, 16);
        let cells = (0..32 * 32).map(|i| Pos::new(i / 32, i % 32));
        cells
            .filter(|&pos| pos == centre || below(10) < 7)
            .for_each(|pos| CHAIN.place(pos).unwrap());
        let standing = |chain: &Dominoes| chain.text().iter().filter(|&&cell| cell == b'X').count();
        let before = standing(CHAIN);
        CHAIN.push(centre, Direction::ALL[below(8)]).unwrap();
        mark(3, 0);
        CHAIN.run().unwrap();
        mark(3, 0);
        // The count is known only now, so it goes with a pair of marks that time nothing.
        time(3, before - standing(CHAIN), || ());
    }
    mark(usize::MAX, 0);
    loop {
        cortex_m::asm::wfi();
    }
}
