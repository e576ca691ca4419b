//! Words that stay together, and rows of them.

use gridfall_core::play::{Command, Page, View};

use super::canvas::{At, Canvas, PLAIN, Pen};
use super::keys::key_name;

/// Between two labels of a row.
const GAP: i32 = 2;

pub struct Label {
    pub text: String,
    pub pen: Pen,
    /// What a click on it gives.
    pub command: Option<Command>,
}

impl Label {
    pub fn new(text: impl ToString, pen: Pen) -> Self {
        Self { text: text.to_string(), pen, command: None }
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(text, PLAIN)
    }

    pub fn key(command: Command, does: &str, pen: Pen) -> Option<Self> {
        let text = format!("{}: {does}", key_name(command)?);
        // This one stands for all four arrows, so a click on it means nothing.
        let is_arrows = command == Command::Directions;
        Some(Self { text, pen, command: (!is_arrows).then_some(command) })
    }

    pub fn len(&self) -> i32 {
        self.text.chars().count() as i32
    }

    pub fn draw(&self, canvas: &mut Canvas, at: At) {
        canvas.write(at, self.pen, &self.text);
        if let Some(command) = self.command {
            canvas.add_button(at, self.len(), command);
        }
    }
}

/// The keys that work on the board now. `is_short` leaves out two that can be guessed.
pub fn keys(view: &View, is_short: bool) -> Vec<Label> {
    let mut labels = Vec::new();
    for key in view.keys() {
        let does = match key.price {
            Some(price) => format!("{} {price}", key.does),
            None => key.does.to_owned(),
        };
        if !(is_short && key.command == Command::Directions && view.aim.is_none()) {
            labels.extend(Label::key(key.command, &does, PLAIN));
        }
    }
    if !is_short {
        labels.extend(Label::key(Command::NewGame, "new game", PLAIN));
    }
    labels.extend(Label::key(Command::Help, "rules", PLAIN));
    labels.extend(Label::key(Command::Title, "menu", PLAIN));
    labels.push(Label::plain("Q: quit"));
    labels
}

/// The keys that a page does not name itself, and any warning.
pub fn keys_off_the_board(view: &View) -> Vec<Label> {
    let own: &[&str] = match view.page {
        Page::Title => &["0-9: seed"],
        Page::Question => &["Y: yes", "Esc: no"],
        _ => &[],
    };
    let warning = view.is_saving_failed.then_some(&"Not saving");
    own.iter().chain(&["Q: quit"]).chain(warning).map(Label::plain).collect()
}

pub fn len_of_row(labels: &[Label]) -> i32 {
    labels.iter().map(|label| label.len() + GAP).sum::<i32>() - GAP
}

/// Where each label goes, one after another, on as many rows of `width` as they need.
fn places(labels: &[Label], width: i32) -> Vec<At> {
    let (mut x, mut y, mut places) = (0, 0, Vec::new());
    for label in labels {
        if x > 0 && x + label.len() > width {
            x = 0;
            y += 1;
        }
        places.push((x, y));
        x += label.len() + GAP;
    }
    places
}

pub fn rows_needed(labels: &[Label], width: i32) -> i32 {
    places(labels, width).last().map_or(0, |&(_, y)| y + 1)
}

pub fn flow(canvas: &mut Canvas, (left, top): At, labels: &[Label]) {
    for (label, (x, y)) in labels.iter().zip(places(labels, canvas.width - left)) {
        label.draw(canvas, (left + x, top + y));
    }
}
