//! A handheld with saves and a link, as a Pico is.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gridfall_app::Key::{self, *};
use gridfall_app::{Handheld, Line, Link, Micros, Note, Store};
use gridfall_core::domino::{PackedChain, packed_capacity};
use gridfall_core::play::View;
use gridfall_tests::handheld::Device;
use gridfall_tests::mock::{Flash, Pin, Shared, log_line};
use gridfall_tests::screen::Screen;

pub const NINE: [Key; 9] = [Up, Down, Left, Right, Centre, A, B, X, Y];
pub const FIVE: [Key; 5] = [Up, Down, Left, Right, Centre];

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
}

struct Usb(Rc<RefCell<Cable>>);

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
}

pub struct OnHost<const KEYS: usize> {
    firmware: Handheld<Pin, Screen, KEYS>,
    keys: [(Key, Pin); KEYS],
    store: Store<Chip>,
    link: Link<'static, Usb, BYTES, 4096>,
    pub cable: Rc<RefCell<Cable>>,
    pub now: Micros,
    pub notes: Vec<Note>,
}

impl<const KEYS: usize> OnHost<KEYS> {
    pub fn new(keys: [Key; KEYS]) -> Self {
        Self::with_saves(keys, &Shared::new(Flash::new(4)))
    }

    pub fn with_saves(keys: [Key; KEYS], chip: &Chip) -> Self {
        let keys = keys.map(|key| (key, Pin::default()));
        let mut firmware = Handheld::new(keys.clone(), Screen::default());
        let store = firmware.load(chip.clone()).unwrap();
        let (cable, chain) = (Rc::<RefCell<Cable>>::default(), Box::new(PackedChain::new()));
        let link = Link::new(Usb(cable.clone()), Box::leak(chain), SIDE);
        Self { firmware, keys, store, link, cable, now: 0, notes: Vec::new() }
    }

    pub fn view(&self) -> View<'_> {
        self.firmware.view()
    }

    /// Lets time pass with a single poll, which is quicker than drawing each frame.
    pub fn skip(&mut self, ms: u32) {
        self.now = self.now.wrapping_add(1000 * ms);
        self.wait(5);
    }

    /// Sends text, and returns what has come back after `ms`.
    pub fn send(&mut self, text: &str, ms: u32) -> String {
        self.cable.borrow_mut().input.extend(text.bytes());
        self.wait(ms);
        String::from_utf8(std::mem::take(&mut self.cable.borrow_mut().output)).unwrap()
    }
}

impl<const KEYS: usize> Device for OnHost<KEYS> {
    fn set(&mut self, key: Key, is_down: bool) {
        self.keys.iter().find(|pair| pair.0 == key).unwrap().1.0.set(is_down);
    }

    fn wait(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(5) {
            self.now = self.now.wrapping_add(5000);
            let Ok(_) = self.firmware.serve(&mut self.link, self.now, |note| self.notes.push(note));
            let Ok(_) = self.firmware.poll(self.now, |note| self.notes.push(note));
            self.firmware.save(&mut self.store, |_| false).unwrap();
        }
    }

    fn screen(&mut self) -> Screen {
        self.firmware.display().clone()
    }

    fn log(&mut self) -> Vec<String> {
        self.notes.drain(..).map(log_line).collect()
    }
}
