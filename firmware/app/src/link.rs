//! The port on a line with flow control, such as USB.

use gridfall_core::diamond::Board;
use gridfall_core::domino::{Packed, PackedChain};
use gridfall_core::judge::DominoCase;

use crate::{MILLISECOND, Micros, Port};

/// The most bytes that a [`Line`] is asked to move at once.
const PACKET: usize = 64;
/// Packets moved in one call, so that the keys are read often even in a flood.
const BATCH: usize = 32;
/// After a packet, the next is worth staying awake for.
const LINGER: Micros = 2 * MILLISECOND;

/// A line that loses nothing and never blocks.
pub trait Line {
    /// Does the line's own upkeep, and tells whether the other end has left or a new
    /// one has come since the last call.
    fn poll(&mut self) -> bool;
    /// Fills `packet` with what has come, and returns how much that is.
    fn read(&mut self, packet: &mut [u8; PACKET]) -> usize;
    /// Sends what it has room for, and returns how much that is. With no bytes, it
    /// may flush those before.
    fn write(&mut self, bytes: &[u8]) -> usize;
}

/// A [`Port`] on a [`Line`]. While the other end does not read, neither does this.
pub struct Link<'a, L, const BYTES: usize, const QUEUE: usize> {
    port: Port<'a, BYTES, QUEUE, Packed>,
    line: L,
    packet: [u8; PACKET],
    unread: core::ops::Range<usize>,
    /// When bytes last moved, while that is recent.
    moved: Option<Micros>,
    board: Option<Board>,
}

impl<'a, L: Line, const BYTES: usize, const QUEUE: usize> Link<'a, L, BYTES, QUEUE> {
    /// See [`Port::with_chain`].
    pub fn new(line: L, chain: &'a mut PackedChain<BYTES, QUEUE>, max_side: usize) -> Self {
        let port = Port::with_chain(chain, max_side);
        Self { port, line, packet: [0; PACKET], unread: 0..0, moved: None, board: None }
    }

    /// Moves some bytes each way. Returns `true` if more may follow at once.
    pub fn poll(&mut self, now: Micros) -> bool {
        if self.line.poll() {
            self.port.restart();
            self.unread = 0..0;
        }
        if (0..BATCH).take_while(|_| self.step(now)).count() > 0 {
            self.moved = Some(now);
        }
        self.moved.take_if(|moved| now.wrapping_sub(*moved) > LINGER);
        self.moved.is_some()
    }

    /// The board of the last Diamond case, once, when the line has gone quiet. To draw
    /// each of a stream would hold up the answers.
    pub fn take_board(&mut self, now: Micros) -> Option<Board> {
        self.board.take_if(|_| self.port.is_quiet(now))
    }

    /// [`Port::grid`], when the line has gone quiet.
    pub fn grid(&mut self, now: Micros) -> Option<(&mut PackedChain<BYTES, QUEUE>, DominoCase)> {
        if self.port.is_quiet(now) { self.port.grid() } else { None }
    }

    fn step(&mut self, now: Micros) -> bool {
        if let bytes @ [_, ..] = self.port.pending() {
            let len = self.line.write(&bytes[..bytes.len().min(PACKET)]);
            self.port.consume(len);
            return len > 0;
        }
        if self.unread.is_empty() {
            self.unread = 0..self.line.read(&mut self.packet);
        }
        let mut input = &self.packet[self.unread.clone()];
        if input.is_empty() {
            self.line.write(&[]);
            self.port.silence(now);
            return false;
        }
        if let Some(board) = self.port.receive(&mut input, now) {
            self.board = Some(board);
        }
        self.unread.start = self.unread.end - input.len();
        true
    }
}
