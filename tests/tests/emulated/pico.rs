use std::sync::LazyLock;

use gridfall_app::Key;
use gridfall_core::Pos;
use gridfall_tests::emulator::{Probe, Rp2040};
use gridfall_tests::handheld::{Device, Player};
use gridfall_tests::screen::Screen;
use gridfall_xtask::{Image, PICO};

static IMAGE: LazyLock<Image> = LazyLock::new(|| PICO.build().unwrap());

struct Pico {
    chip: Rp2040,
    probe: Probe,
}

impl Pico {
    fn boot() -> Self {
        Self { chip: Rp2040::boot(&IMAGE.packed), probe: Probe::new(&IMAGE.elf) }
    }
}

impl Device for Pico {
    fn set(&mut self, key: Key, is_down: bool) {
        use Key::*;
        let pins = [(Up, 2), (Down, 18), (Left, 16), (Right, 20), (Centre, 3)];
        let mut pins = pins.into_iter().chain([(A, 15), (B, 17), (X, 19), (Y, 21)]);
        let (_, pin) = pins.find(|pair| pair.0 == key).unwrap();
        self.chip.ask(&format!("key {pin} {}", u8::from(is_down)));
    }

    fn wait(&mut self, ms: u32) {
        self.chip.ask(&format!("run {ms}"));
    }

    fn screen(&mut self) -> Screen {
        self.chip.screen()
    }

    fn log(&mut self) -> Vec<String> {
        self.probe.log(&mut self.chip)
    }
}

/// Leaves a PNG beside the image, at twice the size.
fn save(name: &str, screen: &Screen) {
    screen.save(&IMAGE.packed.with_file_name(format!("pico-{name}.png")), 2);
}

#[test]
fn a_whole_game_matches_the_engine_within_the_ram_budget() {
    let mut pico = Pico::boot();
    pico.wait(700);
    save("title", &pico.screen());
    let mut player = Player::start(pico);
    player.tour().iter().for_each(|(name, screen)| save(name, screen));

    let Pico { chip, probe } = &mut player.device;
    let stack = probe.peak_stack(chip);
    println!("pico: peak stack {stack} bytes");
    assert!(IMAGE.ram + stack <= PICO.ram_budget);
    assert_eq!(probe.symbol("__rust_alloc"), None);
}

#[test]
fn it_sleeps_while_idle_and_shows_a_cursor_move_soon() {
    let mut player = Player::start(Pico::boot());
    let pico = &mut player.device;
    let before = pico.chip.counts();
    pico.wait(2000);
    let idle = pico.chip.counts();
    let asleep = (idle.asleep - before.asleep) as f64 / (idle.now - before.now) as f64;
    assert!(asleep >= 0.95 && idle.pixels == before.pixels);

    pico.tap(Key::Up);
    let moved = pico.chip.counts();
    let latency = (moved.last_spi_byte - idle.now) as f64 / 1e6;
    println!("pico: asleep {:.1}%, cursor shown in {latency:.1} ms", asleep * 100.0);
    assert!(latency <= 50.0);
    assert_eq!(moved.pixels - idle.pixels, 2 * 26 * 26, "only two tiles change");
    player.cursor = Pos::new(7, 0);
    player.check(&[]);

    // Also while gems are falling.
    player.press_swap(player.game.board().legal_moves().last().unwrap());
    player.device.wait(300);
    player.device.set(Key::Up, true);
    player.device.wait(50);
    let above = Pos::new((player.cursor.row + 7) % 8, player.cursor.col);
    assert_eq!(player.device.screen().marks()[0], [above]);
}

#[test]
fn a_log_that_nobody_reads_does_not_block() {
    let mut player = Player::start(Pico::boot());
    // As a probe leaves it: blocking mode, in the up channel's flags.
    let flags = player.device.probe.symbol("_SEGGER_RTT").unwrap() + 44;
    player.device.chip.ask(&format!("write {flags} 2"));
    // Far more than the log's 1 KB.
    (0..120).for_each(|_| player.device.tap(Key::X));
    player.device.tap(Key::Right);
    assert_eq!(player.device.screen().marks()[0], [Pos::new(0, 1)]);
}

#[test]
fn a_panic_is_logged_and_restarts_the_board() {
    let mut pico = Player::start(Pico::boot()).device;
    // Zeroed RAM serves as a source location with an empty file name.
    let (panic, location) = (pico.probe.symbol("panic_bounds_check").unwrap(), 0x2002_0000);
    (0..4).for_each(|i| drop(pico.chip.ask(&format!("write {} 0", location + 4 * i))));
    pico.chip.ask(&format!("call {panic} 9 8 {location}"));
    pico.wait(10);
    assert_eq!(pico.log(), ["panic at :0: index out of bounds: the len is 8 but the index is 9"]);
    pico.wait(1200);
    assert_eq!(pico.chip.counts().resets, 1);
    assert!(pico.screen().says("Press A to play"));
}
