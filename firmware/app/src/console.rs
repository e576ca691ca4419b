//! Two keys, a link and the LEDs on one game.

use core::ops::Range;

use embedded_hal::digital::InputPin;
use embedded_io::{ErrorType, Read, ReadReady, Write};
use embedded_storage::nor_flash::NorFlash;
use gridfall_core::domino::{ChainIn, Fixed, Layout, Text};
use gridfall_core::play::{self, Classic, Command, Midend, Mode, Page, Received, View};

use crate::autosave::{Activity, Autosave, is_failing};
use crate::keys::Sleep;
use crate::leds::{Notice, demonstration};
use crate::port::{CELLS, MAX_SIDE};
use crate::serial::Serial;
use crate::serial_screen::SerialScreen;
use crate::{
    ConsoleChain, Key, Keys, Leds, Link, Micros, Note, Store, StoreError, leds, levels, tone,
};

/// The judges and the game on a serial port `S`, with buttons that pull pins `P` low.
/// Any error from reading the port is taken to mean that bytes were lost there.
///
/// ```
/// use embedded_hal::digital::InputPin;
/// use embedded_io::{Read, ReadReady, Write};
/// use gridfall_app::{Console, ConsoleChain, Leds};
///
/// fn run<S: Read + ReadReady + Write>(
///     serial: S,
///     a_and_b: [impl InputPin; 2],
///     chain: &mut ConsoleChain,
///     (now, show, sleep): (fn() -> u32, fn(Leds), fn()),
/// ) -> Result<(), S::Error> {
///     let mut console = Console::new(serial, a_and_b, chain, now(), drop);
///     console.start_led_game(now(), now(), drop);
///     loop {
///         if !console.poll(now(), drop)? {
///             show(console.glow());
///             sleep();
///         }
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Console<
    'a,
    P,
    S: ErrorType,
    const BYTES: usize = CELLS,
    const QUEUE: usize = CELLS,
    L: Layout = Text,
> {
    link: Link<'a, Serial<S>, BYTES, QUEUE, L>,
    pins: [P; 2],
    keys: Keys<2>,
    midend: Midend<(Classic, play::Leds, Received)>,
    autosave: Autosave,
    /// Whether saves were looked for, so that a newcomer can be told.
    has_saves: bool,
    /// Whether a button has been used since power-on.
    is_touched: bool,
    /// Whether the serial screen is behind the game.
    is_stale: bool,
    /// The screen's next line. One goes in each call, so that no tap is missed meanwhile.
    drawing: Option<usize>,
    notice: Option<Notice>,
}

impl<'a, P: InputPin, S: Read + ReadReady + Write> Console<'a, P, S> {
    /// Deals a game from `seed`. It writes nothing until it is asked something.
    pub fn new(
        port: S,
        a_and_b: [P; 2],
        chain: &'a mut ConsoleChain,
        seed: u32,
        log: impl FnMut(Note),
    ) -> Self {
        Self::with_chain(port, a_and_b, chain, MAX_SIDE, seed, log)
    }
}

