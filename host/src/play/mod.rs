//! `gridfall play`: the boards' game at a terminal.

mod terminal;

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::time::{Duration, SystemTime};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use gridfall_core::Direction;
use gridfall_core::diamond::{Game, Input, Outcome, Session};
use terminal::Terminal;

use crate::failure::{Failure, Result};
use crate::output::Output;

/// How long each wave of a move stays on screen.
const WAVE_TIME: Duration = Duration::from_millis(220);

enum Command {
    Give(Input),
    NewGame,
    Quit,
}

pub fn run(seed: Option<u32>, colour: bool) -> Result {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err(Failure::other("play needs a terminal for its input and its output"));
    }
    let mut session = deal(seed);
    play(&mut session, colour)
        .map_err(|error| Failure::Other(format!("the terminal failed: {error}")))?;
    session.settle();
    let (score, seed) = (session.game().score(), session.game().seed().unwrap_or_default());
    Output::with(|output| {
        writeln!(output, "Score {score}. For this game again: gridfall play --seed {seed}")
    })
}

fn deal(seed: Option<u32>) -> Session {
    let clock = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u32;
    Session::new(Game::standard(seed.unwrap_or_else(clock)))
}

fn play(session: &mut Session, colour: bool) -> io::Result<()> {
    let (_terminal, mut is_moving) = (Terminal::enter()?, false);
    loop {
        let help = match (session.aim(), session.game().is_over()) {
            (Some(_), _) => "Arrows: swap  Space: put down  H: hint  U: undo  N: new game  Q: quit",
            (None, false) => "Arrows: move  Space: pick up  H: hint  U: undo  N: new game  Q: quit",
            (None, true) => "U: undo  N: new game  Q: quit",
        };
        // In one write, so that it does not flicker.
        stdout().write_all(session.draw(colour, false, help).to_string().as_bytes())?;
        stdout().flush()?;
        if is_moving && !event::poll(WAVE_TIME)? {
            is_moving = session.step(|_| ()).is_some();
            continue;
        }
        match event::read()?.as_key_press_event().and_then(command) {
            Some(Command::Give(input)) => {
                is_moving |= matches!(session.input(input), Some(Outcome::Tried(..)));
            }
            Some(Command::NewGame) => *session = deal(None),
            Some(Command::Quit) => return Ok(()),
            None => {}
        }
    }
}

fn command(key: KeyEvent) -> Option<Command> {
    Some(Command::Give(match key.code {
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Some(Command::Quit),
        _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => return None,
        KeyCode::Char('q' | 'Q') => return Some(Command::Quit),
        KeyCode::Char('n' | 'N') => return Some(Command::NewGame),
        KeyCode::Up => Input::Move(Direction::North),
        KeyCode::Down => Input::Move(Direction::South),
        KeyCode::Left => Input::Move(Direction::West),
        KeyCode::Right => Input::Move(Direction::East),
        KeyCode::Char(' ') | KeyCode::Enter => Input::Select,
        KeyCode::Esc => Input::Cancel,
        KeyCode::Char('h' | 'H') => Input::Hint,
        KeyCode::Char('u' | 'U') => Input::Undo,
        _ => return None,
    }))
}
