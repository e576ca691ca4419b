//! The mid-end: commands and time go in, and a view and notes come out.
//!
//! It alone decides what a command means on each page, when a wave steps, when a
//! game is over, when a new one starts and when to save. A front end maps its keys and draws.
//!
//! ```
//! use gridfall_core::play::{Command, Midend, Note, Page};
//!
//! let (mut midend, mut notes): (Midend, _) = (Midend::new(), Vec::new());
//! midend.command(Command::Select, 2003, &mut |note| notes.push(note));
//! assert_eq!(notes, [Note::Seed(2003)]);
//! midend.tick(1_000_000, &mut |note| notes.push(note));
//! let view = midend.view();
//! assert_eq!((view.page, view.is_moving, view.pieces().count()), (Page::Board, false, 64));
//! ```

mod command;
mod dominoes;
mod menu;
mod motion;
mod note;
mod replay;
mod round;
mod rules;
mod saved;
mod view;
mod words;

pub use command::{Button, Command};
use dominoes::Puzzle;
use menu::{Menu, OFFERED};
pub use note::Note;
pub use replay::Replay;
use round::Round;
use rules::Rules;
pub use saved::SAVE_LEN;
pub use view::{Figure, Mode, Page, Piece, View};
pub use words::{Line, Lines, Message, Words};

use crate::Direction;
use crate::diamond::{Board, Game, Gem, Outcome, Session};

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

type Log<'a> = &'a mut dyn FnMut(Note);

/// Where a received board gets its new gems.
const RECEIVED_BOARD_SEED: u32 = 0;

/// A game of any mode.
trait Table {
    fn command(&mut self, command: Command, now: Micros, log: Log<'_>);
    /// Tells whether the view has changed.
    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool;
    /// Whether giving up would lose anything, or `None` once the game has ended.
    fn stake(&self) -> Option<bool>;
    fn view(&self, now: Micros) -> View<'_>;
}

/// The games, their pages and their clock. Those on 8x8 can undo `UNDO` moves.
///
/// With `ON_LEDS` it has [`Mode::Leds`] in place of the menus, Levels and Dominoes. A
/// small chip has no flash for what its board cannot show.
#[derive(Clone, Debug)]
pub struct Midend<const UNDO: usize = 16, const ON_LEDS: bool = false> {
    classic: Option<Round<8, UNDO>>,
    levels: Option<Round<8, UNDO>>,
    dominoes: Option<Puzzle>,
    leds: Option<Round<5, 1>>,
    received: Option<Round<8, UNDO>>,
    /// By mode.
    bests: [u32; 4],
    menu: Menu,
    mode: Mode,
    /// The last mode but the LEDs'.
    on_8x8: Mode,
    /// The last mode that is saved.
    last_kept: Mode,
    is_muted: bool,
    is_unsaved: bool,
    /// The way that the last command moved the cursor, if it did.
    repeatable: Option<Direction>,
    now: Micros,
    revision: u32,
}

/// The game of `$mode`, by shared or mutable reference.
macro_rules! table {
    ($midend:ident, $mode:expr, $as_ref:ident, $to:ty) => {
        match $mode {
            Mode::Classic => $midend.classic.$as_ref().map(|game| game as $to),
            Mode::Levels if !ON_LEDS => $midend.levels.$as_ref().map(|game| game as $to),
            Mode::Dominoes if !ON_LEDS => $midend.dominoes.$as_ref().map(|game| game as $to),
            Mode::Leds if ON_LEDS => $midend.leds.$as_ref().map(|game| game as $to),
            Mode::Received => $midend.received.$as_ref().map(|game| game as $to),
            _ => None,
        }
    };
}

impl<const UNDO: usize, const ON_LEDS: bool> Midend<UNDO, ON_LEDS> {
    /// Starts at the title page.
    pub const fn new() -> Self {
        Self {
            classic: None,
            levels: None,
            dominoes: None,
            leds: None,
            received: None,
            bests: [0; 4],
            menu: Menu::TITLE,
            mode: Mode::Classic,
            on_8x8: Mode::Classic,
            last_kept: Mode::Classic,
            is_muted: false,
            is_unsaved: false,
            repeatable: None,
            now: 0,
            revision: 0,
        }
    }

