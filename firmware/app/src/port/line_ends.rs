//! How the input's lines end, and so how the answers' should.
//!
//! A terminal ends its lines with CR alone, and needs CRLF back. A pipe gets the judge's LF.

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Lf,
    CrLf,
    Cr,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LineEnds {
    last: Kind,
    is_after_cr: bool,
}

impl LineEnds {
    pub(super) const NEW: Self = Self { last: Kind::Lf, is_after_cr: false };
    pub(super) const OF_CRLF: Self = Self { last: Kind::CrLf, is_after_cr: false };

    /// Takes note of a byte, and of the next if that has come. A CR can end a case, which
    /// is answered before any more is read.
    #[inline]
    pub(super) fn note(&mut self, byte: u8, next: Option<u8>) {
        self.last = match (byte, next) {
            (b'\n', _) if self.is_after_cr => Kind::CrLf,
            (b'\n', _) => Kind::Lf,
            (b'\r', Some(b'\n')) => Kind::CrLf,
            // With nothing after it yet, it is taken to be like the last CR.
            (b'\r', None) if self.last == Kind::CrLf && !self.is_after_cr => Kind::CrLf,
            (b'\r', _) => Kind::Cr,
            _ if self.is_after_cr => Kind::Cr,
            _ => self.last,
        };
        self.is_after_cr = byte == b'\r';
    }

    /// Whether a line has ended in CR or CRLF, so that the next CR can be taken for the same.
    pub(super) fn has_seen_cr(self) -> bool {
        self.last != Kind::Lf
    }

    pub(super) fn of_answers(self) -> &'static str {
        if self.last == Kind::Cr { "\r\n" } else { "\n" }
    }
}
