//! Two keys, the port and the LEDs on one game.

use embedded_hal::digital::InputPin;
use embedded_io::{Read, ReadReady, Write};
use gridfall_core::play::{Command, Midend};

use crate::{ConsoleChain, Key, Keys, Leds, Micros, Note, Port, leds, levels};

/// The judges and the game on a serial port `S`, with buttons that pull pins `P` low.
/// Any error from reading the port is taken to mean that bytes were lost there.
pub struct Console<'a, P, S> {
    serial: S,
    pins: [P; 2],
    keys: Keys<2>,
    port: Port<'a>,
    /// No button undoes, so it keeps the least history.
    midend: Midend<1>,
    is_stale: bool,
}

impl<'a, P: InputPin, S: Read + ReadReady + Write> Console<'a, P, S> {
    /// Deals a game from `seed`. It writes nothing until it is asked something.
    pub fn new(
        port: S,
        a_and_b: [P; 2],
        chain: &'a mut ConsoleChain,
        seed: u32,
        mut log: impl FnMut(Note),
    ) -> Self {
        let (keys, mut midend) = (Keys::new([Key::LoneA, Key::LoneB]), Midend::new());
        midend.command(Command::Deal(seed), 0, &mut log);
        Self { serial: port, pins: a_and_b, keys, port: Port::new(chain), midend, is_stale: false }
    }

    /// What the 5x5 LEDs should show.
    pub fn leds(&self) -> Leds {
        leds(&self.midend.view())
    }

    /// Reads the buttons and some bytes, and writes what they call for. Returns
    /// `true` if more bytes may be waiting; otherwise sleep for a few milliseconds.
    pub fn poll(&mut self, now: Micros, mut log: impl FnMut(Note)) -> Result<bool, S::Error> {
        let has_read = self.listen(now, &mut log)?;
        self.keys.poll(levels(&mut self.pins), now, |command| {
            self.midend.command(command, now, &mut log);
            self.midend.command(Command::Skip, now, &mut log);
            self.is_stale = true;
        });
        let mut line = 0;
        while self.is_stale && self.port.is_quiet(now) {
            self.is_stale = self.draw(line);
            self.send()?;
            line += 1;
        }
        Ok(has_read)
    }

    fn listen(&mut self, now: Micros, log: &mut impl FnMut(Note)) -> Result<bool, S::Error> {
        if self.serial.read_ready().is_ok_and(|is_ready| !is_ready) {
            self.port.silence(now);
            return Ok(false);
        }
        let mut bytes = [0; 32];
        let Ok(len) = self.serial.read(&mut bytes) else {
            self.port.lose(now);
            return self.send().map(|()| true);
        };
        let mut input = &bytes[..len];
        while !input.is_empty() {
            if let Some(board) = self.port.receive(&mut input, now) {
                self.midend.receive(board, log);
            }
            self.send()?;
        }
        Ok(len > 0)
    }

    fn draw(&mut self, line: usize) -> bool {
        let session = self.midend.session();
        let help = match (session.aim(), session.game().is_over()) {
            (Some(_), _) => "A: aim  B: swap  hold A: put down  hold B: hint",
            (None, false) => "A: right  B: down  hold A: pick up  hold B: hint",
            (None, true) => "Hold B for a new game.",
        };
        self.port.print_line(&session.draw(true, true, help), line)
    }

    fn send(&mut self) -> Result<(), S::Error> {
        while let bytes @ [_, ..] = self.port.pending() {
            self.serial.write_all(bytes)?;
            self.port.consume(bytes.len());
        }
        Ok(())
    }
}
