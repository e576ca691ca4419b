//! Keys and the screen on one game, and a link if the board has one.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::digital::InputPin;
use embedded_storage::nor_flash::NorFlash;
use gridfall_core::play::{Command, Midend, Page, Replay, View};

use crate::{Key, Keys, Line, Link, Micros, Note, Screen, Store, TooSmall, levels};

/// The game on a display `D`, with `KEYS` keys that pull pins `P` low.
pub struct Handheld<P, D, const KEYS: usize = 9> {
    pins: [P; KEYS],
    keys: Keys<KEYS>,
    midend: Midend,
    display: D,
    /// The refusal is taken out once it has been told.
    screen: Result<Screen, Option<TooSmall>>,
    /// Of the grid that a link has answered last.
    replay: Option<Replay>,
}

impl<P: InputPin, D: DrawTarget<Color: From<Rgb565>>, const KEYS: usize> Handheld<P, D, KEYS> {
    /// Starts at the title page. A display that is too small says so, as does the log.
    #[inline(never)]
    pub fn new(keys: [(Key, P); KEYS], display: D) -> Self {
        let (keys, pins) = (Keys::new(keys.each_ref().map(|pair| pair.0)), keys.map(|pair| pair.1));
        let screen = Screen::new(&display, |command| keys.name(command)).map_err(Some);
        Self { pins, keys, midend: Midend::new(), display, screen, replay: None }
    }

    /// Takes up the last save in `flash`, if there is one. Call it before the first poll.
    pub fn load<F: NorFlash>(&mut self, flash: F) -> Result<Store<F>, F::Error> {
        Store::open(flash, &mut |save| self.midend.load(save).is_ok())
    }

    /// Saves if there is news, and erases ahead while the picture and the keys rest.
    /// Call it after each poll.
    ///
    /// An erase can outlast a tap. `has_fallen` tells whether a pin has gone low since it
    /// was last asked, which most chips latch, and such a key counts as pressed.
    pub fn save<F: NorFlash>(
        &mut self,
        store: &mut Store<F>,
        has_fallen: impl FnMut(&mut P) -> bool,
    ) -> Result<(), F::Error> {
        match store.keep(&mut self.midend) {
            Ok(true) => self.keys.look_away(&mut self.pins, has_fallen, || store.erase()),
            kept => crate::released::flash_error_only(kept.map(drop)),
        }
    }

    /// The display, to flush its buffer or to dim it.
    pub const fn display(&mut self) -> &mut D {
        &mut self.display
    }

    /// Gives a command that comes from no pin.
    pub fn command(&mut self, command: Command, now: Micros, mut log: impl FnMut(Note)) {
        self.midend.command(command, now, &mut log);
    }

    /// Polls `link`, and puts the last case that it has answered on screen. Call it
    /// beside [`poll`](Self::poll), whose result has the same meaning.
    pub fn serve<const BYTES: usize, const QUEUE: usize>(
        &mut self,
        link: &mut Link<'_, impl Line, BYTES, QUEUE>,
        now: Micros,
        mut log: impl FnMut(Note),
    ) -> Result<bool, D::Error> {
        let has_more = link.poll(now);
        if let Some(board) = link.take_board(now) {
            self.midend.receive(board, &mut log);
        }
        let Ok(screen) = &mut self.screen else { return Ok(has_more) };
        if let Some(case) = link.take_new_grid(now)
            && let Some(chain) = link.chain()
        {
            self.midend.show_grid(&mut log);
            screen.set_grid(chain.rows(), chain.cols());
            self.replay = Some(Replay::new(case));
        }
        if link.chain().is_none() || self.midend.view().page != Page::Grid {
            self.replay = None;
        }
        let (Some(replay), Some(chain)) = (&mut self.replay, link.chain()) else {
            return Ok(has_more);
        };
        if !screen.is_drawn(&self.midend.view()) {
            return Ok(true);
        }
        let show = |pos, cell| screen.draw_cell(&mut self.display, pos, cell);
        Ok(replay.step(chain, now, show)? || has_more)
    }

    /// What the screen shows, or will once it is drawn.
    pub fn view(&self) -> View<'_> {
        self.midend.view()
    }

    /// Reads the keys and draws a little. Returns `true` if there is more to draw,
    /// so call again at once; otherwise sleep for a millisecond or two.
    pub fn poll(&mut self, now: Micros, mut log: impl FnMut(Note)) -> Result<bool, D::Error> {
        let midend = &mut self.midend;
        self.keys
            .poll(levels(&mut self.pins), now, |command| midend.command(command, now, &mut log));
        midend.tick(now, &mut log);
        match &mut self.screen {
            Ok(screen) => screen.draw(&mut self.display, &midend.view()),
            Err(untold) => untold.take().map_or(Ok(false), |refusal| {
                log(Note::DisplayTooSmall);
                refusal.draw(&mut self.display).map(|()| false)
            }),
        }
    }
}
