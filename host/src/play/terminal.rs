//! Raw mode on the alternate screen, undone however the game ends.

use std::io::{self, stdout};

use crossterm::{cursor, execute, terminal};

pub struct Terminal(());

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // Before the message is printed, or it would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        let guard = Self(());
        execute!(stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(guard)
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
        let _ = execute!(stdout(), cursor::Show, terminal::LeaveAlternateScreen);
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
