//! The game on a colour screen: keys to inputs, and which page is up.

mod animation;
mod pages;
mod sprite;
mod tiles;

use animation::Animation;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::digital::InputPin;
use gridfall_core::Direction;
use gridfall_core::diamond::{Game, Input, Outcome, Session};
use pages::Status;
use tiles::Tiles;

use crate::button::{Button, Gesture};
use crate::{Micros, Note};

/// The handheld's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// Joystick up.
    Up,
    /// Joystick down.
    Down,
    /// Joystick left.
    Left,
    /// Joystick right.
    Right,
    /// The joystick pressed in: as A.
    Centre,
    /// Starts a game, and picks a gem up.
    A,
    /// Puts the gem down.
    B,
    /// Hint.
    X,
    /// Undo.
    Y,
}

impl Key {
    const fn input(self) -> Input {
        match self {
            Self::Up => Input::Move(Direction::North),
            Self::Down => Input::Move(Direction::South),
            Self::Left => Input::Move(Direction::West),
            Self::Right => Input::Move(Direction::East),
            Self::Centre | Self::A => Input::Select,
            Self::B => Input::Cancel,
            Self::X => Input::Hint,
            Self::Y => Input::Undo,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Title,
    Board,
    GameOver,
}

/// The game on a 240x240 display `D`, with keys that pull pins `P` low.
pub struct Handheld<P, D> {
    keys: [(Key, Button<P>); 9],
    /// The key that moves the cursor for as long as it is down.
    repeating: Option<Key>,
    session: Session,
    animation: Animation,
    page: Page,
    display: D,
    /// What the display shows, so that only changes are drawn.
    shown: Option<Page>,
    status: Status,
    tiles: Tiles,
    is_stale: bool,
}

impl<P: InputPin, D: DrawTarget<Color = Rgb565>> Handheld<P, D> {
    /// Starts at the title page.
    pub fn new(keys: [(Key, P); 9], display: D) -> Self {
        Self {
            keys: keys.map(|(key, pin)| (key, Button::new(pin))),
            repeating: None,
            session: Session::new(Game::standard(0)),
            animation: Animation::still(),
            page: Page::Title,
            display,
            shown: None,
            status: Status::default(),
            tiles: Tiles::new(),
            is_stale: true,
        }
    }

    /// Reads the keys and draws a little. Returns `true` if there is more to draw,
    /// so call again at once; otherwise sleep for a millisecond or two.
    pub fn poll(&mut self, now: Micros, mut log: impl FnMut(Note)) -> Result<bool, D::Error> {
        for i in 0..self.keys.len() {
            let (key, gesture) = (self.keys[i].0, self.keys[i].1.poll(now));
            let is_repeat = gesture == Some(Gesture::Repeat) && self.repeating == Some(key);
            if gesture == Some(Gesture::Press) || is_repeat {
                self.press(key, now, &mut log);
            }
        }
        if !self.animation.is_still() {
            self.is_stale = true;
            if self.animation.advance(&mut self.session, now) {
                Note::at_rest(self.session.game(), &mut log);
            }
            if self.animation.is_still() && self.session.game().is_over() {
                self.page = Page::GameOver;
            }
        }
        if self.is_stale {
            self.is_stale = self.draw(now)?;
        }
        Ok(self.is_stale)
    }

    fn press(&mut self, key: Key, now: Micros, log: &mut impl FnMut(Note)) {
        let input = key.input();
        let moves_cursor = matches!(input, Input::Move(_)) && self.session.aim().is_none();
        self.repeating = moves_cursor.then_some(key);
        self.is_stale = true;
        match (self.page, input) {
            (Page::Title | Page::GameOver, Input::Select) => {
                log(Note::Seed(now));
                self.session = Session::new(Game::standard(now));
                self.animation.deal(now);
            }
            (Page::Board, _) | (Page::GameOver, Input::Undo) => {
                // A quick player does not wait for the picture, but does act on the true board.
                if !moves_cursor && self.animation.skip(&mut self.session, now) {
                    Note::at_rest(self.session.game(), log);
                }
                self.play(input, now, log);
            }
            _ => return,
        }
        self.page = Page::Board;
    }

    fn play(&mut self, input: Input, now: Micros, log: &mut impl FnMut(Note)) {
        let Some(outcome) = self.session.input(input) else { return };
        log(Note::Did(outcome));
        match outcome {
            Outcome::Tried(swap, verdict) => self.animation.swap(swap, verdict.is_legal(), now),
            Outcome::Undone => Note::at_rest(self.session.game(), log),
            _ => {}
        }
    }

    /// Returns whether there is more to draw.
    fn draw(&mut self, now: Micros) -> Result<bool, D::Error> {
        let (display, session) = (&mut self.display, &self.session);
        if self.shown != Some(self.page) {
            if self.page == Page::Board {
                pages::backdrop(display)?;
                (self.status, self.tiles) = (Status::default(), Tiles::new());
            } else if self.page == Page::Title {
                pages::title(display)?;
            } else {
                pages::game_over(display, session.game())?;
            }
            self.shown = Some(self.page);
        }
        if self.page != Page::Board {
            return Ok(false);
        }
        self.status.update(display, session)?;
        let mut scene = tiles::Scene::new(session);
        self.animation.pose(session.game().board(), now, &mut scene);
        self.tiles.update(display, &scene)
    }
}
