//! A micro:bit v1 in QEMU.
//!
//! Its clock counts instructions, and jumps while it sleeps. Watchpoints stop it at
//! each interrupt of the LEDs' timer, and its own microsecond timer tells the time.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write, pipe};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridfall_app::Key;
use rustix::io::ioctl_fionread;

use super::{Emulator, Process, Sight, read_saves};
use crate::{MICROBIT, install};

const GPIO_OUT: u32 = 0x5000_0504;
const TIMER0_CAPTURE3: u32 = 0x4000_804c;
const TIMER0_CC3: u32 = 0x4000_854c;
/// The LEDs' interrupt reads both. A watchpoint stops before its read, so they take turns.
const TIMER1_EVENTS: [u32; 2] = [0x4000_9140, 0x4000_9144];
/// QEMU takes a stop for a sleep, and jumps to the next timer's event. So its SysTick,
/// which the real chip lacks, is given one every 100 µs, with no interrupt.
const METRONOME: [(u32, u32); 3] = [(0xe000_e014, 1599), (0xe000_e018, 0), (0xe000_e010, 5)];
const BREAKPOINT: u8 = 0;
const READ_WATCHPOINT: u8 = 3;
const ROW_MICROS: u32 = 6000;
/// More than the timer's period in the dark.
const LONGEST_STEP: u32 = 200_000;

const FIRST_COLUMN_PIN: u32 = 4;
const FIRST_ROW_PIN: u32 = 13;
/// The LEDs are wired as 3 rows of 9. This is the row and column of each.
const WIRING: [[(u32, u32); 5]; 5] = [
    [(0, 0), (1, 3), (0, 1), (1, 4), (0, 2)],
    [(2, 3), (2, 4), (2, 5), (2, 6), (2, 7)],
    [(1, 1), (0, 8), (1, 2), (2, 8), (1, 0)],
    [(0, 7), (0, 6), (0, 5), (0, 4), (0, 3)],
    [(2, 2), (1, 6), (2, 0), (1, 5), (2, 1)],
];
/// For a board that has hung. Nothing else waits on the wall clock.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running board.
pub struct Qemu {
    hex: PathBuf,
    options: Vec<String>,
    _process: Process,
    qtest: BufReader<UnixStream>,
    gdb: BufReader<UnixStream>,
    serial_in: PipeWriter,
    /// It is emptied at each step, because QEMU's transmitter stalls for good on a full one.
    serial_out: PipeReader,
    to_send: VecDeque<u8>,
    received: Vec<u8>,
    micros: u32,
}

impl Qemu {
    /// Boots an Intel HEX file, with both buttons up. `options` go to QEMU.
    pub fn boot(hex: &Path, options: &[&str]) -> Result<Self> {
        Self::start(hex.into(), options.iter().map(|&option| option.into()).collect(), &[0xff])
    }

    fn start(hex: PathBuf, options: Vec<String>, saves: &[u8]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("saves"), saves)?;
        let loader = format!("loader,file=saves,force-raw=on,addr={}", MICROBIT.chip.saves.start);
        let [qtest, gdb] =
            ["qtest", "gdb"].map(|name| UnixListener::bind(folder.path().join(name)));
        std::fs::copy(&hex, folder.path().join("image.hex"))?;
        let ((stdin, serial_in), (serial_out, stdout)) = (pipe()?, pipe()?);
        let qemu = install::program("qemu-system-arm", "qemu-system-arm", "qemu")?
            .current_dir(folder.path())
            .args("-M microbit -accel tcg -display none -monitor none -serial stdio".split(' '))
            .args("-qtest unix:qtest -qtest-log none -device loader,file=image.hex".split(' '))
            .args("-S -gdb unix:gdb -icount shift=6,sleep=off".split(' '))
            .args(["-device", &loader])
            .args(&options)
            .stdin(stdin)
            .stdout(stdout)
            .spawn()?;
        let mut process = Process(qemu);
        let (qtest, gdb) = (accept(&qtest?, &mut process)?, accept(&gdb?, &mut process)?);
        let (to_send, received) = (VecDeque::new(), Vec::new());
        let mut board = Self {
            hex,
            options,
            _process: process,
            qtest,
            gdb,
            serial_in,
            serial_out,
            to_send,
            received,
            micros: 0,
        };
        // QEMU has no pull-ups, so a button is down until its pin is driven high.
        board.set_key(Key::A, false)?;
        board.set_key(Key::B, false)?;
        // It lets a debugger write single registers only once it has described them.
        board.debug("qXfer:features:read:target.xml:0,1")?;
        board.start_metronome()?;
        board.run(40)?;
        Ok(board)
    }

    /// Sends one command of QEMU's qtest protocol, and returns what follows its `OK`.
    pub fn ask(&mut self, command: &str) -> Result<String> {
        self.qtest.get_mut().write_all(format!("{command}\n").as_bytes())?;
        let mut reply = String::new();
        self.qtest.read_line(&mut reply)?;
        let rest = reply.strip_prefix("OK").with_context(|| format!("QEMU said {reply:?}"))?;
        Ok(rest.trim().trim_start_matches("0x").to_owned())
    }

    fn word(&mut self, address: u32) -> Result<u32> {
        Ok(u32::from_str_radix(&self.ask(&format!("readl {address:#x}"))?, 16)?)
    }

    /// Sends one packet of GDB's remote protocol, and waits for the reply.
    fn debug(&mut self, packet: &str) -> Result<()> {
        let sum = packet.bytes().fold(0, u8::wrapping_add);
        self.gdb.get_mut().write_all(format!("+${packet}#{sum:02x}").as_bytes())?;
        let mut reply = Vec::new();
        self.gdb.read_until(b'#', &mut reply).context("the firmware does not scan its LEDs")?;
        self.gdb.read_exact(&mut [0; 2]).context("QEMU has ended")?;
        ensure!(!reply.starts_with(b"+$E"), "QEMU refused {packet}");
        Ok(())
    }

    fn start_metronome(&mut self) -> Result<()> {
        METRONOME.into_iter().try_for_each(|(address, word)| self.write(address, word))
    }

    fn run_to(&mut self, kind: u8, address: u32) -> Result<()> {
        let [set, clear] = ['Z', 'z'].map(|verb| format!("{verb}{kind},{address:x},2"));
        [&set, "c", &clear].into_iter().try_for_each(|packet| self.debug(packet))
    }

    /// Runs to the LEDs' next interrupt, and returns how many microseconds that took.
    fn step(&mut self) -> Result<u32> {
        if ioctl_fionread(&self.serial_in)? == 0 {
            std::io::copy(&mut Read::take(&mut self.to_send, 512), &mut self.serial_in)?;
        }
        TIMER1_EVENTS.into_iter().try_for_each(|address| self.run_to(READ_WATCHPOINT, address))?;
        let waiting = ioctl_fionread(&self.serial_out)?;
        (&self.serial_out).take(waiting).read_to_end(&mut self.received)?;
        self.write(TIMER0_CAPTURE3, 1)?;
        let now = self.word(TIMER0_CC3)?;
        let micros = now.wrapping_sub(std::mem::replace(&mut self.micros, now));
        if micros > LONGEST_STEP {
            // It has restarted, which stops every timer.
            self.start_metronome()?;
            return Ok(2 * ROW_MICROS);
        }
        Ok(micros)
    }
}

