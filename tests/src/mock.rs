//! Stand-ins for a board's parts, to run the firmware on the host.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::rc::Rc;

use embedded_hal::digital::{ErrorType, InputPin};
use embedded_storage::nor_flash::{self, NorFlash, NorFlashErrorKind, ReadNorFlash};
use gridfall_core::diamond::Outcome;
use gridfall_core::play::Note;

use crate::Dice;

/// A button's pin. Clones share it, and `true` is pressed.
#[derive(Clone, Default)]
pub struct Pin(pub Rc<Cell<bool>>);

impl ErrorType for Pin {
    type Error = Infallible;
}

impl InputPin for Pin {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get())
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.get())
    }
}

/// NOR flash that changes a word at each step, until its power fails.
pub struct Flash<const SECTOR: usize> {
    pub bytes: Vec<u8>,
    /// By sector.
    pub erases: Vec<usize>,
    pub steps_left: usize,
    /// Sectors that report success, but take no write, or no erase.
    pub take_no_write: Vec<usize>,
    pub take_no_erase: Vec<usize>,
    /// Sectors whose writes, or erases, report an error.
    pub refuse_write: Vec<usize>,
    pub refuse_erase: Vec<usize>,
    /// Whether a cut tears only the change under way. Otherwise it tears every later one too.
    pub stops_at_a_cut: bool,
    /// Offsets of words whose reading is an error until they are erased, as with ECC.
    pub unreadable: Vec<usize>,
    /// One read in this many fails, and the next succeeds.
    pub fails_every: Option<usize>,
    reads: usize,
    /// Offsets of bytes that were not written firmly, and what each should hold.
    weak: Vec<(usize, u8)>,
    dice: Dice,
}

impl<const SECTOR: usize> Flash<SECTOR> {
    /// It starts full of noise.
    pub fn new(sectors: usize) -> Self {
        let mut dice = Dice::new(2);
        let bytes = (0..sectors * SECTOR).map(|_| dice.below(256) as u8).collect();
        Self {
            bytes,
            erases: vec![0; sectors],
            steps_left: usize::MAX,
            take_no_write: Vec::new(),
            take_no_erase: Vec::new(),
            refuse_write: Vec::new(),
            refuse_erase: Vec::new(),
            stops_at_a_cut: false,
            unreadable: Vec::new(),
            fails_every: None,
            reads: 0,
            weak: Vec::new(),
            dice,
        }
    }

    /// Until it is erased, this byte may read as it does now, or as blank.
    pub fn weaken(&mut self, offset: usize) {
        self.weak.push((offset, self.bytes[offset]));
    }

    /// Decides that anew, as a power-on does.
    pub fn reread_weak_bits(&mut self) {
        for &(offset, byte) in &self.weak {
            self.bytes[offset] = self.dice.pick(&[byte, 0xff]);
        }
    }

    /// Takes the bytes at `start` to `goal`. A cut tears the word under way, or all that
    /// are left: some of their bits change, or in an erase they may hold anything.
    fn change(&mut self, start: u32, goal: &[u8], is_erase: bool) -> Result<(), NorFlashErrorKind> {
        if self.stops_at_a_cut && self.steps_left == 0 {
            return Err(NorFlashErrorKind::Other);
        }
        let done = goal.len().min(self.steps_left.saturating_mul(4));
        self.steps_left -= done / 4;
        let bytes = &mut self.bytes[start as usize..][..goal.len()];
        if done == goal.len() {
            bytes.copy_from_slice(goal);
            return Ok(());
        }
        bytes[..done].copy_from_slice(&goal[..done]);
        let (torn, rarity) = (self.dice.pick(&[4, SECTOR]), self.dice.pick(&[1, 1, 50]));
        let is_noise = is_erase && self.dice.below(2) == 0;
        for (byte, goal) in bytes.iter_mut().zip(goal).skip(done).take(torn) {
            let bits = if self.dice.below(rarity) == 0 { self.dice.below(256) as u8 } else { 0 };
            *byte ^= if is_noise { bits } else { bits & (*byte ^ goal) };
        }
        Err(NorFlashErrorKind::Other)
    }
}

impl<const SECTOR: usize> nor_flash::ErrorType for Flash<SECTOR> {
    type Error = NorFlashErrorKind;
}

impl<const SECTOR: usize> ReadNorFlash for Flash<SECTOR> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        assert!(bytes.as_ptr().addr().is_multiple_of(4), "some drivers insist on words");
        let range = offset as usize..offset as usize + bytes.len();
        self.reads += 1;
        let is_fluke = self.fails_every.is_some_and(|nth| self.reads.is_multiple_of(nth));
        if is_fluke || self.unreadable.iter().any(|word| range.contains(word)) {
            return Err(NorFlashErrorKind::Other);
        }
        bytes.copy_from_slice(&self.bytes[range]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const SECTOR: usize> NorFlash for Flash<SECTOR> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        self.erases[from as usize / SECTOR..to as usize / SECTOR].iter_mut().for_each(|n| *n += 1);
        if self.refuse_erase.contains(&(from as usize / SECTOR)) {
            return Err(NorFlashErrorKind::Other);
        } else if self.take_no_erase.contains(&(from as usize / SECTOR)) {
            return Ok(());
        }
        if self.steps_left > 0 {
            let is_outside = |offset: usize| !(from..to).contains(&(offset as u32));
            self.unreadable.retain(|&word| is_outside(word));
            self.weak.retain(|&(offset, _)| is_outside(offset));
        }
        self.change(from, &vec![0xff; (to - from) as usize], true)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        assert!(bytes.as_ptr().addr().is_multiple_of(4), "some drivers insist on words");
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        assert!(self.bytes[offset as usize..][..bytes.len()].iter().all(|&byte| byte == 0xff));
        if self.refuse_write.contains(&(offset as usize / SECTOR)) {
            return Err(NorFlashErrorKind::Other);
        } else if self.take_no_write.contains(&(offset as usize / SECTOR)) {
            return Ok(());
        }
        self.change(offset, bytes, false)
    }
}

/// A flash that a test can reach while a store has it.
pub struct Shared<F>(pub Rc<RefCell<F>>);

impl<F> Clone for Shared<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F> Shared<F> {
    pub fn new(flash: F) -> Self {
        Self(Rc::new(RefCell::new(flash)))
    }
}

impl<F: NorFlash> nor_flash::ErrorType for Shared<F> {
    type Error = F::Error;
}

impl<F: NorFlash> ReadNorFlash for Shared<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.0.borrow_mut().read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.borrow().capacity()
    }
}

impl<F: NorFlash> NorFlash for Shared<F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = F::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.0.borrow_mut().erase(from, to)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.0.borrow_mut().write(offset, bytes)
    }
}

/// A note as a board's log has it.
pub fn log_line(note: Note) -> String {
    match note {
        Note::Seed(seed) => format!("seed {seed}"),
        Note::Did(Outcome::Tried(swap, verdict)) => format!("move {swap}: {}", verdict.answer()),
        Note::Did(Outcome::Hinted(swap)) => format!("hint {swap}"),
        Note::Did(Outcome::Undone) => "undo".into(),
        Note::BoardReceived => "board received".into(),
        Note::Score(score) => format!("score {score}"),
        Note::GameOver => "game over".into(),
        Note::Playing(mode) => format!("playing {mode:?}"),
        Note::Level(level) => format!("level {level}"),
        Note::Pushed(pos, way) => {
            format!("push {} {} {}", pos.row + 1, pos.col + 1, char::from(way.letter()))
        }
        Note::NotSaving => "not saving: the flash has failed".into(),
        _ => unreachable!(),
    }
}
