//! Keys and a screen on one game, and a link if the board has one.

mod cases;
mod refusal;
mod setup;
mod stroke;

use core::ops::Range;

use cases::ShownGrid;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Point};
use embedded_storage::nor_flash::NorFlash;
use gridfall_core::play::{Art, Command, DefaultModes, Midend, Modes, Page, Save, View};
use gridfall_core::save::Error;
pub use refusal::Refusal;
pub use setup::Setup;
use stroke::Stroke;

use crate::autosave::{Activity, Autosave};
use crate::keys::Sleep;
use crate::screen::Painters;
use crate::{Key, Keys, MILLISECOND, Micros, Note, Screen, Store, StoreError, TooSmall};

/// Between two pictures of a motion.
const FRAME: Micros = 16 * MILLISECOND;

/// The games on a screen. It owns no pin and no display: it is told which keys are down, and
/// is lent the display. [The crate](crate) has an example.
///
/// `M` lists its modes, and no other is linked.
#[derive(Debug)]
pub struct Handheld<M: Modes = DefaultModes> {
    keys: Keys<9>,
    midend: Midend<M>,
    screen: Screen,
    grid: Option<ShownGrid>,
    stroke: Option<Stroke>,
    autosave: Autosave,
    /// When the keys were last read.
    now: Micros,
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
    /// a key changes or bytes arrive. A board that cannot tell should call every 10 ms.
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
    /// [`with_modes`](Self::with_modes) for every mode.
    ///
    /// # Errors
    ///
    /// Those of [`Setup::new`].
    pub fn for_keys(keys: &[Key], display: &impl DrawTarget) -> Result<Self, Refusal> {
        Self::with_modes(keys, display)
    }
}

