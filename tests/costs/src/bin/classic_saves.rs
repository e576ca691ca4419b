#![no_std]
#![no_main]

use gridfall_app::{Classic, Handheld, Setup};
use gridfall_costs::{Display, keys, play_with_saves};

gridfall_costs::program!({
    let setup = Setup::with_gems_of::<24, _>(keys(), &Display).expect("usable keys and display");
    let mut handheld = Handheld::<Classic>::new(setup);
    play_with_saves(&mut handheld, |_, _| ());
});
