//! A window's worth of coloured characters, and what a click on each means.

use std::ops::Range;

use gridfall_core::Pos;
use gridfall_core::play::Command;

/// A column and a row, from the top left.
pub type At = (i32, i32);
/// Ink and ground among a terminal's 256 colours, or its own.
pub type Pen = (Option<u8>, Option<u8>);

pub const PLAIN: Pen = (None, None);
const BLANK: (char, Pen) = (' ', PLAIN);

/// Where a board's cells are.
#[derive(Clone, Copy)]
pub struct Place {
    pub corner: At,
    /// A cell's columns, and its half rows.
    pub tile: (i32, i32),
}

impl Place {
    /// It may be off the board, where a domino at the edge can still be pushed.
    fn cell_at(self, (x, y): At) -> Pos {
        let row = (2 * (y - self.corner.1) + 1).div_euclid(self.tile.1);
        Pos::new(row as usize, (x - self.corner.0).div_euclid(self.tile.0) as usize)
    }
}

/// The most that a picture takes. In a larger window it is in the middle.
pub const LARGEST: (i32, i32) = (80, 24);

pub struct Canvas {
    /// Where it is in the window, and the window's size.
    margin: At,
    window: (i32, i32),
    pub width: i32,
    pub height: i32,
    /// Whether the player can see what a key would do.
    pub is_playable: bool,
    /// The board, while it takes clicks.
    pub board: Option<Place>,
    buttons: Vec<(Range<i32>, i32, Command)>,
    /// Each as long as what was written on it.
    rows: Vec<Vec<(char, Pen)>>,
}

impl Canvas {
    pub fn new(window: (i32, i32)) -> Self {
        let (width, height) = (window.0.min(LARGEST.0), window.1.min(LARGEST.1));
        Self {
            margin: ((window.0 - width) / 2, (window.1 - height) / 2),
            window,
            width,
            height,
            is_playable: true,
            board: None,
            buttons: Vec::new(),
            rows: vec![Vec::new(); window.1 as usize],
        }
    }

    /// What is outside the canvas is left out.
    pub fn write(&mut self, (left, y): At, pen: Pen, text: &str) {
        if !(0..self.height).contains(&y) {
            return;
        }
        let row = &mut self.rows[(y + self.margin.1) as usize];
        for (x, c) in (left..self.width).zip(text.chars()).filter(|&(x, _)| x >= 0) {
            let x = (x + self.margin.0) as usize;
            row.resize(row.len().max(x + 1), BLANK);
            row[x] = (c, pen);
        }
    }

    pub fn add_button(&mut self, (x, y): At, len: i32, command: Command) {
        self.buttons.push((x..x + len, y, command));
    }

    /// This and `cell_at` take a place in the window.
    pub fn button_at(&self, (x, y): At) -> Option<Command> {
        let (x, y) = (x - self.margin.0, y - self.margin.1);
        self.buttons.iter().find(|(xs, row, _)| xs.contains(&x) && *row == y).map(|button| button.2)
    }

    pub fn cell_at(&self, (x, y): At) -> Option<Pos> {
        Some(self.board?.cell_at((x - self.margin.0, y - self.margin.1)))
    }

    /// Each row as ANSI text that covers whatever was there.
    pub fn rows(&self, colour: bool) -> Vec<String> {
        let text = |row: &Vec<(char, Pen)>| {
            let (mut text, mut last) = (String::new(), PLAIN);
            for &(c, pen) in row {
                if colour && std::mem::replace(&mut last, pen) != pen {
                    let ink = pen.0.map(|ink| format!(";38;5;{ink}")).unwrap_or_default();
                    let ground = pen.1.map(|ground| format!(";48;5;{ground}")).unwrap_or_default();
                    text += &format!("\x1b[0{ink}{ground}m");
                }
                text.push(c);
            }
            text += if last == PLAIN { "" } else { "\x1b[m" };
            // After a full row, it would erase the last character.
            text + if row.len() < self.window.0 as usize { "\x1b[K" } else { "" }
        };
        self.rows.iter().map(text).collect()
    }
}
