//! When a board saves, and when it erases. An erase stops the program, so it waits for a calm
//! moment, but a save never waits long.

use embedded_storage::nor_flash::NorFlash;
use gridfall_core::play::{Midend, Modes};

use crate::{Key, Keys, MILLISECOND, Micros, Note, Store};

/// A save that needs an erase waits no longer than this for the keys and the line to be calm.
const PATIENCE: Micros = 1000 * MILLISECOND;

#[derive(Debug, Default)]
pub(crate) struct Autosave {
    /// Since when a save has been waiting for an erase.
    waiting_since: Option<Micros>,
}

/// What the board is doing, which an erase would interrupt.
pub(crate) struct Activity<'a, const KEYS: usize> {
    pub now: Micros,
    pub is_line_busy: bool,
    pub keys: &'a mut Keys<KEYS>,
    /// Whether the key at an index has gone down since it was last asked.
    pub was_pressed: &'a mut dyn FnMut(usize, Key) -> bool,
}

impl Autosave {
    /// Saves any changes, or else erases ahead. Tells whether to poll again at once.
    pub(crate) fn run<const KEYS: usize>(
        &mut self,
        midend: &mut Midend<impl Modes>,
        store: &mut Store<impl NorFlash>,
        Activity { now, is_line_busy, keys, was_pressed }: Activity<'_, KEYS>,
        log: &mut dyn FnMut(Note),
    ) -> bool {
        let is_calm = !is_line_busy && keys.are_steady();
        // A key that has gone down since the last poll must be polled before any erase, or the
        // erase could outlast its tap.
        if !midend.wants_saving() {
            let is_due = is_calm && store.wants_erasing() && !is_moving(midend);
            if is_due && !keys.clear_presses(was_pressed) {
                // If it fails, the save that needs the room tries again.
                let _ = keys.catch_presses_during(was_pressed, || store.erase());
            }
            return is_due;
        }

        let waited = now.wrapping_sub(*self.waiting_since.get_or_insert(now));
        let can_wait = !store.has_room() && waited < PATIENCE;
        if can_wait && !is_calm {
            return false;
        }
        if keys.clear_presses(was_pressed) && can_wait {
            return true;
        }
        self.waiting_since = None;
        let had_failed = is_failing(midend);
        keys.catch_presses_during(was_pressed, || save(midend, store));
        if is_failing(midend) && !had_failed {
            log(Note::NotSaving);
        }
        true
    }
}

// These are not inlined, so that the save and the view leave a small chip's stack.
#[inline(never)]
fn save(midend: &mut Midend<impl Modes>, store: &mut Store<impl NorFlash>) {
    if let Some(save) = &midend.take_save() {
        midend.set_saving_failed(store.save(save).is_err());
    }
}

#[inline(never)]
fn is_moving(midend: &Midend<impl Modes>) -> bool {
    midend.view().is_moving
}

#[inline(never)]
pub(crate) fn is_failing(midend: &Midend<impl Modes>) -> bool {
    midend.view().is_saving_failed
}
