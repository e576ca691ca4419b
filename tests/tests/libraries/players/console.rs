//! The serial console on the host, on a line that is paced at 115200 baud.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use embedded_io::{ErrorType, Read, ReadReady, Write};
use gridfall_app::{Console, Micros, Overrun, SerialQueues};
use gridfall_tests::console::{self, Device};
use gridfall_tests::mock::{Pin, log_line};
use gridfall_tests::*;

const BYTE_TIME: Micros = 87;

/// A line with no flow control: each tick, one byte passes each way, ready or not.
#[derive(Default)]
struct Line {
    queues: SerialQueues,
    input: VecDeque<u8>,
    output: String,
    now: Micros,
}

impl Line {
    fn tick(&mut self) {
        self.now = self.now.wrapping_add(BYTE_TIME);
        self.input.pop_front().into_iter().for_each(|byte| self.queues.receive(Ok(byte)));
        self.output.extend(self.queues.next_to_send().map(char::from));
    }
}

struct Port(Rc<RefCell<Line>>);

impl ErrorType for Port {
    type Error = Overrun;
}

impl ReadReady for Port {
    fn read_ready(&mut self) -> Result<bool, Overrun> {
        Ok(self.0.borrow().queues.is_readable())
    }
}

impl Read for Port {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Overrun> {
        self.0.borrow_mut().queues.read(bytes)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Overrun> {
        let mut line = self.0.borrow_mut();
        while line.queues.write(&bytes[..1]) == 0 {
            line.tick();
        }
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), Overrun> {
        unreachable!()
    }
}

struct OnHost {
    firmware: Console<'static, Pin, Port>,
    line: Rc<RefCell<Line>>,
    buttons: [Pin; 2],
    log: Vec<String>,
}

fn boot() -> OnHost {
    // The clock wraps in the first seconds.
    let line = Rc::new(RefCell::new(Line { now: Micros::MAX - 700_000, ..Line::default() }));
    let (buttons, mut log) = (<[Pin; 2]>::default(), Vec::new());
    let (port, chain) = (Port(line.clone()), Box::leak(Box::default()));
    let firmware = Console::new(port, buttons.clone(), chain, 42, |note| log.push(log_line(note)));
    let mut device = OnHost { firmware, line, buttons, log };
    device.pause(20);
    device
}

impl OnHost {
    fn tick(&mut self) {
        self.line.borrow_mut().tick();
        let now = self.line.borrow().now;
        while self.firmware.poll(now, |note| self.log.push(log_line(note))).unwrap() {}
    }
}

impl Device for OnHost {
    fn send(&mut self, bytes: &[u8]) {
        self.line.borrow_mut().input.extend(bytes);
    }

    fn read(&mut self, is_all: &dyn Fn(&str) -> bool) -> String {
        let is_done = (0..1_000_000).any(|_| {
            self.tick();
            let line = self.line.borrow();
            line.input.is_empty() && line.queues.is_flushed() && is_all(&line.output)
        });
        assert!(is_done, "it wrote only {:?}", self.line.borrow().output);
        std::mem::take(&mut self.line.borrow_mut().output)
    }

    fn pause(&mut self, ms: u64) {
        (0..ms * 1000 / u64::from(BYTE_TIME)).for_each(|_| self.tick());
    }

    fn press(&mut self, button: char) {
        let ms = if "AB@".contains(button) { 520 } else { 30 };
        for (is_down, ms) in [(true, ms), (false, 30)] {
            for (pin, own) in self.buttons.iter().zip(["aA&@", "bB&@"]) {
                pin.0.set(is_down && own.contains(button));
            }
            self.pause(ms);
        }
    }

    fn leds(&mut self) -> String {
        let row = |leds: [u8; 5]| {
            String::from_iter(leds.map(|led| b".++++++++#"[usize::from(led)] as char))
        };
        self.firmware.glow().map(row).join(" ")
    }

    fn log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }
}

#[test]
fn cases_back_to_back_at_full_line_rate() {
    console::answers_as_the_judge(&mut boot());
}

#[test]
fn the_samples_by_button() {
    console::plays_the_samples_by_button(&mut boot());
}

#[test]
fn recovery_after_bad_input() {
    console::recovers_from_bad_input(&mut boot());
}

#[test]
fn a_whole_game_and_then_another() {
    let mut device = boot();
    console::plays_its_seed(&mut device, moves::to_the_end);
    assert!(device.screen_after("B").starts_with("Score 0"));
    console::plays_its_seed(&mut device, moves::to_a_cascade);
}

