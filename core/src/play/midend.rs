//! Which game is on, the clock, and the one place where a game may be replaced.

use super::action::{Action, Order, Reason, Situation};
use super::buttons::Buttons;
use super::game::{MESSAGE_TIME, Stake};
use super::gems::Round;
use super::list::{Games, Listed, Slots};
use super::modes::Received;
use super::navigation::{Navigation, Page, Place};
use super::question::{Question, READING_TIME, Subject};
use super::saving::Saving;
use super::{Command, DefaultModes, Log, Message, Micros, Mode, Modes, Note, View};
use crate::Direction;
use crate::diamond::Board;

/// How long the view says that another window has played the game on screen.
const NEWS_TIME: Micros = 2 * MESSAGE_TIME;

/// Whether the game on screen has just come from another window.
#[derive(Clone, Copy, Debug, PartialEq)]
enum News {
    None,
    /// The time is yet to be told.
    Fresh,
    Since(Micros),
}

impl News {
    const fn age(self, now: Micros) -> Option<Micros> {
        match self {
            Self::None => None,
            Self::Fresh => Some(0),
            Self::Since(since) => Some(now.wrapping_sub(since)),
        }
    }
}

/// The games, their pages and their clock. [The module](super) has an example.
///
/// Games on 8x8 can undo `UNDO` moves. With `ON_LEDS` it is played by two buttons, and has no
/// menus. `M` lists its [`Modes`].
#[derive(Clone, Debug)]
pub struct Midend<
    const UNDO: usize = 16,
    const ON_LEDS: bool = false,
    M: Modes = DefaultModes<ON_LEDS>,
> {
    pub(super) games: (M::Slots<UNDO>, Listed<Received, Round<8, UNDO>, UNDO>),
    /// The last board from outside, as it came, so that it can be played again.
    received: Option<Board>,
    pub(super) navigation: Navigation,
    buttons: Buttons,
    pub(super) mode: Mode,
    /// The last mode that was played and is saved.
    pub(super) last_saved: Mode,
    pub(super) is_muted: bool,
    pub(super) saving: Saving,
    news: News,
    helps_newcomers: bool,
    /// The way that the last command moved the cursor, if it did.
    repeatable: Option<Direction>,
    pub(super) now: Micros,
    revision: u32,
}

impl<const UNDO: usize, const ON_LEDS: bool, M: Modes> Midend<UNDO, ON_LEDS, M> {
    pub(super) const FIRST: Mode = <M::Slots<UNDO>>::FIRST;

    /// Whether any of its modes needs a display with colour, as Blast does.
    pub const NEEDS_COLOUR: bool = <M::Slots<UNDO>>::NEEDS_COLOUR;

    /// Starts at the title page.
    pub fn new() -> Self {
        Self {
            games: Slots::EMPTY,
            received: None,
            navigation: Navigation::new(Self::FIRST),
            buttons: Buttons::NEW,
            mode: Self::FIRST,
            last_saved: Self::FIRST,
            is_muted: false,
            saving: Saving::default(),
            news: News::None,
            helps_newcomers: false,
            repeatable: None,
            now: 0,
            revision: 0,
        }
    }

    /// Opens a mode's page of help when it is started from the title page by a player who has
    /// never scored in it. It is for a front end that draws that page.
    pub const fn help_newcomers(&mut self) {
        self.helps_newcomers = true;
    }

    /// Tells whether the display has colour, as it is taken to at first. With none, a mode that
    /// needs it is not offered, dealt or resumed, but its game is kept and saved. If that game is
    /// on screen, the title page takes its place.
    pub fn set_colour(&mut self, has_colour: bool) {
        self.navigation.has_colour = has_colour;
        if self.is_left_out(self.mode) {
            self.carry_out(Action::Pause, &mut drop);
        }
        self.changed();
    }

    fn is_left_out(&self, mode: Mode) -> bool {
        Self::NEEDS_COLOUR && mode.needs_colour() && !self.navigation.has_colour
    }

    /// Turns from any mode that is left out to the first that is not.
    fn avoid_what_is_left_out(&mut self) {
        let (is_playing, is_chosen) =
            (self.is_left_out(self.mode), self.is_left_out(self.navigation.mode));
        if !is_playing && !is_chosen {
            return;
        }
        let first = <dyn Games>::offered(&self.games, false).next();
        if is_playing || matches!(self.navigation.place, Place::Help { is_over_game: false, .. }) {
            self.navigation.go_to(Place::Title);
        }
        if is_playing {
            self.mode = first.unwrap_or(Mode::Received);
        }
        self.navigation.mode = first.unwrap_or(Mode::Received);
        self.navigation.is_on_seed_row |= first.is_none();
        self.navigation.wants_new = false;
    }

