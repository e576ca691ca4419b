//! Every mode's game and best score, as bytes.

use super::dominoes::Puzzle;
use super::menu::Menu;
use super::round::Round;
use super::{Midend, Mode};
use crate::save::{self, ENVELOPE_LEN, Error, Kind};

/// The bytes of [`Midend::save`].
pub const SAVE_LEN: usize = ENVELOPE_LEN
    + 2
    + 2 * (1 + Round::<8, 1>::RECORD_LEN)
    + (1 + Puzzle::RECORD_LEN)
    + (1 + Round::<5, 1>::RECORD_LEN)
    + 4 * KEPT.len();

/// The modes that are saved. Each one's place here is its number in a save.
const KEPT: [Mode; 4] = [Mode::Classic, Mode::Levels, Mode::Dominoes, Mode::Leds];

impl<const UNDO: usize, const ON_LEDS: bool> Midend<UNDO, ON_LEDS> {
    /// Whether something worth keeping has happened since the last save or load.
    pub const fn wants_saving(&self) -> bool {
        self.is_unsaved
    }

    /// The games in progress, as they will be at rest, and the best scores.
    #[inline(never)]
    pub fn save(&mut self) -> [u8; SAVE_LEN] {
        let mut bytes = [0; SAVE_LEN];
        save::write(&mut bytes, Kind::Midend, |writer| {
            writer.put(&[self.last_kept as u8, self.is_muted.into()]);
            let scores = [
                Round::write(self.classic.as_ref(), writer),
                Round::write(self.levels.as_ref(), writer),
                if ON_LEDS {
                    writer.absent(Puzzle::RECORD_LEN);
                    0
                } else {
                    Puzzle::write(self.dominoes.as_ref(), writer)
                },
                Round::write(self.leds.as_ref().filter(|_| ON_LEDS), writer),
            ];
            for (best, score) in self.bests.into_iter().zip(scores) {
                writer.put(&best.max(score).to_le_bytes());
            }
        });
        self.is_unsaved = false;
        bytes
    }

    /// Takes up a save, at the title page with its last game chosen. After an error,
    /// nothing has changed.
    #[inline(never)]
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        // A first reading only checks, so that a small chip need not hold two of everything.
        for is_checked in [false, true] {
            save::read(bytes, Kind::Midend, |reader| {
                fn set<T>(is_checked: bool, field: &mut T, value: T) {
                    if is_checked {
                        *field = value;
                    }
                }
                set(
                    is_checked,
                    &mut self.last_kept,
                    *KEPT.get(usize::from(reader.byte()?)).filter(|&&mode| Self::has(mode))?,
                );
                set(is_checked, &mut self.is_muted, reader.flag()?);
                Round::read(reader, Mode::Classic, is_checked.then_some(&mut self.classic))?;
                if ON_LEDS {
                    reader.absent(Round::<8, 1>::RECORD_LEN)?;
                    reader.absent(Puzzle::RECORD_LEN)?;
                    Round::read(reader, Mode::Leds, is_checked.then_some(&mut self.leds))?;
                } else {
                    Round::read(reader, Mode::Levels, is_checked.then_some(&mut self.levels))?;
                    set(is_checked, &mut self.dominoes, Puzzle::read(reader)?);
                    reader.absent(Round::<5, 1>::RECORD_LEN)?;
                }
                self.bests
                    .iter_mut()
                    .try_for_each(|best| reader.word().map(|word| set(is_checked, best, word)))
            })?;
        }
        let is_going = self.table(self.last_kept).is_some();
        self.mode = if is_going { self.last_kept } else { Mode::Classic };
        (self.menu, self.is_unsaved) = (Menu::title(self.mode), false);
        self.changed();
        Ok(())
    }
}
