//! What two buttons do, on a device that has no menus.

use super::game::{Home, Stake};
use super::modes::Games;
use super::navigation::{Order, Page, Situation, Wish};
use super::{Button, Command, Mode};

#[derive(Clone, Copy, Debug)]
pub(super) struct Buttons {
    /// The game from which a received board has taken the buttons.
    interrupted: Option<Mode>,
}

impl Buttons {
    pub(super) const NEW: Self = Self { interrupted: None };

    pub(super) fn interrupt(&mut self, mode: Mode) {
        if mode.is_kept() {
            self.interrupted = Some(mode);
        }
    }

    pub(super) fn wish<const UNDO: usize>(
        &mut self,
        command: Command,
        Situation { page, mode, .. }: Situation,
        games: &Games<UNDO>,
    ) -> Wish {
        let is_on_leds = mode.about().home == Home::Leds;
        let has_ended = games.stake(mode) == Stake::Ended;
        match command {
            _ if page == Page::Help => Wish::Show(mode),
            Command::Help => Wish::Help,
            Command::Switch => self.next_game(mode, games).map_or(Wish::Nothing, Wish::Show),
            Command::Tap(_) if is_on_leds && page == Page::GameOver => Wish::New(Order::any(mode)),
            // After a received board this goes back to the player's own game, if that is going.
            Command::Hold(Button::B) if !is_on_leds && has_ended => {
                self.interrupted = None;
                Wish::Resume(Mode::Classic)
            }
            _ => Wish::Play(command),
        }
    }

    /// The game that was interrupted, or else the next in the table of modes.
    fn next_game<const UNDO: usize>(&mut self, mode: Mode, games: &Games<UNDO>) -> Option<Mode> {
        let interrupted = self.interrupted.take().filter(|_| !mode.is_kept());
        let others = (1..Mode::COUNT).map(|step| Mode::ALL[(mode as usize + step) % Mode::COUNT]);
        interrupted.into_iter().chain(others).find(|&other| games.get(other).is_some())
    }
}

/// The serial screen's last line, which says what the buttons do now.
pub(super) fn help(mode: Mode, stake: Stake, is_held: bool) -> &'static str {
    match stake {
        _ if is_held => "A: aim  B: swap  hold A: put down  hold B: hint",
        Stake::Ended if mode.is_kept() => "Hold B for a new game.",
        Stake::Ended => "Hold B to go back to your own game.",
        Stake::Untouched | Stake::Progress => "A: right  B: down  hold A: pick up  hold B: hint",
    }
}
