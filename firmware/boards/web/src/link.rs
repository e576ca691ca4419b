//! Links to a game, which name its mode and its seed.

use core::fmt::Write;

use gridfall_app::{Command, Micros};

use crate::board;
use crate::page::{self, INPUT_LEN, Output};

/// Goes to a game of the mode whose name is the input, or of the first mode if the input is
/// empty. Tells whether there is such a mode.
#[unsafe(no_mangle)]
extern "C" fn follow_link(has_seed: bool, seed: u32, now: Micros) -> bool {
    let (handheld, mut buffer) = (&mut board().handheld, [0; INPUT_LEN]);
    let name = page::input(&mut buffer);
    let mode = handheld
        .view()
        .modes()
        .find(|mode| name.is_empty() || name.eq_ignore_ascii_case(mode.name().as_bytes()));
    let Some(mode) = mode else { return false };
    handheld.command(Command::Request(mode, has_seed.then_some(seed)), now, drop);
    true
}

/// Outputs the query of a link to the game that the player is looking at.
#[unsafe(no_mangle)]
extern "C" fn write_link() {
    let (mode, seed) = board().handheld.view().link();
    let _ = write!(Output, "mode={}", mode.name());
    let _ = seed.map(|seed| write!(Output, "&seed={seed}"));
}
