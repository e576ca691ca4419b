//! What a store finds in its flash at power-on.

use core::ops::Range;

use embedded_storage_async::nor_flash::NorFlash;
use gridfall_core::play::SAVE_LEN;
use gridfall_core::save::{self, UNREADABLE};

use super::ring::Ring;
use super::slot::{HEADER_LEN, Header, PAGE, Slot, Words, numbers};

/// A torn header may read as whole at one power-on and not at the next. So each power-on skips
/// this many numbers, to stay above any that it cannot see.
const GAP: u32 = 1024;
/// A torn header's number is believed if it is no further than this above the newest slot's.
const MOST_AHEAD: u32 = 16 * GAP;
/// How often a read is tried before its failure is believed.
const TRIES: usize = 3;

pub(super) struct Search<'a, F> {
    flash: &'a mut F,
    range: Range<u32>,
    ring: &'a mut Ring,
    /// A sector of which nothing could be read. A single word that cannot be read, as a torn
    /// write leaves on ECC flash, costs only its own slot.
    unreadable: Option<u32>,
}

impl<'a, F: NorFlash> Search<'a, F> {
    pub(super) const fn new(flash: &'a mut F, range: Range<u32>, ring: &'a mut Ring) -> Self {
        Self { flash, range, ring, unreadable: None }
    }

    /// Offers each whole save to `take`, the newest first, until it returns `true`. It then tells
    /// the ring what to protect, and returns a number that is higher than that of any slot.
    /// It fails only if nothing at all can be read.
    pub(super) async fn run(
        mut self,
        take: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Result<u32, F::Error> {
        let mut candidate = self.newest_below(None).await?;
        let newest = candidate.map_or(0, |slot| slot.number);
        let mut is_loaded = false;
        while let Some(slot) = candidate {
            if let Some(save) = self.read_save(slot, &mut Words([0; SAVE_LEN]).0).await {
                if !is_loaded && take(save) {
                    is_loaded = true;
                    self.ring.start_after(slot.offset);
                }
                // The first slot of a sector may be a torn one that reads as whole only this once.
                if is_loaded && !self.ring.starts_sector(slot.offset) {
                    self.ring.protect(slot.offset);
                    break;
                }
            }
            candidate = self.newest_below(candidate).await?;
        }

        let mut highest = newest;
        self.each_header(&mut |header, _| {
            for number in numbers(header) {
                if number > highest && number - newest <= MOST_AHEAD {
                    highest = number;
                }
            }
        })
        .await?;
        if let Some(sector) = self.unreadable {
            take(&UNREADABLE);
            // If the player gives its saves up, they must not come back over later ones.
            self.ring.erase_next(sector);
            highest = highest.wrapping_add(MOST_AHEAD);
        }
        Ok(highest.wrapping_add(GAP))
    }

    /// The slot's save, if that is whole.
    async fn read_save<'b>(&mut self, slot: Slot, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        let (start, len) = (slot.offset + HEADER_LEN as u32, slot.save_len.next_multiple_of(4));
        if len as u32 > self.range.end - start {
            return None;
        }
        if self.read(start, &mut buffer[..len]).await.is_err() {
            // Its header could be read a moment ago, so this is more than a torn word.
            if self.read(slot.offset, &mut buffer[..HEADER_LEN]).await.is_err() {
                self.unreadable = Some(self.ring.sector_of(slot.offset));
            }
            return None;
        }
        Some(&buffer[..slot.save_len]).filter(|save| save::is_whole(save))
    }

    /// The newest slot, or the newest that is older than `limit`.
    async fn newest_below(&mut self, limit: Option<Slot>) -> Result<Option<Slot>, F::Error> {
        let mut newest = None;
        self.each_header(&mut |header, offset| {
            let slot = Slot::parse(header, offset);
            if slot > newest && (limit.is_none() || slot < limit) {
                newest = slot;
            }
        })
        .await?;
        Ok(newest)
    }

    /// Gives `visit` the first words of each page that can be read, and its offset.
    async fn each_header(&mut self, visit: &mut dyn FnMut(Header, u32)) -> Result<(), F::Error> {
        let (mut last_read, mut result) = (None, Ok(()));
        for offset in self.range.clone().step_by(PAGE as usize) {
            let (mut header, sector) = (Words(Header::default()), self.ring.sector_of(offset));
            result = self.read(offset, header.0.as_flattened_mut()).await;
            if result.is_ok() {
                visit(header.0, offset);
                last_read = Some(sector);
            } else if self.ring.starts_sector(offset + PAGE) && last_read != Some(sector) {
                self.unreadable = Some(sector);
            }
        }
        if last_read.is_some() { Ok(()) } else { result }
    }

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        let mut tries_left = TRIES;
        loop {
            tries_left -= 1;
            let result = self.flash.read(offset, bytes).await;
            if result.is_ok() || tries_left == 0 {
                return result;
            }
        }
    }
}
