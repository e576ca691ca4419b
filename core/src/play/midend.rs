//! The mid-end takes commands and time, passes them to a page or a game, and gives the view.

use super::game::{Game, Play, Stake};
use super::list::Games;
use super::navigation::{Action, Navigation, Order, Place};
use super::question::{Question, READING_TIME, Subject};
use super::saving::Saving;
use super::stage::{MESSAGE_TIME, Stage};
use super::{
    Art, Command, DefaultModes, Log, Message, Micros, Mode, Modes, Mood, Note, Page, View,
};
use crate::Direction;
use crate::diamond::{Board, Gem};
use crate::save::Reader;

/// How long the view says that another window has played the game on screen.
const NEWS_TIME: Micros = 2 * MESSAGE_TIME;
/// A tap that comes sooner than this after the words have changed was meant for the old ones.
const GLANCE: Micros = 500_000;

/// The games, their pages and their clock. [The module](super) has an example.
///
/// `M` lists its [`Modes`].
#[derive(Clone, Debug)]
pub struct Midend<M = DefaultModes> {
    pub(super) games: M,
    pub(super) stage: Stage,
    pub(super) navigation: Navigation,
    pub(super) saving: Saving,
    /// The mode in play.
    pub(super) mode: Mode,
    /// The last mode that was played and is saved.
    pub(super) last_saved: Mode,
    pub(super) is_muted: bool,
    news: News,
    helps_newcomers: bool,
    /// The way that the last command moved the cursor, if it did.
    repeatable: Option<Direction>,
    /// What a tap can act on, and when that last changed.
    wording: Wording,
    worded_at: Option<Micros>,
    revision: u32,
}

/// Whether the game on screen has just come from another window.
#[derive(Clone, Copy, Debug, PartialEq)]
enum News {
    None,
    /// A merge is given no time, so it counts from the next command or tick.
    Fresh,
    Since(Micros),
}

/// Enough of a view to tell when the words that a tap can act on have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Wording {
    page: Page,
    page_of_help: u8,
    /// A message may take the place of the keys.
    has_message: bool,
    keys: [&'static str; 4],
}

impl<M: Modes> Midend<M> {
    /// Whether one of its modes plays the boards that [`receive`](Self::receive) is given.
    pub const TAKES_BOARDS: bool = M::SUMMARY.takes_boards;
    pub(super) const FIRST: Mode = M::SUMMARY.first;

    /// Whether one of its modes needs these pictures, so that a front end can leave out the rest.
    pub const fn needs(art: Art) -> bool {
        (const { M::SUMMARY.art }) & 1 << art as u8 != 0
    }

    /// Starts at the title page.
    pub fn new() -> Self {
        Self {
            games: M::default(),
            stage: Stage::default(),
            navigation: Navigation::new(Self::FIRST),
            saving: Saving::default(),
            mode: Self::FIRST,
            last_saved: Self::FIRST,
            is_muted: false,
            news: News::None,
            helps_newcomers: false,
            repeatable: None,
            wording: Wording::default(),
            worded_at: None,
            revision: 0,
        }
    }

    /// Opens a mode's help when it is started, from the title page or by a link, by a player who
    /// has never scored in it. It is for a front end that draws that page.
    pub const fn help_newcomers(&mut self) {
        self.helps_newcomers = true;
    }

    /// Tells whether the display has colour, as it is taken to at first. With none, a mode that
    /// needs it is not offered, dealt or resumed, but its game is kept and saved. If that game is
    /// on screen, the title page takes its place.
    pub fn set_colour(&mut self, has_colour: bool) {
        self.navigation.has_colour = has_colour;
        if self.is_left_out(self.mode) {
            self.pause(&mut drop);
        }
        self.changed();
    }

    /// Goes straight to a game: the last one played, or the first mode's game of `seed`. If
    /// that would replace one in progress, it asks first.
    pub fn start(&mut self, seed: Option<u32>, now: Micros, log: &mut dyn FnMut(Note)) {
        self.set_clock(now);
        match seed {
            None => self.resume(self.mode, None, log),
            Some(_) => self.ask_or_replace(Order::of_seed(Self::FIRST, seed), log),
        }
        self.changed();
    }

    /// Acts on a command given at `now`, which is also the seed of a game that it starts.
    pub fn command(&mut self, command: Command, now: Micros, log: &mut dyn FnMut(Note)) {
        let command = match command {
            Command::Repeat(way) if self.repeatable == Some(way) => Command::Move(way),
            Command::Repeat(_) => return,
            other => other,
        };
        self.set_clock(now);
        let (page, is_held) = self.situation();
        self.repeatable = match command {
            Command::Move(way) if !is_held => Some(way),
            _ => None,
        };
        match command {
            _ if self.act_on_any_page(command, log) => {}
            Command::Request(mode, seed) => self.request(mode, seed, log),
            Command::Drag(..) | Command::Release if page != Page::Board => {}
            // It was meant for the board that has just gone.
            _ if self.news_age().is_some_and(|age| age < READING_TIME) => {}
            Command::Back if is_held => self.navigate(Command::Cancel, page, log),
            Command::Back => self.navigate(Command::Title, page, log),
            _ => self.navigate(command, page, log),
        }
        // A key that is still down must not act on the page that it has opened.
        if self.situation().0 != page {
            self.repeatable = None;
        }
        self.changed();
    }

