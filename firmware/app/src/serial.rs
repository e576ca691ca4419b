//! A serial port of embedded-io's, as a line for a link.

use embedded_io::{ErrorType, Read, ReadReady, Write};

use crate::Line;
use crate::port::PACKET;

/// Its writes wait for room, so a link on it never has bytes left to send.
#[derive(Debug)]
pub(crate) struct Serial<S: ErrorType> {
    port: S,
    /// Any error from reading is taken to mean that bytes were lost.
    pub has_lost: bool,
    /// That of the last write.
    pub error: Option<S::Error>,
}

impl<S: ErrorType> Serial<S> {
    pub(crate) const fn new(port: S) -> Self {
        Self { port, has_lost: false, error: None }
    }
}

impl<S: Read + ReadReady + Write> Line for Serial<S> {
    fn poll(&mut self) -> bool {
        false
    }

    fn read(&mut self, packet: &mut [u8; PACKET]) -> usize {
        if !self.port.read_ready().unwrap_or(true) {
            return 0;
        }
        let len = self.port.read(packet);
        self.has_lost = len.is_err();
        len.unwrap_or(0)
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        match self.port.write_all(bytes) {
            Ok(()) => bytes.len(),
            Err(error) => {
                self.error = Some(error);
                0
            }
        }
    }

    fn take_overrun(&mut self) -> bool {
        core::mem::take(&mut self.has_lost)
    }
}
