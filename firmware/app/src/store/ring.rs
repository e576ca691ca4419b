//! Which slot of the flash comes next, and which sector. It does no I/O.

use core::ops::Range;

use heapless::Deque;

/// A page of the Picos' flash.
pub(super) const SLOT: u32 = 256;
/// Erasing stalls a chip, so this many slots are kept blank for when it cannot be spared.
pub(super) const RESERVE: u32 = 8;

/// Sectors and slots are known by their offsets in the flash.
#[derive(Debug)]
pub(super) struct Ring {
    range: Range<u32>,
    sector_len: u32,
    /// Where the search for a sector to erase starts.
    oldest: u32,
    /// The sectors that were erased since power-on and have room. No others are trusted:
    /// after a cut, a bit may read as blank and not stay so.
    blank: Deque<u32, { RESERVE as usize }>,
    /// The bytes that are used of the first of those.
    used: u32,
    /// The sector of the last save that is known to be good. It is never erased.
    kept: Option<u32>,
    /// That of a later save that was passed over, and may be a newer release's. It is not
    /// erased until a save has been made.
    passed_over: Option<u32>,
}

impl Ring {
    /// `newest` is the slot with the highest number, and `taken` the one that was loaded.
    pub(super) fn new(
        range: Range<u32>,
        sector_len: u32,
        newest: Option<u32>,
        taken: Option<u32>,
    ) -> Self {
        let mut ring = Self {
            oldest: range.start,
            range,
            sector_len,
            blank: Deque::new(),
            used: 0,
            kept: taken.map(|slot| slot - slot % sector_len),
            passed_over: None,
        };
        if let Some(slot) = newest {
            let sector = ring.sector_of(slot);
            ring.oldest = ring.after(sector);
            ring.passed_over = (newest != taken).then_some(sector);
        }
        ring
    }

    pub(super) const fn sector_count(&self) -> u32 {
        (self.range.end - self.range.start) / self.sector_len
    }

    pub(super) fn slot_count(&self) -> u32 {
        (self.range.end - self.range.start) / SLOT
    }

    pub(super) fn has_passed_over(&self) -> bool {
        self.passed_over.is_some()
    }

    pub(super) fn has_blank(&self) -> bool {
        !self.blank.is_empty()
    }

    /// Whether few slots are blank, and a sector can be spared.
    pub(super) const fn wants_erasing(&self) -> bool {
        // The kept save may be in the first blank sector, and then is counted twice. That
        // only puts an erase off until the sector is full.
        let blank = self.blank.len() as u32;
        let taken = blank + self.kept.is_some() as u32 + self.passed_over.is_some() as u32;
        blank * self.sector_len - self.used < RESERVE * SLOT && taken < self.sector_count()
    }

    /// The oldest sector that can be spared.
    pub(super) fn sector_to_erase(&self) -> Option<u32> {
        let mut sector = self.oldest;
        for _ in 0..self.sector_count() {
            let is_spared = [self.kept, self.passed_over].contains(&Some(sector));
            if !is_spared && !self.blank.iter().any(|&other| other == sector) {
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
        // There is room, since each of these has a blank slot and too few were blank.
        let _ = self.blank.push_back(sector);
    }

    pub(super) fn take_slot(&mut self) -> Option<u32> {
        let slot = self.blank.front()? + self.used;
        self.used += SLOT;
        if self.used == self.sector_len {
            self.give_up_sector(slot);
        }
        Some(slot)
    }

    /// No more is written in the sector of this slot.
    pub(super) fn give_up_sector(&mut self, slot: u32) {
        if self.blank.front() == Some(&self.sector_of(slot)) {
            self.blank.pop_front();
            self.used = 0;
        }
    }

    /// This slot has a save that was read back.
    pub(super) fn keep(&mut self, slot: u32) {
        self.kept = Some(self.sector_of(slot));
        self.passed_over = None;
    }

    fn sector_of(&self, slot: u32) -> u32 {
        slot - slot % self.sector_len
    }

    fn after(&self, sector: u32) -> u32 {
        let next = sector + self.sector_len;
        if next == self.range.end { self.range.start } else { next }
    }
}
