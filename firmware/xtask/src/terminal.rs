//! `cargo firmware run`: a terminal as the micro:bit's buttons, LEDs and serial line.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;
use gridfall_xtask::{MICROBIT, Microbit, Press};

const LEGEND: [&str; 5] = [
    "micro:bit v1 in QEMU.",
    "Right: button A     Up: hold A      PageDown: both",
    "Down: button B      Left: hold B",
    "Other keys, and pasted judge input, go to the serial port.",
    "Esc quits.",
];

/// Raw mode, with the top lines kept out of the firmware's reach.
struct Screen;

impl Screen {
    fn enter() -> Result<Self> {
        terminal::enable_raw_mode()?;
        print!("\x1b[?1049h\x1b[7r\x1b[?6h");
        Ok(Self)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = write!(stdout(), "\x1b[?6l\x1b[r\x1b[?1049l").and_then(|()| stdout().flush());
        let _ = terminal::disable_raw_mode();
    }
}

pub fn run(must_end: &AtomicBool) -> Result<()> {
    ensure!(stdin().is_terminal() && stdout().is_terminal(), "this needs a terminal");
    let mut board = Microbit::boot(&MICROBIT.build()?.packed, &[])?;
    let (_screen, mut shown) = (Screen::enter()?, None);
    loop {
        let leds = board.leds()?;
        // Until the line is quiet, so that no escape sequence is cut in two.
        while let Ok(bytes) = board.output.recv_timeout(Duration::from_millis(20)) {
            stdout().write_all(&bytes)?;
        }
        if shown.as_ref() != Some(&leds) {
            print!("\x1b7\x1b[?6l\x1b[H");
            for (row, words) in shown.insert(leds).iter().zip(LEGEND) {
                print!(
                    " {}  {words}\r\n",
                    row.chars().flat_map(|led| [led, ' ']).collect::<String>()
                );
            }
            print!("\x1b[?6h\x1b8");
        }
        stdout().flush()?;
        if must_end.load(Ordering::Relaxed) || !pass_keys(&mut board)? {
            return Ok(());
        }
    }
}

/// Passes on what was typed, up to a button press, and tells whether to go on.
fn pass_keys(board: &mut Microbit) -> Result<bool> {
    while event::poll(Duration::from_millis(10))? {
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        let typed = match key.code {
            KeyCode::Esc => return Ok(false),
            KeyCode::Right => return board.press(Press::A).map(|()| true),
            KeyCode::Down => return board.press(Press::B).map(|()| true),
            KeyCode::Up => return board.press(Press::HoldA).map(|()| true),
            KeyCode::Left => return board.press(Press::HoldB).map(|()| true),
            KeyCode::PageDown => return board.press(Press::Both).map(|()| true),
            KeyCode::Enter => '\r',
            KeyCode::Tab => '\t',
            // A pasted LF arrives as Ctrl-J.
            KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => '\r',
            KeyCode::Char(c) if key.modifiers == KeyModifiers::CONTROL => {
                char::from(c as u8 & 0x1f)
            }
            KeyCode::Char(c) => c,
            _ => continue,
        };
        // The firmware does not echo.
        match typed {
            '\r' => print!("\r\n"),
            '\x03' => print!("^C (case dropped; Esc quits)\r\n"),
            _ if typed.is_control() => print!("{}", typed.escape_debug()),
            _ => print!("{typed}"),
        }
        board.send(typed.to_string().as_bytes())?;
    }
    Ok(true)
}
