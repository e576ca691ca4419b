//! Either Pico with its LCD: the other end of `tests/emulators/pico.mjs`.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use gridfall_app::Key;

use super::{Emulator, Process, Sight, read_saves};
use crate::{Board, PICO, Packer, install};

/// A running board.
pub struct Pico {
    board: &'static Board,
    uf2: PathBuf,
    _node: Process,
    commands: ChildStdin,
    replies: BufReader<ChildStdout>,
}

/// Totals since power-on. Times are in emulated nanoseconds.
#[allow(missing_docs)]
pub struct Counts {
    pub now: u64,
    pub asleep: u64,
    pub last_spi_byte: u64,
    pub pixels: u64,
    pub wakings: u64,
}

impl Pico {
    /// Boots a UF2 file on an RP2040, with every key up.
    pub fn boot(uf2: &Path) -> Result<Self> {
        Self::boot_on(&PICO, uf2)
    }

    /// Boots this board's chip from the blocks of its family in a UF2 file.
    pub fn boot_on(board: &'static Board, uf2: &Path) -> Result<Self> {
        let Packer::Uf2(family) = board.chip.packer else { bail!("{} is no Pico", board.name) };
        let mut node = Command::new("node");
        node.arg(install::node_packages()?.join("pico.mjs")).arg(uf2).arg(family.to_string());
        let node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = Process(node.context("cannot run node")?);
        let pipes = node.0.stdin.take().zip(node.0.stdout.take());
        let (commands, replies) = pipes.context("node has no pipes")?;
        Ok(Self { board, uf2: uf2.into(), _node: node, commands, replies: BufReader::new(replies) })
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        self.commands.write_all(format!("{command}\n").as_bytes())?;
        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, "pico.mjs failed; its error is above");
        Ok(reply.trim_end().to_owned())
    }

    fn numbers(&mut self, command: &str) -> Result<Vec<u64>> {
        self.ask(command)?.split_whitespace().map(|word| Ok(word.parse()?)).collect()
    }

    /// What it has done so far.
    pub fn counts(&mut self) -> Result<Counts> {
        let [now, asleep, last_spi_byte, pixels, wakings] = self.numbers("counts")?[..] else {
            bail!("pico.mjs gave other counts")
        };
        Ok(Counts { now, asleep, last_spi_byte, pixels, wakings })
    }

    /// Whether the computer takes what the port sends.
    pub fn set_reading(&mut self, is_reading: bool) -> Result<()> {
        self.ask(&format!("reading {}", u8::from(is_reading))).map(drop)
    }

    /// Opens or closes the port, which is DTR, and drops what is not yet sent.
    pub fn set_open(&mut self, is_open: bool) -> Result<()> {
        self.ask(&format!("open {}", u8::from(is_open))).map(drop)
    }

    /// Pulls the cable of a board that has other power, and plugs it in again.
    pub fn replug(&mut self) -> Result<()> {
        self.ask("replug").map(drop)
    }

    /// Sets the port's rate, which USB otherwise ignores.
    pub fn set_baud(&mut self, rate: u32) -> Result<()> {
        self.ask(&format!("baud {rate}")).map(drop)
    }

    /// What it gave the computer as that.
    pub fn serial_number(&mut self) -> Result<String> {
        self.ask("serialNumber")
    }

    /// Whether it has asked the boot ROM for BOOTSEL.
    pub fn has_rebooted(&mut self) -> Result<bool> {
        Ok(self.ask("rebooted")? != "0")
    }

    /// Whether the backlight is off and the panel asleep.
    pub fn is_dark(&mut self) -> Result<bool> {
        Ok(self.ask("dark")? != "0")
    }

    /// From now on, a write leaves the flash as it was.
    pub fn wear_out_flash(&mut self) -> Result<()> {
        self.ask("wearOut").map(drop)
    }

    /// Whether it is stalled in an erase of flash.
    pub fn is_erasing(&mut self) -> Result<bool> {
        Ok(self.ask("erasing")? != "0")
    }

    /// The cycle count, r0 and r1 at each `bkpt` so far.
    pub fn marks(&mut self) -> Result<Vec<[u64; 3]>> {
        Ok(self.numbers("marks")?.as_chunks().0.to_vec())
    }
}

impl Emulator for Pico {
    fn run(&mut self, ms: u32) -> Result<()> {
        self.ask(&format!("run {ms}")).map(drop)
    }

    fn set_key(&mut self, key: Key, is_down: bool) -> Result<()> {
        use Key::*;
        let stick = [(Up, 2), (Down, 18), (Left, 16), (Right, 20), (Centre, 3)];
        let mut pins = stick.into_iter().chain([(A, 15), (B, 17), (X, 19), (Y, 21)]);
        let (_, pin) = pins.find(|pair| pair.0 == key).context("a Pico has no such key")?;
        self.ask(&format!("key {pin} {}", u8::from(is_down))).map(drop)
    }

    fn look(&mut self) -> Result<Sight> {
        let bytes = hex::decode(self.ask("screen")?)?;
        Ok(Sight::Lcd(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()))
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.ask(&format!("send {}", hex::encode(bytes))).map(drop)
    }

    fn is_sending(&mut self) -> Result<bool> {
        Ok(self.ask("sending")? != "0")
    }

    fn received(&mut self) -> Result<Vec<u8>> {
        Ok(hex::decode(self.ask("received")?)?)
    }

    fn read(&mut self, address: u32, len: u32) -> Result<Vec<u8>> {
        Ok(hex::decode(self.ask(&format!("read {address} {len}"))?)?)
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.ask(&format!("write {address} {word}")).map(drop)
    }

    fn power_cycle(&mut self) -> Result<()> {
        let (board, uf2) = (self.board, self.uf2.clone());
        let saves = Vec::from_iter(read_saves(self, board)?.iter().map(u8::to_string)).join(" ");
        *self = Self::boot_on(board, &uf2)?;
        self.ask(&format!("preload {} {saves}", board.chip.saves.start)).map(drop)
    }

    fn call(&mut self, address: u32, registers: &[u32], until: u32) -> Result<()> {
        let registers: String = registers.iter().map(|value| format!(" {value}")).collect();
        self.ask(&format!("call {address} {until}{registers}")).map(drop)
    }
}
