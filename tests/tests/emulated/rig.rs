//! A board on the bench: its shipped image in an emulator, with a probe on it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use embedded_graphics::pixelcolor::raw::RawU16;
use gridfall_app::Key;
use gridfall_tests::probe::Probe;
use gridfall_tests::screen::{SIDE, Screen};
use gridfall_tests::{console, handheld};
use gridfall_xtask::emulator::{Emulator, Pico, Qemu, Renode, Sight};
use gridfall_xtask::{Board, Image, MICROBIT, MICROBIT_V2, Press, build_uf2};

use crate::universal_hex::SECTIONS;

pub fn image(board: &Board) -> Image {
    board.build().unwrap()
}

/// One of the workspace's programs, which `tests/run emulated` has built.
pub fn program(name: &str) -> Command {
    let deps = std::env::current_exe().unwrap().with_file_name("");
    let path = deps.with_file_name(name);
    assert!(path.is_file(), "{} is not built: use `tests/run emulated`", path.display());
    Command::new(path)
}

pub struct Rig<E: Emulator> {
    pub board: &'static Board,
    pub chip: E,
    pub probe: Probe,
}

/// The file for both Picos.
pub fn uf2() -> &'static Path {
    static UF2: LazyLock<PathBuf> = LazyLock::new(|| build_uf2().unwrap());
    &UF2
}

pub fn pico(board: &'static Board) -> Rig<Pico> {
    Rig::new(board, Pico::boot_on(board, uf2()).unwrap())
}

pub fn microbit_v1() -> Rig<Qemu> {
    // QEMU's own seed fixes what the chip's random generator gives, and so the deal.
    Rig::new(&MICROBIT, Qemu::boot(&SECTIONS[0], &["-seed", "1"]).unwrap())
}

pub fn microbit_v2() -> Rig<Renode> {
    Rig::new(&MICROBIT_V2, Renode::boot(&SECTIONS[1], 1).unwrap())
}

impl<E: Emulator> Rig<E> {
    fn new(board: &'static Board, chip: E) -> Self {
        Self { board, chip, probe: Probe::new(&image(board).elf) }
    }

    /// Holds all that has run so far to the board's budget.
    pub fn check_ram(&mut self) {
        let stack = self.probe.peak_stack(&mut self.chip);
        println!("{}: peak stack {stack} bytes", self.board.name);
        assert!(image(self.board).ram + stack <= self.board.ram_budget);
        assert_eq!(self.probe.symbol("__rust_alloc"), None);
    }
}

impl<E: Emulator> handheld::Device for Rig<E> {
    fn set(&mut self, key: Key, is_down: bool) {
        self.chip.set_key(key, is_down).unwrap();
    }

    fn wait(&mut self, ms: u32) {
        self.chip.run(ms).unwrap();
    }

    fn screen(&mut self) -> Screen {
        let Sight::Lcd(pixels) = self.chip.look().unwrap() else { panic!("it has no LCD") };
        Screen {
            width: SIDE,
            pixels: pixels.into_iter().map(|raw| RawU16::new(raw).into()).collect(),
        }
    }

    fn log(&mut self) -> Vec<String> {
        self.probe.log(&mut self.chip)
    }
}

impl<E: Emulator> console::Device for Rig<E> {
    fn send(&mut self, bytes: &[u8]) {
        self.chip.send(bytes).unwrap();
    }

    fn read(&mut self, is_all: &dyn Fn(&str) -> bool) -> String {
        let (mut text, mut idle_ms) = (String::new(), 0);
        while !is_all(&text) {
            assert!(idle_ms < 3000, "only {text:?}");
            self.chip.run(10).unwrap();
            let bytes = self.chip.received().unwrap();
            idle_ms =
                if bytes.is_empty() && !self.chip.is_sending().unwrap() { idle_ms + 10 } else { 0 };
            text += str::from_utf8(&bytes).unwrap();
        }
        text
    }

    fn pause(&mut self, ms: u64) {
        while self.chip.is_sending().unwrap() {
            self.chip.run(10).unwrap();
        }
        self.chip.run(ms as u32).unwrap();
    }

    fn press(&mut self, button: char) {
        let presses =
            [Press::A, Press::B, Press::HoldA, Press::HoldB, Press::Both, Press::HoldBoth];
        presses["abAB&@".find(button).unwrap()].on(&mut self.chip).unwrap();
    }

    fn leds(&mut self) -> String {
        // A row that is lit keeps the picture that it began with.
        self.chip.run(10).unwrap();
        self.chip.look().unwrap().leds().unwrap().join(" ")
    }

    fn log(&mut self) -> Vec<String> {
        self.probe.log(&mut self.chip)
    }
}
