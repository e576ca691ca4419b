//! The mid-end: commands and time go in, and a view and notes come out.
//!
//! It alone decides what a command means on each page, when a wave steps, when a
//! game is over and when a new one starts. A front end maps its keys and draws.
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
mod motion;
mod note;
mod round;
mod rules;
mod view;

pub use command::{Button, Command};
pub use note::Note;
use round::Round;
use rules::{LED_KINDS, Rules};
pub use view::{Mode, Page, Piece, View};

use crate::Direction;
use crate::diamond::{Board, Game, Gem, Session};

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

type Log<'a> = &'a mut dyn FnMut(Note);

/// Where a received board gets its new gems.
const RECEIVED_BOARD_SEED: u32 = 0;

/// A game in progress, of any mode.
trait Table {
    fn command(&mut self, command: Command, now: Micros, log: Log<'_>);
    fn tick(&mut self, now: Micros, log: Log<'_>);
    fn is_moving(&self) -> bool;
    fn view(&self, now: Micros) -> View<'_>;
}

/// The games, their pages and their clock. Those on 8x8 can undo `UNDO` moves.
#[derive(Clone, Debug)]
pub struct Midend<const UNDO: usize = 16> {
    classic: Option<Round<8, UNDO>>,
    received: Option<Round<8, UNDO>>,
    leds: Option<Round<5, 1>>,
    mode: Mode,
    /// The last mode but the LEDs'.
    on_8x8: Mode,
    is_muted: bool,
    /// The way that the last command moved the cursor, if it did.
    repeatable: Option<Direction>,
    now: Micros,
    revision: u32,
}

/// The game of `$midend`'s mode, by shared or mutable reference.
macro_rules! table {
    ($midend:ident, $as_ref:ident, $to:ty) => {
        match $midend.mode {
            Mode::Classic => $midend.classic.$as_ref().map(|round| round as $to),
            Mode::Received => $midend.received.$as_ref().map(|round| round as $to),
            Mode::Leds => $midend.leds.$as_ref().map(|round| round as $to),
        }
    };
}

impl<const UNDO: usize> Midend<UNDO> {
    /// Starts at the title page.
    pub const fn new() -> Self {
        Self {
            classic: None,
            received: None,
            leds: None,
            mode: Mode::Classic,
            on_8x8: Mode::Classic,
            is_muted: false,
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
        self.now = now;
        self.repeatable =
            if let (Command::Move(way), None) = (command, aim) { Some(way) } else { None };
        self.changed();
        let is_over = self.session().is_some_and(|session| session.game().is_over());
        match (page, command, self.mode) {
            (_, Command::Deal(mode, seed), _) => self.deal(mode, seed, log),
            (_, Command::NewGame, mode)
            | (Page::Title | Page::GameOver, Command::Select, mode)
            | (Page::GameOver, Command::Tap(_), mode @ Mode::Leds) => self.deal(mode, now, log),
            (_, Command::Hold(Button::B), mode) if is_over => self.deal(mode, now, log),
            (_, Command::Switch, Mode::Leds) => self.enter(self.on_8x8, log),
            (_, Command::Switch, _) if self.leds.is_some() => self.enter(Mode::Leds, log),
            (_, Command::Mute, _) => self.is_muted = !self.is_muted,
            _ => self.table().into_iter().for_each(|table| table.command(command, now, log)),
        }
    }

    /// Lets time pass. Call it every few milliseconds while the view is moving.
    pub fn tick(&mut self, now: Micros, log: &mut dyn FnMut(Note)) {
        self.now = now;
        if let Some(table) = self.table().filter(|table| table.is_moving()) {
            table.tick(now, log);
            self.changed();
        }
    }

    /// Puts a board from outside into play, as it is. The other games are kept.
    #[inline(never)]
    pub fn receive(&mut self, board: Board, log: &mut dyn FnMut(Note)) {
        if let Ok(game) = Game::from_board(board, RECEIVED_BOARD_SEED, Gem::ALL.len()) {
            let round = self.received.insert(Round::new(game, Rules::Classic, self.now));
            round.command(Command::Skip, self.now, log);
            (self.mode, self.on_8x8) = (Mode::Received, Mode::Received);
            self.changed();
            log(Note::BoardReceived);
        }
    }

    /// What to show now.
    pub fn view(&self) -> View<'_> {
        let view =
            table!(self, as_ref, &dyn Table).map_or(View::TITLE, |table| table.view(self.now));
        View { revision: self.revision, mode: self.mode, is_muted: self.is_muted, ..view }
    }

    /// The game in play, if it is on 8x8. It is ahead of the view while that is moving.
    pub fn session(&self) -> Option<&Session<8, 8, UNDO>> {
        let round = match self.mode {
            Mode::Classic => &self.classic,
            Mode::Received => &self.received,
            Mode::Leds => &None,
        };
        round.as_ref().map(|round| &round.session)
    }

    fn table(&mut self) -> Option<&mut dyn Table> {
        table!(self, as_mut, &mut dyn Table)
    }

    fn enter(&mut self, mode: Mode, log: Log<'_>) {
        let now = self.now;
        self.table().into_iter().for_each(|table| table.command(Command::Skip, now, log));
        if core::mem::replace(&mut self.mode, mode) != mode {
            log(Note::Playing(mode));
        }
        if mode != Mode::Leds {
            self.on_8x8 = mode;
        }
    }

    // Not inlined, so that a game's copies are on the stack only for this call.
    #[inline(never)]
    fn deal(&mut self, mode: Mode, seed: u32, log: Log<'_>) {
        // A received board has no next, so the classic game follows it.
        self.enter(if mode == Mode::Received { Mode::Classic } else { mode }, log);
        log(Note::Seed(seed));
        if mode == Mode::Leds {
            let game = Game::deal(seed, LED_KINDS).ok();
            self.leds = game.map(|game| Round::new(game, Rules::LEDS, self.now));
        } else {
            self.classic = Some(Round::new(Game::standard(seed), Rules::Classic, self.now));
        }
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }
}

impl<const UNDO: usize> Default for Midend<UNDO> {
    fn default() -> Self {
        Self::new()
    }
}