    /// Acts on a command given at `now`, which is also the seed of a game that it starts.
    pub fn command(&mut self, command: Command, now: Micros, log: &mut dyn FnMut(Note)) {
        let command = match command {
            Command::Repeat(way) if self.repeatable == Some(way) => Command::Move(way),
            Command::Repeat(_) => return,
            command => command,
        };
        let View { page, aim, .. } = self.view();
        let is_free = aim.is_none() || page != Page::Board;
        self.repeatable =
            if let (Command::Move(way), true) = (command, is_free) { Some(way) } else { None };
        self.now = now;
        self.changed();
        match (page, command) {
            (_, Command::Deal(mode, seed)) => self.deal(mode, seed, log),
            (_, Command::Resume(mode, _)) if self.stake(mode).is_some() => self.enter(mode, log),
            (_, Command::Resume(mode, seed)) => self.deal(mode, seed, log),
            (_, Command::Mute) => (self.is_muted, self.is_unsaved) = (!self.is_muted, true),
            (_, Command::Skip) => self.give(command, log),
            _ if ON_LEDS => self.on_two_buttons(page, command, log),
            (Page::Title, Command::Title | Command::Cancel) if self.table(self.mode).is_some() => {
                self.menu.page = None;
            }
            (Page::Title, _) => {
                self.menu.at_title(command).into_iter().for_each(|mode| self.open(mode, log))
            }
            (Page::Grid, _) => {
                self.menu.page = self.table(self.mode).map_or(Some(Page::Title), |_| None)
            }
            (Page::Seed, _) => self.menu.at_seed(command),
            (Page::GiveUp, Command::Select) => {
                self.deal(
                    self.menu.chosen().unwrap_or(self.mode),
                    self.menu.seed.unwrap_or(now),
                    log,
                );
            }
            (Page::GiveUp, _) => self.enter(self.menu.chosen().unwrap_or(self.mode), log),
            _ => self.on_the_board(page, command, log),
        }
    }

    fn on_two_buttons(&mut self, page: Page, command: Command, log: Log<'_>) {
        let is_over = || self.session().is_some_and(|session| session.game().is_over());
        match (page, command, self.mode) {
            (Page::GameOver, Command::Tap(_), Mode::Leds) => self.deal(Mode::Leds, self.now, log),
            (_, Command::Hold(Button::B), _) if is_over() => {
                self.deal(Mode::Classic, self.now, log)
            }
            (_, Command::Switch, Mode::Leds) => self.enter(self.on_8x8, log),
            (_, Command::Switch, _) if self.leds.is_some() => self.enter(Mode::Leds, log),
            _ => self.give(command, log),
        }
    }

    fn on_the_board(&mut self, page: Page, command: Command, log: Log<'_>) {
        let title =
            Menu::title(if self.mode == Mode::Received { self.last_kept } else { self.mode });
        match (page, command) {
            (_, Command::Title) | (Page::GameOver, Command::Cancel) => {
                self.give(Command::Skip, log);
                self.give(Command::Cancel, log);
                self.menu = title;
            }
            (_, Command::NewGame) | (Page::GameOver, Command::Select) => {
                self.menu = Menu { wants_new: true, ..Menu::title(self.mode) };
                self.menu.chosen().into_iter().for_each(|mode| self.open(mode, log));
            }
            _ => self.give(command, log),
        }
    }

    /// Resumes, deals or asks, as the menu wants and the stake needs.
    fn open(&mut self, mode: Mode, log: Log<'_>) {
        match (self.menu.wants_new || self.menu.seed.is_some(), self.stake(mode)) {
            (false, Some(_)) => self.enter(mode, log),
            (true, Some(true)) => {
                self.enter(mode, log);
                self.menu.page = Some(Page::GiveUp);
            }
            _ => self.deal(mode, self.menu.seed.unwrap_or(self.now), log),
        }
    }

    /// Lets time pass. Call it every few milliseconds.
    pub fn tick(&mut self, now: Micros, log: &mut dyn FnMut(Note)) {
        self.now = now;
        if self.watch(log, &mut |table, log| table.tick(now, log)) {
            self.changed();
        }
    }

    fn give(&mut self, command: Command, log: Log<'_>) {
        let now = self.now;
        self.watch(log, &mut |table, log| {
            table.command(command, now, log);
            true
        });
    }

