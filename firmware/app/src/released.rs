//! What earlier releases offered, and we now do in a better way. It all keeps working.

#![allow(deprecated, clippy::missing_errors_doc, clippy::missing_panics_doc)]

use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::digital::InputPin;
use embedded_io::{Read, ReadReady, Write};
use embedded_storage::nor_flash::NorFlash;
use gridfall_core::domino::Layout;
use gridfall_core::play::SAVE_LEN;

use crate::{
    Console, Handheld, Key, Keys, Line, Link, Micros, Note, Refusal, Screen, Store, StoreError,
    levels,
};

fn whole<F: NorFlash>(flash: &F) -> Range<u32> {
    0..(flash.capacity() / F::ERASE_SIZE * F::ERASE_SIZE) as u32
}

/// These signatures can tell only of the driver's errors.
fn opened<F, E>(result: Result<Store<F>, StoreError<E>>) -> Result<Store<F>, E> {
    match result {
        Ok(store) => Ok(store),
        Err(StoreError::Flash(error)) => Err(error),
        Err(_) => panic!("too little flash"),
    }
}

fn saved<T: Default, E>(result: Result<T, StoreError<E>>) -> Result<T, E> {
    match result {
        Ok(value) => Ok(value),
        Err(StoreError::Flash(error)) => Err(error),
        Err(_) => Ok(T::default()),
    }
}

impl<F: NorFlash> Store<F> {
    /// [`open_in`](Self::open_in) over all of `flash`. It panics if that is too small.
    #[deprecated = "it erases from address 0, where a program may be: use `open_in`"]
    pub fn open(flash: F, take: &mut dyn FnMut(&[u8]) -> bool) -> Result<Self, F::Error> {
        let range = whole(&flash);
        opened(Self::open_in(flash, range, take))
    }

    /// [`save`](Self::save), for what `save` gives.
    #[deprecated = "it cannot tell of a flash that is worn out: use `save`"]
    pub fn write(&mut self, save: impl FnOnce() -> [u8; SAVE_LEN]) -> Result<(), F::Error> {
        saved(self.save(&save()))
    }
}

impl Screen {
    /// [`set_grid`](Self::set_grid), and then all of that page is drawn at once.
    #[deprecated = "it keeps the keys waiting: use `set_grid`, and `draw`"]
    pub fn start_grid<D>(
        &mut self,
        display: &mut D,
        rows: usize,
        cols: usize,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color: From<Rgb565>>,
    {
        self.set_grid(rows, cols);
        while self.update(display, None)?.has_more {}
        Ok(())
    }
}

/// A handheld that owns its display `D`, and `KEYS` pins `P` that its keys pull low.
impl<P: InputPin, D: DrawTarget<Color: From<Rgb565>>, const KEYS: usize> Handheld<P, D, KEYS> {
    /// Starts at the title page. If the display is too small, or there are keys and none of
    /// them can choose, the display and the log say so. It does not ask for all four
    /// directions, because a program with fewer could already play the match-3 games.
    #[deprecated = "use `for_keys`, which needs no pins and returns its refusal"]
    #[inline(never)]
    pub fn new(keys: [(Key, P); KEYS], display: D) -> Self {
        let names = Keys::new(keys.each_ref().map(|&(key, _)| key));
        let screen = match Screen::new(&display, |command| names.name(command)) {
            Err(too_small) => Err(Some(Refusal::TooSmall(too_small))),
            Ok(_) if KEYS > 0 && !names.can_select() => Err(Some(Refusal::KeysCannotPlay)),
            Ok(screen) => Ok(screen),
        };
        Self::from_parts(names, screen, keys.map(|(_, pin)| pin), display)
    }

    /// [`load_from`](Self::load_from) over all of `flash`. It panics if that is too small.
    #[deprecated = "it erases from address 0, where a program may be: use `load_from`"]
    pub fn load<F: NorFlash>(&mut self, flash: F) -> Result<Store<F>, F::Error> {
        Store::open(flash, &mut |save| self.restore(save))
    }

    /// [`keep`](Self::keep), but it returns the driver's errors.
    #[deprecated = "use `keep`"]
    pub fn save<F: NorFlash>(
        &mut self,
        store: &mut Store<F>,
        mut has_fallen: impl FnMut(&mut P) -> bool,
    ) -> Result<(), F::Error> {
        if !saved(store.keep(&mut self.midend))? {
            return Ok(());
        }
        let has_fallen = |index: usize, _| has_fallen(&mut self.pins[index]);
        self.keys.look_away(has_fallen, || store.erase()).unwrap_or(Ok(()))
    }

    /// The display, to flush its buffer or to dim it.
    #[deprecated = "use `for_keys`, and keep the display yourself"]
    pub const fn display(&mut self) -> &mut D {
        &mut self.display
    }

    /// [`serve_link`](Self::serve_link), with the result of [`poll`](Self::poll).
    #[deprecated = "use `serve_link`"]
    pub fn serve<const BYTES: usize, const QUEUE: usize>(
        &mut self,
        link: &mut Link<'_, impl Line, BYTES, QUEUE>,
        now: Micros,
        mut log: impl FnMut(Note),
    ) -> Result<bool, D::Error> {
        let Self { cases, midend, screen, display, .. } = self;
        let polled = cases.serve(link, midend, screen.as_mut().ok(), display, now, &mut log)?;
        Ok(polled.wait == Some(0))
    }

    /// Reads the keys and draws a little. Returns `true` if there is more to draw,
    /// so call again at once; otherwise sleep for a millisecond or two.
    #[deprecated = "use `update`"]
    pub fn poll(&mut self, now: Micros, mut log: impl FnMut(Note)) -> Result<bool, D::Error> {
        let Self { keys, pins, midend, screen, display, .. } = self;
        keys.poll(levels(pins), now, |command| midend.command(command, now, &mut log));
        midend.tick(now, &mut log);
        let untold = match screen {
            Ok(screen) => return screen.draw(display, &midend.view()),
            Err(untold) => untold.take(),
        };
        if let Some(refusal) = untold {
            log(if refusal == Refusal::KeysCannotPlay {
                Note::TooFewKeys
            } else {
                Note::DisplayTooSmall
            });
            refusal.draw(display)?;
        }
        Ok(false)
    }
}

impl<P, S, const BYTES: usize, const QUEUE: usize, L> Console<'_, P, S, BYTES, QUEUE, L>
where
    P: InputPin,
    S: Read + ReadReady + Write,
    L: Layout,
{
    /// [`load_from`](Self::load_from) over all of `flash`. It panics if that is too small.
    #[deprecated = "it erases from address 0, where a program may be: use `load_from`"]
    pub fn load<F: NorFlash>(
        &mut self,
        flash: F,
        seed: u32,
        log: impl FnMut(Note),
    ) -> Result<Store<F>, F::Error> {
        let range = whole(&flash);
        opened(self.load_from(flash, range, seed, log))
    }

    /// [`keep`](Self::keep), but it returns the driver's errors.
    #[deprecated = "use `keep`"]
    pub fn save<F: NorFlash>(
        &mut self,
        store: &mut Store<F>,
        now: Micros,
        has_fallen: impl FnMut(&mut P) -> bool,
    ) -> Result<(), F::Error> {
        if self.may_save(store) && saved(store.keep(&mut self.midend))? {
            self.erase(store, now, has_fallen)?;
        }
        Ok(())
    }
}
