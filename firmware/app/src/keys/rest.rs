//! Whether a board has been left alone for long enough to go dark.

use crate::Micros;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Rest {
    /// The board has not asked to rest.
    Never,
    Awake {
        after: Micros,
        last_use: Micros,
    },
    Resting {
        after: Micros,
    },
}

impl Rest {
    pub(crate) const fn is_resting(self) -> bool {
        matches!(self, Self::Resting { .. })
    }

    /// The board is in use. Tells whether it was resting.
    pub(crate) fn wake(&mut self, now: Micros) -> bool {
        let was_resting = self.is_resting();
        if let Self::Awake { after, .. } | Self::Resting { after } = *self {
            *self = Self::Awake { after, last_use: now };
        }
        was_resting
    }

    /// Something is under way that keeps a board awake, but is no reason to wake one.
    pub(crate) fn postpone(&mut self, now: Micros) {
        if !self.is_resting() {
            self.wake(now);
        }
    }

    /// How long it is until the rest begins, if it is to come.
    pub(super) fn wait(self, now: Micros) -> Option<Micros> {
        let Self::Awake { after, last_use } = self else { return None };
        Some(after.saturating_sub(now.wrapping_sub(last_use)))
    }

    /// Begins the rest if it is due, and tells whether it did.
    pub(super) fn begin_if_due(&mut self, now: Micros) -> bool {
        let (Self::Awake { after, .. }, Some(0)) = (*self, self.wait(now)) else { return false };
        *self = Self::Resting { after };
        true
    }
}
