//! The game's keys with no terminal between, so that thousands can be pressed.

#[path = "../../src/play/keys.rs"]
#[expect(dead_code, reason = "the keys' names are not needed")]
mod keys;

use crossterm::event::KeyCode;
use gridfall_core::play::{Command, Midend, Note};
use gridfall_tests::Dice;
use gridfall_tests::stakes::Referee;
use keys::{key, paste};

/// Keys, pastes and restarts with or without `--seed`, at random.
#[test]
fn no_key_and_no_restart_loses_a_game() {
    use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};
    let keys = [Up, Down, Left, Right, Char(' '), Char(' '), Enter, Esc, Backspace];
    let letters = "hunt7x?".chars().map(Char);
    let keys = Vec::from_iter(keys.into_iter().cycle().take(3 * keys.len()).chain(letters));
    let (mut dice, mut referee) = (Dice::new(30), Referee::default());
    let mut midend: Midend = Midend::new();
    for step in 0..40_000 {
        let (now, mut notes) = (step * 100_000, Vec::<Note>::new());
        referee.before(&midend.view());
        let commands = match dice.below(100) {
            0 => {
                let save = midend.save();
                midend = Midend::new();
                midend.load(&save).unwrap();
                referee.power_cycle(&midend.view());
                midend.start(dice.pick(&[None, Some(7)]), now, &mut |note| notes.push(note));
                Vec::new()
            }
            1 => paste(dice.pick(&["run it", "42\n"]), midend.view().page),
            _ => Vec::from_iter(key(dice.pick(&keys), midend.view().page)),
        };
        for &command in commands.iter().chain([&Command::Skip]) {
            midend.command(command, now, &mut |note| notes.push(note));
        }
        midend.tick(now, &mut |note| notes.push(note));
        referee.after(commands == [Command::Select], &notes, &midend.view());
    }
    assert!(referee.games_given_up > 20, "{}", referee.games_given_up);
}
