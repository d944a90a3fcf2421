//! What a search may use: the limits as people write them, and what the machine has.

use std::time::Duration;

use bouton::Context;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

const MAX_THREADS: usize = 1024;
/// What the program takes before any table: code, buffers and stacks.
const OVERHEAD_BYTES: u64 = 8 << 20;

/// A context with these limits. `beside` is the part of the memory that is needed for something else.
pub fn context(threads: usize, memory: u64, beside: u64) -> Context {
    let tables = memory.saturating_sub(OVERHEAD_BYTES + beside).max(memory / 4);
    let context = Context::default().with_threads(threads);
    context.with_memory(usize::try_from(tables).unwrap_or(usize::MAX))
}

/// Those that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What a search may take unless it is told: half of what is free.
pub fn usual_memory() -> u64 {
    Room::measure().for_one_process() / 2
}

/// The memory that is free for all the processes of a run together: on the machine, and within the control
/// group that Slurm, systemd or a container has put this one in.
pub fn free_memory() -> u64 {
    Room::measure().shared()
}

/// Has large blocks go back to the system as soon as they are freed, which suits a process that runs for days.
/// Left alone, glibc learns to keep blocks of up to 32 MiB for each thread.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: this only fixes a threshold of the allocator at its default, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}

/// The memory that is left under each kind of limit.
#[derive(Default)]
struct Room {
    machine: Option<u64>,
    control_group: Option<u64>,
    /// Under `ulimit -v` and `ulimit -d`, which hold for each process.
    own: Option<u64>,
}

impl Room {
    /// What is taken to be free where the system does not say.
    const ASSUMED: u64 = 2 << 30;

    fn measure() -> Self {
        let (Ok(mut system), Ok(pid)) = (System::new(), sysinfo::get_current_pid()) else {
            return Self::default();
        };
        system.refresh_memory();
        let (ours, memory) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing().with_memory());
        system.refresh_processes_specifics(ours, false, memory);
        let process = system.process(pid);
        let group = process.and_then(|process| process.cgroup_limits());
        let mapped = process.map_or(0, |process| process.virtual_memory());
        Self {
            machine: Some(system.available_memory()).filter(|&free| free > 0),
            // The group's own count of free memory leaves out the file cache, which would give way.
            control_group: group.map(|group| group.total_memory.saturating_sub(group.rss)),
            own: own_limit().map(|limit| limit.saturating_sub(mapped)),
        }
    }

    fn shared(&self) -> u64 {
        self.machine.unwrap_or(Self::ASSUMED).min(self.control_group.unwrap_or(u64::MAX))
    }

    fn for_one_process(&self) -> u64 {
        // Stacks and the allocator's arenas take address space too, without using it.
        self.shared().min(self.own.map_or(u64::MAX, |own| own / 2))
    }
}

#[cfg(unix)]
fn own_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(unix))]
fn own_limit() -> Option<u64> {
    None
}

/// Reads a number of threads, or says what to give.
pub fn threads(text: &str) -> Result<usize, String> {
    let threads = text.trim().parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

/// Reads a time, or says what to give.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    let duration = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or_else(|| "give a number of seconds above 0, such as 30 or 0.5".to_owned())
}

/// Reads a size of memory, or says what to give.
pub fn bytes(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text.trim()) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(bytes),
        _ => Err("give a size of at least 1M with its unit, such as 500M or 2G".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_holds() {
        let machine = Some(64 << 30);
        assert_eq!(Room { machine, ..Room::default() }.for_one_process(), 64 << 30);
        assert_eq!(Room { machine, control_group: Some(1 << 30), own: None }.for_one_process(), 1 << 30);
        let both = Room { machine, control_group: Some(8 << 30), own: Some(1 << 30) };
        assert_eq!((both.shared(), both.for_one_process()), (8 << 30, 1 << 29));
    }
}
