//! Raw mode on the alternate screen, undone however the game ends.

use std::io::{self, Write, stdout};
use std::sync::Once;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::{cursor, execute, queue, terminal};

pub struct Terminal {
    /// The rows on the screen.
    shown: Vec<String>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // Before the message is printed, or it would vanish with the alternate screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        let guard = Self { shown: Vec::new() };
        execute!(stdout(), terminal::EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
        // On Windows, crossterm cannot tell a paste from keys.
        #[cfg(unix)]
        execute!(stdout(), crossterm::event::EnableBracketedPaste)?;
        Ok(guard)
    }

    /// Writes the rows that have changed, all at once so that they do not flicker.
    pub fn show(&mut self, rows: Vec<String>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, y) in rows.iter().zip(0..) {
            if self.shown.get(usize::from(y)) != Some(row) {
                queue!(bytes, cursor::MoveTo(0, y))?;
                bytes.extend(row.bytes());
            }
        }
        self.shown = rows;
        stdout().write_all(&bytes)?;
        stdout().flush()
    }

    /// A resized window may show anything.
    pub fn forget(&mut self) {
        self.shown.clear();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // Leaving the alternate screen twice would move the cursor back over later output.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        #[cfg(unix)]
        let _ = execute!(stdout(), crossterm::event::DisableBracketedPaste);
        let _ =
            execute!(stdout(), DisableMouseCapture, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use gridfall_tests::pty::Pty;

    #[test]
    fn a_panic_restores_the_terminal_and_stays_readable() {
        if std::env::var_os("GRIDFALL_TEST_PANIC").is_some() {
            let _terminal = super::Terminal::enter().unwrap();
            panic!("on purpose");
        }
        let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
        this_test.args(["a_panic_restores", "--nocapture"]);
        let mut pty =
            Pty::spawn(this_test.env("GRIDFALL_TEST_PANIC", "1").env("RUST_BACKTRACE", "0"));
        assert_ne!(pty.finish_restored(), 0);
        assert!(pty.screen().contents().contains("on purpose"));
    }
}
