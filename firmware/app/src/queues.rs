//! What stands between a UART's interrupt and the main loop.

use core::fmt;

use heapless::Deque;

/// Received bytes were lost at this point of the stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun;

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("received bytes were lost")
    }
}

impl core::error::Error for Overrun {}

impl embedded_io::Error for Overrun {
    fn kind(&self) -> embedded_io::ErrorKind {
        embedded_io::ErrorKind::InvalidData
    }
}

/// Bytes received and bytes to send. A board keeps one behind a critical section.
///
/// ```
/// let (mut queues, mut bytes) = (gridfall_app::SerialQueues::new(), [0; 8]);
/// queues.receive(Ok(b'?')); // In the UART's interrupt
/// assert_eq!(queues.read(&mut bytes), Ok(1)); // In the loop
/// ```
#[derive(Debug, Default)]
pub struct SerialQueues {
    /// Holds what arrives while a whole screen, or a 32x32 grid, is being sent.
    received: Deque<u8, 1536>,
    /// Holds the longest piece that the port gives at once.
    to_send: Deque<u8, 192>,
    has_lost: bool,
}

impl SerialQueues {
    /// Two empty queues.
    pub const fn new() -> Self {
        Self { received: Deque::new(), to_send: Deque::new(), has_lost: false }
    }

    /// For the interrupt: whether [`receive`](Self::receive) can take a byte.
    pub fn has_room(&self) -> bool {
        !self.received.is_full()
    }

    /// For the interrupt: a byte came, or the UART lost one. After a loss nothing
    /// is kept until the reader has been told, so no case is read across the gap.
    pub fn receive(&mut self, byte: Result<u8, Overrun>) {
        if !self.has_lost {
            let is_kept = byte.is_ok_and(|byte| self.received.push_back(byte).is_ok());
            self.has_lost = !is_kept;
        }
    }

    /// For the interrupt: the next byte to send.
    pub fn next_to_send(&mut self) -> Option<u8> {
        self.to_send.pop_front()
    }

    /// Whether [`read`](Self::read) has anything to give.
    pub fn is_readable(&self) -> bool {
        self.has_lost || !self.received.is_empty()
    }

    /// Fills `bytes` with what has come, or tells of the gap that follows the last.
    /// Taking many at once is what lets a reader that is behind catch up.
    ///
    /// # Errors
    ///
    /// [`Overrun`], once, when all that came before a loss has been read.
    pub fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Overrun> {
        if self.received.is_empty() && core::mem::take(&mut self.has_lost) {
            return Err(Overrun);
        }
        let fill = |slot: &mut u8| self.received.pop_front().map(|byte| *slot = byte);
        Ok(bytes.iter_mut().map_while(fill).count())
    }

    /// Queues some of `bytes` to send, few enough for a short critical section,
    /// and returns how many.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        bytes.iter().take(32).take_while(|&&byte| self.to_send.push_back(byte).is_ok()).count()
    }

    /// Whether all that was written has gone to the UART.
    pub fn is_flushed(&self) -> bool {
        self.to_send.is_empty()
    }
}
