//! The game's keys with no terminal between, so that thousands can be pressed.

#[path = "../../src/play/keys.rs"]
#[expect(dead_code, reason = "the keys' names and the notice are not needed")]
mod keys;

use crossterm::event::KeyCode;
use gridfall_core::diamond::Outcome;
use gridfall_core::play::{Command, Micros, Midend, Mode, Note};
use gridfall_tests::Dice;
use gridfall_tests::stakes::Referee;
use keys::{Keyboard, paste};

#[derive(Default)]
struct Terminal {
    midend: Midend,
    keyboard: Keyboard,
    referee: Referee,
    now: Micros,
    /// Pushes, and undos that had a price.
    spent: usize,
}

impl Terminal {
    /// `is_meant` tells whether the player has seen the page that gets these commands.
    fn give(&mut self, commands: &[Command], is_meant: bool) {
        let mut notes = Vec::<Note>::new();
        self.referee.before(&self.midend.view());
        for &command in commands.iter().chain([&Command::Skip]) {
            self.midend.command(command, self.now, &mut |note| notes.push(note));
        }
        self.midend.tick(self.now, &mut |note| notes.push(note));
        let has_prices = self.midend.view().mode != Mode::Classic;
        let is_costly =
            |note: &&Note| matches!(note, Note::Pushed(..) | Note::Did(Outcome::Undone));
        self.spent += notes.iter().filter(is_costly).filter(|_| has_prices).count();
        let is_yes = is_meant && matches!(commands, [Command::Select | Command::Choose(1)]);
        self.referee.after(is_yes, &notes, &self.midend.view());
    }

    fn press(&mut self, key: KeyCode, after_ms: u32, is_meant: bool) {
        self.now = self.now.wrapping_add(1000 * after_ms);
        let command = self.keyboard.press(key, &self.midend.view(), self.now);
        self.give(command.as_slice(), is_meant);
    }

    fn restart(&mut self, seed: Option<u32>) {
        let (save, mut notes) = (self.midend.save(), Vec::new());
        self.midend = Midend::new();
        self.midend.load(&save).unwrap();
        self.referee.power_cycle(&self.midend.view());
        self.midend.start(seed, self.now, &mut |note| notes.push(note));
        self.referee.after(false, &notes, &self.midend.view());
    }
}

/// Taps, holds, pastes that are marked or not, and restarts with or without `--seed`.
#[test]
fn no_key_and_no_restart_loses_a_game() {
    use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};
    let keys = [Up, Down, Left, Right, Char(' '), Char(' '), Enter, Esc, Backspace];
    let letters = "hunty7x?".chars().map(Char);
    let keys = Vec::from_iter(keys.into_iter().cycle().take(3 * keys.len()).chain(letters));
    let (mut dice, mut terminal) = (Dice::new(30), Terminal::default());
    for _ in 0..40_000 {
        let (key, text) = (dice.pick(&keys), dice.pick(&["run it", "42\n"]));
        match dice.below(100) {
            0 => terminal.restart(dice.pick(&[None, Some(7)])),
            1 => terminal.give(&paste(text, terminal.midend.view().page), false),
            2 => text.chars().for_each(|letter| terminal.press(Char(letter), 1, false)),
            3..10 => {
                terminal.press(key, 1000, true);
                let spent = terminal.spent;
                // The first repeat comes as late as a keyboard can be set to send it.
                for after_ms in [2000, 40, 40] {
                    terminal.press(key, after_ms, false);
                }
                assert_eq!(terminal.spent, spent, "a held {key:?} spends nothing");
            }
            _ => terminal.press(key, 1000, true),
        }
    }
    assert!(terminal.referee.games_given_up > 20, "{}", terminal.referee.games_given_up);
    assert!(terminal.spent > 20, "{}", terminal.spent);
}

#[test]
fn a_yes_that_came_too_soon_can_be_given_again() {
    let mut terminal = Terminal::default();
    terminal.give(&[Command::Deal(Mode::Levels, 1), Command::Hint], true);
    terminal.press(KeyCode::Char('n'), 1000, true);
    for moves_left in [11, 12] {
        terminal.press(KeyCode::Char('y'), 450, true);
        assert_eq!(terminal.midend.view().moves_left, Some(moves_left));
    }
}

#[test]
fn a_held_key_that_closes_the_help_buys_no_hint_for_a_held_domino() {
    let mut terminal = Terminal::default();
    terminal.give(&[Command::Deal(Mode::Dominoes, 1), Command::Select, Command::Help], true);
    (0..3).for_each(|_| terminal.press(KeyCode::Char('h'), 500, false));
    assert!(terminal.midend.view().aim.is_some() && terminal.midend.view().hint.is_none());
}
