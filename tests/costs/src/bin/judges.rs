#![no_std]
#![no_main]

use gridfall_app::{Link, PackedChain, packed_capacity};
use gridfall_costs::{Cable, moments};

gridfall_costs::program!({
    let mut chain = PackedChain::<{ packed_capacity(64, 64) }, 1024>::new();
    let mut link = Link::new(Cable::with_cases(), &mut chain, 64);
    moments().filter(|&(now, _)| link.poll(now)).count()
});
