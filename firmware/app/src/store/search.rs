//! What a store finds in its flash at power-on. A word that cannot be read, as on ECC flash
//! after a cut, costs only its own slot.

use core::ops::Range;

use embedded_storage_async::nor_flash::NorFlash;

use super::slot::{HEADER_LEN, Header, PAGE, Slot, numbers};

/// A torn header may read as whole at one power-on and not at the next. So each power-on skips
/// this many numbers, to stay above any that it cannot see.
const GAP: u32 = 1024;
/// A torn header's number is believed if it is no further than this above the newest slot's.
const MOST_AHEAD: u32 = 16 * GAP;

pub(super) struct Found {
    /// The offset of the slot whose save was taken.
    pub loaded: Option<u32>,
    /// It is higher than that of any slot, whole or torn.
    pub unused_number: u32,
    /// Whether a newer save than that was too long to be offered.
    pub has_longer_save: bool,
}

/// Offers each save of up to `LEN` bytes to `take`, the newest first, until it returns `true`.
/// It fails only if nothing at all can be read.
pub(super) async fn search<F: NorFlash, const LEN: usize>(
    flash: &mut F,
    range: &Range<u32>,
    take: &mut impl FnMut(&[u8]) -> bool,
) -> Result<Found, F::Error> {
    let mut candidate = newest_below(flash, range, None).await?;
    let newest = candidate.map_or(0, |slot| slot.number);
    let mut has_longer_save = false;
    while let Some(slot) = candidate {
        let (mut buffer, start) = ([0; LEN], slot.offset + HEADER_LEN as u32);
        has_longer_save |= slot.save_len > LEN;
        if let Some(words) = buffer.get_mut(..slot.save_len.next_multiple_of(4))
            && words.len() as u32 <= range.end - start
            && flash.read(start, words).await.is_ok()
            && take(&buffer[..slot.save_len])
        {
            break;
        }
        candidate = newest_below(flash, range, candidate).await?;
    }

    let mut highest = newest;
    each_header(flash, range, &mut |header, _| {
        for number in numbers(header) {
            if number > highest && number - newest <= MOST_AHEAD {
                highest = number;
            }
        }
    })
    .await?;
    let loaded = candidate.map(|slot| slot.offset);
    Ok(Found { loaded, unused_number: highest.wrapping_add(GAP), has_longer_save })
}

/// The newest slot, or the newest that is older than `limit`.
async fn newest_below<F: NorFlash>(
    flash: &mut F,
    range: &Range<u32>,
    limit: Option<Slot>,
) -> Result<Option<Slot>, F::Error> {
    let mut newest = None;
    each_header(flash, range, &mut |header, offset| {
        let slot = Slot::parse(header, offset);
        if slot > newest && (limit.is_none() || slot < limit) {
            newest = slot;
        }
    })
    .await?;
    Ok(newest)
}

/// Gives `visit` the first words of each page that can be read, and its offset.
async fn each_header<F: NorFlash>(
    flash: &mut F,
    range: &Range<u32>,
    visit: &mut dyn FnMut(Header, u32),
) -> Result<(), F::Error> {
    let (mut has_read, mut result) = (false, Ok(()));
    for offset in range.clone().step_by(PAGE as usize) {
        let mut header = Header::default();
        result = flash.read(offset, header.as_flattened_mut()).await;
        if result.is_ok() {
            visit(header, offset);
            has_read = true;
        }
    }
    if has_read { Ok(()) } else { result }
}
