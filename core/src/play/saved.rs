//! Every mode's game and best score, to and from a save.

use super::game::Stake;
use super::list::Games;
use super::navigation::Place;
use super::question::Subject;
use super::records::{self, Record, Settings};
use super::slot::{AnySlot, Best};
use super::{Midend, Mode, Modes};
use crate::save::{Error, Reader, Writer};

/// The most bytes that a save can have, in this release or a later one.
pub const SAVE_LEN: usize = 500;

/// The bytes of a save, which deref to a slice.
pub type Save = heapless::Vec<u8, SAVE_LEN>;

/// Whether a save may take the place of the one that is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Overwriting {
    /// This device knows all that the stored one holds.
    Harmless,
    /// It does not, and the player is yet to say.
    Unanswered,
    Refused,
    Allowed,
}

impl<const UNDO: usize, const ON_LEDS: bool, M: Modes> Midend<UNDO, ON_LEDS, M> {
    /// Whether there are unsaved changes. It is `false` while the stored save holds more than
    /// this device knows, until the player has agreed to overwrite that.
    pub const fn wants_saving(&self) -> bool {
        self.is_unsaved && self.may_overwrite()
    }

    /// Counts the games as unsaved again, so that a save that has failed can be retried.
    pub const fn mark_unsaved(&mut self) {
        self.is_unsaved = true;
    }

    /// Whether moves are not being saved, because a save has failed or must not be overwritten.
    pub const fn is_saving_failed(&self) -> bool {
        self.is_saving_failed || !self.may_overwrite()
    }

    /// The front end tells here whether its last save has failed, and the view passes that on.
    pub fn set_saving_failed(&mut self, has_failed: bool) {
        if has_failed != self.is_saving_failed {
            self.is_saving_failed = has_failed;
            self.changed();
        }
    }

    /// The games in progress and the best scores. A move that is under way is saved with
    /// its cascade already played out.
    pub fn save(&mut self) -> Save {
        let mut buffer = [0; SAVE_LEN];
        Save::from_slice(self.save_into(&mut buffer).unwrap_or_default()).unwrap_or_default()
    }

