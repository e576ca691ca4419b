//! Which game is on, the clock, and the one place where a game may be replaced.

use super::buttons::Buttons;
use super::game::{Home, Play, Stake};
use super::gems::Round;
use super::modes::Games;
use super::navigation::{Navigation, Order, Page, Place, Situation, Wish};
use super::view::Surroundings;
use super::{Command, Log, Micros, Mode, Note, View};
use crate::diamond::{Board, Session};
use crate::{Direction, Pos};

/// The games, their pages and their clock. Those on 8x8 can undo `UNDO` moves.
///
/// With `ON_LEDS` it is for two buttons and 25 LEDs: it has [`Mode::Leds`] in place of
/// the menus, Levels and Dominoes. [The module](super) has an example.
#[derive(Clone, Debug)]
pub struct Midend<const UNDO: usize = 16, const ON_LEDS: bool = false> {
    pub(super) games: Games<UNDO>,
    /// The best score of each mode.
    pub(super) bests: [u32; Mode::COUNT],
    /// Whether each mode's game has set its best score.
    pub(super) is_new_best: [bool; Mode::COUNT],
    pub(super) navigation: Navigation,
    buttons: Buttons,
    pub(super) mode: Mode,
    /// The last mode that was played and is saved.
    pub(super) last_kept: Mode,
    pub(super) is_muted: bool,
    pub(super) is_unsaved: bool,
    pub(super) is_saving_failed: bool,
    /// The way that the last command moved the cursor, if it did.
    repeatable: Option<Direction>,
    now: Micros,
    revision: u32,
}

impl<const UNDO: usize, const ON_LEDS: bool> Midend<UNDO, ON_LEDS> {
    const HOME: Home = if ON_LEDS { Home::Leds } else { Home::Screen };

    /// Starts at the title page.
    pub const fn new() -> Self {
        Self {
            games: Games::new(),
            bests: [0; Mode::COUNT],
            is_new_best: [false; Mode::COUNT],
            navigation: Navigation::AT_TITLE,
            buttons: Buttons::NEW,
            mode: Mode::Classic,
            last_kept: Mode::Classic,
            is_muted: false,
            is_unsaved: false,
            is_saving_failed: false,
            repeatable: None,
            now: 0,
            revision: 0,
        }
    }

    /// Goes straight to a game: the last one played, or the Classic game of `seed`. If
    /// that would displace one in progress, it is played beside it, and is not saved.
    pub fn start(&mut self, seed: Option<u32>, now: Micros, log: &mut dyn FnMut(Note)) {
        let command = match seed {
            None => Command::Resume(self.mode, now),
            Some(seed) if self.has_stake(Mode::Classic) => Command::Deal(Mode::Received, seed),
            Some(seed) => Command::Deal(Mode::Classic, seed),
        };
        self.command(command, now, log);
    }

    /// Acts on a command given at `now`, which is also the seed of a game that it starts.
    pub fn command(&mut self, command: Command, now: Micros, log: &mut dyn FnMut(Note)) {
        let command = match command {
            Command::Repeat(way) if self.repeatable == Some(way) => Command::Move(way),
            Command::Repeat(_) => return,
            other => other,
        };
        self.now = now;
        let situation = self.situation();
        self.repeatable = match command {
            Command::Move(way) if !situation.is_held => Some(way),
            _ => None,
        };
        self.changed();
        match command {
            Command::Deal(mode, seed) => self.replace(Order { mode, seed: Some(seed) }, log),
            Command::Resume(mode, seed) => self.resume(mode, Some(seed), log),
            Command::Request(mode, seed) => self.request(mode, seed, log),
            Command::Skip => self.give(command, log),
            Command::Drag(to) if situation.page == Page::Board => self.drag(to, log),
            Command::Drag(_) => {}
            Command::Mute => {
                self.is_muted = !self.is_muted;
                self.is_unsaved = true;
            }
            _ => {
                let wish = match Self::HOME {
                    Home::Leds => self.buttons.wish(command, situation, &self.games),
                    Home::Screen | Home::Both => self.navigation.wish(command, situation),
                };
                self.grant(wish, log);
                // A key that is still down must not act on the page that it has opened.
                if self.repeatable.is_some() && self.situation().page != situation.page {
                    self.repeatable = None;
                }
            }
        }
    }

    /// Lets time pass. Call it every few milliseconds.
    pub fn tick(&mut self, now: Micros, log: &mut dyn FnMut(Note)) {
        self.now = now;
        if self.games.get_mut(self.mode).is_some_and(|game| game.tick(now, log)) {
            self.take_stock();
            self.changed();
        }
    }

    /// Puts a board from outside into play, as it is, in place of any that came before.
    /// The other games are kept.
    // Not inlined, so that the new game's scratch leaves a small chip's stack.
    #[inline(never)]
    pub fn receive(&mut self, board: Board, log: &mut dyn FnMut(Note)) {
        self.give(Command::Skip, log);
        self.buttons.interrupt(self.mode);
        self.games.received = Round::on(board, self.now);
        self.show(Mode::Received, &mut drop);
        self.give(Command::Skip, log);
        self.changed();
        log(Note::BoardReceived);
    }

    /// Gives the display to a domino grid from outside, until the next key.
    pub fn show_grid(&mut self, log: &mut dyn FnMut(Note)) {
        self.give(Command::Skip, log);
        self.navigation.place = Place::Grid;
        self.changed();
    }

