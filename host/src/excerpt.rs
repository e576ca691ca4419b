//! The line being read, stored so that an error can quote it.

use unicode_width::UnicodeWidthStr;

use crate::failure::printable;

/// Characters quoted on each side of the caret.
const CONTEXT: usize = 48;
/// A longer line loses its start.
const STORED_BYTES: usize = 32 * 1024;

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

#[derive(Default)]
pub(crate) struct Excerpt {
    bytes: Vec<u8>,
    /// Characters of the line before `bytes`.
    dropped: usize,
}

impl Excerpt {
    /// Notes input that was read without fault.
    pub(crate) fn pass(&mut self, mut read: &[u8]) {
        if let Some(end) = read.iter().rposition(is_line_end) {
            self.bytes.clear();
            self.dropped = 0;
            read = &read[end + 1..];
        }
        self.bytes.extend_from_slice(read);
        let excess = self.bytes.len().saturating_sub(STORED_BYTES);
        let cut = self.bytes[excess..].iter().position(|&byte| starts_character(byte));
        let dropped = self.bytes.drain(..excess + cut.filter(|_| excess > 0).unwrap_or(0));
        self.dropped += dropped.filter(|&byte| starts_character(byte)).count();
    }

    /// Adds what follows the fault, and tells whether that is enough to quote.
    pub(crate) fn complete(&mut self, rest: &[u8], column: usize) -> bool {
        let end = rest.iter().position(is_line_end);
        self.bytes.extend_from_slice(&rest[..end.unwrap_or(rest.len())]);
        end.is_some() || self.dropped + self.text().len() > column + CONTEXT
    }

    fn text(&self) -> Vec<char> {
        String::from_utf8_lossy(&self.bytes).chars().collect()
    }

    /// The line round `column`, and a caret under it.
    pub(crate) fn quote(&self, line: usize, column: usize) -> String {
        let text = self.text();
        let caret = (column - 1).saturating_sub(self.dropped).min(text.len());
        let (start, end) = (caret.saturating_sub(CONTEXT), text.len().min(caret + CONTEXT));
        let show = |part: &[char]| part.iter().copied().map(printable).collect::<String>();
        let dots = |is_cut| if is_cut { "..." } else { "" };

        let before = format!("{}{}", dots(start + self.dropped > 0), show(&text[start..caret]));
        let after = format!("{}{}", show(&text[caret..end]), dots(end < text.len()));
        let (gutter, indent) = (line.to_string().len(), before.width());
        format!(" {line} | {before}{after}\n {:gutter$} | {:indent$}^", "", "")
    }
}
