//! A board's serial console, as lines that come in time or fail.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, ErrorKind, SerialPort};

use crate::failure::printable_text;

const BAUD: u32 = 115_200;
/// For a line or a write. Far more than a board needs, since it may be an emulated one.
const PATIENCE: Duration = Duration::from_secs(10);
/// A grid gets a second more for each so many cells, up to a minute in all.
const CELLS_A_SECOND: usize = 5000;
/// How long each greeting is given. A board whose queue has overrun loses the first.
const GREETING_SECONDS: [u64; 3] = [1, 3, 6];
/// A write blocks with no time-out if the driver has room for only part of it.
const WRITE_BYTES: usize = 256;
const QUOTED_BYTES: usize = 160;
/// What a micro:bit's screen has after its last line end.
const SCREEN_END: &[u8] = b"\x1b[J";

/// Why there is no answer. Text from the board is already escaped.
pub(super) enum Fault {
    Silent,
    Lost(io::Error),
    Refused(String),
    Garbled(String),
    /// The answer is well formed, but differs from this computer's in this way.
    Wrong(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // On Windows, a write that times out reports that it has written nothing.
            io::ErrorKind::TimedOut | io::ErrorKind::WriteZero => Self::Silent,
            _ => Self::Lost(error),
        }
    }
}

impl From<serialport::Error> for Fault {
    fn from(error: serialport::Error) -> Self {
        io::Error::from(error).into()
    }
}

pub(super) struct Connection {
    port: Box<dyn SerialPort>,
    patience: Duration,
    unread: Vec<u8>,
}

impl Connection {
    pub(super) fn open(path: &str) -> Result<Self, String> {
        // macOS refuses to give a pseudo-terminal a speed, and 0 asks for none.
        let is_pty = cfg!(target_os = "macos") && path.starts_with("/dev/ttys");
        match serialport::new(path, if is_pty { 0 } else { BAUD }).dtr_on_open(true).open() {
            Ok(port) => Ok(Self { port, patience: PATIENCE, unread: Vec::new() }),
            // On Windows, a missing port is of this kind too.
            Err(error) if cfg!(unix) && error.kind() == ErrorKind::NoDevice => {
                Err("another program is using it".to_owned())
            }
            Err(error) => Err(error.to_string()),
        }
    }

    /// Drops any case that the board was reading, and all that it had yet to say.
    /// The end of that is marked by the answer to a random row, whose first domino
    /// falls away from the rest.
    pub(super) fn greet(&mut self) -> Result<(), Fault> {
        for seconds in GREETING_SECONDS {
            let bits = RandomState::new().hash_one(seconds) >> 33;
            let row = format!("{bits:031b}\n").replace('0', ".").replace('1', "X");
            self.send(format!("\x031 32\nX{row}1 1 W\n").as_bytes())?;
            let deadline = Instant::now() + Duration::from_secs(seconds);
            loop {
                match self.line(deadline) {
                    Ok(line) if line.ends_with(format!("W{row}").as_bytes()) => return Ok(()),
                    Ok(_) => {}
                    Err(Fault::Silent) => break,
                    Err(fault) => return Err(fault),
                }
            }
        }
        Err(Fault::Silent)
    }

    /// Sets the time-outs to suit a grid.
    pub(super) fn allow_for(&mut self, cells: usize) {
        self.patience = PATIENCE + Duration::from_secs((cells / CELLS_A_SECOND).min(50) as u64);
    }

    pub(super) fn send(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.port.set_timeout(self.patience)?;
        Ok(bytes.chunks(WRITE_BYTES).try_for_each(|piece| self.port.write_all(piece))?)
    }

    /// The next line of an answer, which `is_answer` must accept.
    pub(super) fn receive(&mut self, is_answer: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>, Fault> {
        let deadline = Instant::now() + self.patience;
        loop {
            let line = self.line(deadline)?;
            if is_answer(&line) {
                return Ok(line);
            }
            pass_over(&line)?;
        }
    }

    /// Fails if the board has objected, while no answer is due. It does not wait.
    pub(super) fn check_refusal(&mut self) -> Result<(), Fault> {
        if self.port.bytes_to_read()? > 0 {
            self.read(self.patience)?;
        }
        std::iter::from_fn(|| self.take_line()).try_for_each(|line| pass_over(&line))
    }

    fn line(&mut self, deadline: Instant) -> Result<Vec<u8>, Fault> {
        loop {
            if let Some(line) = self.take_line() {
                return Ok(line);
            }
            self.read(deadline.checked_duration_since(Instant::now()).ok_or(Fault::Silent)?)?;
        }
    }

    fn take_line(&mut self) -> Option<Vec<u8>> {
        let end = self.unread.iter().position(|&byte| byte == b'\n')?;
        let line = self.unread.drain(..=end);
        Some(line.as_slice().strip_prefix(SCREEN_END).unwrap_or(line.as_slice()).to_vec())
    }

    fn read(&mut self, timeout: Duration) -> Result<(), Fault> {
        self.port.set_timeout(timeout)?;
        let mut bytes = [0; 1024];
        match self.port.read(&mut bytes) {
            Ok(0) => return Err(Fault::Lost(io::ErrorKind::UnexpectedEof.into())),
            Ok(len) => self.unread.extend(&bytes[..len]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

impl Drop for Connection {
    /// Closing would wait for a board that takes no more.
    fn drop(&mut self) {
        let _ = self.port.clear(ClearBuffer::Output);
    }
}

/// Accepts what may come between answers: a blank line, or a line of the screen that a
/// button makes a micro:bit draw. Those end in CRLF, as errors do and answers do not.
fn pass_over(line: &[u8]) -> Result<(), Fault> {
    let text = String::from_utf8_lossy(&line[..line.len().min(QUOTED_BYTES)]);
    let text = text.trim_end_matches(['\r', '\n']);
    if let Some(error) = text.strip_prefix("error: ") {
        // Its position is in the clean form, which the user never sees.
        let cause = error.split_once(" of the case: ").map_or(error, |(_, cause)| cause);
        Err(Fault::Refused(printable_text(cause)))
    } else if line == b"\n" || line.ends_with(b"\r\n") {
        Ok(())
    } else {
        Err(Fault::Garbled(printable_text(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_takes_nothing_is_silent_and_not_lost() {
        let mut full: &mut [u8] = &mut [];
        assert!(matches!(Fault::from(full.write_all(b"?").unwrap_err()), Fault::Silent));
    }
}
