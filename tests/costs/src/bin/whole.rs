#![no_std]
#![no_main]

use core::hint::black_box;

use gridfall_app::{Handheld, Link, PackedChain, Setup, packed_capacity};
use gridfall_costs::{Cable, Display, keys, play_with_saves};

gridfall_costs::program!({
    let mut chain = PackedChain::<{ packed_capacity(64, 64) }, 1024>::new();
    let mut link = Link::new(Cable::with_cases(), &mut chain, 64);
    let setup = Setup::new(keys(), &Display).expect("usable keys and display");
    let mut handheld = <Handheld>::new(setup);
    play_with_saves(&mut handheld, |handheld, now| {
        let _ = black_box(handheld.serve_link(&mut link, &mut Display, now, drop));
    });
});
