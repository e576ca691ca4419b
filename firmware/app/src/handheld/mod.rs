//! Keys and a screen on one game, and a link if the board has one.

mod cases;
mod refusal;

use core::ops::Range;

pub(crate) use cases::Cases;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Point};
use embedded_storage::nor_flash::NorFlash;
use gridfall_core::Pos;
use gridfall_core::play::{Command, Midend, SAVE_LEN, View};
pub use refusal::Refusal;

use crate::keys::Rest;
use crate::{Key, Keys, Line, Link, MILLISECOND, Micros, Note, Screen, Store, StoreError};

/// Between two pictures of a motion.
const FRAME: Micros = 16 * MILLISECOND;

/// The games on a screen. It owns no pin and no display: it is told which keys are down, and
/// is lent the display. [The crate](crate) has an example.
///
/// Write its type as plain `Handheld`. The parameters serve [`new`](Self::new) alone.
#[derive(Debug)]
pub struct Handheld<P = (), D = (), const KEYS: usize = 9> {
    pub(crate) keys: Keys<KEYS>,
    pub(crate) midend: Midend,
    /// Only `new` can leave a refusal here, which is taken out once it has been told.
    pub(crate) screen: Result<Screen, Option<Refusal>>,
    pub(crate) cases: Cases,
    pub(crate) finger: Option<Finger>,
    pub(crate) pins: [P; KEYS],
    pub(crate) display: D,
}

/// A finger that is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finger {
    /// The cell on which it came down, if any, and where it is now.
    first_cell: Option<Pos>,
    point: Point,
}

/// What a call has done, and when the next is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[must_use]
pub struct Polled {
    /// Whether pixels were sent, so that a display with a buffer needs a flush.
    pub has_drawn: bool,
    /// The microseconds until the next call is needed, or `None` for no limit. Call sooner if
    /// a key changes or the line has news. A board that cannot tell should call every 10 ms.
    pub wait: Option<Micros>,
}

impl Polled {
    /// What two calls come to: whether either drew, and the shorter wait.
    pub fn and(self, other: Self) -> Self {
        Self { has_drawn: self.has_drawn || other.has_drawn, wait: sooner(self.wait, other.wait) }
    }
}

fn sooner(a: Option<Micros>, b: Option<Micros>) -> Option<Micros> {
    a.into_iter().chain(b).min()
}

impl Handheld {
    /// Starts at the title page, which is laid out for `display` and names only these keys.
    ///
    /// Four directions and `A` or `Centre` do everything but hint and undo. With no keys at
    /// all, the pages are worded for [`touch`](Self::touch).
    ///
    /// # Errors
    ///
    /// If the display is too small, or there are keys and they cannot play.
    #[inline(never)]
    pub fn for_keys(keys: &[Key], display: &impl DrawTarget) -> Result<Self, Refusal> {
        let is_for_touch = keys.is_empty();
        let keys = Keys::of_a_handheld(keys);
        if !is_for_touch && !keys.can_play() {
            return Err(Refusal::KeysCannotPlay);
        }
        let name = |command| if is_for_touch { Some("") } else { keys.name(command) };
        let screen = Screen::new(display, name).map_err(Refusal::TooSmall)?;
        Ok(Self::from_parts(keys, Ok(screen), [(); 9], ()))
    }
}

impl<P, D, const KEYS: usize> Handheld<P, D, KEYS> {
    #[inline(always)]
    pub(crate) fn from_parts(
        keys: Keys<KEYS>,
        screen: Result<Screen, Option<Refusal>>,
        pins: [P; KEYS],
        display: D,
    ) -> Self {
        Self {
            keys,
            midend: Midend::new(),
            screen,
            cases: Cases::default(),
            finger: None,
            pins,
            display,
        }
    }

