//! A console on a line that is paced at 115200 baud.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use embedded_io::{ErrorType, Read, ReadReady, Write};
use gridfall_app::{Console, Micros, Note, Overrun, SerialQueues, Store};
use gridfall_tests::console::Device;
use gridfall_tests::mock::{Flash, Pin, Shared, log_line};

const BYTE_TIME: Micros = 87;
/// The clock wraps in the first seconds.
const START: Micros = Micros::MAX - 700_000;
const IDLE_TIME: Micros = 3000;

/// A line with no flow control: each tick, one byte passes each way, ready or not.
#[derive(Default)]
struct Line {
    queues: SerialQueues,
    input: VecDeque<u8>,
    output: String,
    now: Micros,
}

impl Line {
    fn tick(&mut self) {
        self.now = self.now.wrapping_add(BYTE_TIME);
        self.input.pop_front().into_iter().for_each(|byte| self.queues.receive(Ok(byte)));
        self.output.extend(self.queues.next_to_send().map(char::from));
    }
}

pub struct Port(Rc<RefCell<Line>>);

impl ErrorType for Port {
    type Error = Overrun;
}

impl ReadReady for Port {
    fn read_ready(&mut self) -> Result<bool, Overrun> {
        Ok(self.0.borrow().queues.is_readable())
    }
}

impl Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Overrun> {
        self.0.borrow_mut().queues.read(bytes)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Overrun> {
        let mut line = self.0.borrow_mut();
        while line.queues.write(&bytes[..1]) == 0 {
            line.tick();
        }
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), Overrun> {
        unreachable!()
    }
}

pub type Chip = Shared<Flash<1024>>;

pub struct OnHost {
    pub firmware: Console<'static, Pin, Port>,
    store: Option<Store<Chip>>,
    line: Rc<RefCell<Line>>,
    buttons: [Pin; 2],
    pub notes: Vec<Note>,
}

/// With a Classic game of seed 42, and no saves.
pub fn boot() -> OnHost {
    OnHost::new(|port, buttons, notes| {
        (Console::new(port, buttons, Box::leak(Box::default()), 42, |note| notes.push(note)), None)
    })
}

/// As a micro:bit does.
pub fn boot_with(chip: &Chip, seed: u32) -> OnHost {
    OnHost::new(|port, buttons, notes| {
        let mut firmware = Console::with_no_game(port, buttons, Box::leak(Box::default()), 32);
        let range = 0..chip.0.borrow().bytes.len() as u32;
        let store = firmware.load_from(chip.clone(), range, seed, |note| notes.push(note)).ok();
        firmware.start_led_game(seed, START, |note| notes.push(note));
        (firmware, store)
    })
}

type Parts = (Console<'static, Pin, Port>, Option<Store<Chip>>);

impl OnHost {
    fn new(wire: impl FnOnce(Port, [Pin; 2], &mut Vec<Note>) -> Parts) -> Self {
        let line = Rc::new(RefCell::new(Line { now: START, ..Line::default() }));
        let (buttons, mut notes) = (<[Pin; 2]>::default(), Vec::new());
        let (firmware, store) = wire(Port(line.clone()), buttons.clone(), &mut notes);
        let mut device = Self { firmware, store, line, buttons, notes };
        device.pause(20);
        device
    }

    pub fn start_led_game(&mut self, seed: u32) {
        let now = self.line.borrow().now;
        self.firmware.start_led_game(seed, now, |note| self.notes.push(note));
    }

    pub fn now(&self) -> Micros {
        self.line.borrow().now
    }

    fn tick(&mut self) {
        self.line.borrow_mut().tick();
        let now = self.line.borrow().now;
        while self.firmware.poll(now, |note| self.notes.push(note)).unwrap() {}
        if let Some(store) = &mut self.store {
            self.firmware.keep(store, now, |_| false, |note| self.notes.push(note));
        }
    }
}

impl Device for OnHost {
    fn send(&mut self, bytes: &[u8]) {
        self.line.borrow_mut().input.extend(bytes);
    }

    fn read(&mut self, is_all: &dyn Fn(&str) -> bool) -> String {
        let is_done = (0..1_000_000).any(|_| {
            self.tick();
            let line = self.line.borrow();
            line.input.is_empty() && line.queues.is_flushed() && is_all(&line.output)
        });
        assert!(is_done, "it wrote only {:?}", self.line.borrow().output);
        std::mem::take(&mut self.line.borrow_mut().output)
    }

    fn pause(&mut self, ms: u64) {
        let mut left = ms as u32 * 1000;
        while left >= BYTE_TIME {
            // An idle line needs no tick for each byte's time.
            let mut line = self.line.borrow_mut();
            let is_idle = line.input.is_empty() && line.queues.is_flushed();
            let skipped = if is_idle { IDLE_TIME.min(left - BYTE_TIME) } else { 0 };
            line.now = line.now.wrapping_add(skipped);
            drop(line);
            self.tick();
            left -= skipped + BYTE_TIME;
        }
    }

    fn press(&mut self, button: char) {
        let ms = if "AB@".contains(button) { 520 } else { 30 };
        for (is_down, ms) in [(true, ms), (false, 30)] {
            for (pin, own) in self.buttons.iter().zip(["aA&@", "bB&@"]) {
                pin.0.set(is_down && own.contains(button));
            }
            self.pause(ms);
        }
    }

    fn is_first_start(&self) -> bool {
        self.store.is_some()
    }

    fn leds(&mut self) -> String {
        let row = |leds: [u8; 5]| {
            String::from_iter(leds.map(|led| b".++++++++#"[usize::from(led)] as char))
        };
        self.firmware.glow().map(row).join(" ")
    }

    fn log(&mut self) -> Vec<String> {
        self.notes.drain(..).map(log_line).collect()
    }
}
