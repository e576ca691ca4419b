//! A micro:bit in QEMU: its serial port, its pins and its memory.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

const GPIO_OUT: u32 = 0x5000_0504;
const FIRST_COLUMN_PIN: u32 = 4;
const FIRST_ROW_PIN: u32 = 13;
/// The LEDs are wired as 3 rows of 9. This is the row and column of each.
const WIRING: [[(usize, u32); 5]; 5] = [
    [(0, 0), (1, 3), (0, 1), (1, 4), (0, 2)],
    [(2, 3), (2, 4), (2, 5), (2, 6), (2, 7)],
    [(1, 1), (0, 8), (1, 2), (2, 8), (1, 0)],
    [(0, 7), (0, 6), (0, 5), (0, 4), (0, 3)],
    [(2, 2), (1, 6), (2, 0), (1, 5), (2, 1)],
];
const PATIENCE: Duration = Duration::from_secs(30);

/// A use of a button.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Press {
    A,
    B,
    HoldA,
    HoldB,
}

/// QEMU, which ends when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A running board.
pub struct Microbit {
    qemu: Process,
    control: BufReader<UnixStream>,
    /// What the board has written. It is always read, or the transmitter would stall.
    pub output: Receiver<Vec<u8>>,
}

impl Microbit {
    /// Boots an Intel HEX file, with both buttons up. `options` go to QEMU.
    pub fn boot(hex: &Path, options: &[&str]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let listener = UnixListener::bind(folder.path().join("qtest"))?;
        std::fs::copy(hex, folder.path().join("image.hex"))?;
        let qemu = Command::new("qemu-system-arm")
            .current_dir(folder.path())
            .args("-M microbit -accel tcg -display none -monitor none -serial stdio".split(' '))
            .args("-qtest unix:qtest -qtest-log none -device loader,file=image.hex".split(' '))
            .args(options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut qemu = Process(qemu.context("cannot run qemu-system-arm; is QEMU installed?")?);

        listener.set_nonblocking(true)?;
        let control = loop {
            match (listener.accept(), qemu.0.try_wait()?) {
                (Ok((control, _)), _) => break control,
                (_, Some(status)) => bail!("QEMU ended at once ({status})"),
                _ => thread::sleep(Duration::from_millis(5)),
            }
        };
        control.set_nonblocking(false)?;

        let (sender, output) = channel();
        let mut serial = qemu.0.stdout.take().context("QEMU has no output")?;
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(len @ 1..) = serial.read(&mut bytes)
                && sender.send(bytes[..len].to_vec()).is_ok()
            {}
        });

        let mut board = Self { qemu, control: BufReader::new(control), output };
        // QEMU has no pull-ups, so a button is down until its pin is driven high.
        board.set_button(17, false)?;
        board.set_button(26, false)?;
        Ok(board)
    }

    /// Sends one command of QEMU's qtest protocol, and returns what follows its `OK`.
    pub fn ask(&mut self, command: &str) -> Result<String> {
        self.control.get_mut().write_all(format!("{command}\n").as_bytes())?;
        let mut reply = String::new();
        self.control.read_line(&mut reply)?;
        let rest = reply.strip_prefix("OK").with_context(|| format!("QEMU said {reply:?}"))?;
        Ok(rest.trim().trim_start_matches("0x").to_owned())
    }

    /// Sends bytes to the serial port.
    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.qemu.0.stdin.as_mut().context("QEMU has no input")?.write_all(bytes)?)
    }

    /// Presses a button through its pin, and lets go.
    pub fn press(&mut self, press: Press) -> Result<()> {
        let pin = if matches!(press, Press::A | Press::HoldA) { 17 } else { 26 };
        self.set_button(pin, true)?;
        if matches!(press, Press::HoldA | Press::HoldB) {
            thread::sleep(Duration::from_millis(500));
            self.scan(6)?;
        }
        self.set_button(pin, false)
    }

    fn set_button(&mut self, pin: u32, is_down: bool) -> Result<()> {
        let level = u8::from(!is_down);
        self.ask(&format!("set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}"))?;
        self.scan(6).map(drop)
    }

    /// The LEDs, from the pins: five rows of `#` and `.`.
    pub fn leds(&mut self) -> Result<[String; 5]> {
        let pins = self.scan(3)?;
        let is_lit = |(row, col): (usize, u32)| pins[row] >> (FIRST_COLUMN_PIN + col) & 1 == 0;
        Ok(WIRING.map(|line| line.iter().map(|&led| if is_lit(led) { '#' } else { '.' }).collect()))
    }

    /// Watches the firmware light each row, and at least `ticks` in all, and returns
    /// the pins as they were for each. So it waits in the board's time, however
    /// busy this machine is.
    fn scan(&mut self, ticks: usize) -> Result<[u32; 3]> {
        let (start, mut rows, mut seen, mut last) = (Instant::now(), [0; 3], Vec::new(), 0);
        while seen.len() < ticks || rows.contains(&0) {
            ensure!(start.elapsed() < PATIENCE, "the firmware does not scan its LEDs");
            thread::sleep(Duration::from_millis(1));
            let pins = u32::from_str_radix(&self.ask(&format!("readl {GPIO_OUT:#x}"))?, 16)?;
            let lit = pins >> FIRST_ROW_PIN & 7;
            // Twice the same, so not caught while changing.
            if std::mem::replace(&mut last, pins) == pins && lit.is_power_of_two() {
                rows[lit.ilog2() as usize] = pins;
                seen.push(lit);
                seen.dedup();
            }
        }
        Ok(rows)
    }
}
