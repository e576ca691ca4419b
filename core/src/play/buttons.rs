//! What two buttons do, on a device that has no menus.

use super::action::{Action, Order, Situation};
use super::game::Stake;
use super::list::Games;
use super::{Button, Command, Mode, Page};

#[derive(Clone, Copy, Debug)]
pub(super) struct Buttons {
    /// The game from which a received board has taken the buttons.
    interrupted: Option<Mode>,
}

impl Buttons {
    pub(super) const NEW: Self = Self { interrupted: None };

    pub(super) fn interrupt(&mut self, mode: Mode) {
        if mode.is_saved() {
            self.interrupted = Some(mode);
        }
    }

    pub(super) fn action(
        &mut self,
        command: Command,
        Situation { page, mode, .. }: Situation,
        games: &dyn Games,
    ) -> Action {
        let is_on_leds = mode == Mode::Leds;
        let has_ended = games.stake(mode) == Stake::Ended;
        match command {
            _ if page == Page::Help => Action::Show(mode),
            Command::Help => Action::Help,
            Command::Switch => self.next_game(mode, games).map_or(Action::Nothing, Action::Show),
            Command::Tap(_) if is_on_leds && page == Page::GameOver => {
                Action::New(Order::any(mode))
            }
            // After a received board this goes back to the player's own game, if that is going.
            Command::Hold(Button::B) if !is_on_leds && has_ended => {
                self.interrupted = None;
                Action::Resume(Mode::Classic)
            }
            _ => Action::Play(command),
        }
    }

    /// The game that was interrupted, or else the next in the table of modes.
    fn next_game(&mut self, mode: Mode, games: &dyn Games) -> Option<Mode> {
        let interrupted = self.interrupted.take().filter(|_| !mode.is_saved());
        let count = Mode::ALL.len();
        let others = (1..count).map(|step| Mode::ALL[(mode as usize + step) % count]);
        interrupted.into_iter().chain(others).find(|&other| games.get(other).is_some())
    }
}
