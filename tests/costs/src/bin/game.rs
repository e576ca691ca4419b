#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_core::diamond::Game;

gridfall_costs::program!({
    let mut game = Game::new(black_box(2003));
    while let Some(swap) = game.board().hint() {
        black_box(game.play(swap));
    }
    game.score()
});
