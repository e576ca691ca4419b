//! The store on flash that misbehaves in other ways than a power cut. Whatever happens, the
//! last save that was acknowledged is the one that loads.

use gridfall_app::{Store, StoreError};
use gridfall_core::play::Command::{Deal, Select};
use gridfall_core::play::{Mode, Page};
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::modes::Player;
use gridfall_tests::{Dice, rounds};

use crate::store::{bytes, power_on};

/// Where the last slot with this save starts.
fn slot_of<const SECTOR: usize>(chip: &Shared<Flash<SECTOR>>, save: &[u8]) -> Option<usize> {
    let starts_with_it = |page: &[u8]| page[12..].starts_with(&save[..20]);
    chip.0.borrow().bytes.chunks(256).rposition(starts_with_it).map(|page| 256 * page)
}

#[test]
fn a_word_that_cannot_be_read_costs_only_its_slot() {
    let chip = Shared::new(Flash::<1024>::new(4));
    let mut store = power_on(&chip).0;
    (0..9).for_each(|number| store.save(&bytes(number, 100)).unwrap());
    let [old, newest] = [1, 8].map(|number| slot_of(&chip, &bytes(number, 100)).unwrap());
    for (word, loaded) in [(old, 8), (old + 40, 8), (newest + 4, 7), (newest + 40, 7)] {
        chip.0.borrow_mut().unreadable = vec![word];
        assert_eq!(power_on(&chip).1, Some(bytes(loaded, 100)));
    }
}

/// Powers a game on, and gives it with its store.
fn wake(chip: &Shared<Flash<1024>>) -> (Player, Store<Shared<Flash<1024>>>) {
    let mut player = Player::default();
    let store = Store::open_in(chip.clone(), 0..4096, |save| player.midend.load(save)).unwrap();
    (player, store)
}

/// A flash whose second sector has the game of seed 2, and whose first has that of seed 1.
fn with_two_sittings() -> Shared<Flash<1024>> {
    let chip = Shared::new(Flash::new(4));
    for seed in [1, 2] {
        wake(&chip).1.save(&Player::dealt(Mode::Classic, seed).midend.save()).unwrap();
    }
    chip
}

#[test]
fn a_read_that_fails_once_or_a_torn_word_raises_no_question() {
    for (fails_every, unreadable) in
        [(Some(2), vec![]), (None, vec![1024]), (None, vec![1024 + 300])]
    {
        let chip = with_two_sittings();
        chip.0.borrow_mut().fails_every = fails_every;
        chip.0.borrow_mut().unreadable = unreadable;
        let player = wake(&chip).0;
        assert_eq!((player.view().page, player.view().seed), (Page::Title, Some(2)));
    }
}

#[test]
fn a_sector_that_cannot_be_read_is_given_up_only_by_a_yes_and_then_for_good() {
    for is_yes in [false, true] {
        let chip = with_two_sittings();
        chip.0.borrow_mut().unreadable = (1024..2048).step_by(4).collect();
        chip.0.borrow_mut().refuse_erase = vec![1];
        let (mut player, mut store) = wake(&chip);
        assert_eq!((player.view().page, player.view().seed), (Page::Question, Some(1)));
        if is_yes {
            player.say_yes()
        } else {
            player.give(&[Select])
        }
        player.give(&[Deal(Mode::Classic, 3)]);
        if let Some(save) = player.midend.take_save() {
            store.save(&save).unwrap();
        }
        chip.0.borrow_mut().unreadable.clear();
        assert_eq!(wake(&chip).0.view().seed, Some(if is_yes { 3 } else { 2 }));
    }
}

#[test]
fn a_flash_of_which_nothing_can_be_read_is_refused() {
    let mut flash = Flash::<1024>::new(2);
    flash.unreadable = (0..2048).step_by(4).collect();
    let opened = Store::open_in(flash, 0..2048, |_| true);
    assert!(matches!(opened, Err(StoreError::Flash(_))));
}

