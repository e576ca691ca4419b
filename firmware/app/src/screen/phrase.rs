//! A few words in several colours that stay together, such as a key and what it does.

use core::fmt::{Display, Write};
use core::ops::Deref;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridfall_core::Direction;
use gridfall_core::play::{Command, Words};

use super::palette::{GOLD, PALE};
use super::plan::Font;
use super::scene::Scene;

/// The commands whose keys the pages name.
const NAMED: [Command; 8] = [
    Command::Select,
    Command::Cancel,
    Command::Hint,
    Command::Undo,
    Command::Title,
    Command::Help,
    Command::Move(Direction::East),
    Command::Directions,
];

#[derive(Debug)]
pub(super) struct KeyNames {
    names: [Option<&'static str>; NAMED.len()],
    /// With no colour to tell a key from what it does, a colon does.
    pub is_colour: bool,
    /// Whether a finger can enter digits.
    pub has_keypad: bool,
}

impl KeyNames {
    pub(super) fn new(name: &dyn Fn(Command) -> Option<&'static str>, is_colour: bool) -> Self {
        let has_keypad = name(Command::Select) == Some("");
        Self { names: NAMED.map(name), is_colour, has_keypad }
    }

    /// An empty name is that of a touch.
    #[inline(never)]
    pub(super) fn of(&self, command: Command) -> Option<&'static str> {
        let name = self.names[NAMED.iter().position(|&other| other == command)?];
        // No page can be left without this one.
        if command == Command::Select { name.or(Some("OK")) } else { name }
    }
}

pub(super) struct Phrase {
    parts: heapless::Vec<(Words, Rgb565), 3>,
    /// What a touch on it gives.
    command: Option<Command>,
}

/// A list of them, which are built where they stay.
#[derive(Default)]
pub(super) struct Phrases(pub heapless::Vec<Phrase, 6>);

impl Deref for Phrases {
    type Target = [Phrase];

    fn deref(&self) -> &[Phrase] {
        &self.0
    }
}

impl Phrases {
    #[inline(never)]
    pub(super) fn add_plain(&mut self, text: &dyn Display, ink: Rgb565) {
        if self.0.push(Phrase { parts: heapless::Vec::new(), command: None }).is_ok() {
            self.append(text, ink);
        }
    }

    /// Nothing is added for a key that the board lacks.
    #[inline(never)]
    pub(super) fn add_key(&mut self, names: &KeyNames, command: Command, does: &dyn Display) {
        let is_directions = matches!(command, Command::Directions);
        match names.of(command) {
            None => return,
            Some("") if is_directions => return,
            Some("") => self.add_plain(does, GOLD),
            Some(name) if names.is_colour => {
                self.add_plain(&name, GOLD);
                self.append(does, PALE);
            }
            Some(name) => self.add_plain(&format_args!("{name}:{does}"), PALE),
        }
        if let Some(phrase) = self.0.last_mut() {
            phrase.command = (!is_directions).then_some(command);
        }
    }

    /// Adds to the last phrase.
    #[inline(never)]
    pub(super) fn append(&mut self, text: &dyn Display, ink: Rgb565) {
        let mut words = Words::new();
        let _ = write!(words, "{text}");
        if let Some(phrase) = self.0.last_mut() {
            let _ = phrase.parts.push((words, ink));
        }
    }
}

impl Phrase {
    pub(super) fn width(&self, font: Font) -> u32 {
        let len = self.parts.iter().map(|(words, _)| words.len() + 1).sum::<usize>() - 1;
        len as u32 * font.character_size.width
    }

    /// Its height where it must wrap at `width`.
    pub(super) fn height(&self, font: Font, width: u32) -> u32 {
        self.lay_out(font, width, &mut |_, _, _| ())
    }

    /// Starts at the top left of `area`, and wraps at its width. Returns its height.
    pub(super) fn add(&self, scene: &mut Scene, font: Font, area: Rectangle) -> u32 {
        self.lay_out(font, area.size.width, &mut |offset, ink, text| {
            scene.write(area.top_left + offset, font, ink, text);
        })
    }

    /// Makes a touch in `area` give its command, if it has one.
    pub(super) fn add_button(&self, scene: &mut Scene, area: Rectangle) {
        if let Some(command) = self.command {
            scene.add_button(area, command);
        }
    }

    /// Tells `place` of each run of words, with its offset, and returns the height of all.
    fn lay_out(&self, font: Font, width: u32, place: &mut dyn FnMut(Size, Rgb565, &str)) -> u32 {
        let cell = font.character_size;
        // A character's last column is blank.
        let columns = ((width + 1) / cell.width) as usize;
        let (mut column, mut row) = (0, 0);
        for (words, ink) in &self.parts {
            let mut rest = words.as_str();
            while !rest.is_empty() {
                if column > 0 && column + rest.len() > columns {
                    column = 0;
                    row += 1;
                }
                let (line, after) = first_line(rest, columns);
                place(Size::new(column as u32, row).component_mul(cell), *ink, line);
                column += line.len() + 1;
                rest = after;
            }
        }
        (row + 1) * cell.height
    }
}

/// The words of `text` that fit in `columns`, and the rest.
fn first_line(text: &str, columns: usize) -> (&str, &str) {
    let head = text.as_bytes().get(..=columns).unwrap_or_default();
    let space = head.iter().rposition(|&byte| byte == b' ');
    space.and_then(|space| text.get(..space).zip(text.get(space + 1..))).unwrap_or((text, ""))
}

/// The width of phrases in a row.
#[inline(never)]
pub(super) fn width_of_row(phrases: &[Phrase], font: Font) -> u32 {
    let gaps = phrases.len().saturating_sub(1) as u32 * gap(font);
    phrases.iter().map(|phrase| phrase.width(font)).sum::<u32>() + gaps
}

/// Puts phrases in a row, in the middle of `area`.
pub(super) fn add_row(scene: &mut Scene, phrases: &[Phrase], font: Font, area: Rectangle) {
    let size = Size::new(width_of_row(phrases, font), font.character_size.height);
    let mut corner = area.top_left + area.size.saturating_sub(size) / 2;
    for phrase in phrases {
        let width = phrase.width(font);
        phrase.add(scene, font, Rectangle::new(corner, Size::new(width, size.height)));
        // A finger has the whole height of the row, and half of the gap at each side.
        let target_corner = Point::new(corner.x - gap(font) as i32 / 2, area.top_left.y);
        let target_size = Size::new(width + gap(font), area.size.height);
        phrase.add_button(scene, Rectangle::new(target_corner, target_size));
        corner.x += (width + gap(font)) as i32;
    }
}

fn gap(font: Font) -> u32 {
    font.character_size.width * 3 / 2
}
