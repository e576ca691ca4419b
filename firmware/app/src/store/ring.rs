//! Which slot of the flash comes next, and which sector. It does no I/O.

use core::ops::Range;

use heapless::Deque;

use super::slot::{LONGEST_SLOT, PAGE};

/// Erasing stalls a chip, so this many bytes are kept blank for when it cannot be spared.
const RESERVE: u32 = 8 * PAGE;
/// Enough of the smallest sectors to hold the reserve, and one that is partly used.
const MOST_BLANK: usize = (RESERVE / LONGEST_SLOT) as usize + 1;

/// Sectors and slots are known by their offsets in the flash.
#[derive(Debug)]
pub(super) struct Ring {
    range: Range<u32>,
    sector_len: u32,
    /// Where the search for a sector to erase starts.
    oldest: u32,
    /// The sectors that were erased since power-on and have room. No others are trusted:
    /// after a cut, a bit may read as blank and not stay so.
    blank: Deque<u32, MOST_BLANK>,
    /// The bytes that are used of the first of those.
    used: u32,
    /// The sector of the last save that is known to be good. It is never erased.
    protected: Option<u32>,
}

impl Ring {
    pub(super) fn new(range: Range<u32>, sector_len: u32) -> Self {
        let end = range.end - (range.end - range.start) % sector_len;
        Self {
            oldest: range.start,
            range: range.start..end,
            sector_len,
            blank: Deque::new(),
            used: 0,
            protected: None,
        }
    }

    /// This slot's save was loaded, so its sector is the last that should be erased.
    pub(super) fn start_after(&mut self, slot: u32) {
        self.protect(slot);
        self.move_past(self.sector_of(slot));
    }

    pub(super) fn erase_next(&mut self, sector: u32) {
        if self.range.contains(&sector) {
            self.oldest = sector;
        }
    }

    pub(super) const fn sector_len(&self) -> u32 {
        self.sector_len
    }

    pub(super) const fn sector_count(&self) -> u32 {
        (self.range.end - self.range.start) / self.sector_len
    }

    /// Whether a slot of `len` bytes can be had with no erase.
    pub(super) const fn has_room_for(&self, len: u32) -> bool {
        self.blank.len() as u32 * self.sector_len - self.used >= len
    }

    /// Whether few slots are blank, and a sector can be spared.
    pub(super) fn wants_erasing(&self) -> bool {
        !self.has_room_for(RESERVE) && self.sector_to_erase().is_some()
    }

    /// The oldest sector that can be spared.
    pub(super) fn sector_to_erase(&self) -> Option<u32> {
        let mut sector = self.oldest;
        for _ in 0..self.sector_count() {
            if self.protected != Some(sector) && !self.blank.iter().any(|&other| other == sector) {
                return Some(sector);
            }
            sector = self.after(sector);
        }
        None
    }

    /// Its erase is about to be tried. Whatever comes of that, another is next.
    pub(super) fn move_past(&mut self, sector: u32) {
        self.oldest = self.after(sector);
    }

    pub(super) fn add_blank(&mut self, sector: u32) {
        // There is room, since less than the reserve was blank.
        let _ = self.blank.push_back(sector);
    }

    /// A slot never spans two sectors.
    pub(super) fn take_slot(&mut self, len: u32) -> Option<u32> {
        if self.used + len > self.sector_len {
            self.give_up_sector();
        }
        let slot = self.blank.front()? + self.used;
        self.used += len;
        Some(slot)
    }

    /// No more is written in the sector that the last slot came from.
    pub(super) fn give_up_sector(&mut self) {
        self.blank.pop_front();
        self.used = 0;
    }

    /// This slot has a save that is known to be good.
    pub(super) fn protect(&mut self, slot: u32) {
        self.protected = Some(self.sector_of(slot));
    }

    pub(super) fn starts_sector(&self, offset: u32) -> bool {
        self.sector_of(offset) == offset
    }

    pub(super) fn sector_of(&self, slot: u32) -> u32 {
        slot - (slot - self.range.start) % self.sector_len
    }

    fn after(&self, sector: u32) -> u32 {
        let next = sector + self.sector_len;
        if next >= self.range.end { self.range.start } else { next }
    }
}