#[test]
fn the_next_save_after_erases_have_failed_for_a_while_succeeds() {
    let chip = Shared::new(Flash::<1024>::new(4));
    let mut store = power_on(&chip).0;
    chip.0.borrow_mut().refuse_erase = vec![0, 1, 2, 3];
    for number in 0..5 {
        assert!(matches!(store.save(&bytes(number, 100)), Err(StoreError::Flash(_))));
        assert!(!store.wants_erasing());
    }
    chip.0.borrow_mut().refuse_erase.clear();
    store.save(&bytes(5, 100)).unwrap();
    assert_eq!(power_on(&chip).1, Some(bytes(5, 100)));
}

#[test]
fn a_save_goes_on_past_two_bad_sectors_in_a_row() {
    for fails_to_erase in [true, false] {
        let mut flash = Flash::<1024>::new(8);
        *(if fails_to_erase { &mut flash.refuse_erase } else { &mut flash.refuse_write }) =
            vec![2, 3];
        let chip = Shared::new(flash);
        let mut store = power_on(&chip).0;
        for number in 0..100 {
            store.save(&bytes(number, 100)).unwrap();
            assert_eq!(power_on(&chip).1, Some(bytes(number, 100)));
        }
    }
}

#[test]
fn a_header_that_reads_as_whole_only_at_times_hides_no_later_save() {
    // One bit of the number, and then all of the header.
    for weak in [4..5, 0..12] {
        let chip = Shared::new(Flash::<1024>::new(4));
        let mut store = power_on(&chip).0;
        (0..2).for_each(|number| store.save(&bytes(number, 100)).unwrap());
        let torn = slot_of(&chip, &bytes(1, 100)).unwrap();
        let whole = chip.0.borrow().bytes[torn..][..12].to_vec();
        chip.0.borrow_mut().bytes[torn..][weak].fill(0xff);

        let (mut store, loaded) = power_on(&chip);
        assert_eq!(loaded, Some(bytes(0, 100)));
        store.save(&bytes(2, 100)).unwrap();
        chip.0.borrow_mut().bytes[torn..][..12].copy_from_slice(&whole);
        assert_eq!(power_on(&chip).1, Some(bytes(2, 100)));
    }
}

/// The model knows nothing of slots. It holds the last save that was acknowledged, and those
/// that were tried since.
fn matches_the_model<const SECTOR: usize>(sectors: usize) {
    let (chip, mut dice) = (Shared::new(Flash::<SECTOR>::new(sectors)), Dice::new(sectors as u64));
    let (mut may_load, mut number, mut acknowledged) = (vec![None], 0, 0);
    chip.0.borrow_mut().stops_at_a_cut = true;
    for life in 0..rounds(3000) {
        chip.0.borrow_mut().reread_weak_bits();
        let (mut store, loaded) = power_on(&chip);
        assert!(may_load.contains(&loaded), "life {life}, on {sectors} sectors");

        chip.0.borrow_mut().steps_left = dice.below(SECTOR.max(1024) + 800);
        while chip.0.borrow().steps_left > 0 {
            let some =
                |dice: &mut Dice| Vec::from_iter((0..sectors).filter(|_| dice.below(12) == 0));
            let mut flash = chip.0.borrow_mut();
            flash.refuse_erase = some(&mut dice);
            flash.refuse_write = some(&mut dice);
            flash.take_no_write = some(&mut dice);
            drop(flash);

            number += 1;
            let save = bytes(number, dice.pick(&[100, 244, 245, 500]));
            if store.save(&save).is_ok() {
                may_load.clear();
                acknowledged += 1;
            } else if let Some(torn) = slot_of(&chip, &save) {
                // A write that was cut may leave ECC errors, or bits that do not stay as they read.
                let mut flash = chip.0.borrow_mut();
                match dice.below(3) {
                    0 => flash.unreadable.push(torn + 4 * dice.below(25)),
                    1 => flash.weaken(torn + dice.below(12)),
                    _ => {}
                }
            }
            may_load.push(Some(save));
            let _ = store.erase();
        }
    }
    assert!(acknowledged > rounds(3000), "{acknowledged}");
}

#[test]
fn faults_of_every_kind_at_random_never_lose_an_acknowledged_save() {
    matches_the_model::<1024>(8);
    matches_the_model::<1024>(2);
    matches_the_model::<1024>(3);
    matches_the_model::<4096>(3);
    matches_the_model::<256>(9);
}