    /// What to show now.
    pub fn view(&self) -> View<'_> {
        let is_at_title = matches!(self.navigation.place, Place::Title);
        let surroundings = Surroundings {
            revision: self.revision,
            now: self.now,
            mode: self.mode,
            is_muted: self.is_muted,
            is_saving_failed: self.is_saving_failed,
            is_new_best: self.is_new_best[self.mode as usize],
            navigation: &self.navigation,
            bests: &self.bests,
            is_chosen_going: is_at_title && self.is_chosen_going(),
        };
        View::new(self.games.get(self.mode), surroundings)
    }

    /// Whether a new game of `mode` would cost the player one with moves behind it.
    pub fn has_stake(&self, mode: Mode) -> bool {
        self.games.stake(mode) == Stake::Progress
    }

    /// The game in play, if it has the classic rules. It is ahead of a moving view.
    pub fn session(&self) -> Option<&Session<8, 8, UNDO>> {
        match self.mode {
            Mode::Classic => self.games.classic.as_ref().map(Round::session),
            Mode::Received => self.games.received.as_ref().map(Round::session),
            _ => None,
        }
    }

    /// Whether this device has that mode.
    pub(super) fn has(mode: Mode) -> bool {
        [Home::Both, Self::HOME].contains(&mode.about().home)
    }

    pub(super) fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    fn is_chosen_going(&self) -> bool {
        self.navigation.chosen().is_some_and(|mode| self.games.stake(mode) != Stake::Ended)
    }

    fn situation(&self) -> Situation {
        let game = self.games.get(self.mode);
        let moment = game.map(Play::moment).unwrap_or_default();
        let page = self.navigation.page(moment.shows_result);
        Situation {
            page,
            mode: self.mode,
            has_game: game.is_some(),
            is_held: page == Page::Board && moment.aim.is_some(),
            last_kept: self.last_kept,
            now: self.now,
        }
    }

    fn grant(&mut self, wish: Wish, log: Log<'_>) {
        match wish {
            Wish::Nothing => {}
            Wish::Play(command) => self.give(command, log),
            Wish::Pause => {
                self.give(Command::Skip, log);
                self.give(Command::Cancel, log);
            }
            Wish::Help => {
                self.give(Command::Skip, log);
                self.navigation.place =
                    Place::Help { mode: self.mode, is_over_game: true, since: self.now };
            }
            Wish::Show(mode) => self.show(mode, log),
            Wish::Resume(mode) => self.resume(mode, None, log),
            Wish::New(order) => self.ask_or_replace(order, log),
            Wish::Confirmed(order) => self.replace(order, log),
        }
    }

    /// A drag is a click on its first cell, and one on the next cell that way.
    fn drag(&mut self, to: Pos, log: Log<'_>) {
        let View { cursor, aim, .. } = self.view();
        let Some(way) = cursor.way_towards(to) else { return };
        // The first click put the piece down if it was held already.
        if aim.is_none() {
            self.give(Command::Point(cursor), log);
        }
        self.give(Command::Point(cursor.step(way)), log);
    }

    /// Passes a command to the game in play.
    fn give(&mut self, command: Command, log: Log<'_>) {
        if let Some(game) = self.games.get_mut(self.mode) {
            game.command(command, self.now, log);
            self.take_stock();
        }
    }

    /// Takes the news and the score of the game in play.
    fn take_stock(&mut self) {
        if let Some(game) = self.games.get_mut(self.mode)
            && self.mode.is_kept()
        {
            self.is_unsaved |= game.take_news();
            let index = self.mode as usize;
            if game.score() > self.bests[index] {
                self.bests[index] = game.score();
                self.is_new_best[index] = true;
            }
        }
    }

    /// Brings the game in play to rest, and turns to that of `mode`.
    fn show(&mut self, mode: Mode, log: Log<'_>) {
        self.give(Command::Skip, log);
        self.navigation.place = Place::Game;
        if mode != self.mode {
            self.mode = mode;
            log(Note::Playing(mode));
        }
        if mode.is_kept() && mode != self.last_kept {
            self.last_kept = mode;
            self.is_unsaved = true;
        }
    }

    fn resume(&mut self, mode: Mode, seed: Option<u32>, log: Log<'_>) {
        match self.games.stake(mode) {
            Stake::Ended => self.ask_or_replace(Order { mode, seed }, log),
            Stake::Untouched | Stake::Progress => self.show(mode, log),
        }
    }

    /// The player may not expect a new game, so even one with no move is asked about.
    fn request(&mut self, mode: Mode, seed: u32, log: Log<'_>) {
        let order = Order { mode, seed: Some(seed) };
        if self.games.stake(mode) == Stake::Ended {
            return self.replace(order, log);
        }
        self.show(mode, log);
        if self.view().seed != order.seed {
            self.navigation.place = Place::Question(order);
        }
    }

    /// Every new game but one that the player has said yes to starts here.
    fn ask_or_replace(&mut self, order: Order, log: Log<'_>) {
        // The move under way may be the game's last.
        self.give(Command::Skip, log);
        if self.has_stake(order.mode) {
            self.show(order.mode, log);
            self.navigation.place = Place::Question(order);
        } else {
            self.replace(order, log);
        }
    }

    /// The only place where a game is dealt.
    fn replace(&mut self, Order { mode, seed }: Order, log: Log<'_>) {
        if !Self::has(mode) {
            return;
        }
        self.show(mode, log);
        self.navigation = Navigation { place: Place::Game, ..Navigation::title(mode) };
        let now = self.now;
        if seed.is_none() && self.games.get_mut(mode).is_some_and(|game| game.start_over(now)) {
            log(Note::BoardReceived);
            return;
        }
        let seed = seed.unwrap_or(now);
        log(Note::Seed(seed));
        self.games.slot_mut(mode).deal(seed, now);
        self.is_new_best[mode as usize] = false;
        self.is_unsaved |= mode.is_kept();
    }
}

impl<const UNDO: usize, const ON_LEDS: bool> Default for Midend<UNDO, ON_LEDS> {
    fn default() -> Self {
        Self::new()
    }
}
