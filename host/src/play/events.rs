//! Keys, the mouse, signals and the terminal's closing, as one queue to sleep on.

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
#[cfg(unix)]
pub use unix::{die_of, suspend};

#[derive(Clone, PartialEq)]
pub enum Event {
    Key(KeyCode),
    Paste(String),
    /// The left button went down, was dragged, or came up.
    Mouse(MouseEvent),
    Resized,
    Quit,
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
    /// By this signal.
    #[cfg(unix)]
    Killed(i32),
}

pub struct Events(Receiver<io::Result<Event>>);

impl Events {
    pub fn listen() -> io::Result<Self> {
        let (sender, receiver) = channel();
        #[cfg(unix)]
        unix::listen(&sender)?;
        // Here, so that resizes are heard from before the first picture.
        event::poll(Duration::ZERO)?;
        // A thread of its own, because `read` never returns once the terminal has closed.
        thread::spawn(move || {
            let events = std::iter::repeat_with(|| event::read().map(meaning).transpose());
            events.flatten().try_for_each(|event| sender.send(event))
        });
        Ok(Self(receiver))
    }

    /// Sleeps until there is one, or for at most `wait`.
    pub fn next(&self, wait: Option<Duration>) -> Option<io::Result<Event>> {
        self.0.recv_timeout(wait.unwrap_or(Duration::MAX)).ok()
    }
}

fn meaning(event: event::Event) -> Option<Event> {
    use MouseEventKind::{Down, Drag, Up};
    match event {
        event::Event::Resize(..) => Some(Event::Resized),
        event::Event::Paste(text) => Some(Event::Paste(text)),
        event::Event::Mouse(mouse) => {
            let is_left =
                matches!(mouse.kind, Down(MouseButton::Left) | Drag(MouseButton::Left) | Up(_));
            is_left.then_some(Event::Mouse(mouse))
        }
        event::Event::Key(key) if key.is_press() => match (key.code, key.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Some(Event::Quit),
            // Some terminals send Backspace as 0x08.
            (KeyCode::Char('h'), KeyModifiers::CONTROL) => Some(Event::Key(KeyCode::Backspace)),
            #[cfg(unix)]
            (KeyCode::Char('z'), KeyModifiers::CONTROL) => Some(Event::Suspend),
            (_, held) if held.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
            (KeyCode::Char('q' | 'Q'), _) => Some(Event::Quit),
            (code, _) => Some(Event::Key(code)),
        },
        _ => None,
    }
}

#[cfg(unix)]
mod unix {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    pub use signal_hook::low_level::emulate_default_handler as die_of;

    use super::Event;

    pub fn listen(sender: &Sender<io::Result<Event>>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        let (on_signal, on_close) = (sender.clone(), sender.clone());
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                on_signal.send(Ok(match signal {
                    SIGHUP => Event::Quit,
                    SIGTSTP => Event::Suspend,
                    SIGCONT => Event::Continued,
                    _ => Event::Killed(signal),
                }))
            })
        });
        // SIGHUP goes only to the shell, which may ignore it.
        thread::spawn(move || {
            let stdin = io::stdin();
            let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
            let _ = rustix::io::retry_on_intr(|| poll(&mut watched, None));
            watched[0].revents().contains(PollFlags::HUP).then(|| on_close.send(Ok(Event::Quit)))
        });
        Ok(())
    }

    /// Stops the whole job, as Ctrl-Z would, unless no shell is there to continue it.
    pub fn suspend() -> io::Result<()> {
        if getsid(None)? != getpgrp() {
            kill_current_process_group(Signal::STOP)?;
        }
        Ok(())
    }
}
