//! When the games are saved, and what becomes of a save that the mid-end did not write.
//!
//! Every front end drives this in the same way. It [merges](Midend::merge) what is stored, passes
//! on the player's commands, stores what [`Midend::take_save`] gives, and
//! [reports](Midend::set_saving_failed) how that went. A board that shares its storage with
//! nothing reads it only once, with [`Midend::load`].

use super::game::Stake;
use super::list::Games;
use super::question::{Rival, Subject};
use super::records::{self, Record, Settings};
use super::slot::{AnySlot, Best, Stored};
use super::{Micros, Midend, Mode, Modes};
use crate::save::{CHECKSUM_LEN, Error, Writer, checksum};

/// The most bytes that a save can have, in this release or a later one.
pub const SAVE_LEN: usize = 500;

/// The bytes of a save, which deref to a slice.
pub type Save = heapless::Vec<u8, SAVE_LEN>;

/// The pause before a failed save is tried again. Each try may erase a sector, so the pause
/// doubles until it is the longest. A new move does not wait for it.
const FIRST_PAUSE: Micros = 1_000_000;
const LONGEST_PAUSE: Micros = 512 * FIRST_PAUSE;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Saving {
    /// Whether there is something to write, and it is time to try.
    pub is_due: bool,
    failure: Option<Failure>,
    overwriting: Overwriting,
    /// A stored game that has moves which ours lacks, while ours has moves which it lacks.
    rival: Option<Rival>,
    /// The player has chosen between those two, and the next merge must carry that out.
    must_merge: bool,
    /// The checksum of the save that was last read, until it is written over.
    seen: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Failure {
    pause: Micros,
    /// When the pause began. It is `None` once the pause is over.
    since: Option<Micros>,
}

/// Whether a save may take the place of the one that is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Overwriting {
    /// This device can read all that the stored one holds, or the player has given up the rest.
    #[default]
    Allowed,
    Unanswered,
    Refused,
}

impl Saving {
    /// Whether moves are not being saved.
    pub(super) fn is_failing(&self) -> bool {
        self.failure.is_some() || !self.is_agreed()
    }

    /// Whether the player has nothing against a save, and nothing to answer first.
    fn is_agreed(&self) -> bool {
        self.overwriting == Overwriting::Allowed && self.rival.is_none()
    }

    /// What the player must be asked before anything is written.
    pub(super) fn question(&self) -> Option<Subject> {
        match self.overwriting {
            Overwriting::Unanswered => Some(Subject::Overwrite),
            _ => self.rival.map(Subject::TwoGames),
        }
    }

    pub(super) fn answer_about_overwriting(&mut self, is_yes: bool) {
        self.overwriting = if is_yes { Overwriting::Allowed } else { Overwriting::Refused };
        self.is_due |= is_yes;
    }

    /// How long it is until the front end should turn to its storage again.
    pub(super) fn due_in(&self, now: Micros) -> Option<Micros> {
        if self.must_merge && self.is_due {
            return Some(0);
        }
        let Failure { pause, since } = self.failure?;
        Some(pause.saturating_sub(now.wrapping_sub(since?)))
    }

    pub(super) fn tick(&mut self, now: Micros) {
        if self.due_in(now) == Some(0)
            && let Some(failure) = &mut self.failure
        {
            failure.since = None;
            self.is_due = true;
        }
    }

    fn fail(&mut self, now: Micros) {
        self.is_due = false;
        let pause = match self.failure {
            None => FIRST_PAUSE,
            Some(Failure { pause, since: None }) => (2 * pause).min(LONGEST_PAUSE),
            Some(Failure { since: Some(_), .. }) => return,
        };
        self.failure = Some(Failure { pause, since: Some(now) });
    }
}

