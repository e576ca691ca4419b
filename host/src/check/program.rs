//! Runs a program that may do anything, within bounds of time and output.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use signal_hook::{consts, flag, low_level};

use crate::failure::{Failure, Result, printable_path};

/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 4096;
/// Between two looks at the program, the clock and the signals.
const POLL: Duration = Duration::from_micros(500);
/// How long the pipes may stay open after the program's end. Only a process that has left
/// the program's group can hold them.
const LINGER: Duration = Duration::from_secs(1);

#[cfg(unix)]
const SIGNALS: &[i32] = &[consts::SIGINT, consts::SIGTERM, consts::SIGQUIT, consts::SIGHUP];
#[cfg(windows)]
const SIGNALS: &[i32] = consts::TERM_SIGNALS;

pub struct Program<'a> {
    command: &'a [OsString],
    time_limit: Duration,
    /// Ctrl-C does not reach the program's own group. So unless this is set, a signal waits
    /// in `signal` until the group has been ended.
    is_idle: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

pub struct Ran {
    pub end: End,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    Flooded,
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], time_limit: Duration) -> Result<Self> {
        let (is_idle, signal) = (Arc::new(AtomicBool::new(true)), Arc::<AtomicUsize>::default());
        for &number in SIGNALS {
            flag::register_usize(number, signal.clone(), number as usize)
                .and_then(|_| flag::register_conditional_default(number, is_idle.clone()))
                .map_err(|error| Failure::Other(format!("cannot catch signals: {error}")))?;
        }
        Ok(Self { command, time_limit, is_idle, signal })
    }

    /// Runs it once. When this returns, the program and its children have been ended.
    pub fn run(&self, input: &str, output_limit: usize) -> Result<Ran> {
        let stdin = as_file(input).map_err(|error| {
            Failure::Other(format!("cannot put the input in a temporary file: {error}"))
        })?;
        self.is_idle.store(false, SeqCst);
        let ran = self.spawn(stdin).and_then(|mut child| {
            let ran = self.watch(&mut *child, output_limit);
            // This fails if they have all gone already.
            let _ = child.start_kill();
            child.wait().and(ran)
        });
        self.is_idle.store(true, SeqCst);
        if let number @ 1.. = self.signal.load(SeqCst) {
            low_level::emulate_default_handler(number as i32).map_err(Failure::other)?;
        }
        ran.map_err(|error| self.cannot_run(&error))
    }

    fn spawn(&self, stdin: std::fs::File) -> io::Result<Box<dyn ChildWrapper>> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        let group = process_wrap::std::ProcessGroup::leader();
        #[cfg(windows)]
        let group = process_wrap::std::JobObject;
        CommandWrap::from(command).wrap(group).spawn()
    }

    fn watch(&self, child: &mut dyn ChildWrapper, output_limit: usize) -> io::Result<Ran> {
        let (start, (sender, chunks)) = (Instant::now(), sync_channel(4));
        forward(child.stdout().take(), Chunk::Stdout, sender.clone())?;
        forward(child.stderr().take(), Chunk::Stderr, sender)?;
        let (mut stdout, mut stderr, mut exit) = (Vec::new(), Vec::new(), None);
        let (end, time) = loop {
            let chunk = chunks.recv_timeout(POLL);
            let is_drained = matches!(chunk, Err(RecvTimeoutError::Disconnected));
            match chunk {
                Ok(Chunk::Stdout(bytes)) => stdout.extend(bytes),
                Ok(Chunk::Stderr(bytes)) => {
                    stderr.extend(bytes);
                    stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
                }
                Err(_) => {}
            }
            let now = start.elapsed();
            if exit.is_none()
                && let Some(status) = child.inner_mut().try_wait()?
            {
                exit = Some((End::Exited(status), now));
                // Its children would hold the pipes open.
                let _ = child.start_kill();
            }
            match exit {
                _ if stdout.len() > output_limit => break (End::Flooded, now),
                Some(exit @ (_, time)) if is_drained || now > time + LINGER => break exit,
                None if now > self.time_limit || self.signal.load(SeqCst) != 0 => {
                    break (End::OutOfTime, now);
                }
                None if is_drained => thread::sleep(POLL),
                _ => {}
            }
        };
        Ok(Ran { end, time, stdout, stderr })
    }

    fn cannot_run(&self, error: &io::Error) -> Failure {
        let path = Path::new(&self.command[0]);
        let name = printable_path(path);
        let help = match error.kind() {
            io::ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
                format!("\nhelp: for the file in this folder, write ./{name}")
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
                "\nhelp: there is no shell, so give the program and each argument apart".to_owned()
            }
            _ => String::new(),
        };
        Failure::Other(format!("cannot run {name}: {error}{help}"))
    }
}

/// As a judge gives it. Unlike a pipe, a file does not wait for a reader.
fn as_file(input: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind().map(|()| file)
}

/// Passes on what comes from `pipe`, until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    label: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let (mut pipe, mut buffer) = (pipe.ok_or(io::ErrorKind::BrokenPipe)?, vec![0; 64 * 1024]);
    let pump = move || {
        while let Ok(len @ 1..) = pipe.read(&mut buffer)
            && sender.send(label(buffer[..len].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(pump).map(drop)
}
