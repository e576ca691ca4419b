//! Bytes that have been read from a line, and that the port is yet to take.

use core::ops::Range;

use gridfall_core::diamond::Board;
use gridfall_core::domino::Layout;

use crate::{MILLISECOND, Micros, Port};

/// The most bytes that a line is asked to move at once.
pub(crate) const PACKET: usize = 64;
/// An LF that belongs to a CR comes within this, even over USB.
const PATIENCE: Micros = 20 * MILLISECOND;

/// It holds a packet. A last CR that the port is in doubt of is held back until the
/// next byte has come, or it is plain that none will.
#[derive(Debug)]
pub(crate) struct Inbox {
    bytes: [u8; PACKET],
    unread: Range<usize>,
    /// When the CR came that goes before those bytes, while it is held back.
    held_cr: Option<Micros>,
}

impl Inbox {
    pub(crate) const EMPTY: Self = Self { bytes: [0; PACKET], unread: 0..0, held_cr: None };

    /// Whether there is something to pass on.
    pub(crate) fn is_ready(&self, now: Micros) -> bool {
        let has_waited = |since: Micros| now.wrapping_sub(since) >= PATIENCE;
        !self.unread.is_empty() || self.held_cr.is_some_and(has_waited)
    }

    pub(crate) fn is_holding(&self) -> bool {
        self.held_cr.is_some()
    }

    /// The place for the next bytes, once all have been passed on.
    pub(crate) fn space(&mut self) -> &mut [u8; PACKET] {
        &mut self.bytes
    }

    /// This many were put there.
    pub(crate) fn fill(&mut self, len: usize) {
        self.unread = 0..len;
    }

    /// Gives the port what it will take now, and returns what [`Port::receive`] does.
    pub(crate) fn pass_on<const BYTES: usize, const QUEUE: usize, L: Layout>(
        &mut self,
        port: &mut Port<'_, BYTES, QUEUE, L>,
        now: Micros,
    ) -> Option<Board> {
        let unread = &self.bytes[self.unread.clone()];
        if self.held_cr.take().is_some() {
            if unread.first() == Some(&b'\n') {
                port.expect_crlf();
            }
            return port.receive(&mut &b"\r"[..], now);
        }
        let is_in_doubt = port.is_in_doubt(unread);
        if is_in_doubt && unread.len() == 1 {
            self.held_cr = Some(now);
            self.unread = 0..0;
            return None;
        }
        let offered = &unread[..unread.len() - usize::from(is_in_doubt)];
        let mut left = offered;
        let board = port.receive(&mut left, now);
        self.unread.start += offered.len() - left.len();
        board
    }
}
