//! Runs a program that may do anything, within limits, and measures it.
//!
//! Each run is made by a second copy of `gridfall`, the supervisor, for two reasons:
//!
//! - Linux counts the memory of the process that starts a program into that program's peak.
//!   `check` holds whole inputs, and the supervisor next to nothing.
//! - `check` need catch no signal. However it ends, its pipe to the supervisor closes, and the
//!   supervisor ends the program. While it is suspended, the limits still hold.

mod executable;
mod meter;
#[cfg(target_os = "linux")]
mod orphans;
mod protocol;
mod runtime;
mod start;
mod stderr;
pub(crate) mod supervisor;

use std::ffi::OsString;
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use executable::Executable;
pub(super) use protocol::{Crash, End, Limits, MEGABYTE, Outcome, Usage};
use protocol::{Reply, Request};
pub(super) use runtime::ALLOWANCE;

use crate::failure::{Failure, Result};
use crate::storage;

pub(super) struct Program<'a> {
    gridfall: PathBuf,
    command: &'a [OsString],
    executable: Executable,
}

impl<'a> Program<'a> {
    pub(super) fn new(command: &'a [OsString]) -> Result<Self> {
        let gridfall = std::env::current_exe().map_err(cannot_supervise)?;
        Ok(Self { gridfall, command, executable: Executable::of(command[0].as_ref()) })
    }

    /// Runs it once, and returns how that went and its standard output. By then the program and
    /// its children have been ended.
    pub(super) fn run(
        &self,
        input: &[u8],
        limits: Limits,
        output_limit: usize,
    ) -> Result<(Outcome, Vec<u8>)> {
        let mut supervisor = self.start_supervisor().map_err(cannot_supervise)?;
        let mut to = supervisor.stdin.take().expect("it is piped");
        let from = supervisor.stdout.take().expect("it is piped");
        // If the supervisor stops reading, its reply says why.
        let _ = send(&Request { input_len: input.len(), limits, output_limit }, input, &mut to);
        let reply = receive(from);
        drop(to);
        supervisor.wait().map_err(cannot_supervise)?;
        let (mut outcome, output) = reply?;
        outcome.usage.static_data = self.executable.static_data;
        outcome.usage.has_runtime |= self.executable.has_runtime;
        Ok((outcome, output))
    }

    /// Why the program never started, if that explains this run.
    pub(super) fn why_unstarted(&self, outcome: &Outcome) -> Option<String> {
        start::why_unstarted(self.command, outcome)
    }

    /// It has a process group of its own, which Ctrl-C and Ctrl-Z do not reach.
    fn start_supervisor(&self) -> io::Result<Child> {
        let mut command = Command::new(&self.gridfall);
        command.arg(supervisor::FLAG).args(self.command);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    }
}

fn send(request: &Request, input: &[u8], to: &mut ChildStdin) -> io::Result<()> {
    protocol::write_line(request, to)?;
    to.write_all(input)
}

fn receive(from: ChildStdout) -> Result<(Outcome, Vec<u8>)> {
    let mut from = BufReader::new(from);
    let reply: Reply = protocol::read_line(&mut from).map_err(cannot_supervise)?;
    let (outcome, output_len) = reply.map_err(Failure::Other)?;
    let mut output = Vec::new();
    storage::reserve(&mut output, output_len)?;
    output.resize(output_len, 0);
    from.read_exact(&mut output).map_err(cannot_supervise)?;
    Ok((outcome, output))
}

fn cannot_supervise(error: io::Error) -> Failure {
    Failure::Other(format!("the process that supervises the program failed: {error}"))
}
