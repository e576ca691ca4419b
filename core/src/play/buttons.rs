//! What two buttons do, on a device that has no menus.

use super::game::{Game, Stake};
use super::navigation::Order;
use super::{Button, Command, Micros, Midend, Mode, Modes, Note, Page};

impl<M: Modes> Midend<M> {
    /// [`command`](Self::command) for a device that has only two buttons. It opens no menu and
    /// asks no question, so such a device links neither.
    pub fn press(&mut self, command: Command, now: Micros, log: &mut dyn FnMut(Note)) {
        self.set_clock(now);
        if self.saving.question().is_some() {
            self.saving.answer_about_overwriting(false);
        }
        let (mode, page) = (self.mode, self.situation().0);
        let is_on_leds = self.view().is_on_leds;
        match command {
            _ if self.act_on_any_page(command, log) => {}
            _ if page == Page::Help => self.show(mode, log),
            Command::Help => self.open_help(log),
            Command::Switch => {
                if let Some(next) = self.next_game() {
                    self.show(next, log);
                }
            }
            Command::Tap(_) if is_on_leds && page == Page::GameOver => {
                self.replace(Order::of_seed(mode, None), log);
            }
            // After a received board this goes back to the player's own game, if that is going.
            Command::Hold(Button::B) if !is_on_leds && self.stake(mode) == Stake::Ended => {
                self.navigation.interrupted = None;
                self.resume(Self::FIRST, None, log);
            }
            _ => self.give(command, log),
        }
        self.changed();
    }

    /// The game that a received board has interrupted, or else the next in the list.
    fn next_game(&mut self) -> Option<Mode> {
        let interrupted = self.navigation.interrupted.take();
        if interrupted.is_some() && self.saved(self.mode).is_none() {
            return interrupted;
        }
        let games = self.games();
        let twice_round = games.all().chain(games.all());
        let mut others = twice_round.skip_while(|game| game.about().mode != self.mode).skip(1);
        others.find(|game| game.play().is_some()).map(Game::about).map(|about| about.mode)
    }
}
