//! The process that makes one run of the program for `check`.

use std::any::Any;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::process::{Child, ExitCode, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, thread};

use process_wrap::std::ChildWrapper;
use signal_hook::consts as signals;
use wait4::{ResUse, Wait4};

use super::meter::Meter;
use super::protocol::{self, Crash, End, Outcome, Reply, Request};
use super::start::start;
use super::stderr::Stderr;
use crate::check::quote;

/// The first argument of a supervisor. The program's command follows.
pub(crate) const FLAG: &str = "--supervise-for-check";

/// The time between two tests of whether the run is over.
const POLL: Duration = Duration::from_millis(1);
/// How long standard error may stay open after the program's end. Only a process that could
/// not be ended can hold it.
const LINGER: Duration = Duration::from_secs(5);

pub(crate) fn run(command: &[OsString]) -> ExitCode {
    let mut to = io::stdout().lock();
    let sent = match supervise(command) {
        Ok((outcome, mut output)) => {
            let reply = Reply::Ok((outcome, output.limit() as usize));
            protocol::write_line(&reply, &mut to)
                .and_then(|()| io::copy(&mut output, &mut to).map(drop))
        }
        Err(error) => protocol::write_line(&Reply::Err(error.to_string()), &mut to),
    };
    if sent.and_then(|()| to.flush()).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The program reads a file and writes one, as on a judge. A pipe would make it wait for us,
/// and Node drops what it has not yet written to one when it exits.
fn supervise(command: &[OsString]) -> io::Result<(Outcome, io::Take<File>)> {
    let request: Request = protocol::read_line(&mut io::stdin().lock())?;
    let input = receive_input(request.input_len).map_err(cannot_store("input"))?;
    let output = tempfile::tempfile().map_err(cannot_store("output"))?;
    let is_cancelled = listen_for_cancelling()?;
    #[cfg(target_os = "linux")]
    super::orphans::adopt();
    let mut child = start(command, input, output.try_clone()?, request.limits.memory)?;
    let outcome = watch(&mut *child, &request, &output, &is_cancelled);
    let outcome = outcome.inspect_err(|_| end_group(&mut *child))?;
    let output = read_back(output, request.output_limit as u64).map_err(cannot_store("output"))?;
    Ok((outcome, output))
}

fn cannot_store(what: &str) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("cannot put the {what} in a temporary file: {error}"))
}

fn receive_input(len: usize) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin().take(len as u64), &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// The program's output, up to one byte more than `limit`.
fn read_back(mut output: File, limit: u64) -> io::Result<io::Take<File>> {
    let len = output.seek(SeekFrom::End(0))?;
    if len <= limit {
        // If the disk is full, the output may be cut short through no fault of the program's.
        output.write_all(&[0; 4096])?;
    }
    output.rewind()?;
    Ok(output.take(len.min(limit + 1)))
}

/// The flag is set once `check` has gone, or a signal asks this process to end.
fn listen_for_cancelling() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in signals::TERM_SIGNALS {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    #[cfg(unix)]
    for signal in
        [signals::SIGHUP, signals::SIGALRM, signals::SIGUSR1, signals::SIGUSR2, signals::SIGXCPU]
    {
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
    output: &File,
    is_cancelled: &AtomicBool,
) -> io::Result<Outcome> {
    let stderr = Arc::new(Mutex::new(Stderr::default()));
    let reader = collect_stderr(child.stderr().take().expect("it is piped"), stderr.clone())?;
    let mut meter = Meter::new(child.id())?;
    let mut is_stopped = false;
    let ended = loop {
        if let Some(ended) = try_wait(child)? {
            break ended;
        }
        if is_cancelled.load(SeqCst) {
            end_group(child);
            meter.finish(None);
            return Err(io::Error::other("the run was ended by a signal"));
        }
        let usage = meter.read();
        if usage.is_over_time(limits)
            || usage.is_far_over_memory(limits)
            || usage.has_waited_too_long(limits)
            || output.metadata()?.len() > output_limit as u64
        {
            is_stopped = true;
            end_group(child);
        }
        thread::sleep(POLL);
    };

    end_group(child);
    let usage = meter.finish(Some(ended.rusage));
    let deadline = Instant::now() + LINGER;
    while !reader.is_finished() && Instant::now() < deadline {
        thread::sleep(POLL);
    }
    let stderr = mem::take(&mut *stderr.lock().unwrap());
    let end = if is_stopped { End::Stopped } else { end_of(ended.status) };
    Ok(Outcome { end, usage, stderr })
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
        code: status.code(),
    })
}

#[cfg(unix)]
fn is_segmentation_fault(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    use signals::SIGSEGV;
    // A shell passes on a child's signal as 128 more than its number.
    status.signal() == Some(SIGSEGV) || status.code() == Some(128 + SIGSEGV)
}

#[cfg(windows)]
fn is_segmentation_fault(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: u32 = 0xC000_0005;
    const STACK_OVERFLOW: u32 = 0xC000_00FD;
    matches!(status.code().map(i32::cast_unsigned), Some(ACCESS_VIOLATION | STACK_OVERFLOW))
}

fn collect_stderr(
    pipe: impl Read + Send + 'static,
    stderr: Arc<Mutex<Stderr>>,
) -> io::Result<thread::JoinHandle<()>> {
    let mut pipe = BufReader::new(pipe);
    spawn(move || {
        while let Some(line) = quote::next_line(&mut pipe) {
            stderr.lock().unwrap().push(line);
        }
    })
}

/// Starts a thread with a small stack, since the address space may be limited.
fn spawn(job: impl FnOnce() + Send + 'static) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().stack_size(256 * 1024).spawn(job)
}
