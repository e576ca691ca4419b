//! What a program and its children use, seen while they run.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind,
};
use wait4::ResourceUsage;

#[cfg(target_os = "linux")]
use super::orphans;
use super::protocol::Usage;
use super::runtime::is_runtime;

/// The time between two samples of the processes.
const INTERVAL: Duration = Duration::from_millis(100);
/// The first comes early, to see a runtime that a script starts and that soon ends.
const FIRST_INTERVAL: Duration = Duration::from_millis(30);
/// A program that used less of the processor than this between two samples may have been idle.
const LEAST_WORK: Duration = Duration::from_millis(10);

pub(super) struct Meter {
    system: System,
    program: Pid,
    /// The processor time of the program and of each descendant, at the last sample.
    family: HashMap<Pid, Duration>,
    next_sample: Instant,
    /// What the samples add up to. They miss whatever a process does after its last one.
    sampled: Usage,
    /// The system's exact accounts of our own children that have ended. Each covers the
    /// descendants that were waited for, except on Windows.
    accounts: Vec<ResourceUsage>,
}

impl Meter {
    pub(super) fn new(program: u32) -> io::Result<Self> {
        let program = Pid::from_u32(program);
        Ok(Self {
            system: System::new().map_err(io::Error::other)?,
            program,
            family: HashMap::from([(program, Duration::ZERO)]),
            next_sample: Instant::now() + FIRST_INTERVAL,
            sampled: Usage::default(),
            accounts: Vec::new(),
        })
    }

    /// The usage so far. It takes a sample if one is due.
    pub(super) fn read(&mut self) -> Usage {
        if Instant::now() >= self.next_sample {
            self.sample();
            #[cfg(target_os = "linux")]
            self.accounts.extend(orphans::reap(&self.system, self.program));
            self.next_sample = Instant::now() + INTERVAL;
        }
        self.usage()
    }

    /// The usage in all, once the program has ended and the system has given its `account`.
    /// On Linux, this ends any process that it has left behind.
    pub(super) fn finish(mut self, account: Option<ResourceUsage>) -> Usage {
        self.accounts.extend(account);
        #[cfg(target_os = "linux")]
        self.accounts.extend(orphans::end(&mut self.system));
        self.usage()
    }

    /// The samples and the accounts can each leave something out, so the higher figure counts.
    fn usage(&self) -> Usage {
        let processor = self.accounts.iter().map(|account| account.utime + account.stime).sum();
        let memory = self.accounts.iter().map(|account| account.maxrss).max().unwrap_or(0);
        Usage {
            processor: self.sampled.processor.max(processor),
            memory: self.sampled.memory.max(memory),
            ..self.sampled
        }
    }

    fn sample(&mut self) {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        let wanted = wanted.with_exe(UpdateKind::Always);
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        self.family.retain(|&pid, _| self.system.process(pid).is_some());
        while let Some(child) = self.new_child() {
            self.family.insert(child, Duration::ZERO);
        }

        let mut work = Duration::ZERO;
        for (pid, time_before) in &mut self.family {
            let process = &self.system.processes()[pid];
            let time = Duration::from_millis(process.accumulated_cpu_time());
            work += time.saturating_sub(*time_before);
            *time_before = time;
            self.sampled.memory = self.sampled.memory.max(process.memory());
            self.sampled.has_runtime |= process.exe().is_some_and(is_runtime);
        }
        self.sampled.processor += work;
        if work < LEAST_WORK && !self.has_runnable_thread() {
            // Not the time since the last sample, in which the whole machine may have slept.
            self.sampled.waiting += INTERVAL;
        }
    }

    /// Whether any thread of the family is running, or is queued for a busy processor.
    fn has_runnable_thread(&self) -> bool {
        // Other systems say `Run` of a process that sleeps, too.
        if !cfg!(target_os = "linux") {
            return false;
        }
        // A list of its own, since each thread joins it as if it were a process.
        let Ok(mut threads) = System::new() else { return false };
        let wanted = ProcessRefreshKind::nothing().with_tasks();
        let mut ids = Vec::from_iter(self.family.keys().copied());
        threads.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), false, wanted);
        ids.extend(threads.processes().values().filter_map(Process::tasks).flatten());
        threads.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), false, wanted);
        threads.processes().values().any(|thread| thread.status() == ProcessStatus::Run)
    }

    /// A descendant of the program that is not yet counted in the family.
    fn new_child(&self) -> Option<Pid> {
        let start = self.system.process(self.program)?.start_time();
        let supervisor = Pid::from_u32(std::process::id());
        let is_ours = |parent| parent == supervisor || self.family.contains_key(&parent);
        let is_new_child = |process: &&Process| {
            // On Windows, an older process may name a dead parent whose number was reused.
            process.start_time() >= start
                && !self.family.contains_key(&process.pid())
                && (process.parent().is_some_and(is_ours) || is_in_group(process, self.program))
        };
        self.system.processes().values().find(is_new_child).map(Process::pid)
    }
}

/// On macOS the supervisor cannot adopt an orphan, but its process group shows whose it is.
#[cfg(target_os = "macos")]
fn is_in_group(process: &Process, leader: Pid) -> bool {
    let raw = |pid: Pid| rustix::process::Pid::from_raw(pid.as_u32().cast_signed());
    rustix::process::getpgid(raw(process.pid())).ok() == raw(leader)
}

#[cfg(not(target_os = "macos"))]
fn is_in_group(_: &Process, _: Pid) -> bool {
    false
}
