//! A move is saved within seconds, or the player can see that it is not.

use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use embassy_futures::select::{Either, select};
use embassy_futures::yield_now;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use embedded_storage_async::nor_flash as awaited;
use gridfall_app::Key::*;
use gridfall_app::{AsyncStore, Command, Handheld, Micros, Mode, Store};
use gridfall_core::Pos;
use gridfall_core::diamond::Swap;
use gridfall_core::play::{Classic, Leds, Levels, Midend};
use gridfall_tests::console::Device as _;
use gridfall_tests::handheld::Device as _;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::modes::board;
use gridfall_tests::screen::Screen;
use gridfall_tests::{DIAMOND_IN, leds};

use super::on_host::console;
use super::on_host::handheld::{Chip, NINE, OnHost};

/// The score that the next power-on would find.
fn saved_score<const SECTOR: usize>(chip: &Shared<Flash<SECTOR>>) -> u32 {
    let mut midend = Midend::<(Levels, Classic, Leds)>::new();
    let range = 0..chip.capacity() as u32;
    Store::open_in(chip.clone(), range, |save| midend.load(save).is_ok()).unwrap();
    midend.view().score
}

fn playing(chip: &Chip) -> OnHost {
    let mut device = OnHost::wired(NINE, Screen::default(), chip);
    device.run(50);
    device.firmware.command(Command::Deal(Mode::Classic, 8), device.now, drop);
    device
}

/// Makes a move, or takes one back if none is left, and gives the board a moment.
fn make_a_move(device: &mut OnHost) {
    let commands = match board::<8>(&device.view()).hint() {
        Some(Swap(from, to)) => [Command::Point(from), Command::Point(to), Command::Skip],
        None => [Command::Undo, Command::Skip, Command::Skip],
    };
    commands.into_iter().for_each(|command| device.firmware.command(command, device.now, drop));
    device.skip(5);
}

#[test]
fn a_stuck_key_stops_no_save() {
    let chip = Shared::new(Flash::new(4));
    let mut device = playing(&chip);
    device.set_key(X, true);
    device.run(600);
    for _ in 0..40 {
        make_a_move(&mut device);
        let score = if device.view().has_ended { 0 } else { device.view().score };
        assert_eq!(saved_score(&chip), score);
    }
}

#[test]
fn a_key_that_chatters_holds_a_save_up_for_a_second_at_most() {
    let chip = Shared::new(Flash::new(4));
    let mut device = playing(&chip);
    device.set_key(B, true);
    make_a_move(&mut device);
    for turn in 0..70 {
        device.set_key(B, turn % 2 == 1);
        device.run(if turn % 2 == 1 { 25 } else { 5 });
    }
    assert!(saved_score(&chip) > 0);
}

#[test]
fn a_busy_line_holds_a_save_up_for_a_second_at_most() {
    let chip = Shared::new(Flash::new(8));
    let mut device = console::boot_with(&chip, 7);
    let mut player = leds::Player::new(&mut device);
    player.device.send(&b"\n".repeat(1_000_000));
    for _ in 0..10 {
        player.play_best();
        assert_eq!(saved_score(&chip), player.score as u32);
    }
}

#[test]
fn a_failed_save_is_made_good_with_no_further_move_once_the_flash_works_again() {
    let chip = Shared::new(Flash::new(4));
    chip.0.borrow_mut().refuse_erase = vec![0, 1, 2, 3];
    let mut device = playing(&chip);
    make_a_move(&mut device);
    device.run(1000);
    let screen = device.still_screen();
    assert!(screen.says("Not saving") && !screen.board().contains('?'), "it covers no gem");
    chip.0.borrow_mut().refuse_erase.clear();
    device.run(5000);
    assert!(!device.still_screen().says("Not saving"));
    assert_eq!(saved_score(&chip), device.view().score);
}

#[test]
fn a_power_on_with_no_key_erases_nothing() {
    let chip = Shared::new(Flash::new(4));
    let mut device = OnHost::wired(NINE, Screen::default(), &chip);
    device.send(DIAMOND_IN, 5000);
    assert_eq!(chip.0.borrow().erases, [0; 4]);

    let chip = Shared::new(Flash::new(8));
    let mut device = console::boot_with(&chip, 1);
    device.send(DIAMOND_IN.as_bytes());
    device.pause(5000);
    assert_eq!(chip.0.borrow().erases, [0; 8]);
}