    /// Reads the keys, lets time pass, and draws at most 4,096 pixels of what has changed.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn update<T: DrawTarget<Color: From<Rgb565>>>(
        &mut self,
        is_down: impl FnMut(Key) -> bool,
        display: &mut T,
        now: Micros,
        log: impl FnMut(Note),
    ) -> Result<Polled, T::Error> {
        self.read_keys(is_down, now, log);
        let view = self.midend.view();
        let progress = match &mut self.screen {
            Ok(screen) => screen.draw_some(display, &view)?,
            Err(_) => Default::default(),
        };
        let wait = match view.due_in {
            _ if progress.has_more => Some(0),
            _ if self.is_resting() => None,
            _ if view.is_moving => Some(FRAME),
            due_in => due_in,
        };
        Ok(Polled { has_drawn: progress.has_drawn, wait: sooner(wait, self.keys.wait(now)) })
    }

    /// [`update`](Self::update) less the drawing, for while the display is busy.
    pub fn read_keys(
        &mut self,
        is_down: impl FnMut(Key) -> bool,
        now: Micros,
        mut log: impl FnMut(Note),
    ) {
        let midend = &mut self.midend;
        self.keys.poll_with(is_down, now, |command| midend.command(command, now, &mut log));
        midend.tick(now, &mut log);
        self.keys.rest_if_due(now);
    }

    /// Has it rest once there has been no key, touch, command or case for `idle` microseconds.
    /// The key or the touch that wakes it does nothing else.
    pub fn rest_after(&mut self, idle: Micros, now: Micros) {
        self.keys.rest = Rest::Awake { after: idle, last_use: now };
    }

    /// Whether the display should be dark. Ask after each update.
    pub fn is_resting(&self) -> bool {
        self.keys.rest.is_resting()
    }

    /// Tells where a finger is on the display, or that there is none. A tap chooses the cell,
    /// the choice or the key's name under it, and a drag swaps a gem or pushes a domino.
    pub fn touch(&mut self, point: Option<Point>, now: Micros, mut log: impl FnMut(Note)) {
        let Ok(screen) = &self.screen else { return };
        let view = self.midend.view();
        let command = match (point, self.finger) {
            (Some(point), None) => {
                let has_woken = self.keys.rest.wake(now);
                let command = if has_woken { None } else { screen.command_at(point, &view) };
                let first_cell =
                    if let Some(Command::Point(pos)) = command { Some(pos) } else { None };
                self.finger = Some(Finger { first_cell, point });
                command
            }
            (Some(point), Some(finger)) => {
                self.finger = Some(Finger { point, ..finger });
                None
            }
            (None, Some(Finger { first_cell, point })) => {
                self.finger = None;
                let last_cell = screen.cell_at(point, &view);
                let is_drag = first_cell == Some(view.cursor) && last_cell != first_cell;
                last_cell.filter(|_| is_drag).map(Command::Drag)
            }
            (None, None) => None,
        };
        if let Some(command) = command {
            self.midend.command(command, now, &mut log);
        }
    }

    /// Gives a command that comes from no key.
    pub fn command(&mut self, command: Command, now: Micros, mut log: impl FnMut(Note)) {
        self.keys.rest.wake(now);
        self.midend.command(command, now, &mut log);
    }

    /// What the screen shows, or will once it is drawn: for a sound, or a second display.
    pub fn view(&self) -> View<'_> {
        self.midend.view()
    }

    /// Polls `link`, and puts the last case that it has answered on screen. Call it before
    /// each [`update`](Self::update). The two together send at most 4,096 pixels.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn serve_link<
        T: DrawTarget<Color: From<Rgb565>>,
        const BYTES: usize,
        const QUEUE: usize,
    >(
        &mut self,
        link: &mut Link<'_, impl Line, BYTES, QUEUE>,
        display: &mut T,
        now: Micros,
        mut log: impl FnMut(Note),
    ) -> Result<Polled, T::Error> {
        let revision = self.midend.view().revision;
        let screen = self.screen.as_mut().ok();
        let polled = self.cases.serve(link, &mut self.midend, screen, display, now, &mut log)?;
        // A display is slow to wake, so that waits until the case is answered and on screen.
        if self.midend.view().revision != revision {
            self.keys.rest.wake(now);
        } else if link.is_in_use() {
            self.keys.rest.postpone(now);
        }
        Ok(polled)
    }

    /// Takes up the last save in this range of `flash`, if there is one, and returns the
    /// store for [`keep`](Self::keep). That range will be erased, so keep the program out of it.
    ///
    /// # Errors
    ///
    /// As [`Store::open_in`].
    pub fn load_from<F: NorFlash>(
        &mut self,
        flash: F,
        range: Range<u32>,
    ) -> Result<Store<F>, StoreError<F::Error>> {
        Store::open_in(flash, range, |save| self.restore(save))
    }

    /// Saves any news, and erases ahead while the picture and the keys rest. Call it after
    /// each update, and update again at once if it returns `true`. If the flash fails, the
    /// game goes on, and the screen and the log say that it is not saving.
    ///
    /// An erase can outlast a tap. `has_fallen` tells whether a key has gone down since it
    /// was last asked, which most chips can latch. Such a key counts as pressed.
    pub fn keep<F: NorFlash>(
        &mut self,
        store: &mut Store<F>,
        mut has_fallen: impl FnMut(Key) -> bool,
        mut log: impl FnMut(Note),
    ) -> bool {
        let had_failed = self.midend.is_saving_failed();
        let is_erase_due = store.keep_or_report(&mut self.midend, &mut log);
        // An erase that fails shows in the save that needed it.
        if is_erase_due && self.keys.look_away(|_, key| has_fallen(key), || store.erase()).is_some()
        {
            return true;
        }
        self.midend.is_saving_failed() != had_failed
    }

    /// Takes up a save, and tells whether it could. It suits [`AsyncStore::open_in`](crate::AsyncStore::open_in).
    pub fn restore(&mut self, save: &[u8]) -> bool {
        self.midend.load(save).is_ok()
    }

    /// The games as bytes, if there is news since the last call. It is for a board that
    /// keeps them itself, and so does not call [`keep`](Self::keep).
    pub fn take_save(&mut self) -> Option<[u8; SAVE_LEN]> {
        self.midend.wants_saving().then(|| self.midend.save())
    }

    /// Such a board tells here whether it has failed to keep one, and the screen says so.
    pub fn set_saving_failed(&mut self, has_failed: bool) {
        self.midend.set_saving_failed(has_failed);
    }
}