    /// Lets `job` act on the game in play, and learns from its notes what to keep.
    fn watch(
        &mut self,
        log: Log<'_>,
        job: &mut dyn FnMut(&mut dyn Table, Log<'_>) -> bool,
    ) -> bool {
        let Some(table) = table!(self, self.mode, as_mut, &mut dyn Table) else { return false };
        let mut best = self.bests.get_mut(self.mode as usize);
        job(table, &mut |note| {
            // A save holds a move's end from its start, so what follows is no news.
            match (note, &mut best) {
                (Note::Score(score), Some(best)) => **best = score.max(**best),
                (Note::Did(Outcome::Tried(_, verdict)), _) if !verdict.is_legal() => {}
                (Note::Did(Outcome::Hinted(_)), _) if self.mode == Mode::Classic => {}
                (Note::Did(_) | Note::Pushed(..), Some(_)) => self.is_unsaved = true,
                _ => {}
            }
            log(note);
        })
    }

    /// Puts a board from outside into play, as it is. The other games are kept.
    #[inline(never)]
    pub fn receive(&mut self, board: Board, log: &mut dyn FnMut(Note)) {
        if let Ok(game) = Game::from_board(board, RECEIVED_BOARD_SEED, Gem::ALL.len()) {
            self.give(Command::Skip, log);
            self.received = Some(Round::new(game, Rules::new(Mode::Received), self.now));
            self.enter(Mode::Received, &mut drop);
            self.give(Command::Skip, log);
            self.changed();
            log(Note::BoardReceived);
        }
    }

    /// Gives the display to a domino grid from outside, until the next key.
    pub fn show_grid(&mut self, log: &mut dyn FnMut(Note)) {
        self.give(Command::Skip, log);
        self.menu.page = Some(Page::Grid);
        self.changed();
    }

    /// What to show now.
    pub fn view(&self) -> View<'_> {
        let view = self.table(self.mode).map_or(View::EMPTY, |table| table.view(self.now));
        let is_going = |mode| !ON_LEDS && self.menu.page.is_some() && self.stake(mode).is_some();
        View {
            revision: self.revision,
            page: self.menu.page.unwrap_or(view.page),
            mode: self.mode,
            is_muted: self.is_muted,
            best: self.bests.get(self.mode as usize).copied(),
            menu: &self.menu,
            bests: &self.bests,
            going: OFFERED.map(is_going),
            ..view
        }
    }

    /// Whether a new game of `mode` would cost the player one in progress.
    pub fn has_stake(&self, mode: Mode) -> bool {
        self.stake(mode) == Some(true)
    }

    /// The game in play, if it has the classic rules. It is ahead of a moving view.
    pub fn session(&self) -> Option<&Session<8, 8, UNDO>> {
        let round = match self.mode {
            Mode::Classic => &self.classic,
            Mode::Received => &self.received,
            _ => &None,
        };
        round.as_ref().map(|round| &round.session)
    }

    #[inline(always)]
    const fn has(mode: Mode) -> bool {
        match mode {
            Mode::Levels | Mode::Dominoes => !ON_LEDS,
            Mode::Leds => ON_LEDS,
            Mode::Classic | Mode::Received => true,
        }
    }

    fn table(&self, mode: Mode) -> Option<&dyn Table> {
        table!(self, mode, as_ref, &dyn Table)
    }

    fn stake(&self, mode: Mode) -> Option<bool> {
        self.table(mode)?.stake()
    }

    fn enter(&mut self, mode: Mode, log: Log<'_>) {
        self.give(Command::Skip, log);
        self.menu.page = None;
        if core::mem::replace(&mut self.mode, mode) != mode {
            log(Note::Playing(mode));
        }
        if mode != Mode::Leds {
            self.on_8x8 = mode;
        }
        if mode != Mode::Received {
            self.is_unsaved |= core::mem::replace(&mut self.last_kept, mode) != mode;
        }
    }

    // Not inlined, so that a game's copies are on the stack only for this call.
    #[inline(never)]
    fn deal(&mut self, mode: Mode, seed: u32, log: Log<'_>) {
        if !Self::has(mode) {
            return;
        }
        self.enter(mode, log);
        log(Note::Seed(seed));
        (self.menu.seed, self.menu.wants_new) = (None, false);
        self.is_unsaved |= mode != Mode::Received;
        let round = match mode {
            Mode::Classic => &mut self.classic,
            Mode::Levels => &mut self.levels,
            Mode::Received => &mut self.received,
            Mode::Dominoes if !ON_LEDS => return self.dominoes = Some(Puzzle::deal(seed)),
            Mode::Leds if ON_LEDS => return self.leds = Round::deal(mode, seed, self.now),
            _ => return,
        };
        *round = Round::deal(mode, seed, self.now);
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }
}

impl<const UNDO: usize, const ON_LEDS: bool> Default for Midend<UNDO, ON_LEDS> {
    fn default() -> Self {
        Self::new()
    }
}
