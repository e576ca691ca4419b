//! Memory, with real runtimes and compilers.

use std::path::Path;
use std::process::Command;

use super::{ONE_CELL, verdict};
use crate::common::{Ran, command, run_command, tool};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/contestant/hoarders");

fn check(folder: &Path, program: &[&str]) -> Ran {
    let mut check = command(&["check", "domino", "-", "--time-limit=60", "--"]);
    run_command(check.args(program).current_dir(folder), ONE_CELL)
}

fn compile(compiler: &mut Command) {
    assert!(compiler.current_dir(SOURCES).status().unwrap().success());
}

/// The program passes, though its process is over the limit, and the report says why.
#[track_caller]
fn assert_allowed(ran: Ran) {
    let ending = "It may hold 64 MB, and its runtime is allowed 128 MB more.
All agree: 1 case in 1 input.
";
    assert!(ran.status == 0 && ran.stdout.ends_with(ending), "{ran:?}");
}

#[track_caller]
fn assert_over(ran: Ran, reason: &str) {
    assert_eq!(verdict(&ran.stdout), "Memory limit on <stdin>: over 64 MB (--memory-limit).");
    assert!(ran.status == 1 && ran.stdout.contains(reason), "{ran:?}");
}

#[test]
fn java_is_judged_by_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    compile(tool("javac", "default-jdk-headless").args(["Main.java", "-d"]).arg(folder.path()));
    assert_allowed(check(folder.path(), &["java", "Main", "40"]));
    assert_over(check(folder.path(), &["java", "Main", "80"]), "Its heap was full.");
    assert_over(check(folder.path(), &["java", "-Xms512m", "Main", "200"]), "otherwise right");
}

#[test]
fn a_missing_class_is_no_crash() {
    tool("javac", "default-jdk-headless");
    let ran = check(SOURCES.as_ref(), &["java", "Nope"]);
    assert!(ran.status == 3 && ran.stdout.is_empty() && ran.stderr.contains("Nope"), "{ran:?}");
}

#[test]
fn node_is_judged_by_what_it_holds() {
    tool("node", "nodejs");
    assert_allowed(check(SOURCES.as_ref(), &["node", "main.js", "40"]));
    assert_allowed(check(SOURCES.as_ref(), &["sh", "-c", "node main.js 40; exit"]));
    let without_core_dump = "ulimit -c 0; exec node main.js 200";
    assert_over(check(SOURCES.as_ref(), &["sh", "-c", without_core_dump]), "Its heap was full.");
    assert_over(check(SOURCES.as_ref(), &["node", "main.js", "200", "outside"]), "otherwise right");
}

fn build_c(flags: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut gcc = tool("gcc", "gcc");
    compile(gcc.args(flags).args(["main.c", "-o"]).arg(folder.path().join("a.out")));
    folder
}

#[test]
fn a_sanitizer_fails_neither_a_leak_nor_its_own_memory() {
    let folder = build_c(&["-DSTATIC_BYTES=2", "-g", "-fsanitize=address,undefined"]);
    assert_allowed(check(folder.path(), &["./a.out", "50"]));
    assert_over(check(folder.path(), &["./a.out", "200"]), "otherwise right");
}

#[test]
fn static_data_counts_though_it_is_not_touched() {
    let ran = check(build_c(&["-DSTATIC_BYTES=98<<20"]).path(), &["./a.out", "0"]);
    assert_over(ran, "Its static data alone is 98.0 MB");
    let ran = check(build_c(&["-DSTATIC_BYTES=60<<20"]).path(), &["./a.out", "0"]);
    assert!(ran.status == 0 && !ran.stdout.contains("runtime"), "{ran:?}");
}
