//! Boards in emulators. Each stands still between calls, so what it does depends
//! on its own clock alone, however busy this machine is.

mod live;
mod pico;
mod qemu;
mod renode;

use std::process::Child;

use anyhow::{Result, bail};
use gridfall_app::Key;
pub use live::{Live, Microbit, Press};
pub use pico::{Counts, Pico};
pub use qemu::Qemu;
pub use renode::Renode;

use crate::Board;

/// What a board shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sight {
    /// 240 rows of 240 RGB565 pixels.
    Lcd(Vec<u16>),
    /// For each LED, the percentage of its row's time for which it is lit.
    Leds([[u8; 5]; 5]),
}

impl Sight {
    /// Five rows of `#` (bright), `+` (dim) and `.` (dark).
    pub fn leds(&self) -> Result<[String; 5]> {
        let Self::Leds(percents) = self else { bail!("this board has no LEDs") };
        let mark = |percent| match percent {
            0..3 => '.',
            3..40 => '+',
            _ => '#',
        };
        Ok(percents.map(|row| row.into_iter().map(mark).collect()))
    }
}

/// A board, as its user and a debug probe can reach it.
pub trait Emulator: Send {
    /// Lets at least this much of the board's time pass.
    fn run(&mut self, ms: u32) -> Result<()>;
    /// Drives a key's pin.
    fn set_key(&mut self, key: Key, is_down: bool) -> Result<()>;
    /// Rebuilds the display from its pins. For LEDs that takes the time of one scan.
    fn look(&mut self) -> Result<Sight>;
    /// Queues bytes for the port, which takes them as the board runs.
    fn send(&mut self, bytes: &[u8]) -> Result<()>;
    /// Whether some of those are still on their way.
    fn is_sending(&mut self) -> Result<bool>;
    /// What the port has given since the last call.
    fn received(&mut self) -> Result<Vec<u8>>;
    /// Reads memory.
    fn read(&mut self, address: u32, len: u32) -> Result<Vec<u8>>;
    /// Writes a word of memory.
    fn write(&mut self, address: u32, word: u32) -> Result<()>;
    /// Cuts the power and starts afresh, with nothing kept but the flash.
    fn power_cycle(&mut self) -> Result<()>;
    /// Runs from `address`, with these in the first registers, up to the code at `until`.
    fn call(&mut self, address: u32, registers: &[u32], until: u32) -> Result<()>;
}

/// The bytes of a board's region for saves.
pub fn read_saves(emulator: &mut dyn Emulator, board: &Board) -> Result<Vec<u8>> {
    let saves = &board.chip.saves;
    emulator.read(saves.start.try_into()?, (saves.end - saves.start).try_into()?)
}

/// An emulator's process, which ends when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
