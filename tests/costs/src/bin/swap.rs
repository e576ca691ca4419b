#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Gem, Swap};

/// All zeros, and in RAM as a real board is, so that it does not count as flash.
#[unsafe(link_section = ".bss.input")]
static INPUT: (Board, Swap) =
    (Board::new([[Gem::Red; 8]; 8]), Swap(Pos::new(0, 0), Pos::new(0, 0)));

gridfall_costs::program!({
    let (board, swap) = black_box(&INPUT);
    board.check(*swap)
});
