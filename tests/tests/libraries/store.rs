//! The store, on flash that loses power and wears out.

use std::ops::Range;

use gridfall_app::{Store, StoreError};
use gridfall_core::play::{Command, Midend, Mode, Save};
use gridfall_core::save::UNREADABLE;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::saves::sealed;
use gridfall_tests::{Dice, rounds};

fn save(seed: usize) -> Save {
    let mut midend: Midend = Midend::new();
    midend.command(Command::Deal(Mode::Classic, seed as u32), 0, &mut drop);
    midend.save()
}

/// Stands for a save of any length: `number` again and again, and a checksum.
pub fn bytes(number: u32, len: usize) -> Vec<u8> {
    sealed(&Vec::from_iter(number.to_le_bytes().into_iter().cycle().take(len - 4)))
}

/// Gives the newest of such saves, whatever its contents.
pub fn power_on<const SECTOR: usize>(
    chip: &Shared<Flash<SECTOR>>,
) -> (Store<Shared<Flash<SECTOR>>>, Option<Vec<u8>>) {
    let (range, mut loaded) = (0..chip.0.borrow().bytes.len() as u32, None);
    let store = Store::open_in(chip.clone(), range, |save| {
        assert_eq!(sealed(&save[..save.len() - 4]), save, "only a whole save is offered");
        if save != UNREADABLE {
            loaded = Some(save.to_vec());
        }
        true
    });
    (store.unwrap(), loaded)
}

/// Powers on, and gives the save that the mid-end takes.
fn wake<const SECTOR: usize>(
    flash: &mut Flash<SECTOR>,
) -> (Store<&mut Flash<SECTOR>>, Option<Save>) {
    let (mut midend, mut is_loaded): (Midend, _) = (Midend::new(), false);
    let range = 0..flash.bytes.len() as u32;
    let store = Store::open_in(flash, range, |save| {
        is_loaded = midend.load(save).is_ok();
        is_loaded
    });
    (store.unwrap(), is_loaded.then(|| midend.save()))
}

fn keep<const SECTOR: usize>(store: &mut Store<&mut Flash<SECTOR>>, save: Save) -> bool {
    store.erase().is_ok() && store.save(&save).is_ok()
}

fn survives_cuts<const SECTOR: usize>(sectors: usize) {
    let (mut flash, mut kept, mut seed) = (Flash::<SECTOR>::new(sectors), None, 0);
    // A step is a word. Each life ends at its own step of an erase or a write, and most
    // make whole saves first.
    let (erase, write, mut dice) = (SECTOR / 4, 64, Dice::new(1));
    // The last save that succeeded, and those that were cut since.
    let (mut outcomes, mut may_load) = ([0; 2], vec![None]);
    // Fewer rounds are spread over the same steps.
    for cut in (0..10_000).step_by(10_000 / rounds(10_000)) {
        flash.steps_left = cut % (2 * erase + 2 * write) + write * dice.pick(&[0, 0, 7, 40]);
        let mut store = wake(&mut flash).0;
        let torn = loop {
            seed += 1;
            if !keep(&mut store, save(seed)) {
                break save(seed);
            }
            kept = Some(save(seed));
            may_load = vec![kept.clone()];
        };
        let woken = wake(&mut flash).1;
        may_load.push(Some(torn));
        assert!(may_load.contains(&woken), "after cut {cut}");
        outcomes[usize::from(woken == kept)] += 1;
        kept = woken;
    }
    assert!(seed > rounds(30_000), "only {seed} saves");
    assert!(outcomes.iter().all(|&count| count > rounds(50)), "{outcomes:?}");
}

#[test]
fn a_cut_at_any_step_leaves_the_last_good_save_or_a_later_one() {
    survives_cuts::<1024>(4);
    survives_cuts::<4096>(3);
    survives_cuts::<1024>(2);
}

#[test]
fn torn_saves_in_a_row_never_cost_the_last_whole_one() {
    let mut flash = Flash::<1024>::new(4);
    assert!(keep(&mut wake(&mut flash).0, save(0)));
    for seed in 1..40 {
        flash.steps_left = 1024 / 4 + 20;
        assert!(!keep(&mut wake(&mut flash).0, save(seed)));
        assert_eq!(wake(&mut flash).1, Some(save(0)));
    }
}

/// A save with one byte changed under a good checksum.
fn with_byte(at: usize, byte: u8) -> Save {
    let mut odd = save(2).to_vec();
    odd[at] = byte;
    Save::from_slice(&sealed(&odd[..odd.len() - 4])).unwrap()
}

