//! What each key asks of the mid-end, and what the keys are called.

use crossterm::event::KeyCode;
use gridfall_core::Direction;
use gridfall_core::play::{Command, Micros, Page};

/// A key that comes sooner than this after another may be part of a paste.
const PASTE_GAP: Micros = 100_000;
/// The same key again, sooner than this, may be a held key that repeats.
const REPEAT_GAP: Micros = 750_000;

/// A held key comes as many presses, and so does a paste that the terminal does not mark.
/// Neither may say yes to a question that nobody has read.
#[derive(Default)]
pub struct Keyboard {
    last: Option<(KeyCode, Micros)>,
}

impl Keyboard {
    pub fn press(&mut self, key: KeyCode, page: Page, now: Micros) -> Option<Command> {
        let is_hasty = self.last.is_some_and(|(last_key, then)| {
            now.wrapping_sub(then) < if key == last_key { REPEAT_GAP } else { PASTE_GAP }
        });
        self.last = Some((key, now));
        let command = meaning(key, page)?;
        let is_yes = page == Page::GiveUp && command == Command::Select;
        if is_yes && is_hasty { None } else { Some(command) }
    }
}

fn meaning(key: KeyCode, page: Page) -> Option<Command> {
    Some(match key {
        KeyCode::Up => Command::Move(Direction::North),
        KeyCode::Down => Command::Move(Direction::South),
        KeyCode::Left => Command::Move(Direction::West),
        KeyCode::Right => Command::Move(Direction::East),
        KeyCode::Char(' ') | KeyCode::Enter => Command::Select,
        KeyCode::Esc => Command::Cancel,
        KeyCode::Char('h' | 'H') => Command::Hint,
        KeyCode::Char('u' | 'U') => Command::Undo,
        KeyCode::Char('n' | 'N') => Command::NewGame,
        KeyCode::Char('t' | 'T') => Command::Title,
        KeyCode::Char('?') => Command::Help,
        KeyCode::Char(digit @ '0'..='9') => Command::Digit(digit as u8 - b'0'),
        KeyCode::Backspace => Command::Erase,
        _ if matches!(page, Page::GiveUp | Page::Help) => Command::Cancel,
        _ => return None,
    })
}

/// A paste is not keys. It counts only if it is a seed, on a page that takes one.
pub fn paste(text: &str, page: Page) -> Vec<Command> {
    let digits = text.trim();
    let is_number = digits.len() <= 10 && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number || !matches!(page, Page::Title | Page::Seed) {
        return Vec::new();
    }
    digits.bytes().map(|digit| Command::Digit(digit - b'0')).collect()
}

pub fn key_name(command: Command) -> Option<&'static str> {
    Some(match command {
        Command::Move(Direction::East) => "Right",
        Command::Help => "?",
        Command::Select => "Space",
        Command::Cancel => "Esc",
        Command::Hint => "H",
        Command::Undo => "U",
        Command::NewGame => "N",
        Command::Title => "T",
        _ => return None,
    })
}
