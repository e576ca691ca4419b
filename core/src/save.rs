//! The envelope of every save: a mark, a version, a kind, the contents and a checksum.
//!
//! ```
//! use gridfall_core::diamond::Game;
//!
//! let mut game = Game::new(2003);
//! let mut bytes = [0; <Game>::SAVE_LEN];
//! game.save(&mut bytes)?;
//! let mut restored: Game = Game::restore(&bytes)?;
//! let swap = game.board().hint().unwrap();
//! assert_eq!(restored.play(swap), game.play(swap));
//! assert_eq!(restored, game);
//! # Ok::<(), gridfall_core::save::Error>(())
//! ```

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

const MARK: [u8; 2] = *b"GF";
const VERSION: u8 = 1;
/// The mark, the version, the kind and the checksum.
pub(crate) const ENVELOPE_LEN: usize = 8;

/// The CRC-32 of zip and PNG, which ends every save.
pub const fn checksum(bytes: &[u8]) -> u32 {
    Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(bytes)
}

/// Why bytes are no save, or a save cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The buffer is shorter than the save.
    NoRoom,
    /// The mark or the checksum is wrong.
    Damaged,
    /// A later release wrote it, in the format of this version.
    Newer(u8),
    /// It is whole, but of another kind or board size, or of a game that cannot be.
    Unfit,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoom => f.write_str("the buffer is too short for the save"),
            Self::Damaged => f.write_str("the save is damaged"),
            Self::Newer(n) => write!(f, "the save is in format {n}, from a newer gridfall"),
            Self::Unfit => f.write_str("the save is not of a game that can be played here"),
        }
    }
}

impl core::error::Error for Error {}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Game = 1,
    Midend = 2,
}

/// Fills `bytes`, whose length is that of the save. What `contents` leaves is zeros.
pub(crate) fn write(bytes: &mut [u8], kind: Kind, contents: impl FnOnce(&mut Writer<'_>)) {
    let Some((body, sum)) = bytes.split_last_chunk_mut() else { return };
    body.fill(0);
    let mut writer = Writer(body);
    writer.put(&MARK);
    writer.put(&[VERSION, kind as u8]);
    contents(&mut writer);
    *sum = checksum(body).to_le_bytes();
}

/// `contents` must take every byte, and gives `None` for what cannot be.
pub(crate) fn read<T>(
    bytes: &[u8],
    kind: Kind,
    contents: impl FnOnce(&mut Reader<'_>) -> Option<T>,
) -> Result<T, Error> {
    let whole =
        bytes.split_last_chunk().filter(|(body, sum)| checksum(body).to_le_bytes() == **sum);
    match whole.and_then(|(body, _)| body.strip_prefix(&MARK)) {
        Some(&[version, ..]) if version > VERSION => Err(Error::Newer(version)),
        Some([VERSION, found, rest @ ..]) => {
            let mut reader = Reader(rest);
            let value = (*found == kind as u8).then(|| contents(&mut reader)).flatten();
            value.filter(|_| reader.0.is_empty()).ok_or(Error::Unfit)
        }
        _ => Err(Error::Damaged),
    }
}

/// Numbers are little-endian.
pub(crate) struct Writer<'a>(&'a mut [u8]);

impl Writer<'_> {
    pub fn put(&mut self, bytes: &[u8]) {
        self.part(bytes.len()).0.copy_from_slice(bytes);
    }

    #[inline(never)]
    fn part(&mut self, len: usize) -> Self {
        Self(self.0.split_off_mut(..len).unwrap_or_default())
    }

    /// A byte that says whether there is a value, and then `len` bytes either way.
    pub fn optional<T>(&mut self, len: usize, value: Option<T>, put: impl FnOnce(T, &mut Self)) {
        self.put(&[value.is_some().into()]);
        let mut part = self.part(len);
        if let Some(value) = value {
            put(value, &mut part);
        }
    }

    /// As `optional` with no value.
    pub fn absent(&mut self, len: usize) {
        self.part(1 + len);
    }
}

pub(crate) struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    pub fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.byte().filter(|&byte| byte < 2).map(|byte| byte == 1)
    }

    pub fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    /// Reads what [`Writer::optional`] wrote.
    #[inline(always)]
    pub fn optional<T>(
        &mut self,
        len: usize,
        take: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        self.part(len)?.map_or(Some(None), |mut part| take(&mut part).map(Some))
    }

    /// Reads what [`Writer::absent`] wrote.
    pub fn absent(&mut self, len: usize) -> Option<()> {
        self.part(len)?.is_none().then_some(())
    }

    /// The bytes of an optional value, if it is there.
    #[inline(never)]
    pub fn part(&mut self, len: usize) -> Option<Option<Self>> {
        let (is_there, part) = (self.flag()?, self.0.split_off(..len)?);
        (is_there || part.iter().all(|&byte| byte == 0)).then_some(is_there.then_some(Self(part)))
    }
}