#[test]
fn worn_sectors_are_passed_over_and_no_power_on_is_stale() {
    for (take_no_write, take_no_erase) in [(vec![1], vec![]), (vec![], vec![2]), (vec![0], vec![3])]
    {
        let mut flash = Flash::<4096>::new(4);
        flash.take_no_write = take_no_write;
        flash.take_no_erase = take_no_erase;
        for sitting in 0..rounds(200) {
            let mut store = wake(&mut flash).0;
            (0..10).for_each(|i| assert!(keep(&mut store, save(10 * sitting + i))));
            assert_eq!(wake(&mut flash).1, Some(save(10 * sitting + 9)));
        }
    }
}

#[test]
fn a_flash_that_is_worn_out_says_so_and_keeps_its_last_good_save() {
    let mut flash = Flash::<1024>::new(4);
    assert!(keep(&mut wake(&mut flash).0, save(1)));
    flash.take_no_write = vec![0, 1, 2, 3];
    let mut store = wake(&mut flash).0;
    for seed in 2..100 {
        assert_eq!(store.save(&save(seed)), Err(StoreError::WornOut));
        assert!(!store.wants_erasing());
    }
    assert_eq!(wake(&mut flash).1, Some(save(1)));
    // The first of those saves tries every sector, and each later one only the next.
    assert!(flash.erases.iter().sum::<usize>() <= 1 + 4 + 97, "{:?}", flash.erases);
}

#[test]
fn an_idle_power_on_erases_no_save_of_a_newer_release() {
    for has_older_save in [false, true] {
        let mut flash = Flash::<1024>::new(4);
        assert!(!has_older_save || keep(&mut wake(&mut flash).0, save(1)));
        assert!(keep(&mut wake(&mut flash).0, with_byte(2, 9)));
        let before = flash.bytes.clone();
        let mut store = wake(&mut flash).0;
        assert!(!store.wants_erasing());
        store.erase().unwrap();
        assert!(flash.bytes == before);
    }
}

#[test]
fn a_newer_or_unfit_save_is_passed_over() {
    // The version, and the board's rows.
    for at in [2, 14] {
        let odd = with_byte(at, 9);
        let mut flash = Flash::<1024>::new(4);
        for (save, woken) in
            [(odd.clone(), None), (save(1), Some(1)), (odd, Some(1)), (save(3), Some(3))]
        {
            assert!(keep(&mut wake(&mut flash).0, save));
            assert_eq!(wake(&mut flash).1, woken.map(self::save));
        }
    }
}

#[cfg(feature = "emulators")]
#[test]
fn each_boards_flash_lasts_a_million_saves() {
    use gridfall_xtask::{Board, MICROBIT, MICROBIT_V2, PICO, PICO2};

    /// The ring wears evenly, so a fiftieth of the saves may use a fiftieth of the erases.
    fn lasts<const SECTOR: usize>(board: &Board, len: usize, endurance: usize) {
        let (name, saves) = (board.name, &board.chip.saves);
        let flash = Flash::<SECTOR>::new((saves.end - saves.start) as usize / SECTOR);
        let chip = Shared::new(flash);
        for _ in 0..1_000_000 / 50 / 20 {
            let mut store = power_on(&chip).0;
            for _ in 0..20 {
                store.save(&bytes(0, len)).unwrap();
                while store.wants_erasing() {
                    store.erase().unwrap();
                }
            }
        }
        let worst = 50 * chip.0.borrow().erases.iter().max().unwrap();
        println!("{name}: {worst} erases of {endurance}");
        assert!(worst <= endurance && saves.start.is_multiple_of(SECTOR as u64));
    }
    lasts::<4096>(&PICO, 500, 100_000);
    lasts::<4096>(&PICO2, 500, 100_000);
    lasts::<1024>(&MICROBIT, 127, 20_000);
    lasts::<4096>(&MICROBIT_V2, 127, 10_000);
}

#[test]
fn nothing_outside_its_range_is_touched_and_a_bad_range_is_refused() {
    let mut flash = Flash::<1024>::new(12);
    let before = flash.bytes.clone();
    for (range, error) in [
        (1000..8192, StoreError::Unaligned),
        (4096..9000, StoreError::Unaligned),
        (4096..5120, StoreError::TooSmall),
        (Range { start: 8192, end: 4096 }, StoreError::TooSmall),
        (8192..13_312, StoreError::OutOfBounds),
    ] {
        assert_eq!(Store::open_in(&mut flash, range, |_| true).err(), Some(error));
    }
    let mut store = Store::open_in(&mut flash, 4096..8192, |_| false).unwrap();
    assert_eq!(store.save(&[0; 501]), Err(StoreError::TooLong));
    (0..100).for_each(|seed| store.save(&save(seed)).unwrap());
    let mut last = Vec::<u8>::new();
    Store::open_in(&mut flash, 4096..8192, |bytes| (last.extend(bytes), true).1).unwrap();
    assert_eq!(last[..], save(99)[..]);
    assert!(flash.bytes[..4096] == before[..4096] && flash.bytes[8192..] == before[8192..]);
}