impl<'a, P, S, const BYTES: usize, const QUEUE: usize, L> Console<'a, P, S, BYTES, QUEUE, L>
where
    P: InputPin,
    S: Read + ReadReady + Write,
    L: Layout,
{
    /// [`new`](Console::new), with the chain and the limit of [`Link::new`].
    pub fn with_chain(
        serial: S,
        a_and_b: [P; 2],
        chain: &'a mut ChainIn<Fixed<BYTES, QUEUE>, L>,
        max_side: usize,
        seed: u32,
        mut log: impl FnMut(Note),
    ) -> Self {
        let mut console = Self::with_no_game(serial, a_and_b, chain, max_side);
        console.midend.press(Command::Deal(Mode::Classic, seed), 0, &mut log);
        console
    }

    /// [`with_chain`](Self::with_chain) for a board that calls [`load_from`](Self::load_from) next.
    // This and others here are not inlined, so that their scratch leaves a small chip's stack.
    #[inline(never)]
    pub fn with_no_game(
        serial: S,
        a_and_b: [P; 2],
        chain: &'a mut ChainIn<Fixed<BYTES, QUEUE>, L>,
        max_side: usize,
    ) -> Self {
        Self {
            link: Link::new(Serial::new(serial), chain, max_side),
            pins: a_and_b,
            keys: Keys::new([Key::LoneA, Key::LoneB]),
            midend: Midend::new(),
            autosave: Autosave::default(),
            has_saves: false,
            is_touched: false,
            is_stale: false,
            drawing: None,
            notice: None,
        }
    }

    /// Loads the last save in this range of `flash`, and deals from `seed` if there is then
    /// no Classic game. That range will be erased, so keep the program out of it.
    ///
    /// # Errors
    ///
    /// As [`Store::open_in`]. The game is dealt all the same.
    #[inline(never)]
    pub fn load_from<F: NorFlash>(
        &mut self,
        flash: F,
        range: Range<u32>,
        seed: u32,
        mut log: impl FnMut(Note),
    ) -> Result<Store<F>, StoreError<F::Error>> {
        let store = Store::open_in(flash, range, |save| self.midend.load(save));
        self.midend.set_saving_failed(store.is_err());
        self.has_saves = true;
        self.midend.press(Command::Resume(Mode::Classic, seed), 0, &mut log);
        store
    }

    /// As [`Handheld::keep`](crate::Handheld::keep), but an erase also waits for the line to be
    /// quiet, for up to a second. Call it after each poll.
    pub fn keep<F: NorFlash>(
        &mut self,
        store: &mut Store<F>,
        now: Micros,
        mut was_pressed: impl FnMut(&mut P) -> bool,
        mut log: impl FnMut(Note),
    ) {
        // The games that are dealt at power-on are no reason to wear the flash.
        let has_work = self.midend.wants_saving() || store.wants_erasing();
        if !self.is_touched || !has_work {
            return;
        }
        let had_failed = is_failing(&self.midend);
        let activity = Activity {
            now,
            is_line_busy: !self.link.port.is_quiet(now),
            keys: &mut self.keys,
            was_pressed: &mut |index, _| was_pressed(&mut self.pins[index]),
        };
        self.autosave.run(&mut self.midend, store, activity, &mut log);
        if is_failing(&self.midend) != had_failed {
            self.notice = (!had_failed).then_some(Notice::not_saving(now));
        }
    }

    /// As [`Handheld::rest_after`](crate::Handheld::rest_after). Any byte from the line wakes it.
    pub fn rest_after(&mut self, idle: Micros, now: Micros) {
        self.keys.sleep = Sleep::Awake { after: idle, last_use: now };
    }

    /// Whether the LEDs should be dark. No poll is then needed until a button or a byte comes.
    pub fn is_resting(&self) -> bool {
        self.keys.sleep.is_asleep() && self.keys.are_up()
    }

    /// Turns the buttons over to a game on the LEDs. Both together switch games.
    ///
    /// If the saves that were loaded have no score on the LEDs, a short demonstration plays
    /// first. Any button ends it.
    #[inline(never)]
    pub fn start_led_game(&mut self, seed: u32, now: Micros, mut log: impl FnMut(Note)) {
        self.midend.press(Command::Resume(Mode::Leds, seed), now, &mut log);
        if self.has_saves && self.view().best == Some(0) {
            self.midend.press(Command::Help, now, &mut log);
        }
    }

    /// What the LEDs or the serial screen show.
    pub fn view(&self) -> View<'_> {
        self.midend.view()
    }

    /// How bright each of the 5x5 LEDs is, from 0 to 9.
    #[inline(never)]
    pub fn glow(&self) -> Leds {
        match self.notice.and_then(Notice::leds) {
            Some(leds) => leds,
            None => leds(&self.midend.view()),
        }
    }

    /// The hertz that a speaker should sound.
    pub fn tone(&self) -> Option<u16> {
        tone(&self.midend.view())
    }

    /// Reads the buttons and some bytes, and writes what they call for. Returns
    /// `true` if there may be more to do; otherwise sleep for a few milliseconds.
    ///
    /// # Errors
    ///
    /// If a write to the serial port fails.
    #[inline(never)]
    pub fn poll(&mut self, now: Micros, mut log: impl FnMut(Note)) -> Result<bool, S::Error> {
        let has_moved = self.drawing.is_none() && self.link.exchange(now);
        if let Some(board) = self.link.board.take() {
            self.midend.receive(board, &mut log);
        }
        self.keys.poll(levels(&mut self.pins), now, |command| {
            self.midend.press(command, now, &mut log);
            // The first button also tells of saves that could not be opened, or must be left alone.
            let must_tell = !self.is_touched && is_failing(&self.midend);
            if must_tell || self.notice.is_some() {
                self.notice = Some(Notice::not_saving(now));
            }
            self.is_touched = true;
            // The serial screen shows no motion.
            if !self.midend.view().is_on_leds && command != Command::Mute {
                self.midend.press(Command::Skip, now, &mut log);
                self.is_stale = true;
            }
        });
        self.midend.tick(now, &mut log);
        self.notice = self.notice.and_then(|notice| notice.at(now));
        if has_moved || !self.link.port.is_quiet(now) {
            self.keys.sleep.wake(now);
        }
        self.keys.sleep_if_due(now);
        if self.has_demonstrated() {
            self.midend.press(Command::Cancel, now, &mut log);
        }
        if self.is_stale && self.drawing.is_none() && self.link.port.is_quiet(now) {
            self.is_stale = false;
            self.drawing = Some(0);
        }
        if let Some(line) = self.drawing {
            self.drawing = self.draw(line).then_some(line + 1);
            while self.link.send() {}
        }
        match self.link.line.error.take() {
            Some(error) => Err(error),
            None => Ok(has_moved || self.link.line.has_lost || self.drawing.is_some()),
        }
    }

    #[inline(never)]
    fn has_demonstrated(&self) -> bool {
        let view = self.view();
        view.page == Page::Help && demonstration(view.age).is_none()
    }

    /// Sends a line of the serial screen, and tells whether another may follow.
    #[inline(never)]
    fn draw(&mut self, line: usize) -> bool {
        let view = self.midend.view();
        SerialScreen::of(&view).is_some_and(|screen| self.link.port.print_line(&screen, line))
    }
}
