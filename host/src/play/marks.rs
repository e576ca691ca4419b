//! A board or a help's picture as cells to draw, each with its marks.

use gridfall_core::Pos;
use gridfall_core::play::{Figure, Mark, Page, Sketch, View};

// Grounds and inks among a terminal's 256 colours.
pub const NIGHT: u8 = 233;
pub const WHITE: u8 = 231;
pub const FLASH: u8 = 146;
pub const GOLD: u8 = 220;
pub const ICE: u8 = 67;
pub const RIME: u8 = 195;
pub const HOLE: u8 = 16;
const DARK: u8 = 234;
const LIGHT: u8 = 236;

#[derive(Clone, Copy, PartialEq)]
pub enum Marked {
    No,
    Cursor,
    CursorOnHint,
    Held,
    Hint,
    Target,
}

impl Marked {
    pub fn in_view(view: &View, pos: Pos) -> Self {
        // While the game waits for a single key, there is nothing to point at.
        let has_cursor = view.page == Page::Board && view.keys().any(|key| key.command.is_none());
        let is_cursor = has_cursor && pos == view.cursor;
        let is_hinted = view.hint.is_some_and(|cells| cells.contains(&pos));
        if is_cursor && view.aim.is_some() {
            Self::Held
        } else if is_cursor {
            if is_hinted { Self::CursorOnHint } else { Self::Cursor }
        } else if view.targets.is_some_and(|cells| cells.contains(&pos)) {
            Self::Target
        } else if is_hinted {
            Self::Hint
        } else {
            Self::No
        }
    }

    /// The characters to its left and right.
    pub fn brackets(self) -> [char; 2] {
        match self {
            Self::No => [' ', ' '],
            Self::Cursor => ['[', ']'],
            Self::CursorOnHint => ['[', '*'],
            Self::Held => ['<', '>'],
            Self::Hint => ['*', '*'],
            Self::Target => ['(', ')'],
        }
    }

    pub fn ground(self, pos: Pos) -> u8 {
        match self {
            Self::No => [DARK, LIGHT][(pos.row + pos.col) % 2],
            Self::Cursor => 60,
            Self::Held => 58,
            Self::Hint | Self::CursorOnHint => 30,
            Self::Target => 52,
        }
    }

    /// The colours of its left and right edges. A console with 16 colours makes every ground
    /// black, and these are bright enough to be left.
    pub fn edges(self, pos: Pos) -> [u8; 2] {
        const CYAN: u8 = 51;
        const ORANGE: u8 = 208;
        match self {
            Self::No => [self.ground(pos); 2],
            Self::Cursor => [WHITE; 2],
            Self::CursorOnHint => [WHITE, CYAN],
            Self::Held => [GOLD; 2],
            Self::Hint => [CYAN; 2],
            Self::Target => [ORANGE; 2],
        }
    }
}

/// Each cell of the board, with its mark.
pub fn cells(view: &View) -> impl Iterator<Item = (Pos, Marked)> {
    let all = (0..view.side * view.side).map(|i| Pos::new(i / view.side, i % view.side));
    all.map(|pos| (pos, Marked::in_view(view, pos)))
}

/// Each cell of a help's picture. Where a gem is held, the cell that it will go to is marked.
pub fn sketched(sketch: Sketch) -> Vec<(Pos, Option<Figure>, Marked)> {
    let goal = sketch.cells().find_map(|(pos, _, mark)| match mark {
        Mark::Held(way) => Some(pos.step(way)),
        _ => None,
    });
    let marked = |pos, mark| match mark {
        Mark::Held(_) => Marked::Held,
        Mark::Target => Marked::Target,
        _ if Some(pos) == goal => Marked::Target,
        _ => Marked::No,
    };
    sketch.cells().map(|(pos, figure, mark)| (pos, figure, marked(pos, mark))).collect()
}
