#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_core::domino::{Chain, capacity};
use gridfall_core::{Direction, Pos};

gridfall_costs::program!({
    let (mut chain, pos) = (Chain::<{ capacity(32, 32) }, 1024>::new(), black_box(Pos::new(0, 0)));
    let _ = black_box(chain.reset(black_box(32), black_box(32)));
    let _ = black_box(chain.place(pos));
    let _ = black_box(chain.push(pos, black_box(Direction::East)));
    let _ = black_box(chain.run());
    black_box(chain.text()).len()
});
