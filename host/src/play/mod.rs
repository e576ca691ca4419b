//! `gridfall play`: the boards' game at a terminal.

mod terminal;

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::time::{Duration, Instant, SystemTime};

use crossterm::event::{self, KeyCode, KeyModifiers};
use gridfall_core::Direction;
use gridfall_core::play::{Command, Micros, Midend, Mode};
use terminal::Terminal;

use crate::failure::{Failure, Result};
use crate::output::Output;

/// Between two pictures of a move.
const FRAME: Duration = Duration::from_millis(20);

pub fn run(seed: Option<u32>, colour: bool) -> Result {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err(Failure::other("play needs a terminal for its input and its output"));
    }
    let (mut midend, clock) = (Midend::new(), clock());
    midend.command(Command::Deal(Mode::Classic, seed.unwrap_or_else(&clock)), clock(), &mut drop);
    play(&mut midend, &clock, colour)
        .map_err(|error| Failure::Other(format!("the terminal failed: {error}")))?;
    midend.command(Command::Skip, clock(), &mut drop);
    let (score, seed) = (midend.view().score, midend.view().seed.unwrap_or_default());
    Output::with(|output| {
        writeln!(output, "Score {score}. For this game again: gridfall play --seed {seed}")
    })
}

/// It starts from the time of day, since its readings are also seeds, and never jumps.
fn clock() -> impl Fn() -> Micros {
    let (day, start) = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now());
    move || (day + start.elapsed()).as_micros() as Micros
}

fn play(midend: &mut Midend, clock: &dyn Fn() -> Micros, colour: bool) -> io::Result<()> {
    let _terminal = Terminal::enter()?;
    loop {
        midend.tick(clock(), &mut drop);
        let Some(session) = midend.session() else { return Ok(()) };
        let help = match (session.aim(), session.game().is_over()) {
            (Some(_), _) => "Arrows: swap  Space: put down  H: hint  U: undo  N: new game  Q: quit",
            (None, false) => "Arrows: move  Space: pick up  H: hint  U: undo  N: new game  Q: quit",
            (None, true) => "U: undo  N: new game  Q: quit",
        };
        // In one write, so that it does not flicker.
        stdout().write_all(session.draw(colour, false, help).to_string().as_bytes())?;
        stdout().flush()?;
        if midend.view().is_moving && !event::poll(FRAME)? {
            continue;
        }
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match (key.code, key.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => return Ok(()),
            (_, held) if held.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => {}
            (KeyCode::Char('q' | 'Q'), _) => return Ok(()),
            (code, _) => {
                command(code).into_iter().for_each(|c| midend.command(c, clock(), &mut drop));
            }
        }
    }
}

fn command(key: KeyCode) -> Option<Command> {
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
        _ => return None,
    })
}
