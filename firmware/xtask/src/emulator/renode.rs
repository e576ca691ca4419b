//! A micro:bit v2 in Renode: the other end of `tests/emulators/microbit_v2.py`.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use gridfall_app::Key;

use super::qemu::accept;
use super::{Emulator, Process, Sight};
use crate::{install, root};

/// Renode takes seconds to start, so one that is done with waits here for the next
/// board. It ends when this program does, which closes its socket.
static SPARE: Mutex<Vec<Server>> = Mutex::new(Vec::new());

struct Server {
    _process: Process,
    socket: BufReader<UnixStream>,
}

impl Server {
    fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("driver");
        let listener = UnixListener::bind(&path)?;
        let renode = install::renode()?
            .current_dir(root().join("tests/emulators"))
            .env("DRIVER", path)
            // Without `--console`, its monitor would listen on a TCP port.
            .args("--console --disable-gui --hide-log --plain --execute".split(' '))
            .arg("include @microbit_v2.py; quit")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn();
        let mut process = Process(renode.context("cannot run renode")?);
        Ok(Self { socket: accept(&listener, &mut process)?, _process: process })
    }
}

/// A running board.
pub struct Renode {
    /// None after a failure.
    server: Option<Server>,
    is_sending: bool,
    received: Vec<u8>,
}

impl Renode {
    /// Boots an Intel HEX file, with both buttons up. `seed` fixes the chip's random numbers.
    pub fn boot(hex: &Path, seed: u16) -> Result<Self> {
        let spare = SPARE.lock().ok().and_then(|mut spare| spare.pop());
        let server = Some(spare.map_or_else(Server::start, Ok)?);
        let mut board = Self { server, is_sending: false, received: Vec::new() };
        board.ask(&format!("boot {seed} {}", std::path::absolute(hex)?.display()))?;
        board.run(40)?;
        Ok(board)
    }

    /// Sets how many million instructions the processor runs in a second of the board's time.
    /// A program that polls a timer, and never sleeps, is much quicker to emulate with few.
    pub fn set_mips(&mut self, mips: u32) -> Result<()> {
        self.ask(&format!("set_mips {mips}")).map(drop)
    }

    /// The hertz of the square wave on the speaker's pin, or `None` if it is silent.
    pub fn tone(&mut self) -> Result<Option<u32>> {
        Ok(Some(self.ask("tone")?.parse()?).filter(|&hertz| hertz > 0))
    }

    /// Has the interface chip ask for attention, and behave as one of those in
    /// `tests/emulators/interface_chip.py`.
    pub fn press_power_button(&mut self, behaviour: &str) -> Result<()> {
        self.ask(&format!("press_power_button {behaviour}")).map(drop)
    }

    /// What that chip has been told, in hexadecimal, and last `off` if the board is.
    pub fn interface_log(&mut self) -> Result<String> {
        self.ask("interface_log")
    }

    /// The pins that are at high drive. Those of port 1 count from 32.
    pub fn high_drive_pins(&mut self) -> Result<Vec<u8>> {
        Ok(hex::decode(self.ask("high_drive_pins")?)?)
    }

    /// Every reply also tells of the port, which saves asking.
    fn ask(&mut self, command: &str) -> Result<String> {
        let mut server = self.server.take().context("Renode has failed")?;
        server.socket.get_mut().write_all(format!("{command}\n").as_bytes())?;
        let mut line = String::new();
        server.socket.read_line(&mut line).context("Renode has hung")?;
        let [to_send, received, result] = Vec::from_iter(line.trim_end().split(','))[..] else {
            bail!("microbit_v2.py failed; its error is above")
        };
        self.is_sending = to_send != "0";
        self.received.extend(hex::decode(received)?);
        self.server = Some(server);
        Ok(result.to_owned())
    }
}

impl Drop for Renode {
    fn drop(&mut self) {
        if let Ok(mut spare) = SPARE.lock() {
            spare.extend(self.server.take());
        }
    }
}

impl Emulator for Renode {
    fn run(&mut self, ms: u32) -> Result<()> {
        self.ask(&format!("run {ms}")).map(drop)
    }

    fn set_key(&mut self, key: Key, is_down: bool) -> Result<()> {
        let pin = if key == Key::A { 14 } else { 23 };
        self.ask(&format!("key {pin} {}", u8::from(is_down))).map(drop)
    }

    fn look(&mut self) -> Result<Sight> {
        let mut percents = [[0; 5]; 5];
        hex::decode_to_slice(self.ask("look")?, percents.as_flattened_mut())?;
        Ok(Sight::Leds(percents))
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.ask(&format!("send {}", hex::encode(bytes))).map(drop)
    }

    fn is_sending(&mut self) -> Result<bool> {
        Ok(self.is_sending)
    }

    fn received(&mut self) -> Result<Vec<u8>> {
        Ok(std::mem::take(&mut self.received))
    }

    fn read(&mut self, address: u32, len: u32) -> Result<Vec<u8>> {
        Ok(hex::decode(self.ask(&format!("read {address} {len}"))?)?)
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.ask(&format!("write {address} {word}")).map(drop)
    }

    fn power_cycle(&mut self) -> Result<()> {
        self.ask("power_cycle")?;
        self.received.clear();
        self.run(40)
    }

    /// It stops within a millisecond after `until`.
    fn call(&mut self, address: u32, registers: &[u32], until: u32) -> Result<()> {
        let values = Vec::from_iter(registers.iter().map(u32::to_string)).join(" ");
        self.ask(&format!("call {address} {until} {values}")).map(drop)
    }
}
