//! `cargo firmware run BOARD`: an emulated board behind a pseudo-terminal.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gridfall_xtask::emulator::{Emulator, Pico, Qemu, Renode};
use gridfall_xtask::{BOARDS, MICROBIT, MICROBIT_V2};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

const SLICE_MS: u32 = 10;
/// A Pico starts and draws its first page in this, which its emulator takes seconds over.
const PICO_START_MS: u32 = 600;

pub fn run(name: &str, must_end: &AtomicBool) -> Result<()> {
    let mut board = boot(name)?;
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    pty::grantpt(&master)?;
    pty::unlockpt(&master)?;
    rustix::io::ioctl_fionbio(&master, true)?;
    let path = pty::ptsname(&master, Vec::new())?.into_string()?;
    // It is held open, so that the line stays up between one user and the next.
    let slave = rustix::fs::open(&path, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())?;
    let mut modes = termios::tcgetattr(&slave)?;
    modes.make_raw();
    termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;

    println!("{path}");
    eprintln!("Try `gridfall domino --port {path} tests/samples/domino.in`. Ctrl-C quits.");
    let (mut master, mut unsent) = (File::from(master), VecDeque::new());
    while !must_end.load(Ordering::Relaxed) {
        let start = Instant::now();
        // A user that is killed leaves the terminal marked as its own.
        termios::ioctl_tiocnxcl(&slave)?;
        // No more than the board is ready for, so that a writer sees its real pace.
        if !board.is_sending()? {
            let mut bytes = [0; 4096];
            if let len @ 1.. = moved(master.read(&mut bytes))? {
                board.send(&bytes[..len])?;
            }
        }
        board.run(SLICE_MS)?;
        unsent.extend(board.received()?);
        unsent.drain(..moved(master.write(unsent.as_slices().0))?);
        std::thread::sleep(Duration::from_millis(SLICE_MS.into()).saturating_sub(start.elapsed()));
    }
    Ok(())
}

fn boot(name: &str) -> Result<Box<dyn Emulator>> {
    let board = BOARDS.iter().find(|board| board.name == name).context("no such board")?;
    let image = board.build()?.packed;
    Ok(match name {
        _ if name == MICROBIT.name => Box::new(Qemu::boot(&image, &[])?),
        _ if name == MICROBIT_V2.name => Box::new(Renode::boot(&image, 1)?),
        _ => {
            let mut pico = Pico::boot_on(board, &image)?;
            pico.run(PICO_START_MS)?;
            Box::new(pico)
        }
    })
}

/// The bytes that a read or write moved, which are none if it would have had to wait.
fn moved(result: io::Result<usize>) -> io::Result<usize> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::WouldBlock { Ok(0) } else { Err(error) })
}
