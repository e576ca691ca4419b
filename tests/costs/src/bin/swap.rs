#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_core::Pos;
use gridfall_core::diamond::{Board, Gem, Swap};

static BOARD: Board = Board::new([[Gem::Red; 8]; 8]);
static SWAP: Swap = Swap(Pos::new(0, 0), Pos::new(0, 1));

gridfall_costs::program!({
    let (board, swap) = black_box((&BOARD, &SWAP));
    board.check(*swap)
});