impl<const UNDO: usize, const ON_LEDS: bool, M: Modes> Midend<UNDO, ON_LEDS, M> {
    /// Loads a save of any release so far, at the title page with its last game chosen. Any
    /// bytes after the save are ignored.
    ///
    /// A save may hold more than this device can read: another mode, or a later release's field.
    /// The rest then loads, and nothing is saved unless the player agrees to replace it.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are in a newer format, or hold a game that cannot be. No game
    /// has changed then. Unless they are damaged, the player is asked in the same way.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (settings, _) = self.check(bytes)?;
        for &mode in Mode::ALL.iter().filter(|mode| mode.is_saved()) {
            if let Some(slot) = self.games.slot_mut(mode) {
                *slot.best_mut() = Best::of(0);
                take(slot, records::find(bytes, mode as u8).unwrap_or_default());
            }
        }

        self.is_muted = settings.is_muted;
        self.last_saved = self.saved_mode(settings.last_mode).unwrap_or(Self::FIRST);
        let is_going = self.games.get(self.last_saved).is_some();
        self.mode = if is_going { self.last_saved } else { Self::FIRST };
        self.navigation.reset(self.mode);
        self.saving.is_due = false;
        self.changed();
        Ok(())
    }

    /// Takes in what another window has saved to the same place. Call it with the stored bytes
    /// before each command, and save any changes straight after that command. Bytes that have
    /// not changed since the last call cost next to nothing.
    ///
    /// Each mode gets the higher of the two best scores, and the stored game if that has changed.
    /// If that game is on screen, the view says so, and a key that comes straight afterwards is
    /// dropped. If each of two games has moves that the other lacks, the player chooses one.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn merge(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // With its own checksum at the end, every save would have the same sum.
        let sum = checksum(&bytes[..bytes.len().saturating_sub(CHECKSUM_LEN)]);
        let is_new = self.saving.seen != Some(sum);
        if !is_new && !self.saving.must_merge {
            return Ok(());
        }
        let before = self.saving.overwriting;
        let checked = self.check(bytes);
        if checked.is_err_and(|error| error == Error::Damaged) {
            return Err(Error::Damaged);
        } else if !is_new {
            self.saving.overwriting = before;
        } else if checked.is_ok_and(|(_, is_all_known)| is_all_known) {
            // Any save that was in question has gone.
            self.saving.overwriting = Overwriting::Allowed;
        }
        (self.saving.seen, self.saving.rival, self.saving.must_merge) = (Some(sum), None, false);
        if checked.is_ok() {
            for &mode in Mode::ALL.iter().filter(|mode| mode.is_saved()) {
                self.merge_record(mode, records::find(bytes, mode as u8));
            }
        }
        self.changed();
        checked.map(drop)
    }

    /// Whether it is time to save, though no command may have come.
    pub fn wants_saving(&self) -> bool {
        self.saving.is_due && self.saving.is_agreed()
    }

    /// The save, if it is time to store one: after a change, or a while after a failure. Tell
    /// [`set_saving_failed`](Self::set_saving_failed) how that went.
    ///
    /// Games that are too long for a save give nothing, and count as a failure.
    pub fn take_save(&mut self) -> Option<Save> {
        if !self.wants_saving() || self.saving.must_merge {
            return None;
        }
        let save = self.write();
        if save.is_none() {
            self.set_saving_failed(true);
        }
        save
    }

    /// Reports that the storage could not be read or written, or that it has taken the last
    /// save. After a failure the view says that moves are not being saved, and its `due_in`
    /// says when to try again.
    pub fn set_saving_failed(&mut self, has_failed: bool) {
        for &mode in Mode::ALL {
            if let Some(slot) = self.games.slot_mut(mode) {
                slot.stored_mut().confirm(has_failed);
            }
        }
        let had_failed = self.saving.failure.is_some();
        if has_failed {
            self.saving.fail(self.now);
        } else {
            (self.saving.failure, self.saving.seen) = (None, None);
        }
        if has_failed != had_failed {
            self.changed();
        }
    }

    /// The games in progress and the best scores, whether or not they have changed. A move that
    /// is under way is saved with its cascade already played out.
    ///
    /// # Panics
    ///
    /// If modes of your own make it longer than [`SAVE_LEN`].
    pub fn save(&mut self) -> Save {
        self.write().expect("the games fit a save")
    }

    /// The player has chosen between a mode's own game and its rival.
    pub(super) fn choose_game(&mut self, rival: Rival, keeps_own: bool) {
        if let Some(slot) = self.games.slot_mut(rival.mode) {
            let stored = slot.stored_mut();
            if keeps_own {
                stored.sum = rival.sum;
            } else {
                stored.is_behind = false;
            }
        }
        (self.saving.rival, self.saving.must_merge, self.saving.is_due) = (None, true, true);
    }

    fn write(&mut self) -> Option<Save> {
        self.saving.is_due = false;
        let settings = Settings { last_mode: self.last_saved as u8, is_muted: self.is_muted };
        let mut save = Save::from_iter([0; SAVE_LEN]);
        let len = records::write(&mut save, settings, &self.games).ok()?.len();
        save.truncate(len);
        for &mode in Mode::ALL {
            if let Some(slot) = self.games.slot_mut(mode) {
                let record = records::find(&save, mode as u8).unwrap_or_default();
                slot.stored_mut().expect(record.sum());
            }
        }
        Some(save)
    }

    fn merge_record(&mut self, mode: Mode, record: Option<Record<'_>>) {
        let Some(slot) = self.games.slot_mut(mode) else { return };
        let Some(record) = record else {
            // No window ever takes a record out, so the save has been deleted.
            if slot.stored().sum != Record::default().sum() {
                *slot.stored_mut() = Stored::of(Record::default().sum());
                slot.stored_mut().is_behind = true;
                self.saving.is_due = true;
            }
            return;
        };
        if record.best > slot.best().score {
            *slot.best_mut() = Best::of(record.best);
        }
        let sum = record.sum();
        let has_own_moves = slot.stored().is_behind
            && slot.game().is_some_and(|game| game.stake() == Stake::Progress);
        if sum == slot.stored().sum {
            // Nobody else has played it.
        } else if is_saved_as(slot, record) {
            // It keeps its cursor, and what it can undo.
            *slot.stored_mut() = Stored::of(sum);
        } else if !has_own_moves {
            take(slot, record);
            self.tell_of_other_window(mode);
        } else if let Ok((Stake::Progress, score)) = slot.check(&mut record.game.clone()) {
            self.saving.rival.get_or_insert(Rival { mode, score, sum });
        } else {
            slot.stored_mut().sum = sum;
        }
    }

    /// Reads every game and drops it, so that a refusal changes none, and a small chip need
    /// not hold two of each. It protects a save that holds more than this device can read, and
    /// tells whether this one can be read in full.
    fn check(&mut self, bytes: &[u8]) -> Result<(Settings, bool), Error> {
        let mut is_all_known = true;
        let result = records::read(bytes, &mut |Record { tag, mut game, .. }| {
            match self.saved_mode(tag).and_then(|mode| self.games.slot(mode)) {
                Some(slot) if !game.is_empty() => _ = slot.check(&mut game)?,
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
        if must_protect && self.saving.overwriting == Overwriting::Allowed {
            self.saving.overwriting = Overwriting::Unanswered;
            self.changed();
        }
        Ok((result?, is_all_known))
    }

    /// The mode with this tag, if the device has it.
    fn saved_mode(&self, tag: u8) -> Option<Mode> {
        let mode = *Mode::ALL.get(usize::from(tag))?;
        (mode.is_saved() && self.games.slot(mode).is_some()).then_some(mode)
    }
}

/// Puts a record's game, or its lack of one, in place of the slot's own.
fn take(slot: &mut dyn AnySlot, record: Record<'_>) {
    slot.restore(record.game);
    let score = slot.game().map_or(0, |game| game.score());
    let best = record.best.max(slot.best().score);
    *slot.best_mut() = Best { is_new: score > 0 && score >= best, ..Best::of(best.max(score)) };
    *slot.stored_mut() = Stored::of(record.sum());
}

fn is_saved_as(slot: &dyn AnySlot, record: Record<'_>) -> bool {
    let mut buffer = [0; u8::MAX as usize];
    let mut writer = Writer::new(&mut buffer);
    if let Some(game) = slot.game() {
        game.write(&mut writer);
    }
    writer.finish() == Ok(record.game.rest())
}
