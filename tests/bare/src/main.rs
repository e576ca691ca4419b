//! Links only if both solvers need no allocator and fit 16 KB of RAM.

#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_core::domino::{Chain, capacity};
use gridfall_core::judge::Parser;
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CHAIN: Chain<{ capacity(32, 32) }, 1024> = Chain::new();
    let (mut domino, mut diamond) = (Parser::domino(CHAIN, 32), Parser::diamond());
    loop {
        if let Ok(Some(_)) = domino.feed(&mut black_box(&[])) {
            black_box(domino.chain().run().is_ok());
        }
        if let Ok(Some(case)) = diamond.feed(&mut black_box(&[])) {
            black_box(case.answer());
        }
    }
}
