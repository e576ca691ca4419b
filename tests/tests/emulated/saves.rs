//! Each shipped image keeps its games through power-off.

use gridfall_app::{Key, Store};
use gridfall_core::Pos;
use gridfall_core::diamond::Game;
use gridfall_core::play::{Command, DefaultModes, Midend, Mode, Modes};
use gridfall_tests::console::{self, Device as _, board_on};
use gridfall_tests::handheld::{self, Device as _};
use gridfall_tests::mock::Flash;
use gridfall_tests::modes::OnLeds;
use gridfall_tests::{leds, moves};
use gridfall_xtask::emulator::{Emulator, Pico, read_saves};
use gridfall_xtask::{PICO, PICO2};

use crate::rig::{self, Rig};

/// Someone who plays one kind of board, and checks it against the engine.
trait Owner {
    fn rig(&mut self) -> &mut Rig<impl Emulator>;
    /// Plays until at least `saves` saves are made, and returns the best score.
    fn play(&mut self, saves: usize) -> u32;
    /// Finds the game again after power-on, with no new seed logged.
    fn resume(&mut self);
}

fn keeps_its_game<M: Modes>(owner: &mut impl Owner, mode: Mode) {
    let mut best = 0;
    // The second life fills more than a sector.
    for saves in [1, 17, 1] {
        best = owner.play(saves).max(best);
        let rig = owner.rig();
        let (mut flash, mut midend) = (Flash::<1024>::new(0), Midend::<M>::new());
        flash.bytes = read_saves(&mut rig.chip, rig.board).unwrap();
        assert!(
            flash.bytes.chunks(256).filter(|slot| slot[12..].starts_with(b"GF")).count() >= saves
        );
        let range = 0..flash.bytes.len() as u32;
        Store::open_in(flash, range, |save| midend.load(save).is_ok()).unwrap();
        midend.command(Command::Deal(mode, 0), 0, &mut drop);
        assert!(best > 0 && midend.view().best == Some(best));

        rig.check_ram();
        rig.chip.power_cycle().unwrap();
        owner.resume();
    }
}

impl Owner for handheld::Player<Rig<Pico>> {
    fn rig(&mut self) -> &mut Rig<impl Emulator> {
        &mut self.device
    }

    fn play(&mut self, saves: usize) -> u32 {
        let swap = self.game.board().hint().unwrap();
        for _ in 0..saves / 2 {
            self.press_swap(swap);
            self.device.tap(Key::Y);
            self.game.undo();
            self.device.wait(100);
            handheld::Device::log(&mut self.device);
        }
        self.swap(swap);
        self.game.score()
    }

    fn resume(&mut self) {
        self.device.wait(700);
        assert!(self.device.still_screen().says(&format!("best {}", self.game.score())));
        self.device.tap(Key::A);
        self.device.wait(400);
        self.cursor = Pos::default();
        self.check(&[]);

        // The first erase comes with the first save, and the tap on undo falls wholly inside it.
        let swap = self.game.board().hint().unwrap();
        let way = if swap.0.row == swap.1.row { Key::Right } else { Key::Down };
        self.go_to(swap.0);
        let pico = &mut self.device;
        pico.tap(Key::Centre);
        pico.set(way, true);
        pico.wait(30);
        pico.set(way, false);
        let mut is_erasing = |_| {
            pico.wait(1);
            pico.chip.is_erasing().unwrap()
        };
        assert!((0..100).any(&mut is_erasing));
        for is_down in [true, false] {
            pico.set(Key::Y, is_down);
            pico.wait(15);
        }
        assert!(pico.chip.is_erasing().unwrap());
        let mut log = moves::play_logged(&mut self.game.clone(), swap);
        log.extend(["undo".into(), format!("score {}", self.game.score())]);
        self.check(&log);
    }
}

/// The LEDs' game, and the Classic game beside it.
struct OnMicrobit<'a, E: Emulator>(leds::Player<'a, Rig<E>>, Game);

impl<E: Emulator> Owner for OnMicrobit<'_, E> {
    fn rig(&mut self) -> &mut Rig<impl Emulator> {
        self.0.device
    }

    fn play(&mut self, saves: usize) -> u32 {
        console::Device::log(self.0.device);
        for _ in 0..saves / 2 {
            self.0.device.screen_after("&");
            self.0.device.press('&');
            assert_eq!(console::Device::log(self.0.device), ["playing Classic", "playing LEDs"]);
        }
        assert!(self.0.play_best().is_empty());
        self.0.score as u32
    }

    fn resume(&mut self) {
        let Self(player, classic) = self;
        player.device.pause(1200);
        player.cursor = Pos::default();
        player.check_board();
        let screen = player.device.screen_after("&");
        assert_eq!(board_on(&screen), classic.board().to_string());
        assert!(screen.starts_with(&format!("Score {} ", classic.score())));
        player.device.press('&');
        assert_eq!(
            console::Device::log(player.device),
            ["playing Classic", "playing LEDs"].repeat(2)
        );
    }
}

fn on_a_microbit(mut rig: Rig<impl Emulator>) {
    let player = leds::Player::new(&mut rig);
    let mut classic = Game::standard(player.game.seed().unwrap());
    let swap = classic.board().hint().unwrap();
    player.device.screen_after(&format!("&{}", console::buttons_for(Pos::default(), swap)));
    player.device.press('&');
    classic.play(swap);
    keeps_its_game::<OnLeds>(&mut OnMicrobit(player, classic), Mode::Leds);
}

#[test]
fn on_a_pico() {
    keeps_its_game::<DefaultModes>(&mut handheld::Player::start(rig::pico(&PICO)), Mode::Classic);
}

#[test]
fn on_a_pico2() {
    keeps_its_game::<DefaultModes>(&mut handheld::Player::start(rig::pico(&PICO2)), Mode::Classic);
}

#[test]
fn on_a_microbit_v1() {
    on_a_microbit(rig::microbit_v1());
}

#[test]
fn on_a_microbit_v2() {
    on_a_microbit(rig::microbit_v2());
}
