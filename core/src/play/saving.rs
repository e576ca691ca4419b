//! When the games are saved, and what becomes of a save that the mid-end did not write.
//!
//! Every front end drives this in the same way. It [merges](Midend::merge) what is stored, passes
//! on the player's commands, stores what [`Midend::take_save`] gives, and
//! [reports](Midend::set_saving_failed) how that went. A board that shares its storage with
//! nothing reads it only once, with [`Midend::load`].

use super::about::FIRST_OWN_TAG;
use super::game::{Ledger, Saved, Stake, Stored};
use super::question::{Rival, Subject};
use super::records::{self, Record, Settings};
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

impl<M: Modes> Midend<M> {
    /// Loads a save of any release so far, at the title page with its last game chosen. Any
    /// bytes after the save are ignored.
    ///
    /// A save may hold more than this device can read: another mode, a later release's field,
    /// or a game that a mode of your own refuses.
    /// The rest then loads, and nothing is saved unless the player agrees to replace it.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are in a newer format, or hold a game that cannot be. No game
    /// has changed then. Unless they are damaged, the player is asked in the same way.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (settings, _) = self.check(bytes)?;
        self.games.each_saved(&mut |game| {
            *game.ledger_mut() = Ledger::default();
            let record = records::find(bytes, game.about().mode.tag);
            take(game, record.unwrap_or_default());
        });

        self.is_muted = settings.is_muted;
        self.last_saved = self.saved(with_tag(settings.last_mode)).unwrap_or(Self::FIRST);
        let is_going = self.stake(self.last_saved) != Stake::Ended;
        self.mode = if is_going { self.last_saved } else { Self::FIRST };
        self.stage.clear();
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
            self.merge_records(bytes);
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
        let mut save = Save::new();
        if self.write(&mut save).is_err() {
            self.set_saving_failed(true);
            return None;
        }
        Some(save)
    }

    /// Reports that the storage could not be read or written, or that it has taken the last
    /// save. After a failure the view says that moves are not being saved, and its `due_in`
    /// says when to try again.
    pub fn set_saving_failed(&mut self, has_failed: bool) {
        self.games.each_saved(&mut |game| {
            let Ledger { stored, stored_before, .. } = game.ledger_mut();
            if let Some(before) = stored_before.take().filter(|_| has_failed) {
                *stored =
                    Stored { sum: before.sum, is_behind: before.is_behind || stored.is_behind };
            }
        });
        let had_failed = self.saving.failure.is_some();
        if has_failed {
            self.saving.fail(self.stage.now);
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
        let mut save = Save::new();
        assert!(self.write(&mut save).is_ok(), "the games are too long for a save");
        save
    }

    /// The player has chosen between a mode's own game and its rival.
    pub(super) fn choose_game(&mut self, rival: Rival, keeps_own: bool) {
        if let Some(game) = self.games_mut().get_mut(rival.mode) {
            let stored = &mut game.ledger_mut().stored;
            if keeps_own {
                stored.sum = rival.sum;
            } else {
                stored.is_behind = false;
            }
        }
        (self.saving.rival, self.saving.must_merge, self.saving.is_due) = (None, true, true);
    }

    fn write(&mut self, save: &mut Save) -> Result<(), Error> {
        self.saving.is_due = false;
        let settings = Settings { last_mode: self.last_saved.tag, is_muted: self.is_muted };
        save.resize_default(SAVE_LEN).map_err(|_| Error::NoRoom)?;
        let len = records::write(save, settings, &mut self.games)?;
        save.truncate(len);
        Ok(())
    }

    fn merge_records(&mut self, bytes: &[u8]) {
        let mut is_game_in_play_replaced = false;
        self.games.each_saved(&mut |game| {
            let mode = game.about().mode;
            let is_replaced = merge_record(game, records::find(bytes, mode.tag), &mut self.saving);
            is_game_in_play_replaced |= is_replaced && mode == self.mode;
        });
        if is_game_in_play_replaced {
            self.tell_of_other_window();
        }
    }

    /// Reads every game and drops it, so that a refusal changes none, and a small chip need
    /// not hold two of each. It protects a save that holds more than this device can read, and
    /// tells whether this one can be read in full.
    fn check(&mut self, bytes: &[u8]) -> Result<(Settings, bool), Error> {
        let mut is_all_known = true;
        let result = records::read(bytes, &mut |Record { tag, mut game, .. }| {
            // It stays so if the device lacks that mode.
            let mut inspected = None;
            self.games.each_saved(&mut |own| {
                if own.about().mode.tag == tag {
                    let is_empty = game.is_empty();
                    inspected =
                        Some(if is_empty { Ok(()) } else { own.inspect(&mut game).map(drop) });
                }
            });
            match inspected {
                Some(Ok(())) => {}
                Some(Err(error)) if tag < FIRST_OWN_TAG => return Err(error),
                // An author may have changed a mode's bytes, which must not cost the other games.
                Some(Err(_)) | None => is_all_known = false,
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
}

/// Enough of a mode to look it up by.
const fn with_tag(tag: u8) -> Mode {
    Mode { tag, name: "" }
}

/// Tells whether the stored game has taken the place of the mode's own.
fn merge_record(game: &mut dyn Saved, record: Option<Record<'_>>, saving: &mut Saving) -> bool {
    let Stored { sum: known, is_behind } = game.ledger().stored;
    let Some(record) = record else {
        // No window ever takes a record out, so the save has been deleted.
        if known != Stored::default().sum {
            game.ledger_mut().stored = Stored { is_behind: true, ..Stored::default() };
            saving.is_due = true;
        }
        return false;
    };
    let (ledger, sum) = (game.ledger_mut(), record.sum());
    if record.best > ledger.best {
        (ledger.best, ledger.shown_best, ledger.is_best_new) = (record.best, record.best, false);
    }
    if sum == known {
        // Nobody else has played it.
    } else if is_saved_as(game, record) {
        // It keeps its cursor, and what it can undo.
        game.ledger_mut().stored = Stored { sum, is_behind: false };
    } else if !is_behind || game.stake() != Stake::Progress {
        take(game, record);
        return true;
    } else if let Ok((Stake::Progress, score)) = game.inspect(&mut { record.game }) {
        saving.rival.get_or_insert(Rival { mode: game.about().mode, score, sum });
    } else {
        // Only ours has moves that the other lacks.
        game.ledger_mut().stored.sum = sum;
    }
    false
}

/// Puts a record's game, or its lack of one, in place of the mode's own.
fn take(game: &mut dyn Saved, record: Record<'_>) {
    game.read(record.game);
    let score = game.status().score;
    let best = game.ledger().best.max(record.best).max(score);
    *game.ledger_mut() = Ledger {
        best,
        shown_best: best,
        is_best_new: score > 0 && score == best,
        stored: Stored { sum: record.sum(), is_behind: false },
        stored_before: None,
    };
}

fn is_saved_as(game: &mut dyn Saved, record: Record<'_>) -> bool {
    let mut buffer = [0; u8::MAX as usize];
    let mut writer = Writer::new(&mut buffer);
    game.write(&mut writer);
    writer.finish() == Ok(record.game.rest())
}
