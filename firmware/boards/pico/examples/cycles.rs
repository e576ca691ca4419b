//! Runs each job of the core between two breakpoints, at which the emulator
//! notes its cycle count. It is built as the boards are, so it times their code.

#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_app::Port;
use gridfall_core::diamond::{Game, Swap};
use gridfall_core::domino::{
    Cell, Chain, ChainIn, Fixed, Layout, Packed, PackedChain, capacity, packed_capacity,
};
use gridfall_core::play::{Blast, Command, Midend, Mode, Mood};
use gridfall_core::{Direction, Pos};
use gridfall_runtime as _;
use oorandom::Rand32;

// SAFETY: the linker script keeps this section for the second-stage boot loader alone.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const BOARDS: u32 = 200;
const BLAST_GAMES: u32 = 4;
const SIDE: usize = 500;
const BYTES: usize = packed_capacity(SIDE, SIDE);
const QUEUE: usize = 8192;
/// The bytes of a USB packet.
const PACKET: usize = 64;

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
    static mut CHAIN: Chain<{ capacity(32, 32) }, 1024> = Chain::new();
    static mut PACKED: PackedChain<BYTES, QUEUE> = PackedChain::new();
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

        let mut stands = [false; 32 * 32];
        stands.iter_mut().enumerate().for_each(|(i, it)| *it = i == 16 * 33 || below(10) < 7);
        let direction = Direction::ALL[below(8)];
        topple(3, CHAIN, 32, |i| stands[i], direction);
        topple(4, PACKED, 32, |i| stands[i], direction);
    }
    topple(5, PACKED, SIDE, |_| below(10) < 7, Direction::East);
    topple(6, PACKED, SIDE, |_| true, Direction::East);

    let mut port = Port::with_chain(PACKED, SIDE);
    port.receive(&mut &b"500 500\n"[..], 0);
    send_rows(7, &mut port, 1, || below(10) < 7);
    port.restart();

    time(9, 0, || port.receive(&mut &b"500 500\n"[..], 0));
    send_rows(9, &mut port, 0, || true);
    time(9, 1, || port.receive(&mut &b"250 250 E\n"[..], 0));
    time(8, capacity(SIDE, SIDE), || take_answer(&mut port));
    (0..BLAST_GAMES).for_each(play_blast);
    mark(usize::MAX, 0);
    loop {
        cortex_m::asm::wfi();
    }
}

/// Times a game that follows hints, which a copy of it buys, until a level's last move.
fn play_blast(seed: u32) {
    let give = |midend: &mut Midend<Blast>, commands: &[Command]| {
        commands.iter().for_each(|&command| midend.command(command, 0, &mut drop));
    };
    let mut midend = Midend::new();
    give(&mut midend, &[Command::Deal(Mode::Blast, seed), Command::Cancel]);
    let mut swaps = 0;
    while midend.view().moves_left > Some(1) {
        let mut copy = midend.clone();
        time(11, 1, || give(&mut copy, &[Command::Hint]));
        let [from, to] = copy.view().hint.unwrap();
        if swaps == 13 && copy.view().moves_left > Some(1) {
            time(12, swaps - 1, || give(&mut copy, &[Command::Undo]));
        }
        time(10, 1, || {
            give(&mut midend, &[Command::Point(from), Command::Point(to), Command::Skip])
        });
        swaps += 1;
        match midend.view().banner() {
            Some(banner) if banner.mood == Mood::Lesson => give(&mut midend, &[Command::Cancel]),
            Some(_) => {
                time(13, 1, || give(&mut midend, &[Command::Select, Command::Cancel]));
                swaps = 0;
            }
            None => {}
        }
    }
}

/// Times the fall of a square grid that is pushed at its centre.
fn topple<const B: usize, const Q: usize, L: Layout>(
    job: usize,
    chain: &mut ChainIn<Fixed<B, Q>, L>,
    side: usize,
    mut stands: impl FnMut(usize) -> bool,
    direction: Direction,
) {
    let cells = (0..side).flat_map(|row| (0..side).map(move |col| Pos::new(row, col)));
    let centre = Pos::new(side / 2, side / 2);
    chain.reset(side, side).unwrap();
    for (i, pos) in cells.clone().enumerate() {
        if stands(i) || pos == centre {
            chain.place(pos).unwrap();
        }
    }
    chain.push(centre, direction).unwrap();
    mark(job, 0);
    chain.run().unwrap();
    mark(job, 0);
    // The count is known only now, so it goes with a pair of marks that time nothing.
    let fallen = cells.filter(|&pos| matches!(chain.get(pos), Some(Cell::Fallen(_)))).count();
    time(job, fallen, || ());
}

/// Times the rows of a full-size grid as they arrive in packets, with `units` for each byte.
fn send_rows(
    job: usize,
    port: &mut Port<BYTES, QUEUE, Packed>,
    units: usize,
    mut stands: impl FnMut() -> bool,
) {
    let mut text = (0..SIDE).flat_map(|_| 0..=SIDE).map(|col| match col {
        SIDE => b'\n',
        _ if stands() => b'X',
        _ => b'.',
    });
    let mut packet = [0; PACKET];
    while let len @ 1.. = packet.iter_mut().zip(&mut text).map(|(to, byte)| *to = byte).count() {
        time(job, units * len, || port.receive(&mut &packet[..len], 0));
    }
    assert!(port.pending().is_empty());
}

fn take_answer(port: &mut Port<BYTES, QUEUE, Packed>) {
    let mut sent = 0;
    while let len @ 1.. = black_box(port.pending()).len().min(PACKET) {
        port.consume(len);
        sent += len;
    }
    assert!(sent == capacity(SIDE, SIDE));
}