    /// Lets time pass. Call it every few milliseconds or, after a sleep, before any command.
    pub fn tick(&mut self, now: Micros, log: &mut dyn FnMut(Note)) {
        self.set_clock(now);
        self.saving.tick(now);
        if self.news_age().is_some_and(|age| age >= NEWS_TIME) {
            self.news = News::None;
            self.changed();
        }
        if self.stage.is_moving() {
            self.with_game(&mut |game, stage| game.tick(stage, log));
            self.changed();
        } else if self.stage.expire() {
            self.changed();
        }
    }

    /// Puts a board from outside into play, as it is, in place of any that came before. The
    /// other games are kept. It does nothing unless [`Received`](super::Received) is listed.
    // Not inlined, so that the new game's scratch leaves a small chip's stack.
    #[inline(never)]
    pub fn receive(&mut self, board: Board, log: &mut dyn FnMut(Note)) {
        let abouts = self.games().all().map(Game::about);
        let Some(about) = { abouts }.find(|about| about.is_received) else { return };
        self.finish_move(log);
        self.navigation.interrupted = self.navigation.interrupted.or(self.saved(self.mode));
        self.show(about.mode, &mut drop);
        self.stage.clear();
        let letters = board.gems().map(|row| row.map(Gem::letter));
        self.games.each(&mut |game| {
            if game.about().mode == about.mode {
                game.read(Reader::new(letters.as_flattened()));
            }
        });
        self.changed();
        log(Note::BoardReceived);
    }

    /// Gives the display to a domino grid from outside, until the next key.
    pub fn show_grid(&mut self, log: &mut dyn FnMut(Note)) {
        self.finish_move(log);
        self.navigation.go_to(Place::Grid);
        self.changed();
    }

