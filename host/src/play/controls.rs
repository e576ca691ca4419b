//! What each key and click asks of the mid-end, and what the keys are called.

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use gridfall_core::play::{Command, Page, View};
use gridfall_core::{Direction, Pos};

use super::canvas::Canvas;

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

#[derive(Default)]
pub struct Mouse {
    /// The cell on which the button went down.
    pressed: Option<Pos>,
}

impl Mouse {
    pub fn command(&mut self, event: MouseEvent, canvas: &Canvas, view: &View) -> Option<Command> {
        let at = (event.column.into(), event.row.into());
        let cell = canvas.cell_at(at);
        if let MouseEventKind::Down(_) = event.kind {
            let button = canvas.button_at(at);
            self.pressed = cell.filter(|_| button.is_none());
            return button.or(cell.map(Command::Point));
        }
        let is_drag = self.pressed.take() == Some(view.cursor) && cell != Some(view.cursor);
        cell.filter(|_| is_drag).map(Command::Drag)
    }
}

#[cfg(test)]
mod tests {
    use gridfall_core::play::{Midend, Note};
    use gridfall_tests::Dice;
    use gridfall_tests::stakes::Referee;

    use super::*;

    /// Keys, pastes and restarts with or without `--seed`, at random.
    #[test]
    fn no_key_and_no_restart_loses_a_game() {
        use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};
        let keys = [Up, Down, Left, Right, Char(' '), Char(' '), Enter, Esc, Backspace];
        let letters = "hunt7x?".chars().map(Char);
        let keys = Vec::from_iter(keys.into_iter().cycle().take(3 * keys.len()).chain(letters));
        let (mut dice, mut referee) = (Dice::new(30), Referee::default());
        let mut midend: Midend = Midend::new();
        for step in 0..40_000 {
            let (now, mut notes) = (step * 100_000, Vec::<Note>::new());
            referee.before(&midend.view());
            let commands = match dice.below(100) {
                0 => {
                    let save = midend.save();
                    midend = Midend::new();
                    midend.load(&save).unwrap();
                    referee.power_cycle(&midend.view());
                    midend.start(dice.pick(&[None, Some(7)]), now, &mut |note| notes.push(note));
                    Vec::new()
                }
                1 => paste(dice.pick(&["run it", "42\n"]), midend.view().page),
                _ => Vec::from_iter(key(dice.pick(&keys), midend.view().page)),
            };
            for &command in commands.iter().chain([&Command::Skip]) {
                midend.command(command, now, &mut |note| notes.push(note));
            }
            midend.tick(now, &mut |note| notes.push(note));
            referee.after(commands == [Command::Select], &notes, &midend.view());
        }
        assert!(referee.games_given_up > 20, "{}", referee.games_given_up);
    }
}
