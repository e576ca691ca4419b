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
    pub fn cell_at(self, (x, y): At) -> Pos {
        let row = (2 * (y - self.corner.1) + 1).div_euclid(self.tile.1);
        Pos::new(row as usize, (x - self.corner.0).div_euclid(self.tile.0) as usize)
    }
}

pub struct Canvas {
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
    pub fn new(width: u16, height: u16) -> Self {
        let (rows, width, height) = (vec![Vec::new(); height.into()], width.into(), height.into());
        Self { width, height, is_playable: true, board: None, buttons: Vec::new(), rows }
    }

    /// What is outside the window is left out.
    pub fn write(&mut self, (left, y): At, pen: Pen, text: &str) {
        let Some(row) = self.rows.get_mut(y as usize) else { return };
        for (x, c) in (left..self.width).zip(text.chars()).filter(|&(x, _)| x >= 0) {
            row.resize(row.len().max(x as usize + 1), BLANK);
            row[x as usize] = (c, pen);
        }
    }

    pub fn add_button(&mut self, (x, y): At, len: i32, command: Command) {
        self.buttons.push((x..x + len, y, command));
    }

    pub fn button_at(&self, (x, y): At) -> Option<Command> {
        self.buttons.iter().find(|(xs, row, _)| xs.contains(&x) && *row == y).map(|button| button.2)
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
            text + if row.len() < self.width as usize { "\x1b[K" } else { "" }
        };
        self.rows.iter().map(text).collect()
    }
}
