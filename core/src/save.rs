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
#[doc(hidden)]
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

/// Checks the envelope, and gives the contents.
pub(crate) fn open(bytes: &[u8], kind: Kind) -> Result<Reader<'_>, Error> {
    let (body, sum) = bytes.split_last_chunk().ok_or(Error::Damaged)?;
    if checksum(body).to_le_bytes() != *sum {
        return Err(Error::Damaged);
    }
    match body.strip_prefix(&MARK) {
        Some(&[version, ..]) if version > VERSION => Err(Error::Newer(version)),
        Some([VERSION, found, contents @ ..]) if *found == kind as u8 => Ok(Reader(contents)),
        Some([VERSION, _, ..]) => Err(Error::Unfit),
        _ => Err(Error::Damaged),
    }
}

/// Refuses a save of which `condition` is not true.
pub(crate) const fn require(condition: bool) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::Unfit) }
}

/// The bytes still to write, which are zeros. Numbers are little-endian.
pub(crate) struct Writer<'a>(&'a mut [u8]);

impl Writer<'_> {
    pub(crate) fn put(&mut self, bytes: &[u8]) {
        self.part(bytes.len()).0.copy_from_slice(bytes);
    }

    /// Makes room for an optional field: a byte that says whether it is there, and `len`
    /// bytes either way. It is absent unless [`present`](Self::present) is called on it.
    pub(crate) fn optional(&mut self, len: usize) -> Self {
        self.part(1 + len)
    }

    /// Says that this optional field is there, and gives the place for its value.
    pub(crate) fn present(&mut self) -> Self {
        self.put(&[1]);
        self.part(self.0.len())
    }

    fn part(&mut self, len: usize) -> Self {
        Self(self.0.split_off_mut(..len).unwrap_or_default())
    }
}

/// The bytes still to read. Running out of them is [`Error::Unfit`].
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    pub(crate) fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(Error::Unfit)?;
        self.0 = rest;
        Ok(*bytes)
    }

    pub(crate) fn byte(&mut self) -> Result<u8, Error> {
        self.take().map(u8::from_le_bytes)
    }

    pub(crate) fn word(&mut self) -> Result<u32, Error> {
        self.take().map(u32::from_le_bytes)
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Error> {
        match self.byte()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(Error::Unfit),
        }
    }

    /// The `len` bytes of an optional field, if it is there. If not, they must be zeros.
    pub(crate) fn optional(&mut self, len: usize) -> Result<Option<Self>, Error> {
        let is_present = self.flag()?;
        let value = self.0.split_off(..len).ok_or(Error::Unfit)?;
        require(is_present || value.iter().all(|&byte| byte == 0))?;
        Ok(is_present.then_some(Self(value)))
    }

    /// Refuses a save that has bytes left over.
    pub(crate) fn finish(self) -> Result<(), Error> {
        require(self.0.is_empty())
    }
}
