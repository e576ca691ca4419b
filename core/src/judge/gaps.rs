//! Whether a row has ended, where no line end says so.

use super::lexer::Location;

/// Blanks may stand between cells or between rows, but on one line not both: there a
/// row that is too long could not be told from two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gaps {
    /// The last line with a blank between cells.
    spaced_line: usize,
    /// Just after the last blank.
    after_blank: Location,
}

impl Gaps {
    pub(super) const NONE: Self = Self { spaced_line: 0, after_blank: Location::START };

    pub(super) const fn note_blank(&mut self, at: Location, is_within_row: bool) {
        self.after_blank = at;
        self.after_blank.skip_columns(1);
        if is_within_row {
            self.spaced_line = at.line;
        }
    }

    /// For a character that follows a full row.
    pub(super) fn parts_rows(&self, at: Location) -> bool {
        at == self.after_blank && at.line != self.spaced_line
    }
}
