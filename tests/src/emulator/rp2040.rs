//! The other end of `rp2040js/pico.mjs`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use embedded_graphics::pixelcolor::raw::RawU16;

use super::{Memory, unhex};
use crate::screen::{SIDE, Screen};

pub struct Rp2040 {
    node: Child,
    replies: BufReader<ChildStdout>,
}

/// Totals since power-on. Times are in emulated nanoseconds.
pub struct Counts {
    pub now: u64,
    pub asleep: u64,
    pub last_spi_byte: u64,
    pub pixels: u64,
    pub resets: u64,
}

impl Rp2040 {
    pub fn boot(uf2: &Path) -> Self {
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/rp2040js/pico.mjs")).arg(uf2);
        let node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = node.expect("node, which tests/run installs");
        Self { replies: BufReader::new(node.stdout.take().unwrap()), node }
    }

    pub fn ask(&mut self, command: &str) -> String {
        writeln!(self.node.stdin.as_ref().unwrap(), "{command}").unwrap();
        let mut reply = String::new();
        assert!(self.replies.read_line(&mut reply).unwrap() > 0, "the emulator has ended");
        reply.trim_end().to_owned()
    }

    pub fn numbers(&mut self, command: &str) -> Vec<u64> {
        self.ask(command).split_whitespace().map(|word| word.parse().unwrap()).collect()
    }

    pub fn counts(&mut self) -> Counts {
        let [now, asleep, last_spi_byte, pixels, resets] =
            self.numbers("counts").try_into().unwrap();
        Counts { now, asleep, last_spi_byte, pixels, resets }
    }

    pub fn screen(&mut self) -> Screen {
        let bytes = unhex(&self.ask("screen"));
        let pixel = |&pair| RawU16::new(u16::from_le_bytes(pair)).into();
        Screen { width: SIDE, pixels: bytes.as_chunks().0.iter().map(pixel).collect() }
    }
}

impl Memory for Rp2040 {
    fn read(&mut self, address: u32, len: u32) -> Vec<u8> {
        unhex(&self.ask(&format!("read {address} {len}")))
    }

    fn write(&mut self, address: u32, word: u32) {
        self.ask(&format!("write {address} {word}"));
    }
}

impl Drop for Rp2040 {
    fn drop(&mut self) {
        let _ = self.node.kill().and_then(|()| self.node.wait());
    }
}