#[test]
fn a_slow_typist_at_a_terminal_gets_crlf() {
    let mut device = boot();
    for byte in DOMINO_IN.replace('\n', "\r").bytes() {
        device.send(&[byte]);
        device.pause(3000);
    }
    device.exchange("", &DOMINO_ANS.replace('\n', "\r\n"));
    device.exchange(&DIAMOND_IN.replace('\n', "\r\n"), DIAMOND_ANS);
}

#[test]
fn each_of_several_files_may_have_a_mark_a_heading_and_an_end() {
    let mut device = boot();
    for (input, answer) in [(DOMINO_IN, DOMINO_ANS), (DIAMOND_IN, DIAMOND_ANS)] {
        device.exchange(&format!("\u{feff}Sample Input\n\n{}\x04", input.trim_end()), answer);
        device.send(b"\x1a\r\n \t\r\n\n");
    }
    let cut_off =
        "line 1, column 2 of the case: expected the number of columns, found the end of the input";
    device.exchange("2\x04", &format!("error: {cut_off}\r\n"));
}

#[test]
fn a_press_does_not_draw_into_arriving_text() {
    let mut device = boot();
    device.send(DIAMOND_IN.repeat(50).as_bytes());
    device.press('a');
    let output = device.read(&|text| text.ends_with("\x1b[J"));
    assert!(output.starts_with(&format!("{}\x1b[H", DIAMOND_ANS.repeat(50))));
}

#[test]
fn an_overrun_is_one_error_after_right_answers_only() {
    // Answers that end in CRLF are longer than these cases, so the queues must fill.
    let (mut device, rows) = (boot(), "X\r".repeat(32));
    device.send(format!("32 1\r{rows}1 1 S\r").repeat(400).as_bytes());
    device.pause(8000);
    let output = device.read(&|_| true);
    let (answers, error) = output.split_once("error: ").unwrap();
    assert_eq!(error, "bytes were lost to an overrun or to noise on the line\r\n");
    assert!(answers.split("\r\n\r\n").all(|grid| grid.trim() == "S\r\n".repeat(32).trim()));
    device.exchange(DIAMOND_IN, DIAMOND_ANS);
}

#[test]
fn help() {
    console::helps_when_asked(&mut boot());
}

fn boot_on_leds() -> OnHost {
    let mut device = boot();
    let now = device.line.borrow().now;
    device.firmware.start_led_game(7, now, |note| device.log.push(log_line(note)));
    device
}

#[test]
fn the_led_game_beside_the_console() {
    leds::plays_by_itself_and_shares_the_buttons(&mut boot_on_leds());
}

#[test]
fn the_led_game_ends_after_twenty_moves_and_scrolls_its_score() {
    let mut device = boot_on_leds();
    let mut player = leds::Player::new(&mut device);
    (0..19).for_each(|_| assert!(player.play_best().is_empty()));
    assert_eq!(player.play_best(), ["game over"]);
    let score = player.score;

    // The right-hand column, as it goes by.
    device.pause(1000);
    let mut rows = [const { String::new() }; 5];
    for _ in 0..36 {
        rows.iter_mut().zip(device.leds().split(' ')).for_each(|(row, leds)| *row += &leds[4..]);
        device.pause(150);
    }
    let picture = [".#..###.###", "##....#.#..", ".#..###.###", ".#..#.....#", "###.###.###"];
    let is_at = |at| rows.iter().zip(picture).all(|(row, digits)| row[at..].starts_with(digits));
    assert!(score == 125 && (0..25).any(is_at), "{score} {rows:#?}");

    device.press('a');
    assert_eq!(leds::Player::new(&mut device).play_best(), [""; 0]);
}

#[test]
fn swaps_and_waves_beep_unless_both_buttons_were_held() {
    let mut device = boot_on_leds();
    let mut player = leds::Player::new(&mut device);
    for is_muted in [false, true, false] {
        player.start_swap(player.game.board().hint().unwrap());
        let listen = |_| (player.device.firmware.tone(), player.device.pause(20)).0;
        let mut tones = Vec::from_iter((0..1000).map(listen));
        tones.dedup();
        if is_muted {
            assert_eq!(tones, [None]);
        } else {
            assert_eq!(tones[..4], [Some(880), None, Some(1047), None]);
            assert_eq!(tones.last(), Some(&None));
        }
        player.device.press('@');
        assert_eq!(player.device.log().len(), 1, "its score, and no move");
    }
}
