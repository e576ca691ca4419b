//! The layout of a mid-end's save: a few settings, and then a record for each mode.
//! `docs/saves.md` has the tables.

use super::game::{Saved, Stored};
use super::list::Games;
use crate::save::{self, Error, Kind, Reader, Writer};

/// The bytes of a save of version 1, and of the games of tags 0 to 3 in it.
const VERSION_1_LEN: usize = 201;
const VERSION_1_GAMES: [usize; 4] = [60, 60, 10, 41];

#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// Its tag.
    pub last_mode: u8,
    pub is_muted: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Record<'a> {
    /// The mode's number, which may be one that this release does not have.
    pub tag: u8,
    pub best: u32,
    /// It is empty if no game is in progress.
    pub game: Reader<'a>,
}

impl Record<'_> {
    /// It tells one game from another.
    pub(super) fn sum(&self) -> u32 {
        save::checksum(self.game.rest())
    }
}

/// Writes a save into `buffer`, and returns its length. Each mode's ledger then has the score
/// that its move under way will end with, and takes its game to be stored.
pub(super) fn write(
    buffer: &mut [u8],
    settings: Settings,
    games: &mut impl Games,
) -> Result<usize, Error> {
    let mut all_fit = true;
    let save = save::write(buffer, Kind::Midend, &mut |writer| {
        let start = writer.len();
        writer.put(&[0, 0, settings.last_mode, settings.is_muted.into()]);
        games.each_saved(&mut |game| all_fit &= write_record(game, writer));
        let whole = (writer.len() + save::CHECKSUM_LEN) as u16;
        writer.put_at(start, &whole.to_le_bytes());
    })?;
    if all_fit { Ok(save.len()) } else { Err(Error::NoRoom) }
}

/// Tells whether the record's length fits its byte.
fn write_record(game: &mut dyn Saved, writer: &mut Writer<'_>) -> bool {
    if game.play().is_none() && game.ledger().best == 0 {
        return true;
    }
    let start = writer.len();
    writer.put(&[game.about().mode.tag, 0, 0, 0, 0, 0]);
    let score = game.write(writer);
    let ledger = game.ledger_mut();
    ledger.count(score);
    ledger.stored_before = Some(ledger.stored);
    ledger.stored = Stored { sum: save::checksum(writer.since(start + 6)), is_behind: false };

    let len = writer.len() - start - 2;
    writer.put_at(start + 1, &[len as u8]);
    writer.put_at(start + 2, &ledger.best.to_le_bytes());
    len <= u8::MAX.into()
}

/// The record with this tag, in a save that has been checked.
pub(super) fn find(bytes: &[u8], tag: u8) -> Option<Record<'_>> {
    let mut found = None;
    let _ = read(bytes, &mut |record| {
        if record.tag == tag {
            found = Some(record);
        }
        Ok(())
    });
    found
}

type Visitor<'v, 'a> = &'v mut dyn FnMut(Record<'a>) -> Result<(), Error>;

/// Gives each record to `visit`, whichever version the save has.
pub(super) fn read<'a>(bytes: &'a [u8], visit: Visitor<'_, 'a>) -> Result<Settings, Error> {
    let opened = match save::open(bytes, Kind::Midend) {
        Err(Error::Damaged) => save::open(without_padding(bytes), Kind::Midend),
        other => other,
    };
    let (version, mut reader) = opened?;
    if version == 1 {
        return read_version_1(reader, visit);
    }
    let _length: [u8; 2] = reader.take()?;
    let settings = read_settings(&mut reader)?;
    while !reader.is_empty() {
        let [tag, len] = reader.take()?;
        let mut game = reader.part(len.into())?;
        visit(Record { tag, best: game.word()?, game })?;
    }
    Ok(settings)
}

/// A board that stores the bytes itself, as in an EEPROM, may read back a whole buffer.
fn without_padding(bytes: &[u8]) -> &[u8] {
    let len = match *bytes {
        [_, _, 1, ..] => VERSION_1_LEN,
        [_, _, _, _, low, high, ..] => u16::from_le_bytes([low, high]).into(),
        _ => 0,
    };
    bytes.get(..len).unwrap_or_default()
}

fn read_settings(reader: &mut Reader<'_>) -> Result<Settings, Error> {
    Ok(Settings { last_mode: reader.byte()?, is_muted: reader.flag()? })
}

#[inline(never)]
fn read_version_1<'a>(mut reader: Reader<'a>, visit: Visitor<'_, 'a>) -> Result<Settings, Error> {
    let settings = read_settings(&mut reader)?;
    let mut games = [Reader::default(); VERSION_1_GAMES.len()];
    for (game, len) in games.iter_mut().zip(VERSION_1_GAMES) {
        *game = reader.optional(len)?.unwrap_or_default();
    }
    for (game, tag) in games.into_iter().zip(0..) {
        let best = reader.word()?;
        if best > 0 || !game.is_empty() {
            visit(Record { tag, best, game })?;
        }
    }
    reader.finish()?;
    Ok(settings)
}
