#![no_std]
#![no_main]

use gridfall_app::{Blast, Classic, Dominoes, Handheld, Levels, Setup};
use gridfall_costs::{Display, keys, play};

gridfall_costs::program!({
    let setup = Setup::new(keys(), &Display).expect("usable keys and display");
    let mut handheld = Handheld::<(Classic, Levels, Dominoes, Blast)>::new(setup);
    play(&mut handheld, |_, _| ());
});
