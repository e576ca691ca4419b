//! A board that keeps up with the wall clock, for a person to use.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gridfall_app::Key;

use super::{Emulator, Qemu};

const SLICE_MS: u32 = 12;

/// A use of a button.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Press {
    A,
    B,
    HoldA,
    HoldB,
    Both,
    HoldBoth,
}

impl Press {
    /// Presses the button through its pin, and lets go.
    pub fn on(self, board: &mut (impl Emulator + ?Sized)) -> Result<()> {
        let (keys, ms): (&[Key], _) = match self {
            Self::A => (&[Key::A], 30),
            Self::B => (&[Key::B], 30),
            Self::Both => (&[Key::A, Key::B], 30),
            Self::HoldA => (&[Key::A], 550),
            Self::HoldB => (&[Key::B], 550),
            Self::HoldBoth => (&[Key::A, Key::B], 550),
        };
        [(true, ms), (false, 30)].into_iter().try_for_each(|(is_down, ms)| {
            keys.iter().try_for_each(|&key| board.set_key(key, is_down))?;
            board.run(ms)
        })
    }
}

/// An emulator that runs by itself until this is dropped.
pub struct Live<E> {
    board: Arc<Mutex<Option<E>>>,
    /// What the board has written.
    pub output: Receiver<Vec<u8>>,
}

/// A micro:bit v1 that runs by itself.
pub type Microbit = Live<Qemu>;

impl Microbit {
    /// See [`Qemu::boot`].
    pub fn boot(hex: &Path, options: &[&str]) -> Result<Self> {
        Qemu::boot(hex, options).map(Self::new)
    }

    /// See [`Qemu::ask`].
    pub fn ask(&mut self, command: &str) -> Result<String> {
        self.with(|board| board.ask(command))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<E: Emulator + 'static> Live<E> {
    /// Starts the clock.
    pub fn new(board: E) -> Self {
        let (board, (sender, output)) = (Arc::new(Mutex::new(Some(board))), channel());
        let shared = Arc::clone(&board);
        thread::spawn(move || -> Result<()> {
            loop {
                let start = Instant::now();
                let bytes = match &mut *lock(&shared) {
                    Some(board) => board.run(SLICE_MS).and_then(|()| board.received())?,
                    None => return Ok(()),
                };
                if !bytes.is_empty() {
                    sender.send(bytes)?;
                }
                // Never less than a moment, or nobody else would get the lock.
                let left = Duration::from_millis(SLICE_MS.into()).saturating_sub(start.elapsed());
                thread::sleep(left.max(Duration::from_micros(200)));
            }
        });
        Self { board, output }
    }

    /// Holds the clock while `job` has the board.
    pub fn with<T>(&self, job: impl FnOnce(&mut E) -> Result<T>) -> Result<T> {
        lock(&self.board).as_mut().map_or_else(|| bail!("the board is off"), job)
    }

    /// Sends bytes to the port.
    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.with(|board| board.send(bytes))
    }

    /// See [`Press::on`].
    pub fn press(&mut self, press: Press) -> Result<()> {
        self.with(|board| press.on(board))
    }

    /// The LEDs, as five rows of `#` (bright), `+` (dim) and `.` (dark).
    pub fn leds(&mut self) -> Result<[String; 5]> {
        self.with(|board| board.look()?.leds())
    }
}

impl<E> Drop for Live<E> {
    fn drop(&mut self) {
        lock(&self.board).take();
    }
}
