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
pub(crate) const CHECKSUM_LEN: usize = 4;
/// The mark, the version, the kind and the checksum.
pub(crate) const ENVELOPE_LEN: usize = 4 + CHECKSUM_LEN;

/// The CRC-32 of zip and PNG, which ends every save.
pub(crate) const fn checksum(bytes: &[u8]) -> u32 {
    Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(bytes)
}

/// Whether `bytes` end with their own checksum. A save that was only partly written does not.
pub fn is_whole(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(body, sum)| checksum(body).to_le_bytes() == *sum)
}

/// Stands for a save that may be there, but that the storage cannot read. It is whole, and of no
/// known kind, so a mid-end asks the player before it saves anything in its place.
pub const UNREADABLE: [u8; ENVELOPE_LEN] = {
    let start = [MARK[0], MARK[1], 1, 0];
    let sum = checksum(&start).to_le_bytes();
    [start[0], start[1], start[2], start[3], sum[0], sum[1], sum[2], sum[3]]
};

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

impl Kind {
    /// The version that this release writes, and the highest that it reads.
    const fn version(self) -> u8 {
        match self {
            Self::Game => 1,
            Self::Midend => 2,
        }
    }
}

/// Writes a save at the start of `buffer`, and returns it.
pub(crate) fn write<'b>(
    buffer: &'b mut [u8],
    kind: Kind,
    contents: &mut dyn FnMut(&mut Writer<'_>),
) -> Result<&'b [u8], Error> {
    let mut writer = Writer::new(buffer);
    writer.put(&MARK);
    writer.put(&[kind.version(), kind as u8]);
    contents(&mut writer);
    let sum = checksum(writer.buffer.get(..writer.len).ok_or(Error::NoRoom)?);
    writer.put(&sum.to_le_bytes());
    writer.finish()
}

/// Checks the envelope, and gives the version and the contents.
pub(crate) fn open(bytes: &[u8], kind: Kind) -> Result<(u8, Reader<'_>), Error> {
    if !is_whole(bytes) {
        return Err(Error::Damaged);
    }
    match bytes[..bytes.len() - CHECKSUM_LEN].strip_prefix(&MARK) {
        // A mid-end's version 2 is no newer format of a game.
        Some(&[1..=2, 2, ..]) if matches!(kind, Kind::Game) => Err(Error::Unfit),
        Some(&[version, ..]) if version > kind.version() => Err(Error::Newer(version)),
        Some(&[version @ 1..=u8::MAX, found, ref contents @ ..]) => {
            require(found == kind as u8)?;
            Ok((version, Reader(contents)))
        }
        _ => Err(Error::Damaged),
    }
}

/// Refuses a save of which `condition` is not true.
///
/// # Errors
///
/// [`Error::Unfit`], if it is not.
pub const fn require(condition: bool) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::Unfit) }
}

/// Where a game writes its bytes. If they do not fit, the save fails as a whole.
#[derive(Debug)]
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    /// It goes on counting beyond the end of the buffer.
    len: usize,
}

impl<'a> Writer<'a> {
    pub(crate) const fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    pub(crate) const fn len(&self) -> usize {
        self.len
    }

    /// Adds these bytes.
    pub fn put(&mut self, bytes: &[u8]) {
        self.put_at(self.len, bytes);
        self.len += bytes.len();
    }

    /// Fills in a length, once it is known.
    #[inline(never)]
    pub(crate) fn put_at(&mut self, offset: usize, bytes: &[u8]) {
        if let Some(place) = self.buffer.get_mut(offset..offset + bytes.len()) {
            place.copy_from_slice(bytes);
        }
    }

    /// What has been written from this offset on, if that has fitted.
    pub(crate) fn since(&self, offset: usize) -> &[u8] {
        self.buffer.get(offset..self.len).unwrap_or_default()
    }

    /// All that was written.
    pub(crate) fn finish(self) -> Result<&'a [u8], Error> {
        self.buffer.get(..self.len).ok_or(Error::NoRoom)
    }
}

/// The bytes still to read. Running out of them is [`Error::Unfit`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) const fn rest(self) -> &'a [u8] {
        self.0
    }

    /// The next `len` bytes, to be read by themselves.
    pub(crate) fn part(&mut self, len: usize) -> Result<Self, Error> {
        self.0.split_off(..len).map(Self).ok_or(Error::Unfit)
    }

    /// The next `N` bytes.
    ///
    /// # Errors
    ///
    /// [`Error::Unfit`], if there are fewer.
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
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
        let value = self.part(len)?;
        require(is_present || value.0.iter().all(|&byte| byte == 0))?;
        Ok(is_present.then_some(value))
    }

    /// Refuses a save that has bytes left over.
    pub(crate) fn finish(self) -> Result<(), Error> {
        require(self.0.is_empty())
    }
}
