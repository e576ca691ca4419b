//! Every mode's game and best score, as bytes.

use super::navigation::Navigation;
use super::{Midend, Mode};
use crate::save::{self, ENVELOPE_LEN, Error, Kind, Reader, require};

/// The bytes of [`Midend::save`].
pub const SAVE_LEN: usize = {
    // The last mode, and whether the sound is muted.
    let mut len = ENVELOPE_LEN + 2;
    let mut i = 0;
    while i < Mode::COUNT {
        if let Some(record_len) = Mode::ALL[i].about().record_len {
            // Whether there is a game, its record, and the best score.
            len += 1 + record_len + 4;
        }
        i += 1;
    }
    len
};

/// The modes that are saved, each with the length of its record.
fn kept() -> impl Iterator<Item = (Mode, usize)> {
    Mode::ALL.iter().filter_map(|&mode| Some((mode, mode.about().record_len?)))
}

/// A save taken apart, with its games still as bytes.
struct Contents<'a> {
    last_kept: Mode,
    is_muted: bool,
    records: [Option<Reader<'a>>; Mode::COUNT],
    bests: [u32; Mode::COUNT],
}

impl<'a> Contents<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut reader = save::open(bytes, Kind::Midend)?;
        let last_kept = *Mode::ALL.get(usize::from(reader.byte()?)).ok_or(Error::Unfit)?;
        let is_muted = reader.flag()?;
        let mut records = [None; Mode::COUNT];
        for (mode, len) in kept() {
            records[mode as usize] = reader.optional(len)?;
        }
        let mut bests = [0; Mode::COUNT];
        for (mode, _) in kept() {
            bests[mode as usize] = reader.word()?;
        }
        reader.finish()?;
        Ok(Self { last_kept, is_muted, records, bests })
    }
}

impl<const UNDO: usize, const ON_LEDS: bool> Midend<UNDO, ON_LEDS> {
    /// Whether something worth keeping has happened since the last save or load.
    pub const fn wants_saving(&self) -> bool {
        self.is_unsaved
    }

    /// Whether the front end has said that it cannot keep saves.
    pub const fn is_saving_failed(&self) -> bool {
        self.is_saving_failed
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
    pub fn save(&mut self) -> [u8; SAVE_LEN] {
        let mut bytes = [0; SAVE_LEN];
        save::write(&mut bytes, Kind::Midend, |writer| {
            writer.put(&[self.last_kept as u8, self.is_muted.into()]);
            for (mode, len) in kept() {
                let mut field = writer.optional(len);
                if let Some(game) = self.games.get(mode) {
                    game.write(&mut field);
                }
            }
            for (mode, _) in kept() {
                let score = self.games.get(mode).map_or(0, |game| game.settled_score());
                writer.put(&self.bests[mode as usize].max(score).to_le_bytes());
            }
        });
        self.is_unsaved = false;
        bytes
    }

    /// Takes up a save, at the title page with its last game chosen.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are from a newer release, or hold a game that cannot be
    /// or that this device lacks. Nothing has changed then.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let contents = Contents::read(bytes)?;
        self.check(&contents)?;
        self.apply(&contents);
        Ok(())
    }

    /// Each game is read here and again in `apply`, so that a small chip need not hold
    /// two of everything.
    fn check(&self, contents: &Contents<'_>) -> Result<(), Error> {
        require(contents.last_kept.is_kept() && Self::has(contents.last_kept))?;
        for (mode, _) in kept() {
            if let Some(record) = contents.records[mode as usize] {
                require(Self::has(mode))?;
                self.games.slot(mode).check(record)?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, contents: &Contents<'_>) {
        for (mode, _) in kept() {
            self.games.slot_mut(mode).restore(contents.records[mode as usize]);
            let score = self.games.get(mode).map_or(0, |game| game.score());
            self.is_new_best[mode as usize] = score > 0 && score == contents.bests[mode as usize];
        }
        self.bests = contents.bests;
        self.is_muted = contents.is_muted;
        self.last_kept = contents.last_kept;
        let is_going = self.games.get(self.last_kept).is_some();
        self.mode = if is_going { self.last_kept } else { Mode::Classic };
        self.navigation = Navigation::title(self.mode);
        self.is_unsaved = false;
        self.changed();
    }
}
