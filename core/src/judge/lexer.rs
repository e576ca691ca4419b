//! Bytes to characters, blanks and line ends, each with its position.

/// A position in the input, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    #[inline]
    pub(super) const fn skip_lines(&mut self, lines: usize) {
        *self = Self { line: self.line.saturating_add(lines), column: 1 };
    }

    #[inline]
    pub(super) const fn skip_columns(&mut self, columns: usize) {
        self.column = self.column.saturating_add(columns);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Token {
    Char(char),
    Blank,
    LineEnd,
    /// The first byte of a sequence that is not UTF-8.
    Invalid(u8),
}

impl Token {
    pub(super) const fn is_digit(self) -> bool {
        matches!(self, Self::Char('0'..='9'))
    }

    /// The token as an ASCII byte, with letters as capitals.
    #[inline]
    pub(super) fn ascii(self) -> Option<u8> {
        match self {
            Self::Char(c) if c.is_ascii() => Some((c as u8).to_ascii_uppercase()),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Lexer {
    /// Where the next token starts.
    pub at: Location,
    /// The bytes so far of a character that has several.
    partial: heapless::Vec<u8, 4, u8>,
    after_cr: bool,
}

impl Lexer {
    pub(super) const fn new() -> Self {
        Self { at: Location::START, partial: heapless::Vec::new(), after_cr: false }
    }

    /// Whether the next byte starts a token, whatever it is.
    #[inline]
    pub(super) fn is_between_tokens(&self) -> bool {
        self.partial.is_empty() && !self.after_cr
    }

    #[inline]
    pub(super) fn push(&mut self, byte: u8) -> Option<(Token, Location)> {
        let after_cr = core::mem::replace(&mut self.after_cr, byte == b'\r');
        let is_ascii = byte.is_ascii() && self.partial.is_empty();
        let decoded = if is_ascii { Token::Char(byte.into()) } else { self.decode(byte)? };
        let token = match decoded {
            Token::Char('\n') if after_cr => return None,
            // Files that are joined still have their byte-order marks.
            Token::Char('\u{feff}') if self.at.column == 1 => return None,
            Token::Char('\n' | '\r') => Token::LineEnd,
            Token::Char(' ' | '\t' | '\u{a0}' | '\u{202f}' | '\u{3000}' | '\u{feff}') => {
                Token::Blank
            }
            token => token,
        };
        let at = self.at;
        match token {
            Token::LineEnd => self.at.skip_lines(1),
            _ => self.at.skip_columns(1),
        }
        Some((token, at))
    }

    pub(super) fn drop_partial(&mut self) {
        self.partial.clear();
    }

    /// The token that the end of the input stands for.
    pub(super) fn last(&self) -> Token {
        self.partial.first().map_or(Token::LineEnd, |&byte| Token::Invalid(byte))
    }

    fn decode(&mut self, byte: u8) -> Option<Token> {
        // Four bytes are a character or a fault, so there is room.
        self.partial.push(byte).ok()?;
        let token = match core::str::from_utf8(&self.partial) {
            Ok(text) => Token::Char(narrow(text.chars().next()?)),
            Err(error) => error.error_len().map(|_| self.last())?,
        };
        self.partial.clear();
        Some(token)
    }
}

/// The ASCII for what an East Asian keyboard types in its place.
const fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => (c as u32 - 0xfee0) as u8 as char,
        '\u{3001}' => ',',
        '\u{3002}' => '.',
        _ => c,
    }
}