pub(super) fn accept(
    listener: &UnixListener,
    emulator: &mut Process,
) -> Result<BufReader<UnixStream>> {
    listener.set_nonblocking(true)?;
    let stream = loop {
        match (listener.accept(), emulator.0.try_wait()?) {
            (Ok((stream, _)), _) => break stream,
            (_, Some(status)) => bail!("the emulator ended at once ({status})"),
            _ => std::thread::sleep(Duration::from_millis(5)),
        }
    };
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    Ok(BufReader::new(stream))
}

impl Emulator for Qemu {
    fn run(&mut self, ms: u32) -> Result<()> {
        let mut micros = 0;
        while micros < 1000 * ms {
            micros += self.step()?;
        }
        Ok(())
    }

    fn set_key(&mut self, key: Key, is_down: bool) -> Result<()> {
        let (pin, level) = (if key == Key::A { 17 } else { 26 }, u8::from(!is_down));
        self.ask(&format!("set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}")).map(drop)
    }

    fn look(&mut self) -> Result<Sight> {
        let (mut lit, mut total) = ([[0; 5]; 5], 0);
        while total < 3 * ROW_MICROS - ROW_MICROS / 100 {
            // The pins have not changed since the interrupt before.
            let (micros, pins) = (self.step()?, self.word(GPIO_OUT)?);
            for (lit, (row, col)) in lit.as_flattened_mut().iter_mut().zip(WIRING.as_flattened()) {
                *lit += micros
                    * (pins >> (FIRST_ROW_PIN + row) & !pins >> (FIRST_COLUMN_PIN + col) & 1);
            }
            total += micros;
        }
        Ok(Sight::Leds(lit.map(|row| row.map(|micros| (100 * micros).div_ceil(ROW_MICROS) as u8))))
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.to_send.extend(bytes);
        Ok(())
    }

    fn is_sending(&mut self) -> Result<bool> {
        Ok(!self.to_send.is_empty() || ioctl_fionread(&self.serial_in)? > 0)
    }

    fn received(&mut self) -> Result<Vec<u8>> {
        Ok(std::mem::take(&mut self.received))
    }

    fn read(&mut self, address: u32, len: u32) -> Result<Vec<u8>> {
        Ok(hex::decode(self.ask(&format!("read {address:#x} {len}"))?)?)
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.ask(&format!("writel {address:#x} {word}")).map(drop)
    }

    fn power_cycle(&mut self) -> Result<()> {
        let saves = read_saves(self, &MICROBIT)?;
        *self = Self::start(self.hex.clone(), self.options.clone(), &saves)?;
        Ok(())
    }

    fn call(&mut self, address: u32, registers: &[u32], until: u32) -> Result<()> {
        let mut values = (0..).zip(registers.iter().copied()).chain([(15, address & !1)]);
        values
            .try_for_each(|(n, value)| self.debug(&format!("P{n:x}={:08x}", value.swap_bytes())))?;
        self.run_to(BREAKPOINT, until & !1)
    }
}
