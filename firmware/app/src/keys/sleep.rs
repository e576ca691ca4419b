//! Whether a board has been left alone for long enough to sleep.

use crate::Micros;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sleep {
    /// The board has not asked to sleep.
    Never,
    Awake {
        after: Micros,
        last_use: Micros,
    },
    Asleep {
        after: Micros,
    },
}

impl Sleep {
    pub(crate) const fn is_asleep(self) -> bool {
        matches!(self, Self::Asleep { .. })
    }

    /// The board is in use. Tells whether it was asleep.
    pub(crate) fn wake(&mut self, now: Micros) -> bool {
        let was_asleep = self.is_asleep();
        if let Self::Awake { after, .. } | Self::Asleep { after } = *self {
            *self = Self::Awake { after, last_use: now };
        }
        was_asleep
    }

    /// Something is under way that keeps a board awake, but is no reason to wake one.
    pub(crate) fn postpone(&mut self, now: Micros) {
        if !self.is_asleep() {
            self.wake(now);
        }
    }

    /// How long it is until the board falls asleep, if it is going to.
    pub(super) fn wait(self, now: Micros) -> Option<Micros> {
        let Self::Awake { after, last_use } = self else { return None };
        Some(after.saturating_sub(now.wrapping_sub(last_use)))
    }

    /// Falls asleep if that is due, and tells whether it did.
    pub(super) fn begin_if_due(&mut self, now: Micros) -> bool {
        let (Self::Awake { after, .. }, Some(0)) = (*self, self.wait(now)) else { return false };
        *self = Self::Asleep { after };
        true
    }
}
