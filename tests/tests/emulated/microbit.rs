use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use gridfall_tests::console::{self, Device};
use gridfall_tests::emulator::{Memory, Probe};
use gridfall_tests::pty::Pty;
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN, moves};
use gridfall_xtask::{Image, MICROBIT, Microbit, Press};
use object::{Object, ObjectSection, SectionKind};

static IMAGE: LazyLock<Image> = LazyLock::new(|| MICROBIT.build().unwrap());

struct InQemu {
    board: Microbit,
    probe: Probe,
}

fn with_board(test: impl FnOnce(&mut InQemu)) {
    // QEMU's own seed fixes what the chip's random generator gives, and so the deal.
    let board = Microbit::boot(&IMAGE.packed, &["-seed", "1"]).unwrap();
    let mut device = InQemu { board, probe: Probe::new(&IMAGE.elf) };
    test(&mut device);
    let stack = device.probe.peak_stack(&mut device.board);
    println!("microbit-v1: peak stack {stack} bytes");
    assert!(IMAGE.ram + stack <= MICROBIT.ram_budget);
    assert_eq!(device.probe.symbol("__rust_alloc"), None);
}

impl Device for InQemu {
    fn send(&mut self, bytes: &[u8]) {
        self.board.send(bytes).unwrap();
    }

    fn read(&mut self, is_all: &dyn Fn(&str) -> bool) -> String {
        let mut text = String::new();
        while !is_all(&text) {
            let bytes = self.board.output.recv_timeout(Duration::from_secs(30));
            text += str::from_utf8(&bytes.unwrap_or_else(|_| panic!("only {text:?}"))).unwrap();
        }
        text
    }

    fn pause(&mut self, ms: u64) {
        // QEMU may still be feeding the board what was sent.
        std::thread::sleep(Duration::from_millis(ms + 1000));
        self.leds();
    }

    fn press(&mut self, button: char) {
        let presses = [Press::A, Press::B, Press::HoldA, Press::HoldB];
        self.board.press(presses["abAB".find(button).unwrap()]).unwrap();
    }

    fn leds(&mut self) -> String {
        // The first look lets the firmware finish what it was doing.
        self.board.leds().and_then(|_| self.board.leds()).unwrap().join(" ")
    }

    fn log(&mut self) -> Vec<String> {
        self.probe.log(&mut self.board)
    }
}

#[test]
fn the_samples_and_random_cases_over_the_serial_port() {
    with_board(console::answers_as_the_judge);
}

#[test]
fn the_samples_through_the_button_pins() {
    with_board(console::plays_the_samples_by_button);
}

#[test]
fn recovery_after_garbage_and_a_grid_too_large() {
    with_board(console::recovers_from_bad_input);
}

#[test]
fn a_seed_gives_the_hosts_game() {
    with_board(|device| console::plays_its_seed(device, moves::to_a_cascade));
}

#[test]
fn the_uarts_error_event_spoils_the_case() {
    const EVENTS_ERROR: u32 = 0x4000_2124;
    with_board(|device| {
        device.exchange(&DIAMOND_IN[..120], "Ok!\n");
        device.board.write(EVENTS_ERROR, 1);
        let error = "error: bytes were lost to an overrun or to noise on the line\r\n";
        device.exchange(&DIAMOND_IN[120..], error);
        device.pause(1000);
        device.exchange(DIAMOND_IN, DIAMOND_ANS);
    });
}

#[test]
fn the_hex_holds_the_elfs_bytes_at_their_addresses() {
    let mut flashed = BTreeMap::new();
    let hex = std::fs::read_to_string(&IMAGE.packed).unwrap();
    for line in hex.strip_suffix(":00000001FF\n").unwrap().lines() {
        let record = gridfall_tests::emulator::unhex(&line[1..]);
        assert_eq!(record.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)), 0);
        let [len, high, low, 0, ref data @ .., _] = record[..] else { panic!("{line}") };
        assert_eq!(usize::from(len), data.len());
        flashed.extend((u64::from(u16::from_be_bytes([high, low]))..).zip(data.iter().copied()));
    }

    let (elf, mut expected) = (std::fs::read(&IMAGE.elf).unwrap(), BTreeMap::new());
    for section in object::File::parse(&*elf).unwrap().sections() {
        let address = match section.kind() {
            SectionKind::Text | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => {
                section.address()
            }
            // Start-up copies it from here to RAM.
            SectionKind::Data => Probe::new(&IMAGE.elf).symbol("__sidata").unwrap().into(),
            _ => continue,
        };
        expected.extend((address..).zip(section.data().unwrap().iter().copied()));
    }
    assert!(flashed == expected && flashed.len() as u64 == IMAGE.flash);
}

#[test]
fn cargo_firmware_run_stands_in_for_a_board() {
    LazyLock::force(&IMAGE);
    let mut pty = Pty::spawn(Command::new(env!("CARGO")).args(["firmware", "run"]));
    pty.wait_for("Esc quits");
    pty.type_keys(&DIAMOND_IN[..80]);
    pty.wait_for("Ok!");
    // Down, down, down, right, right, up, down.
    pty.type_keys(&String::from_iter("BBBCCAB".chars().map(|key| format!("\x1b[{key}"))));
    pty.wait_for("Ok! (it makes a run of 3 Y");
    pty.wait_for("# . # . .");
    pty.type_keys("\x1b");
    assert_eq!(pty.finish_restored(), 0);
}
