//! A handheld with saves and a link, as a Pico is.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::marker::PhantomData;
use std::rc::Rc;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_app::Key::{self, *};
use gridfall_app::{Handheld, Line, Link, Micros, Note, Polled, Store};
use gridfall_core::domino::{PackedChain, packed_capacity};
use gridfall_core::play::View;
use gridfall_tests::handheld::Device;
use gridfall_tests::mock::{Flash, Shared, log_line};
use gridfall_tests::screen::Screen;

pub const NINE: &[Key] = &[Up, Down, Left, Right, Centre, A, B, X, Y];
pub const FIVE: &[Key] = &[Up, Down, Left, Right, Centre];

const SIDE: usize = 64;
const BYTES: usize = packed_capacity(SIDE, SIDE);

pub type Chip = Shared<Flash<4096>>;

/// What is on its way to the board and from it.
#[derive(Default)]
pub struct Cable {
    pub input: VecDeque<u8>,
    pub output: Vec<u8>,
    /// The computer takes no output.
    pub is_stalled: bool,
    pub is_replugged: bool,
    /// Bytes were lost after those of `input`.
    pub has_overrun: bool,
}

pub struct Usb(pub Rc<RefCell<Cable>>);

impl Line for Usb {
    fn poll(&mut self) -> bool {
        std::mem::take(&mut self.0.borrow_mut().is_replugged)
    }

    fn read(&mut self, packet: &mut [u8; 64]) -> usize {
        std::io::Read::read(&mut self.0.borrow_mut().input, packet).unwrap()
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        let mut cable = self.0.borrow_mut();
        let len = if cable.is_stalled { 0 } else { bytes.len() };
        cable.output.extend(&bytes[..len]);
        len
    }

    fn take_overrun(&mut self) -> bool {
        let mut cable = self.0.borrow_mut();
        cable.input.is_empty() && std::mem::take(&mut cable.has_overrun)
    }
}

/// It is called only when it has asked to be, or when a key changes or bytes come.
pub struct OnHost<D = Screen> {
    pub firmware: Handheld,
    pub display: D,
    down: Vec<Key>,
    store: Store<Chip>,
    link: Link<'static, Usb, BYTES, 4096>,
    pub cable: Rc<RefCell<Cable>>,
    pub now: Micros,
    /// How much longer it has asked to sleep.
    pub wait: Option<Micros>,
    pub notes: Vec<Note>,
}

impl OnHost {
    pub fn new(keys: &[Key]) -> Self {
        Self::wired(keys, Screen::default(), &Shared::new(Flash::new(4)))
    }
}

impl<D: DrawTarget<Color: From<Rgb565>, Error = Infallible>> OnHost<D> {
    pub fn wired(keys: &[Key], display: D, chip: &Chip) -> Self {
        let mut firmware = Handheld::for_keys(keys, &display).unwrap();
        let store = firmware.load_from(chip.clone(), 0..4 * 4096).unwrap();
        let (cable, chain) = (Rc::<RefCell<Cable>>::default(), Box::new(PackedChain::new()));
        let link = Link::new(Usb(cable.clone()), Box::leak(chain), SIDE);
        let (down, notes) = (Vec::new(), Vec::new());
        Self { firmware, display, down, store, link, cable, now: 0, wait: Some(0), notes }
    }

    pub fn poll(&mut self) -> Polled {
        let Self { firmware, display, link, down, notes, .. } = self;
        let Ok(served) = firmware.serve_link(link, display, self.now, |note| notes.push(note));
        let Ok(updated) =
            firmware.update(|key| down.contains(&key), display, self.now, |note| notes.push(note));
        let has_more = firmware.keep(&mut self.store, |_| false, |note| notes.push(note));
        let polled = served.and(updated);
        self.wait = if has_more { Some(0) } else { polled.wait };
        polled
    }

    pub fn set_key(&mut self, key: Key, is_down: bool) {
        self.down.retain(|&other| other != key);
        self.down.extend(is_down.then_some(key));
        self.wait = Some(0);
    }

    pub fn run(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(5) {
            self.now = self.now.wrapping_add(5000);
            self.wait = self.wait.map(|wait| wait.saturating_sub(5000));
            if self.wait == Some(0) {
                let _ = self.poll();
            }
        }
    }

    /// Holds a key down for this long, and lets go.
    pub fn press(&mut self, key: Key, ms: u32) {
        self.set_key(key, true);
        self.run(ms);
        self.set_key(key, false);
        self.run(30);
    }

    pub fn view(&self) -> View<'_> {
        self.firmware.view()
    }

    /// Lets time pass with a single poll, which is quicker than drawing each frame.
    pub fn skip(&mut self, ms: u32) {
        self.now = self.now.wrapping_add(1000 * ms);
        let _ = self.poll();
    }

    /// Sends text, and returns what has come back after `ms`.
    pub fn send(&mut self, text: &str, ms: u32) -> String {
        self.cable.borrow_mut().input.extend(text.bytes());
        self.wait = Some(0);
        self.run(ms);
        String::from_utf8(std::mem::take(&mut self.cable.borrow_mut().output)).unwrap()
    }
}

impl Device for OnHost {
    fn set(&mut self, key: Key, is_down: bool) {
        self.set_key(key, is_down);
    }

    fn wait(&mut self, ms: u32) {
        self.run(ms);
    }

    fn screen(&mut self) -> Screen {
        self.display.clone()
    }

    fn log(&mut self) -> Vec<String> {
        self.notes.drain(..).map(log_line).collect()
    }
}

/// A display that keeps no pixel, and only counts them.
pub struct Counter<C> {
    size: Size,
    pub pixels: u32,
    colour: PhantomData<C>,
}

impl<C> Counter<C> {
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: Size::new(width, height), pixels: 0, colour: PhantomData }
    }
}

impl<C> OriginDimensions for Counter<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for Counter<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, all: I) -> Result<(), Infallible> {
        self.pixels += all.into_iter().count() as u32;
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(
        &mut self,
        area: &Rectangle,
        _: I,
    ) -> Result<(), Infallible> {
        assert_eq!(area.intersection(&self.bounding_box()), *area, "drew outside");
        self.pixels += area.size.width * area.size.height;
        Ok(())
    }
}
