//! `gridfall play`: the boards' game at a terminal.

mod canvas;
mod characters;
mod events;
mod keys;
mod labels;
mod marks;
mod mouse;
mod pages;
mod pixels;
mod save_file;
mod sprites;
mod terminal;

use std::io::{self, IsTerminal, stdin, stdout};
use std::time::{Duration, Instant, SystemTime};

use events::{Event, Events};
use gridfall_core::play::{Command, Micros, Midend};
use keys::Keyboard;
use mouse::Mouse;
use save_file::SaveFile;
use terminal::Terminal;

use crate::failure::{Failure, Result, tell};
use crate::output::Output;

/// Between two pictures of a move.
const FRAME: Duration = Duration::from_millis(20);

pub fn run(seed: Option<u32>, colour: bool) -> Result {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err(Failure::other("play needs a terminal for its input and its output"));
    }
    let (mut midend, clock) = (<Midend>::new(), clock());
    let mut file = SaveFile::load(&mut midend);
    midend.help_newcomers();
    file.update(&mut midend, |midend| midend.start(seed, clock(), &mut drop));

    let ending = play(&mut midend, &mut file, &clock, colour);
    file.update(&mut midend, |midend| midend.command(Command::Skip, clock(), &mut drop));
    if let Some(fault) = file.fault(&midend) {
        tell(format_args!("gridfall: warning: this game was not saved: {fault}"));
    }
    match ending {
        #[cfg(unix)]
        Ok(Event::Killed(signal)) => events::die_of(signal).map_err(Failure::other),
        // It was closed, so there is nobody to tell.
        _ if !stdout().is_terminal() => Ok(()),
        Ok(_) => farewell(&midend),
        Err(error) => Err(Failure::Other(format!("the terminal failed: {error}"))),
    }
}

fn farewell(midend: &Midend) -> Result {
    let view = midend.view();
    let (score, seed, mode) = (view.score, view.seed.unwrap_or_default(), view.mode.name());
    Output::with(|output| {
        // A seed on the command line is for the first mode.
        if view.modes().next() == Some(view.mode) {
            writeln!(output, "Score {score}. For this game again: gridfall play --seed {seed}")
        } else {
            writeln!(output, "Score {score}, at level {} of {mode}. Seed {seed}", view.level)
        }
    })
}

/// It starts from the time of day, since its readings are also seeds, and never jumps.
fn clock() -> impl Fn() -> Micros {
    let (day, start) = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now());
    move || (day + start.elapsed()).as_micros() as Micros
}

/// Returns the event that ended it.
fn play(
    midend: &mut Midend,
    file: &mut SaveFile,
    clock: &dyn Fn() -> Micros,
    colour: bool,
) -> io::Result<Event> {
    let events = Events::listen()?;
    let mut terminal = Terminal::enter()?;
    let (mut keyboard, mut mouse) = (Keyboard::default(), Mouse::default());
    loop {
        midend.tick(clock(), &mut drop);
        if midend.wants_saving() {
            file.update(midend, |_| ());
        }
        let view = midend.view();
        let canvas =
            pages::draw(&view, crossterm::terminal::size()?, colour, keyboard.has_refused());
        terminal.show(canvas.rows(colour))?;

        let wait = view.due_in.map(|micros| Duration::from_micros(micros.into()).max(FRAME));
        let event = events.next(wait).transpose()?;
        // What the event means depends on how long the picture has been on screen.
        midend.tick(clock(), &mut drop);
        let (view, mut commands) = (midend.view(), Vec::new());
        match event {
            Some(Event::Resized) => terminal.forget(),
            Some(Event::Key(key)) if canvas.is_playable => {
                commands.extend(keyboard.press(key, &view, clock()));
            }
            Some(Event::Paste(text)) if canvas.is_playable => {
                commands = keys::paste(&text, view.page);
            }
            Some(Event::Mouse(event)) => commands = mouse.commands(event, &canvas, &view),
            #[cfg(unix)]
            Some(event @ (Event::Suspend | Event::Continued)) => {
                drop(terminal);
                if event == Event::Suspend {
                    events::suspend()?;
                }
                // A stopped job is woken to be killed. It cannot have the terminal back then.
                while let Some(event) = events.next(Some(5 * FRAME)).transpose()? {
                    if matches!(event, Event::Quit | Event::Killed(_)) {
                        return Ok(event);
                    }
                }
                terminal = Terminal::enter()?;
            }
            None | Some(Event::Key(_) | Event::Paste(_)) => {}
            Some(ending) => return Ok(ending),
        }
        if !commands.is_empty() {
            file.update(midend, |midend| {
                for command in commands {
                    midend.command(command, clock(), &mut drop);
                }
            });
        }
    }
}
