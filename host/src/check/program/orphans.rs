//! The program's descendants whose parents have ended. Linux can make them children of the
//! supervisor, so that none escapes being counted and ended, even in a session of its own.

use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{WaitId, WaitIdOptions, getpid, set_child_subreaper, waitid};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::{ResourceUsage, try_wait4_pid};

/// How long they are given to die. One that runs as another user cannot be killed.
const PATIENCE: Duration = Duration::from_secs(5);

/// Call it before the program starts.
pub(super) fn adopt() {
    // An emulator or a sandbox may refuse, and then the process group must suffice.
    let _ = set_child_subreaper(Some(getpid()));
}

/// The system's accounts of those in `system` that have ended since the last call.
pub(super) fn reap(system: &System, program: Pid) -> Vec<ResourceUsage> {
    let orphans = children(system).filter(|child| child.pid() != program);
    orphans.filter_map(account_if_ended).collect()
}

/// Kills all our children, and theirs as they become ours. Returns their accounts.
pub(super) fn end(system: &mut System) -> Vec<ResourceUsage> {
    let mut accounts = Vec::new();
    let deadline = Instant::now() + PATIENCE;
    while has_children() && Instant::now() < deadline {
        let wanted = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        for child in children(system) {
            child.kill();
            accounts.extend(account_if_ended(child));
        }
        thread::sleep(Duration::from_millis(1));
    }
    accounts
}

/// This is far quicker than listing the processes, and most programs leave none behind.
fn has_children() -> bool {
    let only_ask = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    waitid(WaitId::All, only_ask).is_ok()
}

fn children(system: &System) -> impl Iterator<Item = &Process> {
    let supervisor = Pid::from_u32(std::process::id());
    system.processes().values().filter(move |process| process.parent() == Some(supervisor))
}

fn account_if_ended(child: &Process) -> Option<ResourceUsage> {
    let ended = try_wait4_pid(child.pid().as_u32()).ok()??;
    Some(ended.rusage)
}