impl<M: Modes> Handheld<M> {
    /// [`Setup::new`] and [`new`](Self::new) in one call. Taking the handheld out of the `Result`
    /// copies it on the stack, so on a chip that is short of RAM, make the two calls.
    ///
    /// ```
    /// # use embedded_graphics::prelude::DrawTarget;
    /// use gridfall_app::{Classic, Dominoes, Handheld};
    ///
    /// fn by_touch(display: &impl DrawTarget) -> Handheld<(Classic, Dominoes)> {
    ///     Handheld::with_modes(&[], display).expect("a display that is large enough")
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Setup::new`].
    pub fn with_modes(keys: &[Key], display: &impl DrawTarget) -> Result<Self, Refusal> {
        Setup::new(keys, display).map(Self::new)
    }

    /// Starts at the title page. It cannot fail, so it is built in the variable where it will stay.
    #[inline(never)]
    pub fn new(Setup { keys, plan, scales }: Setup<'_>) -> Self {
        let (is_for_touch, keys) = (keys.is_empty(), Keys::of_a_handheld(keys));
        let name = |command| if is_for_touch { Some("") } else { keys.name(command) };
        let mut handheld = Self {
            screen: Screen::with_plan(plan, scales, const { Painters::of::<M>() }, &name),
            keys,
            midend: Midend::new(),
            grid: None,
            stroke: None,
            autosave: Autosave::default(),
            now: 0,
        };
        handheld.midend.help_newcomers();
        handheld.tell_of_colour();
        handheld
    }

    fn tell_of_colour(&mut self) {
        if Midend::<M>::needs(Art::SpecialGems) {
            self.midend.set_colour(self.screen.has_colour());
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
        let progress = self.screen.draw_some(display, &view)?;
        let wait = match view.due_in {
            _ if progress.has_more => Some(0),
            // A failed save is tried again even then.
            _ if self.is_resting() && !view.is_saving_failed => None,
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
        self.now = now;
        let midend = &mut self.midend;
        self.keys.poll_with(is_down, now, |command| midend.command(command, now, &mut log));
        midend.tick(now, &mut log);
        self.keys.sleep_if_due(now);
        if self.is_resting() {
            self.cancel_touch();
        }
    }

    /// Has the next updates draw everything again, for a display that has lost its picture.
    pub fn redraw(&mut self) {
        self.screen.redraw();
        if let Some(grid) = &mut self.grid {
            grid.start_again();
        }
    }

    /// Lays the pages out for another display, or for this one turned round. The games go on,
    /// but a display of one colour leaves out a mode that needs colour, and keeps its game.
    ///
    /// # Errors
    ///
    /// If that display is too small. Nothing has changed then.
    pub fn set_display(&mut self, display: &impl DrawTarget) -> Result<(), TooSmall> {
        self.screen.set_display(display)?;
        self.cancel_touch();
        self.tell_of_colour();
        self.redraw();
        Ok(())
    }

    /// Sleeps after `idle` microseconds with no input. The key or the touch that wakes it does
    /// nothing else.
    pub fn rest_after(&mut self, idle: Micros, now: Micros) {
        self.keys.sleep = Sleep::Awake { after: idle, last_use: now };
    }

    /// Whether it is asleep, so that the display should be dark. Ask after each update.
    pub fn is_resting(&self) -> bool {
        self.keys.sleep.is_asleep()
    }

    /// Tells where a finger is on the display, or that there is none. A tap chooses the cell,
    /// the choice or the key's name under it, and a drag swaps a gem or pushes a domino. Both
    /// act when the finger lifts.
    pub fn touch(&mut self, point: Option<Point>, now: Micros, mut log: impl FnMut(Note)) {
        // The loop may have slept since the last update.
        self.midend.tick(now, &mut log);
        let is_keypad_new = self.screen.offer_keypad();
        let (screen, view) = (&self.screen, self.midend.view());
        let command = match (point, &mut self.stroke) {
            (Some(point), None) => {
                let stroke = self.stroke.insert(Stroke::land(point, screen, &view));
                let is_unseen = is_keypad_new && view.page == Page::Seed;
                if self.keys.sleep.wake(now) || is_unseen { stroke.cancel() } else { None }
            }
            (Some(point), Some(stroke)) => stroke.slide(point, screen, &view),
            (None, stroke) => stroke.take().and_then(|stroke| stroke.lift(screen, &view)),
        };
        if let Some(command) = command {
            self.keys.sleep.postpone(now);
            self.midend.command(command, now, &mut log);
        }
    }

    /// Makes nothing come of the finger that is down, for a touch that the system has taken
    /// away. Go on to tell [`touch`](Self::touch) that it has gone.
    pub fn cancel_touch(&mut self) {
        if let Some(command) = self.stroke.as_mut().and_then(Stroke::cancel) {
            self.midend.command(command, self.now, &mut drop);
        }
    }

    /// Gives a command that comes from no key.
    pub fn command(&mut self, command: Command, now: Micros, mut log: impl FnMut(Note)) {
        self.keys.sleep.wake(now);
        self.midend.command(command, now, &mut log);
    }

    /// What the screen shows, or will once it is drawn: for a sound, or a second display.
    pub fn view(&self) -> View<'_> {
        self.midend.view()
    }

    /// Loads the last save in this range of `flash`, if there is one, and returns the
    /// store for [`keep`](Self::keep). That range will be erased, so keep the program out of it.
    ///
    /// # Errors
    ///
    /// As [`Store::open_in`]. The games can still be played, and the screen says "Not saving".
    pub fn load_from<F: NorFlash>(
        &mut self,
        flash: F,
        range: Range<u32>,
    ) -> Result<Store<F>, StoreError<F::Error>> {
        let store = Store::open_in(flash, range, |save| self.restore(save));
        self.set_saving_failed(store.is_err());
        store
    }

    /// Saves any changes, and erases ahead while the picture and the keys are still. Call it
    /// after each update, and update again at once if it returns `true`. If the flash fails,
    /// the game goes on, and the screen and the log say that it is not saving.
    ///
    /// Erasing flash stops the program. If your chip records that a key's pin went low
    /// meanwhile, return that from `was_pressed` and clear it, and the tap is not lost.
    pub fn keep<F: NorFlash>(
        &mut self,
        store: &mut Store<F>,
        mut was_pressed: impl FnMut(Key) -> bool,
        mut log: impl FnMut(Note),
    ) -> bool {
        let activity = Activity {
            now: self.now,
            is_line_busy: false,
            keys: &mut self.keys,
            was_pressed: &mut |_, key| was_pressed(key),
        };
        self.autosave.run(&mut self.midend, store, activity, &mut log)
    }

    /// [`Midend::load`]. It suits [`AsyncStore::open_in`](crate::AsyncStore::open_in).
    ///
    /// # Errors
    ///
    /// If the save cannot be loaded. No game has changed then.
    pub fn restore(&mut self, save: &[u8]) -> Result<(), Error> {
        self.midend.load(save)
    }

    /// [`Midend::merge`], for saves that another window shares.
    ///
    /// # Errors
    ///
    /// As for [`restore`](Self::restore).
    pub fn merge(&mut self, save: &[u8]) -> Result<(), Error> {
        self.midend.merge(save)
    }

    /// The games as bytes, if it is time to store them. It is for a board that stores them
    /// itself, and so does not call [`keep`](Self::keep).
    pub fn take_save(&mut self) -> Option<Save> {
        self.midend.take_save()
    }

    /// Such a board tells here how that went. After a failure the screen says "Not saving",
    /// and [`take_save`](Self::take_save) gives the games again a while later.
    pub fn set_saving_failed(&mut self, has_failed: bool) {
        self.midend.set_saving_failed(has_failed);
    }
}