/// A flash that takes a number of polls for each job, as one behind DMA does.
struct Slow(Chip);

async fn polls(count: u32) {
    for _ in 0..count {
        yield_now().await;
    }
}

impl ErrorType for Slow {
    type Error = NorFlashErrorKind;
}

impl awaited::ReadNorFlash for Slow {
    const READ_SIZE: usize = 4;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        assert!(offset.is_multiple_of(4) && bytes.len().is_multiple_of(4));
        polls(1).await;
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl awaited::NorFlash for Slow {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 4096;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        polls(40).await;
        self.0.erase(from, to)
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        polls(2).await;
        self.0.write(offset, bytes)
    }
}

/// The `beside` of the crate's front page. Each poll takes 5 ms, and Right is down from the
/// tenth to the twentieth.
async fn beside_a_tap<T>(
    handheld: &mut Handheld,
    now: &Cell<Micros>,
    job: impl Future<Output = T>,
) -> T {
    let start = now.get();
    let read_keys = async {
        loop {
            let is_down = (50_000..100_000).contains(&(now.get() - start));
            handheld.read_keys(|key| key == Right && is_down, now.get(), drop);
            yield_now().await;
        }
    };
    let (Either::First(done) | Either::Second(done)) = select(job, read_keys).await;
    done
}

#[test]
fn a_key_that_is_tapped_during_an_awaited_save_or_flush_counts() {
    let (chip, now) = (Shared::new(Flash::new(2)), Cell::new(0));
    let mut handheld = Handheld::for_keys(NINE, &Screen::default()).unwrap();
    let mut program = pin!(async {
        let store = AsyncStore::open_in(Slow(chip.clone()), 0..8192, |_| false).await;
        handheld.command(Command::Deal(Mode::Levels, 42), now.get(), drop);
        let (mut store, save) = (store.unwrap(), handheld.take_save().unwrap());
        beside_a_tap(&mut handheld, &now, store.save(&save)).await.unwrap();
        assert_eq!(handheld.view().cursor, Pos::new(0, 1));

        let flush = polls(30);
        beside_a_tap(&mut handheld, &now, flush).await;
        assert_eq!(handheld.view().cursor, Pos::new(0, 2));

        let mut woken = Handheld::for_keys(NINE, &Screen::default()).unwrap();
        AsyncStore::open_in(Slow(chip.clone()), 0..8192, |save| woken.restore(save)).await.unwrap();
        assert_eq!(woken.view().seed, Some(42));
    });
    while program.as_mut().poll(&mut Context::from_waker(Waker::noop())) == Poll::Pending {
        now.set(now.get() + 5000);
    }
}

#[test]
fn no_save_goes_by_in_full_at_the_first_pause_however_quickly_the_buttons_came() {
    for is_readable in [true, false] {
        let chip = Shared::new(Flash::new(8));
        chip.0.borrow_mut().refuse_erase = (0..8).collect();
        if !is_readable {
            chip.0.borrow_mut().unreadable = (0..8192).step_by(4).collect();
        }
        let mut device = console::boot_with(&chip, 7);
        for _ in 0..20 {
            device.press('a');
            device.pause(300);
        }
        let seen = Vec::from_iter((0..70).map(|_| (device.pause(100), device.leds()).1));
        assert!(seen.contains(&"##... #.#.# #.#.# #.#.# #.#..".into()), "{seen:#?}");
    }
}

#[test]
fn a_handheld_whose_flash_cannot_be_read_says_that_it_is_not_saving() {
    let mut flash = Flash::<1024>::new(2);
    flash.unreadable = (0..2048).step_by(4).collect();
    let mut handheld = Handheld::for_keys(NINE, &Screen::default()).unwrap();
    assert!(handheld.load_from(flash, 0..2048).is_err() && handheld.view().is_saving_failed);
}

#[test]
fn a_key_that_goes_down_between_a_poll_and_an_erase_puts_the_erase_off() {
    let chip = Shared::new(Flash::<4096>::new(2));
    let mut handheld = Handheld::for_keys(NINE, &Screen::default()).unwrap();
    let mut store = handheld.load_from(chip.clone(), 0..8192).unwrap();
    handheld.command(Command::Deal(Mode::Classic, 1), 0, drop);
    for (is_pressed, erases) in [(true, [0, 0]), (false, [1, 0])] {
        assert!(handheld.keep(&mut store, |key| key == Up && is_pressed, drop));
        assert_eq!(chip.0.borrow().erases, erases);
    }
}
