//! Which game is on: when one is resumed, asked about or replaced.

use super::game::{Game, Stake};
use super::list::Games;
use super::navigation::{Order, Place, Reason};
use super::question::{Question, Subject};
use super::{Art, Log, Midend, Mode, Modes, Note};

impl<M: Modes> Midend<M> {
    /// Ends any motion of the game in play, and turns to that of `mode`.
    pub(super) fn show(&mut self, mode: Mode, log: Log<'_>) {
        self.finish_move(log);
        self.navigation.go_to(Place::Game);
        if mode != self.mode {
            self.mode = mode;
            self.stage.clear();
            log(Note::Playing(mode));
        }
        if self.saved(mode).is_some() && mode != self.last_saved {
            (self.last_saved, self.saving.is_due) = (mode, true);
        }
    }

    pub(super) fn resume(&mut self, mode: Mode, seed: Option<u32>, log: Log<'_>) {
        match self.stake(mode) {
            _ if self.is_left_out(mode) => {}
            Stake::Ended => self.replace(Order::of_seed(mode, seed), log),
            Stake::Untouched | Stake::Progress => self.show(mode, log),
        }
    }

    /// The player may not expect a new game, so even one with no move is asked about.
    pub(super) fn request(&mut self, mode: Mode, seed: Option<u32>, log: Log<'_>) {
        if self.is_left_out(mode) {
            return;
        }
        let had_game = self.stake(mode) != Stake::Ended;
        self.resume(mode, seed, log);
        if had_game && seed.is_some() && self.view().seed != seed {
            self.ask(Order { mode, seed, reason: Reason::Link });
        }
        self.help_if_new(log);
    }

    /// Every new game but one that the player has said yes to starts here.
    pub(super) fn ask_or_replace(&mut self, order: Order, log: Log<'_>) {
        // The move under way may be the game's last.
        self.finish_move(log);
        if self.stake(order.mode) == Stake::Progress && !self.is_left_out(order.mode) {
            self.show(order.mode, log);
            self.ask(order);
        } else {
            self.replace(order, log);
        }
    }

    fn ask(&mut self, order: Order) {
        let can_retry = order.reason == Reason::Restart
            && self.games().get(order.mode).is_some_and(|game| game.about().can_retry);
        let question = Question::new(Subject::GiveUp { order, can_retry });
        self.navigation.question.insert(question).start_clock(self.stage.now);
    }

    /// The only place where a game is dealt.
    pub(super) fn replace(&mut self, Order { mode, seed, .. }: Order, log: Log<'_>) {
        let is_saved = self.saved(mode).is_some();
        let has_game = self.games().get(mode).is_some_and(|game| game.play().is_some());
        if self.is_left_out(mode) || !is_saved && !has_game {
            return;
        }
        self.show(mode, log);
        self.navigation.reset(self.last_saved);
        self.navigation.go_to(Place::Game);
        let seed = seed.unwrap_or(self.stage.now);
        log(if is_saved { Note::Seed(seed) } else { Note::BoardReceived });
        self.stage.clear();
        let games: &mut dyn Games = &mut self.games;
        let Some(game) = games.get_mut(mode) else { return };
        if !game.deal(seed, &mut self.stage) {
            return self.navigation.reset(mode);
        }
        game.ledger_mut().is_best_new = false;
        self.with_game(&mut |_, stage| stage.has_changes = true);
    }

    pub(super) fn is_left_out(&self, mode: Mode) -> bool {
        let needs_colour = |game: &dyn Game| game.about().art == Art::SpecialGems;
        self.games().get(mode).is_none_or(|game| needs_colour(game) && !self.navigation.has_colour)
    }

    /// Turns from any mode that is left out to the first that is not.
    pub(super) fn avoid_what_is_left_out(&mut self) {
        let first = self.games().offered(false).next();
        if self.is_left_out(self.navigation.mode) {
            if matches!(self.navigation.place, Place::Help { is_over_game: false, .. }) {
                self.navigation.go_to(Place::Title);
            }
            self.navigation.mode = first.unwrap_or(self.navigation.mode);
            self.navigation.is_on_seed_row |= first.is_none();
            self.navigation.wants_new = false;
        }
        if self.is_left_out(self.mode) {
            self.mode = first.unwrap_or(self.mode);
            if !matches!(self.navigation.place, Place::Seed(_) | Place::Grid) {
                self.navigation.place = Place::Title;
                self.navigation.question.take_if(|it| matches!(it.subject, Subject::GiveUp { .. }));
            }
        }
    }
}
