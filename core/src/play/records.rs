//! The layout of a mid-end's save: a few settings, and then a record for each mode.
//! `docs/saves.md` has the tables.

use super::Mode;
use super::list::Games;
use crate::save::{self, Error, Kind, Reader};

/// The bytes of a save of version 1, and of each mode's game in it.
const VERSION_1_LEN: usize = 201;
const VERSION_1_GAMES: [(Mode, usize); 4] =
    [(Mode::Classic, 60), (Mode::Levels, 60), (Mode::Dominoes, 10), (Mode::Leds, 41)];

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

pub(super) fn write<'b>(
    buffer: &'b mut [u8],
    settings: Settings,
    games: &dyn Games,
) -> Result<&'b [u8], Error> {
    save::write(buffer, Kind::Midend, &mut |writer| {
        let start = writer.len();
        writer.put(&[0, 0, settings.last_mode, settings.is_muted.into()]);
        for &mode in Mode::ALL.iter().filter(|mode| mode.is_saved()) {
            let Some(slot) = games.slot(mode) else { continue };
            if slot.game().is_none() && slot.best().score == 0 {
                continue;
            }
            writer.put(&[mode as u8, 0]);
            let contents = writer.len();
            writer.put(&slot.best().score.to_le_bytes());
            if let Some(game) = slot.game() {
                game.write(writer);
            }
            writer.put_at(contents - 1, &[(writer.len() - contents) as u8]);
        }
        let whole = (writer.len() + save::CHECKSUM_LEN) as u16;
        writer.put_at(start, &whole.to_le_bytes());
    })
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

fn read_version_1<'a>(mut reader: Reader<'a>, visit: Visitor<'_, 'a>) -> Result<Settings, Error> {
    let settings = read_settings(&mut reader)?;
    let mut games = [Reader::default(); VERSION_1_GAMES.len()];
    for (game, (_, len)) in games.iter_mut().zip(VERSION_1_GAMES) {
        *game = reader.optional(len)?.unwrap_or_default();
    }
    for (game, (mode, _)) in games.into_iter().zip(VERSION_1_GAMES) {
        let best = reader.word()?;
        if best > 0 || !game.is_empty() {
            visit(Record { tag: mode as u8, best, game })?;
        }
    }
    reader.finish()?;
    Ok(settings)
}
