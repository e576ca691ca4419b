//! The port on a line such as USB.

use gridfall_core::diamond::Board;
use gridfall_core::domino::{ChainIn, Fixed, Layout, Packed};
use gridfall_core::judge::DominoCase;

use crate::port::{Inbox, PACKET};
use crate::{MILLISECOND, Micros, Port};

/// Packets moved in one call, so that the keys are read often even in a flood.
const BATCH: usize = 32;
/// After a packet, the next is worth staying awake for.
const LINGER: Micros = 2 * MILLISECOND;

/// How often a line is tried that has no room.
const STALLED: Micros = 100 * MILLISECOND;

/// A line that never blocks.
pub trait Line {
    /// Does the line's own upkeep, and tells whether the other end has left or a new
    /// one has come since the last call.
    fn poll(&mut self) -> bool;
    /// Fills `packet` with what has come, and returns how much that is.
    fn read(&mut self, packet: &mut [u8; PACKET]) -> usize;
    /// Sends what it has room for, and returns how much that is. With no bytes, it
    /// may flush those before.
    fn write(&mut self, bytes: &[u8]) -> usize;
    /// Tells, once, that bytes were lost after those that `read` has given so far. The other end
    /// then gets an error in place of an answer. A line with flow control loses none, but a
    /// plain UART must implement this, and must not `read` across the gap.
    fn take_overrun(&mut self) -> bool {
        false
    }
}

/// A [`Port`] on a [`Line`]. While the other end does not read, neither does this.
///
/// ```
/// use gridfall_app::{Line, Link};
/// use gridfall_core::domino::{PackedChain, packed_capacity};
///
/// fn be_a_judge(usb: impl Line, now: fn() -> u32) -> ! {
///     let mut chain = PackedChain::<{ packed_capacity(64, 64) }, 1024>::new();
///     let mut link = Link::new(usb, &mut chain, 64);
///     loop {
///         link.poll(now());
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Link<'a, L, const BYTES: usize, const QUEUE: usize, G: Layout = Packed> {
    pub(crate) port: Port<'a, BYTES, QUEUE, G>,
    pub(crate) line: L,
    inbox: Inbox,
    /// When bytes last moved, while that is recent.
    moved: Option<Micros>,
    /// That of the last Diamond case, until it is taken.
    pub(crate) board: Option<Board>,
}

impl<'a, L: Line, const BYTES: usize, const QUEUE: usize, G: Layout> Link<'a, L, BYTES, QUEUE, G> {
    /// See [`Port::with_chain`].
    pub fn new(line: L, chain: &'a mut ChainIn<Fixed<BYTES, QUEUE>, G>, max_side: usize) -> Self {
        let port = Port::with_chain(chain, max_side);
        Self { port, line, inbox: Inbox::EMPTY, moved: None, board: None }
    }

    /// Moves some bytes each way. Returns `true` if more may follow at once.
    pub fn poll(&mut self, now: Micros) -> bool {
        if self.line.poll() {
            self.port.restart();
            self.inbox = Inbox::EMPTY;
        }
        if self.exchange(now) {
            self.moved = Some(now);
        }
        self.moved.take_if(|moved| now.wrapping_sub(*moved) > LINGER);
        self.moved.is_some() || self.inbox.is_holding()
    }

    /// Moves some packets, and tells whether there were any.
    pub(crate) fn exchange(&mut self, now: Micros) -> bool {
        (0..BATCH).take_while(|_| self.step(now)).count() > 0
    }

    /// Sends a packet of what the port has to say, and tells whether any of it went.
    pub(crate) fn send(&mut self) -> bool {
        let bytes = self.port.pending();
        let len = self.line.write(&bytes[..bytes.len().min(PACKET)]);
        self.port.consume(len);
        len > 0
    }

    /// The board of the last Diamond case, once, when the line has gone quiet. To draw
    /// each of a stream would hold up the answers.
    pub(crate) fn take_board(&mut self, now: Micros) -> Option<Board> {
        self.board.take_if(|_| self.port.is_quiet(now))
    }

    /// Whether bytes have just come or gone.
    pub(crate) fn is_in_use(&self) -> bool {
        self.moved.is_some()
    }

    /// How long it is until a poll has work to do, if nothing more comes or is taken.
    pub(crate) fn wait(&self, now: Micros) -> Option<Micros> {
        if !self.port.pending().is_empty() {
            // A line may have room again and not say so.
            return Some(STALLED);
        }
        self.port.wait(now)
    }

    /// The case of a grid that has not been asked for yet, when the line has gone quiet.
    pub(crate) fn take_new_grid(&mut self, now: Micros) -> Option<DominoCase> {
        if self.port.is_quiet(now) { self.port.take_new_grid() } else { None }
    }

    /// The chain of the grid that was last taken, quiet or not, until another case begins.
    pub(crate) fn chain(&mut self) -> Option<&mut ChainIn<Fixed<BYTES, QUEUE>, G>> {
        // A small grid can come whole within one poll, and take the last one's place unseen.
        if self.port.is_grid_new() {
            return None;
        }
        self.port.grid().map(|(chain, _)| chain)
    }

    /// Moves a packet, and tells whether there was one.
    fn step(&mut self, now: Micros) -> bool {
        if !self.port.pending().is_empty() {
            return self.send();
        }
        if !self.inbox.is_ready(now) {
            if self.line.take_overrun() {
                self.inbox = Inbox::EMPTY;
                self.port.lose(now);
                return true;
            }
            let len = self.line.read(self.inbox.space());
            self.inbox.fill(len);
        }
        if !self.inbox.is_ready(now) {
            self.line.write(&[]);
            self.port.silence(now);
            return false;
        }
        if let Some(board) = self.inbox.pass_on(&mut self.port, now) {
            self.board = Some(board);
        }
        true
    }
}
