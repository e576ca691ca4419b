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
mod view;

pub use command::{Button, Command};
pub use note::Note;
use round::Round;
pub use view::{Page, Piece, View};

use crate::Direction;
use crate::diamond::{Board, Game, Gem, Input, Session};

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

type Log<'a> = &'a mut dyn FnMut(Note);

/// Where a received board gets its new gems.
const RECEIVED_BOARD_SEED: u32 = 0;

/// The game, its pages and its clock. It can undo `UNDO` moves.
#[derive(Clone, Debug)]
pub struct Midend<const UNDO: usize = 16> {
    round: Round<8, UNDO>,
    is_at_title: bool,
    /// The way that the last command moved the cursor, if it did.
    repeatable: Option<Direction>,
    now: Micros,
    revision: u32,
}

impl<const UNDO: usize> Midend<UNDO> {
    /// Starts at the title page.
    pub fn new() -> Self {
        let round = Round::at_rest(Game::standard(0));
        Self { round, is_at_title: true, repeatable: None, now: 0, revision: 0 }
    }

    /// Acts on a command given at `now`, which is also the seed of a game that it starts.
    pub fn command(&mut self, command: Command, now: Micros, log: &mut dyn FnMut(Note)) {
        let command = match command {
            Command::Repeat(way) if self.repeatable == Some(way) => Command::Move(way),
            Command::Repeat(_) => return,
            command => command,
        };
        (self.now, self.repeatable) = (now, None);
        self.changed();
        match (self.page(), command) {
            (_, Command::Deal(seed)) => self.deal(seed, log),
            (_, Command::NewGame) | (Page::Title | Page::GameOver, Command::Select) => {
                self.deal(now, log);
            }
            (Page::Title, _) => {}
            (_, Command::Hold(Button::B)) if self.session().game().is_over() => self.deal(now, log),
            (_, Command::Skip) => self.round.skip(now, log),
            (_, command) => self.play(command, log),
        }
    }

    fn play(&mut self, command: Command, log: Log<'_>) {
        let is_held = self.session().aim().is_some();
        let Some(input) = command.input(is_held) else { return };
        if let (Input::Move(way), false) = (input, is_held) {
            self.repeatable = Some(way);
        } else {
            // A quick player does not wait for the picture, but does act on the true board.
            self.round.skip(self.now, log);
        }
        // Two buttons have no page to go to, and may go on trying swaps.
        let is_by_button = matches!(command, Command::Tap(_) | Command::Hold(_));
        if !self.round.has_ended() || input == Input::Undo || is_by_button {
            self.round.input(input, self.now, log);
        }
    }

    /// Lets time pass. Call it every few milliseconds while the view is moving.
    pub fn tick(&mut self, now: Micros, log: &mut dyn FnMut(Note)) {
        self.now = now;
        if self.round.is_moving() {
            self.round.tick(now, log);
            self.changed();
        }
    }

    /// Puts a board from outside into play, as it is.
    #[inline(never)]
    pub fn receive(&mut self, board: Board, log: &mut dyn FnMut(Note)) {
        if let Ok(game) = Game::from_board(board, RECEIVED_BOARD_SEED, Gem::ALL.len()) {
            (self.round, self.is_at_title) = (Round::at_rest(game), false);
            self.changed();
            log(Note::BoardReceived);
        }
    }

    /// What to show now.
    pub fn view(&self) -> View<'_> {
        View { page: self.page(), revision: self.revision, ..self.round.view(self.now) }
    }

    /// The game in play. It is ahead of the view while that is moving.
    pub const fn session(&self) -> &Session<8, 8, UNDO> {
        self.round.session()
    }

    fn page(&self) -> Page {
        if self.is_at_title { Page::Title } else { self.round.page() }
    }

    // Not inlined, so that a game's copies are on the stack only for this call.
    #[inline(never)]
    fn deal(&mut self, seed: u32, log: Log<'_>) {
        log(Note::Seed(seed));
        (self.round, self.is_at_title) = (Round::dealt(Game::standard(seed), self.now), false);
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
