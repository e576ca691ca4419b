#![no_std]
#![no_main]

#[path = "../../../../firmware/app/examples/own_game.rs"]
mod own_game;

use gridfall_app::{Classic, Handheld, Setup};
use gridfall_costs::{Display, keys, play};
use own_game::Orchard;

gridfall_costs::program!({
    let setup = Setup::new(keys(), &Display).expect("usable keys and display");
    let mut handheld = Handheld::<(Classic, Orchard)>::new(setup);
    play(&mut handheld, |_, _| ());
});
