//! What each key asks of the mid-end, and what the keys are called.

use crossterm::event::KeyCode;
use gridfall_core::Direction;
use gridfall_core::play::{Command, Page};

pub fn key(key: KeyCode, page: Page) -> Option<Command> {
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
