//! What a program and its children use, seen while they run.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use wait4::ResourceUsage;

use super::protocol::Usage;

/// The time between two looks at the processes.
const INTERVAL: Duration = Duration::from_millis(100);
/// A program that used less of the processor than this between two looks was idle.
const LEAST_WORK: Duration = Duration::from_millis(10);

pub struct Meter {
    system: System,
    program: Pid,
    /// The processor time of the program and of each descendant, at the last look.
    family: HashMap<Pid, Duration>,
    last_look: Instant,
    usage: Usage,
}

impl Meter {
    pub fn new(program: u32) -> io::Result<Self> {
        let program = Pid::from_u32(program);
        Ok(Self {
            system: System::new().map_err(io::Error::other)?,
            program,
            family: HashMap::from([(program, Duration::ZERO)]),
            last_look: Instant::now(),
            usage: Usage::default(),
        })
    }

    /// The usage so far. It takes a fresh look if one is due.
    pub fn read(&mut self) -> Usage {
        if self.last_look.elapsed() >= INTERVAL {
            self.look();
            self.last_look = Instant::now();
        }
        self.usage
    }

    /// The usage in all. The system's `account` of the ended program is exact, but leaves out
    /// any child that the program did not wait for, and on Windows every child.
    pub fn total(&self, account: &ResourceUsage) -> Usage {
        Usage {
            processor: self.usage.processor.max(account.utime + account.stime),
            memory: self.usage.memory.max(account.maxrss),
            waiting: self.usage.waiting,
        }
    }

    fn look(&mut self) {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        self.family.retain(|&pid, _| self.system.process(pid).is_some());
        while let Some(child) = self.new_child() {
            self.family.insert(child, Duration::ZERO);
        }

        let mut work = Duration::ZERO;
        let mut is_queued = false;
        for (pid, time_before) in &mut self.family {
            let process = &self.system.processes()[pid];
            let time = Duration::from_millis(process.accumulated_cpu_time());
            work += time.saturating_sub(*time_before);
            *time_before = time;
            self.usage.memory = self.usage.memory.max(process.memory());
            // Other systems say `Run` of a process that sleeps, too.
            is_queued |= cfg!(target_os = "linux") && process.status() == ProcessStatus::Run;
        }
        self.usage.processor += work;
        if work < LEAST_WORK && !is_queued {
            // Not the time since the last look, in which the whole machine may have slept.
            self.usage.waiting += INTERVAL;
        }
    }

    /// A process that one of the family started, and that is not yet counted in it.
    fn new_child(&self) -> Option<Pid> {
        let start = self.system.process(self.program)?.start_time();
        let is_new_child = |process: &&Process| {
            !self.family.contains_key(&process.pid())
                && process.parent().is_some_and(|parent| self.family.contains_key(&parent))
                // On Windows, an older process may name a dead parent whose number was reused.
                && process.start_time() >= start
        };
        self.system.processes().values().find(is_new_child).map(Process::pid)
    }
}
