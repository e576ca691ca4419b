//! Records the LED pins during a few moves, as `target/firmware/microbit.gif`.

use std::fs::File;

use gridfall_app::Key;
use gridfall_tests::console::Device;
use gridfall_tests::leds::Player;
use gridfall_xtask::MICROBIT;
use gridfall_xtask::emulator::{Emulator, Qemu};

use crate::rig::{self, Rig};

/// Two rows of 6 ms pass, and then a sample takes three.
const FRAME_MS: u64 = 30;
const CELL: usize = 40;

struct Filmed {
    rig: Rig<Qemu>,
    frames: Vec<String>,
}

impl Device for Filmed {
    fn pause(&mut self, ms: u64) {
        (0..ms.div_ceil(FRAME_MS)).for_each(|_| drop(self.leds()));
    }

    /// At a person's pace.
    fn press(&mut self, button: char) {
        let key = if "aA".contains(button) { Key::A } else { Key::B };
        let times = if button.is_uppercase() { [570, 60] } else { [90, 390] };
        for (is_down, ms) in [true, false].into_iter().zip(times) {
            self.rig.chip.set_key(key, is_down).unwrap();
            self.pause(ms);
        }
    }

    fn leds(&mut self) -> String {
        self.rig.chip.run(11).unwrap();
        self.frames.push_mut(self.rig.chip.look().unwrap().leds().unwrap().join(" ")).clone()
    }

    fn log(&mut self) -> Vec<String> {
        self.rig.log()
    }

    fn send(&mut self, bytes: &[u8]) {
        self.rig.send(bytes);
    }

    fn read(&mut self, is_all: &dyn Fn(&str) -> bool) -> String {
        self.rig.read(is_all)
    }
}

#[test]
fn a_few_moves_at_a_persons_pace() {
    let mut film = Filmed { rig: rig::microbit_v1(), frames: Vec::new() };
    let mut player = Player::new(&mut film);
    player.play_best();
    player.check_board();
    player.play_illegal();
    player.play_best();
    player.check_board();

    let file = File::create(rig::image(&MICROBIT).packed.with_file_name("microbit.gif")).unwrap();
    let palette = [[16, 16, 20], [44, 40, 42], [140, 24, 20], [255, 96, 72]];
    let side = 5 * CELL as u16;
    let mut gif = gif::Encoder::new(file, side, side, palette.as_flattened()).unwrap();
    gif.set_repeat(gif::Repeat::Infinite).unwrap();
    for alike in film.frames.chunk_by(|a, b| a == b) {
        let pixel = |i: usize| {
            let (x, y) = (i % (5 * CELL), i / (5 * CELL));
            let is_on_led = (12..28).contains(&(x % CELL)) && (7..33).contains(&(y % CELL));
            let led = char::from(alike[0].as_bytes()[y / CELL * 6 + x / CELL]);
            if is_on_led { 1 + ".+#".find(led).unwrap() as u8 } else { 0 }
        };
        let pixels = Vec::from_iter((0..25 * CELL * CELL).map(pixel));
        let frame = gif::Frame::from_indexed_pixels(side, side, pixels, None);
        let delay = (alike.len() as u64 * FRAME_MS).div_ceil(10) as u16;
        gif.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
}
