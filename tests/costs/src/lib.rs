//! What the programs share: stub drivers, the manual's loop, and a report of the RAM that was used.
//! Inputs and results pass through `black_box`, so that the compiler can assume nothing of them.

#![no_std]

use core::convert::Infallible;
use core::hint::black_box;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_storage::nor_flash::{self, NorFlash, ReadNorFlash};
use gridfall_app::{Command, Handheld, Key, Line, Micros, Modes};
use panic_halt as _;
use semihosting::io::Write;

const RAM: core::ops::Range<usize> = 0x2000_0000..0x2001_0000;
/// What cortex-m-rt fills the unused RAM with.
const PAINT: u32 = 0xcccc_cccc;

/// Makes `job` the program. It runs twice, so that the second time has a save to load. The
/// program then writes how many bytes of RAM have been used since the reset, and ends.
#[macro_export]
macro_rules! program {
    ($job:expr) => {
        #[cortex_m_rt::entry]
        fn main() -> ! {
            let job: fn() = core::hint::black_box(|| _ = core::hint::black_box($job));
            job();
            job();
            $crate::report()
        }
    };
}

pub fn report() -> ! {
    // SAFETY: these are words of RAM.
    let is_painted = |at: &usize| unsafe { (*at as *const u32).read_volatile() } == PAINT;
    let unused = (cortex_m_rt::heap_start() as usize..RAM.end).step_by(4).take_while(is_painted);
    let used = RAM.len() - 4 * unused.count();
    if let Ok(mut output) = semihosting::io::stdout() {
        let _ = output.write(&used.to_le_bytes());
    }
    semihosting::process::exit(0)
}

pub struct Display;

impl OriginDimensions for Display {
    fn size(&self) -> Size {
        black_box(Size::new(240, 240))
    }
}

impl DrawTarget for Display {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        all: I,
    ) -> Result<(), Infallible> {
        all.into_iter().for_each(|pixel| _ = black_box(pixel));
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, all: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        let count = black_box(area).size.width * area.size.height;
        all.into_iter().take(count as usize).for_each(|colour| _ = black_box(colour));
        Ok(())
    }
}

pub struct Flash;

impl Flash {
    pub const LEN: u32 = 8192;

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the machine has RAM there, and the linker puts nothing in it.
        unsafe { core::slice::from_raw_parts_mut(RAM.end as *mut u8, Self::LEN as usize) }
    }
}

impl nor_flash::ErrorType for Flash {
    type Error = nor_flash::NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes()[offset as usize..][..bytes.len()]);
        black_box(Ok(()))
    }

    fn capacity(&self) -> usize {
        Self::LEN as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.bytes()[from as usize..to as usize].fill(0xff);
        black_box(Ok(()))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.bytes()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        black_box(Ok(()))
    }
}

/// A line on which this text arrives once.
pub struct Cable(pub &'static [u8]);

impl Cable {
    pub fn with_cases() -> Self {
        Self(black_box(
            concat!("1 3\nXXX\n1 1 E\n", include_str!("../../samples/diamond.in")).as_bytes(),
        ))
    }
}

impl Line for Cable {
    fn poll(&mut self) -> bool {
        black_box(false)
    }

    fn read(&mut self, packet: &mut [u8; 64]) -> usize {
        let Ok(len) = embedded_io::Read::read(&mut self.0, packet);
        len
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        black_box(bytes).len()
    }
}

pub fn keys() -> &'static [Key] {
    use Key::*;
    black_box(&[Up, Down, Left, Right, A, B, X, Y])
}

/// The moments of a sitting, each with the number that decides which key is down.
pub fn moments() -> impl Iterator<Item = (Micros, u32)> {
    // Each key is down for 60 ms, and then all are up for as long.
    (0..black_box(6_000)).map(|step: u32| {
        let choice = (step / 4).wrapping_mul(0x9e37_79b1).wrapping_pow(2) >> 16;
        (30_000 * step, if step % 4 < 2 { choice } else { u32::MAX })
    })
}

/// The manual's loop, in which seeded random keys visit the pages and play each mode in turn.
/// `also` is the rest of the loop.
#[inline(always)]
pub fn play<M: Modes>(handheld: &mut Handheld<M>, mut also: impl FnMut(&mut Handheld<M>, Micros)) {
    for (step, (now, choice)) in moments().enumerate() {
        // The first rows of the title page are the modes, and a long press of B opens that.
        let command = match step % 750 {
            0 => Some(Command::Title),
            1 => Some(Command::Choose((step / 750 % 4) as u8)),
            _ => None,
        };
        if let Some(command) = command {
            handheld.command(black_box(command), now, drop);
        }
        let key = [0, 1, 2, 3, 4, 4, 4, 4, 0, 1, 2, 3, 4, 5, 6, 7][choice as usize % 16];
        let is_down = |other| choice != u32::MAX && other == keys()[key];
        let _ = black_box(handheld.update(is_down, &mut Display, now, drop));
        also(handheld, now);
    }
}

/// The same loop, with saves.
#[inline(always)]
pub fn play_with_saves<M: Modes>(
    handheld: &mut Handheld<M>,
    mut also: impl FnMut(&mut Handheld<M>, Micros),
) {
    let mut store = handheld.load_from(Flash, black_box(0..Flash::LEN)).expect("whole sectors");
    play(handheld, |handheld, now| {
        black_box(handheld.keep(&mut store, |_| black_box(false), drop));
        also(handheld, now);
    });
}
