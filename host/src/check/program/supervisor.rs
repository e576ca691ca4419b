//! The process that makes one run of the program for `check`.

use std::any::Any;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::process::{Child, ExitCode, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, thread};

use process_wrap::std::ChildWrapper;
use wait4::{ResUse, Wait4};

use super::meter::Meter;
use super::protocol::{self, Crash, End, Outcome, Reply, Request};
use super::start::start;
use crate::check::quote::{self, Quote};
use crate::storage::NO_MEMORY;

/// The first argument of a supervisor. The program's command follows.
pub const FLAG: &str = "--supervise-for-check";

/// The time between two tests of whether the run is over.
const POLL: Duration = Duration::from_millis(1);
/// How long the pipes may stay open after the program's end. Only a process that has left
/// the program's group can hold them.
const LINGER: Duration = Duration::from_secs(5);

/// What the program has written so far.
#[derive(Default)]
struct Written {
    stdout: Vec<u8>,
    stderr: Quote,
}

pub fn run(command: &[OsString]) -> ExitCode {
    let (reply, output) = match supervise(command) {
        Ok((outcome, output)) => (Reply::Ran { outcome, output_len: output.len() }, output),
        Err(error) => (Reply::Failed(error.to_string()), Vec::new()),
    };
    let mut to = io::stdout().lock();
    let sent = protocol::write_line(&reply, &mut to)
        .and_then(|()| to.write_all(&output))
        .and_then(|()| to.flush());
    if sent.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn supervise(command: &[OsString]) -> io::Result<(Outcome, Vec<u8>)> {
    let request: Request = protocol::read_line(&mut io::stdin().lock())?;
    let input = receive_input(request.input_len).map_err(|error| {
        io::Error::other(format!("cannot put the input in a temporary file: {error}"))
    })?;
    // Before any thread starts, since the C library may set much address space aside for each.
    let mut written = Written::default();
    let reserved = written.stdout.try_reserve_exact(request.output_limit + 1);
    reserved.map_err(|_| io::Error::other(NO_MEMORY))?;
    let is_cancelled = listen_for_cancelling()?;
    let mut child = start(command, input)?;
    let result = watch(&mut *child, &request, written, &is_cancelled);
    if result.is_err() {
        end_group(&mut *child);
    }
    result
}

/// Puts the input in a file, as a judge does. Unlike a pipe, a file does not wait for a reader.
fn receive_input(len: usize) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin().take(len as u64), &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// The flag is set once `check` has gone, or this process is told to end.
fn listen_for_cancelling() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    let is_cancelled = flag.clone();
    spawn(move || {
        // Nothing more is sent, so this returns when the pipe closes.
        let _ = io::stdin().read(&mut [0]);
        is_cancelled.store(true, SeqCst);
    })?;
    Ok(flag)
}

fn watch(
    child: &mut dyn ChildWrapper,
    &Request { limits, output_limit, .. }: &Request,
    written: Written,
    is_cancelled: &AtomicBool,
) -> io::Result<(Outcome, Vec<u8>)> {
    let written = Arc::new(Mutex::new(written));
    let readers = [
        collect_stdout(child.stdout().take().expect("it is piped"), output_limit, &written)?,
        collect_stderr(child.stderr().take().expect("it is piped"), &written)?,
    ];
    let mut meter = Meter::new(child.id())?;
    let mut is_stopped = false;
    let ended = loop {
        if let Some(ended) = try_wait(child)? {
            break ended;
        }
        if is_cancelled.load(SeqCst) {
            return Err(io::Error::other("the run was ended by a signal"));
        }
        let usage = meter.read();
        if usage.is_over_time(limits)
            || usage.is_over_memory(limits)
            || usage.has_waited_too_long(limits)
            || written.lock().unwrap().stdout.len() > output_limit
        {
            is_stopped = true;
            end_group(child);
        }
        thread::sleep(POLL);
    };

    // Its children would hold the pipes open.
    end_group(child);
    let deadline = Instant::now() + LINGER;
    while !readers.iter().all(|reader| reader.is_finished()) && Instant::now() < deadline {
        thread::sleep(POLL);
    }
    let Written { stdout, stderr } = mem::take(&mut *written.lock().unwrap());
    let end = if is_stopped { End::Stopped } else { end_of(ended.status) };
    Ok((Outcome { end, usage: meter.total(&ended.rusage), stderr }, stdout))
}

/// The program's status and the system's account of it, if it has ended.
fn try_wait(child: &mut dyn ChildWrapper) -> io::Result<Option<ResUse>> {
    let process: &mut dyn Any = child.inner_mut();
    process.downcast_mut::<Child>().expect("it has one wrapper").try_wait4()
}

fn end_group(child: &mut dyn ChildWrapper) {
    // This fails if they have all gone already.
    let _ = child.start_kill();
}

fn end_of(status: ExitStatus) -> End {
    if status.success() {
        return End::Finished;
    }
    End::Crashed(Crash {
        cause: status.to_string(),
        is_segmentation_fault: is_segmentation_fault(status),
    })
}

#[cfg(unix)]
fn is_segmentation_fault(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::SIGSEGV;
    // A shell passes on a child's signal as 128 more than its number.
    status.signal() == Some(SIGSEGV) || status.code() == Some(128 + SIGSEGV)
}

#[cfg(windows)]
fn is_segmentation_fault(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: u32 = 0xC000_0005;
    const STACK_OVERFLOW: u32 = 0xC000_00FD;
    matches!(status.code().map(i32::cast_unsigned), Some(ACCESS_VIOLATION | STACK_OVERFLOW))
}

/// Reads until the pipe closes, or has given one byte more than `limit`.
fn collect_stdout(
    pipe: impl Read + Send + 'static,
    limit: usize,
    written: &Arc<Mutex<Written>>,
) -> io::Result<thread::JoinHandle<()>> {
    let mut pipe = pipe.take(limit as u64 + 1);
    let written = written.clone();
    spawn(move || {
        let mut buffer = [0; 64 * 1024];
        while let Ok(len @ 1..) = pipe.read(&mut buffer) {
            written.lock().unwrap().stdout.extend_from_slice(&buffer[..len]);
        }
    })
}

fn collect_stderr(
    pipe: impl Read + Send + 'static,
    written: &Arc<Mutex<Written>>,
) -> io::Result<thread::JoinHandle<()>> {
    let mut pipe = BufReader::new(pipe);
    let written = written.clone();
    spawn(move || {
        while let Some(line) = quote::next_line(&mut pipe) {
            written.lock().unwrap().stderr.push(line);
        }
    })
}

/// Starts a thread with a small stack, since the address space may be limited.
fn spawn(job: impl FnOnce() + Send + 'static) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().stack_size(256 * 1024).spawn(job)
}