    /// Goes straight to a game: the last one played, or the first mode's game of `seed`. If
    /// that would replace one in progress, it asks first.
    pub fn start(&mut self, seed: Option<u32>, now: Micros, log: &mut dyn FnMut(Note)) {
        self.now = now;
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
        let situation = self.situation();
        self.repeatable = match command {
            Command::Move(way) if !situation.is_held => Some(way),
            _ => None,
        };
        match command {
            Command::Deal(mode, _) | Command::Resume(mode, _) | Command::Request(mode, _)
                if self.is_left_out(mode) => {}
            Command::Deal(mode, seed) => self.replace(Order::of_seed(mode, Some(seed)), log),
            Command::Resume(mode, seed) => self.resume(mode, Some(seed), log),
            Command::Request(mode, seed) => self.request(mode, seed, log),
            Command::Skip => self.give(command, log),
            Command::Drag(..) | Command::Release if situation.page != Page::Board => {}
            Command::Mute => {
                self.is_muted = !self.is_muted;
                self.saving.is_due = true;
            }
            // It was meant for the board that has just gone.
            _ if self.news.age(now).is_some_and(|age| age < READING_TIME) => {}
            _ => {
                self.news = News::None;
                self.navigate(command, situation, log);
            }
        }
        self.changed();
    }

    /// Lets time pass. Call it every few milliseconds.
    pub fn tick(&mut self, now: Micros, log: &mut dyn FnMut(Note)) {
        self.set_clock(now);
        self.saving.tick(now);
        if self.news.age(now).is_some_and(|age| age >= NEWS_TIME) {
            self.news = News::None;
            self.changed();
        }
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
        self.received = Some(board);
        self.games.1.0.game = Round::received(board, self.now);
        self.show(Mode::Received, &mut drop);
        self.give(Command::Skip, log);
        self.changed();
        log(Note::BoardReceived);
    }

    /// Gives the display to a domino grid from outside, until the next key.
    pub fn show_grid(&mut self, log: &mut dyn FnMut(Note)) {
        self.give(Command::Skip, log);
        self.navigation.go_to(Place::Grid);
        self.changed();
    }

