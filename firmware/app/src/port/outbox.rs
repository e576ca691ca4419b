//! What the port has yet to send, made a piece at a time.

use core::fmt::{self, Write};

/// Holds the longest error, and the longest line of the game's screen.
const CAPACITY: usize = 192;

#[derive(Debug)]
pub(super) struct Outbox {
    /// Not a `heapless::Vec`, which could not lend its spare room to `refill`.
    bytes: [u8; CAPACITY],
    len: usize,
    sent: usize,
}

impl Outbox {
    pub(super) const EMPTY: Self = Self { bytes: [0; CAPACITY], len: 0, sent: 0 };

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn pending(&self) -> &[u8] {
        &self.bytes[self.sent..self.len]
    }

    pub(super) fn consume(&mut self, len: usize) {
        self.sent += len;
        if self.sent >= self.len {
            self.len = 0;
            self.sent = 0;
        }
    }

    /// Adds as much of `text` as fits, with `line_end` for each LF, and returns how much.
    pub(super) fn add(&mut self, text: &[u8], line_end: &str) -> usize {
        let mut taken = 0;
        while taken < text.len() && self.len + line_end.len() <= CAPACITY {
            let rest = &text[taken..text.len().min(taken + CAPACITY - self.len)];
            let (piece, len) = match rest.iter().position(|&byte| byte == b'\n') {
                Some(0) => (line_end.as_bytes(), 1),
                Some(len) => (&rest[..len], len),
                None => (rest, rest.len()),
            };
            self.bytes[self.len..][..piece.len()].copy_from_slice(piece);
            self.len += piece.len();
            taken += len;
        }
        taken
    }

    /// Fills an empty outbox with the text that `read` writes, as `add` would.
    /// `read` returns how much it wrote, and so does this.
    pub(super) fn refill(
        &mut self,
        line_end: &str,
        read: impl FnOnce(&mut [u8]) -> usize,
    ) -> usize {
        if line_end == "\n" {
            self.len = read(&mut self.bytes);
            return self.len;
        }
        let mut text = [0; CAPACITY / 2];
        let len = read(&mut text);
        self.add(&text[..len], line_end)
    }

    /// Adds line `nth` of `text`, and tells whether another may follow.
    pub(super) fn add_line(&mut self, text: &dyn fmt::Display, nth: usize) -> bool {
        write!(OneLine { outbox: self, to_skip: nth }, "{text}").is_err()
    }
}

/// Fails at the end of its line, which stops the formatting there.
struct OneLine<'a> {
    outbox: &'a mut Outbox,
    to_skip: usize,
}

impl Write for OneLine<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.as_bytes().split_inclusive(|&byte| byte == b'\n') {
            if self.to_skip == 0 {
                self.outbox.add(piece, "\n");
            }
            if piece.ends_with(b"\n") {
                self.to_skip = self.to_skip.checked_sub(1).ok_or(fmt::Error)?;
            }
        }
        Ok(())
    }
}
