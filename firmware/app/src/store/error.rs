//! Why a store cannot be opened, or a save was not stored.

use core::fmt;

/// What a [`Store`](crate::Store) on a flash with errors `E` can fail with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StoreError<E> {
    /// The range does not start and end at the edges of sectors.
    Unaligned,
    /// The range goes past the end of the flash.
    OutOfBounds,
    /// The range is less than two sectors, or less than 1 KB.
    TooSmall,
    /// The bytes are more than [`SAVE_LEN`](crate::SAVE_LEN), or more than 244 in a range of
    /// under 2 KB.
    TooLong,
    /// No slot holds what is written to it. The last good save is still there.
    WornOut,
    /// The flash's driver failed.
    Flash(E),
}

impl<E: fmt::Debug> fmt::Display for StoreError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unaligned => f.write_str("the range for saves is not whole sectors"),
            Self::OutOfBounds => f.write_str("the range for saves is outside the flash"),
            Self::TooSmall => f.write_str("the range for saves is less than two sectors or 1 KB"),
            Self::TooLong => f.write_str("the save is too long for a slot"),
            Self::WornOut => f.write_str("the flash no longer holds what is written to it"),
            Self::Flash(error) => write!(f, "the flash failed: {error:?}"),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for StoreError<E> {}