    /// What to show now.
    pub fn view(&self) -> View<'_> {
        let mut view = View::new(&self.games, self.mode, &self.navigation, self.now);
        view.revision = self.revision;
        view.is_muted = self.is_muted;
        view.is_saving_failed = self.saving.is_failing();
        let news_ends_in = self.news.age(self.now).map(|age| NEWS_TIME.saturating_sub(age));
        if news_ends_in.is_some() {
            view.message = Some(Message::PlayedElsewhere);
        }
        let waits = [view.due_in, self.saving.due_in(self.now), news_ends_in];
        view.due_in = waits.into_iter().flatten().min();
        view
    }

    /// A save can change the view with no time given, so those changes count from here.
    fn set_clock(&mut self, now: Micros) {
        self.now = now;
        if let Some(question) = &mut self.navigation.question {
            question.start_clock(now);
        }
        if self.news == News::Fresh {
            self.news = News::Since(now);
        }
    }

    /// This mode's game has just been replaced by the one that another window has saved.
    pub(super) fn tell_of_other_window(&mut self, mode: Mode) {
        if mode != self.mode || matches!(self.navigation.place, Place::Title | Place::Seed(_)) {
            return;
        }
        self.news = News::Fresh;
        self.navigation.question = None;
        if self.games.get(mode).is_none() {
            self.navigation.reset(mode);
        }
    }

    /// Every change to the view ends here.
    pub(super) fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.avoid_what_is_left_out();
        // Two buttons cannot be asked. The save's questions come back until they are answered.
        let wanted = self.saving.question().filter(|_| !ON_LEDS);
        let shown = self.navigation.question.map(|question| question.subject);
        if shown != wanted && !matches!(shown, Some(Subject::GiveUp(_))) {
            self.navigation.question = wanted.map(Question::new);
        }
    }

    // Not inlined, so that the view leaves a small chip's stack.
    #[inline(never)]
    fn situation(&self) -> Situation {
        let view = self.view();
        Situation {
            page: view.page,
            mode: self.mode,
            is_held: view.page == Page::Board && view.aim.is_some(),
            last_saved: self.last_saved,
            now: self.now,
        }
    }

    fn navigate(&mut self, command: Command, before: Situation, log: Log<'_>) {
        let action = if ON_LEDS {
            self.buttons.action(command, before, &self.games)
        } else {
            self.navigation.action(command, before, &self.games)
        };
        self.carry_out(action, log);

        let page = self.situation().page;
        // A key that is still down must not act on the page that it has opened.
        if page != before.page {
            self.repeatable = None;
        }
        let has_started = matches!(action, Action::Resume(_) | Action::New(_))
            && (before.page, page) == (Page::Title, Page::Board);
        if self.helps_newcomers && has_started && self.games.best(self.mode).score == 0 {
            self.carry_out(Action::Help, log);
        }
    }

    fn carry_out(&mut self, action: Action, log: Log<'_>) {
        match action {
            Action::Nothing => {}
            Action::Play(command) => self.give(command, log),
            Action::Pause => {
                self.give(Command::Skip, log);
                self.give(Command::Cancel, log);
            }
            Action::Help => {
                self.give(Command::Skip, log);
                let (mode, since) = (self.mode, self.now);
                self.navigation.go_to(Place::Help { mode, is_over_game: true, since });
            }
            Action::Show(mode) => self.show(mode, log),
            Action::Resume(mode) => self.resume(mode, None, log),
            Action::New(order) => self.ask_or_replace(order, log),
            Action::Confirmed(order) => self.replace(order, log),
            Action::Overwrite { is_yes } => self.saving.answer_about_overwriting(is_yes),
            Action::ChooseGame { rival, keeps_own } => self.choose_game(rival, keeps_own),
        }
    }

    /// Passes a command to the game in play.
    fn give(&mut self, command: Command, log: Log<'_>) {
        if let Some(game) = self.games.get_mut(self.mode) {
            game.command(command, self.now, log);
            self.take_stock();
        }
    }

    /// Notes any unsaved changes of the game in play, and its score.
    fn take_stock(&mut self) {
        if self.mode.is_saved()
            && let Some(slot) = self.games.slot_mut(self.mode)
            && slot.take_changes()
        {
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        self.saving.is_due = true;
        if let Some(slot) = self.games.slot_mut(self.mode) {
            slot.stored_mut().is_behind = true;
        }
    }

    /// Ends any motion of the game in play, and turns to that of `mode`.
    fn show(&mut self, mode: Mode, log: Log<'_>) {
        self.give(Command::Skip, log);
        self.navigation.go_to(Place::Game);
        if mode != self.mode {
            self.mode = mode;
            log(Note::Playing(mode));
        }
        if mode.is_saved() && mode != self.last_saved {
            self.last_saved = mode;
            self.saving.is_due = true;
        }
    }

    fn resume(&mut self, mode: Mode, seed: Option<u32>, log: Log<'_>) {
        match self.games.stake(mode) {
            Stake::Ended => self.ask_or_replace(Order::of_seed(mode, seed), log),
            Stake::Untouched | Stake::Progress => self.show(mode, log),
        }
    }

    /// The player may not expect a new game, so even one with no move is asked about.
    fn request(&mut self, mode: Mode, seed: u32, log: Log<'_>) {
        let order = Order { mode, seed: Some(seed), reason: Reason::Link };
        if self.games.stake(mode) == Stake::Ended {
            return self.replace(order, log);
        }
        self.show(mode, log);
        if self.view().seed != order.seed {
            self.ask(order);
        }
    }

    /// Every new game but one that the player has said yes to starts here.
    fn ask_or_replace(&mut self, order: Order, log: Log<'_>) {
        // The move under way may be the game's last.
        self.give(Command::Skip, log);
        if self.games.stake(order.mode) == Stake::Progress {
            self.show(order.mode, log);
            self.ask(order);
        } else {
            self.replace(order, log);
        }
    }

    fn ask(&mut self, order: Order) {
        let question = self.navigation.question.insert(Question::new(Subject::GiveUp(order)));
        question.start_clock(self.now);
    }

    /// The only place where a game is dealt.
    fn replace(&mut self, Order { mode, seed, .. }: Order, log: Log<'_>) {
        if self.games.slot(mode).is_none() || self.is_left_out(mode) {
            return;
        }
        if mode == Mode::Received {
            if let Some(board) = self.received {
                self.receive(board, log);
            }
            return;
        }
        self.show(mode, log);
        self.navigation.reset(mode);
        self.navigation.go_to(Place::Game);
        let seed = seed.unwrap_or(self.now);
        log(Note::Seed(seed));
        if let Some(slot) = self.games.slot_mut(mode) {
            slot.deal(seed, self.now);
        }
        self.note_change();
    }
}

impl<const UNDO: usize, const ON_LEDS: bool, M: Modes> Default for Midend<UNDO, ON_LEDS, M> {
    fn default() -> Self {
        Self::new()
    }
}