    /// What to show now.
    pub fn view(&self) -> View<'_> {
        let now = self.stage.now;
        let mut view = View::new(self.games(), self.mode, &self.navigation, &self.stage);
        view.revision = self.revision;
        view.is_muted = self.is_muted;
        view.is_saving_failed = self.saving.is_failing();
        view.has_new_words = self.worded_at.is_some()
            || self.news_age().is_some_and(|age| age < READING_TIME)
            || self.navigation.question.is_some_and(|question| !question.is_read(now));
        let news_ends_in = self.news_age().map(|age| NEWS_TIME.saturating_sub(age));
        if news_ends_in.is_some() {
            view.message = Some(Message::PlayedElsewhere);
        }
        let waits = [self.stage.due_in(), self.saving.due_in(now), news_ends_in];
        view.due_in = waits.iter().flatten().copied().min();
        view
    }

    pub(super) fn games(&self) -> &dyn Games {
        &self.games
    }

    pub(super) fn games_mut(&mut self) -> &mut dyn Games {
        &mut self.games
    }

    /// This mode, if the device has it and saves it.
    pub(super) fn saved(&self, mode: Mode) -> Option<Mode> {
        let about = self.games().get(mode)?.about();
        (!about.is_received).then_some(about.mode)
    }

    pub(super) fn stake(&self, mode: Mode) -> Stake {
        self.games().get(mode).map_or(Stake::Ended, |game| game.stake())
    }

    pub(super) fn set_clock(&mut self, now: Micros) {
        self.stage.now = now;
        if let Some(question) = &mut self.navigation.question {
            question.start_clock(now);
        }
        if self.news == News::Fresh {
            self.news = News::Since(now);
        }
        self.worded_at.take_if(|since| now.wrapping_sub(*since) >= GLANCE);
    }

    fn news_age(&self) -> Option<Micros> {
        match self.news {
            News::None => None,
            News::Fresh => Some(0),
            News::Since(since) => Some(self.stage.now.wrapping_sub(since)),
        }
    }

    /// The game in play has just been replaced by the one that another window has saved.
    pub(super) fn tell_of_other_window(&mut self) {
        self.stage.clear();
        if !matches!(self.navigation.place, Place::Title | Place::Seed(_)) {
            self.news = News::Fresh;
            self.navigation.question = None;
            if self.stake(self.mode) == Stake::Ended {
                self.navigation.reset(self.mode);
            }
        }
    }

    /// Every change to the view ends here.
    #[inline(never)]
    pub(super) fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        if Self::needs(Art::SpecialGems) {
            self.avoid_what_is_left_out();
        }
        // The save's questions come back until they are answered.
        let wanted = self.saving.question();
        let shown = self.navigation.question.map(|question| question.subject);
        if shown != wanted && !matches!(shown, Some(Subject::GiveUp { .. })) {
            self.navigation.question = wanted.map(Question::new);
        }
        let wording = match (self.navigation.page(), self.navigation.place) {
            (Some(page), Place::Help { page: page_of_help, .. }) => {
                Wording { page, page_of_help, ..Wording::default() }
            }
            (Some(page), _) => Wording { page, ..Wording::default() },
            (None, _) => self.wording_of_game(),
        };
        if core::mem::replace(&mut self.wording, wording) != wording {
            self.worded_at = Some(self.stage.now);
        }
    }

    // Not inlined, so that the view leaves a small chip's stack.
    #[inline(never)]
    fn wording_of_game(&self) -> Wording {
        let view = self.view();
        let mut wording = Wording { page: view.page, ..Wording::default() };
        if view.page == Page::Board {
            wording.has_message = view.message.is_some();
            wording.keys.iter_mut().zip(view.keys()).for_each(|(does, key)| *does = key.does);
        }
        wording
    }

    /// The page, and whether a piece is held there.
    #[inline(never)]
    pub(super) fn situation(&self) -> (Page, bool) {
        let view = self.view();
        (view.page, view.page == Page::Board && view.aim.is_some())
    }

    /// Tells whether it was a command that means the same on every page.
    pub(super) fn act_on_any_page(&mut self, command: Command, log: Log<'_>) -> bool {
        match command {
            Command::Deal(mode, seed) => self.replace(Order::of_seed(mode, Some(seed)), log),
            Command::Resume(mode, seed) => self.resume(mode, Some(seed), log),
            Command::Skip => {
                let is_mid_move = self.stage.is_mid_move();
                self.finish_move(log);
                self.stage.marks_cleared |= is_mid_move && !self.stage.is_moving();
            }
            Command::Mute => (self.is_muted, self.saving.is_due) = (!self.is_muted, true),
            _ => return false,
        }
        true
    }

    fn navigate(&mut self, command: Command, page: Page, log: Log<'_>) {
        self.news = News::None;
        let (mode, now) = (self.mode, self.stage.now);
        let action = self.navigation.action(command, page, mode, &self.games, now);
        match action {
            Action::Nothing => {}
            Action::Play(command) => self.give(command, log),
            Action::Pause => {
                self.navigation.reset(self.last_saved);
                self.pause(log);
            }
            Action::Help => self.open_help(log),
            Action::Show(mode) => self.show(mode, log),
            Action::Resume(mode) => self.resume(mode, None, log),
            Action::New(order) => self.ask_or_replace(order, log),
            Action::Confirmed(order) => self.replace(order, log),
            Action::Overwrite { is_yes } => self.saving.answer_about_overwriting(is_yes),
            Action::ChooseGame { rival, keeps_own } => self.choose_game(rival, keeps_own),
        }
        if page == Page::Title && matches!(action, Action::Resume(_) | Action::New(_)) {
            self.help_if_new(log);
        }
    }

    /// Passes a command to the game in play.
    pub(super) fn give(&mut self, command: Command, log: Log<'_>) {
        if matches!(command, Command::Undo) {
            // The move under way counts towards the best score, though it is then taken back.
            let was_moving = self.stage.is_moving();
            self.finish_move(log);
            if was_moving && self.view().banner().is_some_and(|it| it.mood == Mood::Lesson) {
                // The key must not take away a lesson that nobody has seen.
                return;
            }
        }
        self.with_game(&mut |game, stage| game.command(command, stage, log));
    }

    #[inline(never)]
    pub(super) fn finish_move(&mut self, log: Log<'_>) {
        self.with_game(&mut |game, stage| game.finish_move(stage, log));
    }

    /// Leaves the game in play at rest, and with nothing held.
    fn pause(&mut self, log: Log<'_>) {
        self.finish_move(log);
        self.give(Command::Cancel, log);
    }

    /// Lets `act` change the game in play, and then notes its score and any unsaved changes.
    #[inline(never)]
    pub(super) fn with_game(&mut self, act: &mut dyn FnMut(&mut dyn Play, &mut Stage)) {
        let games: &mut dyn Games = &mut self.games;
        let Some(game) = games.get_mut(self.mode) else { return };
        if let Some(play) = game.play_mut() {
            act(play, &mut self.stage);
        }
        let (score, is_saved) = (game.status().score, !game.about().is_received);
        let ledger = game.ledger_mut();
        ledger.count(score);
        ledger.shown_best =
            if self.stage.is_moving() { ledger.shown_best.max(score) } else { ledger.best };
        if core::mem::take(&mut self.stage.has_changes) && is_saved {
            (ledger.stored.is_behind, self.saving.is_due) = (true, true);
        }
    }

    pub(super) fn open_help(&mut self, log: Log<'_>) {
        self.finish_move(log);
        let (mode, since) = (self.mode, self.stage.now);
        self.navigation.go_to(Place::Help { mode, page: 0, is_over_game: true, since });
    }

    pub(super) fn help_if_new(&mut self, log: Log<'_>) {
        let is_new = self.games().get(self.mode).is_some_and(|game| game.ledger().best == 0);
        if self.helps_newcomers && is_new && self.situation().0 == Page::Board {
            self.open_help(log);
        }
    }
}

impl<M: Modes> Default for Midend<M> {
    fn default() -> Self {
        Self::new()
    }
}
