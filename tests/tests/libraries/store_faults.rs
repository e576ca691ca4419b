//! The store on flash that misbehaves in other ways than a power cut. Whatever happens, the
//! last save that was acknowledged is the one that loads.

use gridfall_app::StoreError;
use gridfall_tests::mock::{Flash, Shared};
use gridfall_tests::{Dice, rounds};

use crate::store::{bytes, power_on};

/// Where the slot of this save starts.
fn slot_of<const SECTOR: usize>(chip: &Shared<Flash<SECTOR>>, save: &[u8]) -> Option<usize> {
    let starts_with_it = |page: &[u8]| page[12..].starts_with(&save[..20]);
    chip.0.borrow().bytes.chunks(256).position(starts_with_it).map(|page| 256 * page)
}

#[test]
fn a_word_that_cannot_be_read_costs_only_its_slot() {
    let chip = Shared::new(Flash::<1024>::new(4));
    let mut store = power_on(&chip).0;
    (0..10).for_each(|number| store.save(&bytes(number, 100)).unwrap());
    let [old, newest] = [1, 9].map(|number| slot_of(&chip, &bytes(number, 100)).unwrap());
    for (word, loaded) in [(old, 9), (old + 40, 9), (newest + 4, 8), (newest + 40, 8)] {
        chip.0.borrow_mut().unreadable = vec![word];
        assert_eq!(power_on(&chip).1, Some(bytes(loaded, 100)));
    }
}

#[test]
fn a_flash_of_which_nothing_can_be_read_is_refused() {
    let mut flash = Flash::<1024>::new(2);
    flash.unreadable = (0..2048).step_by(4).collect();
    let opened = gridfall_app::Store::open_in(flash, 0..2048, |_| true);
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
    let mut has_loaded_a_torn_save = false;
    for life in 0..rounds(3000) {
        chip.0.borrow_mut().reread_weak_bits();
        let (mut store, loaded) = power_on(&chip);
        // A store cannot tell a weak save that it has loaded from a firm one, so it may erase the
        // save before it if no other sector will do. Both can then be lost.
        let is_erased = |save: &Vec<u8>| slot_of(&chip, save).is_none();
        if has_loaded_a_torn_save && may_load[0].as_ref().is_some_and(is_erased) {
            may_load.push(loaded.clone());
        }
        assert!(may_load.contains(&loaded), "life {life}, on {sectors} sectors");
        has_loaded_a_torn_save |= loaded != may_load[0];

        chip.0.borrow_mut().steps_left = dice.below(4 * SECTOR / 4 + 500);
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
                has_loaded_a_torn_save = false;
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
    matches_the_model::<4096>(3);
    matches_the_model::<256>(9);
}
