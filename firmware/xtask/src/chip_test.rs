//! `cargo firmware test`: runs `tests/chip` in QEMU, as probe-rs would on a board.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::toolchain::{bare_metal_cargo, run, target_dir};
use crate::{install, root};

const FOLDER: &str = "tests/chip";
/// A test that has not ended by then has hung. probe-rs waits as long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Machine {
    /// `tests/chip/build.rs` has its memory map.
    target: &'static str,
    /// The program, and also a name that Debian installs it by.
    qemu: &'static str,
    options: &'static [&'static str],
}

const ARM: &str = "qemu-system-arm";
const MACHINES: [Machine; 4] = [
    Machine { target: "thumbv6m-none-eabi", qemu: ARM, options: &["-M", "microbit"] },
    Machine { target: "thumbv7em-none-eabihf", qemu: ARM, options: &["-M", "mps2-an386"] },
    Machine { target: "thumbv8m.main-none-eabihf", qemu: ARM, options: &["-M", "mps2-an505"] },
    Machine {
        target: "riscv32imac-unknown-none-elf",
        qemu: "qemu-system-riscv32",
        options: &["-M", "virt", "-bios", "none"],
    },
];

/// The targets that [`test()`] takes.
pub fn targets() -> impl Iterator<Item = &'static str> {
    MACHINES.iter().map(|machine| machine.target)
}

/// Runs every test on one target or on all, and prints a line for each.
pub fn test(only: Option<&str>) -> Result<()> {
    let (mut passed, mut failed) = (0, Vec::new());
    for machine in MACHINES.iter().filter(|machine| only.is_none_or(|t| t == machine.target)) {
        let target = machine.target;
        run(&mut bare_metal_cargo(&root().join(FOLDER), target, "build")?)?;
        let image = target_dir().join(target).join("release/gridfall-chip-tests");
        for (name, entry) in list(&std::fs::read(&image)?)? {
            if let Some(report) = machine.failure(&image, entry)? {
                println!("{target}: {name} ... FAILED\n{}\n", report.trim());
                failed.push(format!("{name} on {target}"));
            } else {
                println!("{target}: {name} ... ok");
                passed += 1;
            }
        }
    }
    println!("{passed} passed, {} failed", failed.len());
    ensure!(failed.is_empty(), "{} failed", failed.join(", "));
    Ok(())
}

/// Each test's name and entry point. embedded-test gives a test a symbol whose name
/// is JSON, and whose first word is that address.
fn list(image: &[u8]) -> Result<Vec<(String, u32)>> {
    let elf = object::File::parse(image)?;
    let section = elf.section_by_name(".embedded_test").context("the image has no tests")?;
    let mut tests = Vec::new();
    for symbol in elf.symbols().filter(|symbol| symbol.section_index() == Some(section.index())) {
        let Some((_, fields)) = symbol.name()?.split_once(r#""name":""#) else { continue };
        let name = fields
            .strip_suffix(r#"","ignored":false,"should_panic":false}"#)
            .with_context(|| format!("only a plain #[test] runs here, not {fields}"))?;
        let entry = section.data_range(symbol.address(), 4)?.context("a test has no address")?;
        tests.push((name.to_owned(), u32::from_le_bytes(entry.try_into()?)));
    }
    ensure!(!tests.is_empty(), "the image has no tests");
    tests.sort();
    Ok(tests)
}

impl Machine {
    /// Boots the image into one test, and returns its output unless it passes.
    fn failure(&self, image: &Path, entry: u32) -> Result<Option<String>> {
        let mut log = tempfile::tempfile()?;
        let mut qemu = install::program(self.qemu, self.qemu, "qemu")?;
        qemu.args(self.options).args(["-display", "none", "-kernel"]).arg(image);
        qemu.arg("-semihosting-config").arg(format!("enable=on,arg=run_addr,arg={entry}"));
        qemu.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);

        let (mut qemu, start) = (qemu.spawn()?, Instant::now());
        while qemu.try_wait()?.is_none() {
            if start.elapsed() > PATIENCE {
                writeln!(log, "hung: still running after {PATIENCE:?}")?;
                qemu.kill()?;
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        if qemu.wait()?.success() {
            return Ok(None);
        }
        let mut report = Vec::new();
        log.rewind()?;
        log.read_to_end(&mut report)?;
        Ok(Some(String::from_utf8_lossy(&report).into_owned()))
    }
}