    /// [`save`](Self::save) into a buffer of the caller's, for a chip that is short of RAM.
    ///
    /// # Errors
    ///
    /// [`Error::NoRoom`] if the buffer is too short. [`SAVE_LEN`] is always enough.
    pub fn save_into<'b>(&mut self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        self.is_unsaved = false;
        let settings = Settings { last_mode: self.last_saved as u8, is_muted: self.is_muted };
        records::write(buffer, settings, &self.games)
    }

    /// Loads a save of any release so far, at the title page with its last game chosen. Any
    /// bytes after the save are ignored.
    ///
    /// A save may hold more than this device knows: another mode, or a later release's field.
    /// The rest then loads, and the player is asked before [`wants_saving`](Self::wants_saving)
    /// is true again.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are in a newer format, or hold a game that cannot be. No game
    /// has changed then. Unless they are damaged, the player is asked in the same way.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (settings, _) = self.check(bytes)?;
        for &mode in Mode::ALL {
            if let Some(slot) = saved_slot(&mut self.games, mode as u8) {
                restore(slot, Reader::default(), 0);
            }
        }
        records::read(bytes, &mut |Record { tag, best, game }| {
            if let Some(slot) = saved_slot(&mut self.games, tag) {
                restore(slot, game, best);
            }
            Ok(())
        })?;

        self.is_muted = settings.is_muted;
        self.last_saved = match saved_slot(&mut self.games, settings.last_mode) {
            Some(_) => Mode::ALL[usize::from(settings.last_mode)],
            None => Self::FIRST,
        };
        let is_going = self.games.get(self.last_saved).is_some();
        self.mode = if is_going { self.last_saved } else { Self::FIRST };
        self.navigation.reset(self.mode);
        self.is_unsaved = false;
        self.changed();
        Ok(())
    }

    /// Takes in what another window has saved to the same place. Call it with the stored bytes
    /// before each command, and save any changes straight after that command.
    ///
    /// Each mode gets the higher of the two best scores, and the stored game. A game with
    /// unsaved changes stays as it is, and so does the one on screen once it has a move behind it.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn merge(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (_, is_all_known) = self.check(bytes)?;
        if is_all_known && self.overwriting != Overwriting::Harmless {
            // The save that was in question has gone.
            self.overwriting = Overwriting::Harmless;
            self.navigation.question.take_if(|it| matches!(it.subject, Subject::Overwrite));
            self.changed();
        }
        if !self.is_unsaved && !self.is_saving_failed() {
            self.changed_modes = 0;
        }
        let is_at_title = matches!(self.navigation.place, Place::Title | Place::Seed(_));
        let on_screen = (!is_at_title).then_some(self.mode as u8);
        let mut has_changed = false;
        records::read(bytes, &mut |Record { tag, best, game }| {
            let Some(slot) = saved_slot(&mut self.games, tag) else { return Ok(()) };
            if best > slot.best().score {
                *slot.best_mut() = Best::of(best);
                has_changed = true;
            }
            // An untouched one on screen gives way, or a new game here would replace the other
            // window's with no question.
            let is_untouched = slot.game().is_some_and(|own| own.stake() == Stake::Untouched);
            let is_in_use = on_screen == Some(tag) && (!is_untouched || game.is_empty());
            let is_ahead = self.changed_modes & 1 << tag != 0;
            if !is_ahead && !is_in_use && !is_saved_as(slot, game) {
                let best = slot.best().score;
                restore(slot, game, best);
                has_changed = true;
            }
            Ok(())
        })?;
        if has_changed {
            self.changed();
        }
        Ok(())
    }

    const fn may_overwrite(&self) -> bool {
        matches!(self.overwriting, Overwriting::Harmless | Overwriting::Allowed)
    }

    /// Reads every game and drops it, so that a refusal changes none, and a small chip need
    /// not hold two of each. It protects a save that holds more than this device knows, and
    /// tells whether this one is known in full.
    fn check(&mut self, bytes: &[u8]) -> Result<(Settings, bool), Error> {
        let mut is_all_known = true;
        let result = records::read(bytes, &mut |Record { tag, mut game, .. }| {
            match saved_slot(&mut self.games, tag) {
                Some(slot) if !game.is_empty() => slot.check(&mut game)?,
                Some(_) => {}
                None => is_all_known = false,
            }
            is_all_known &= game.is_empty();
            Ok(())
        });
        let must_protect = match result {
            Ok(_) => !is_all_known,
            Err(error) => error != Error::Damaged,
        };
        if must_protect && self.overwriting == Overwriting::Harmless {
            self.overwriting = Overwriting::Unanswered;
            self.changed();
        }
        Ok((result?, is_all_known))
    }
}

/// The slot for a record with this tag, if the device has that mode.
fn saved_slot(games: &mut dyn Games, tag: u8) -> Option<&mut dyn AnySlot> {
    let mode = Mode::ALL.get(usize::from(tag)).filter(|mode| mode.is_saved())?;
    games.slot_mut(*mode)
}

fn restore(slot: &mut dyn AnySlot, game: Reader<'_>, best: u32) {
    slot.restore(game);
    let score = slot.game().map_or(0, |game| game.score());
    *slot.best_mut() = Best { is_new: score > 0 && score >= best, ..Best::of(best.max(score)) };
}

/// A game that is the same need not be restored, and so keeps its cursor and what it can undo.
fn is_saved_as(slot: &dyn AnySlot, stored: Reader<'_>) -> bool {
    let mut buffer = [0; u8::MAX as usize];
    let mut writer = Writer::new(&mut buffer);
    if let Some(game) = slot.game() {
        game.write(&mut writer);
    }
    writer.finish() == Ok(stored.rest())
}
