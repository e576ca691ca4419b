//! The runtimes that take memory of their own: the JVM, Node and AddressSanitizer.
//!
//! Left alone, each lets its garbage pile up for as long as the machine has room. So, as ZOJ,
//! DMOJ and DOMjudge do for Java, we tell the runtime how much the heap may have. The process is
//! then allowed a fixed amount more, which also bounds what a program holds outside its heap.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::protocol::MEGABYTE;

/// Enough for `java Main.java`, which holds a compiler too, and for Node's young generation.
pub(crate) const ALLOWANCE: u64 = 128 * MEGABYTE;

/// The variables that hold each runtime to `limit` bytes. Every program gets them all, since it
/// may be a script that starts one. The user's own settings come last, and so they win.
pub(super) fn environment(limit: u64) -> [(&'static str, OsString); 3] {
    let megabytes = limit / MEGABYTE;
    let settings = [
        // Unlike -Xmx, this does not clash with a larger -Xms in the command.
        ("JAVA_TOOL_OPTIONS", format!("-XX:ErgoHeapSizeLimit={megabytes}m")),
        // The young generation stays as it is: Node 16 refuses to start if this sets its size.
        ("NODE_OPTIONS", format!("--max-old-space-size={megabytes}")),
        // No judge fails a leak. The quarantine holds freed memory, by default 256 MB of it.
        ("ASAN_OPTIONS", "detect_leaks=0 quarantine_size_mb=16".to_owned()),
    ];
    settings.map(|(variable, ours)| {
        let mut value = OsString::from(ours + " ");
        value.push(env::var_os(variable).unwrap_or_default());
        (variable, value)
    })
}

pub(super) fn is_runtime(program: &Path) -> bool {
    let stem = program.file_stem().unwrap_or_default();
    ["java", "node", "nodejs"].iter().any(|runtime| stem == *runtime)
}

/// Whether this line of standard error only repeats our settings.
pub(super) fn is_echo(line: &str) -> bool {
    line.starts_with("Picked up JAVA_TOOL_OPTIONS: ")
}

/// Whether this line of standard error says that the heap has reached its limit.
pub(super) fn says_heap_is_full(line: &str) -> bool {
    line.contains("OutOfMemoryError: Java heap space")
        || line.contains("JavaScript heap out of memory")
}
