//! What each key asks of the mid-end, and what the keys are called.

use crossterm::event::KeyCode;
use gridfall_core::Direction;
use gridfall_core::play::{Command, Micros, Page, PageLine, View};

/// The same key again, sooner than this, may be a held key that repeats. A keyboard can be set
/// to wait two seconds before its first repeat.
const REPEAT_GAP: Micros = 2_500_000;

const NO: Command = Command::Choose(0);
const YES: Command = Command::Choose(1);

/// A terminal sends a held key as many presses. So a key that may be a repeat spends nothing,
/// and does not answer the question that it has opened. A key's release proves nothing, since some
/// terminals on Windows send one with every character.
#[derive(Default)]
pub struct Keyboard {
    last: Option<(KeyCode, Micros)>,
    has_refused: bool,
    /// The page on which a key last counted.
    acted_on: Vec<PageLine>,
}

impl Keyboard {
    pub fn press(&mut self, key: KeyCode, view: &View, now: Micros) -> Option<Command> {
        let may_be_repeat = self
            .last
            .is_some_and(|(last, then)| key == last && now.wrapping_sub(then) < REPEAT_GAP);
        self.last = Some((key, now));
        let command = meaning(key, view.page);
        // Y opens no question, so it may be tried again on one for which it came too soon.
        let is_same_yes = command == Some(YES) && view.lines()[..] == self.acted_on;
        self.has_refused =
            may_be_repeat && !is_same_yes && command.is_some_and(|it| needs_a_true_press(it, view));
        if self.has_refused {
            return None;
        }
        self.acted_on = view.lines().to_vec();
        command
    }

    /// Whether the last key was ignored as a repeat, which the player should be told.
    pub fn has_refused(&self) -> bool {
        self.has_refused
    }
}

fn needs_a_true_press(command: Command, view: &View) -> bool {
    if view.page == Page::Question {
        return matches!(command, Command::Select | Command::Choose(_));
    }
    view.keys().any(|key| key.command == command && key.spends)
}

fn meaning(key: KeyCode, page: Page) -> Option<Command> {
    Some(match key {
        KeyCode::Char('n' | 'N') if page == Page::Question => NO,
        KeyCode::Char('y' | 'Y') if page == Page::Question => YES,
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
        _ if page == Page::Help => Command::Select,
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
        Command::Directions => "Arrows",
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
