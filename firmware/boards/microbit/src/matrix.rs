//! The LEDs' scan, by a timer's interrupt, which also wakes the loop.

use core::cell::RefCell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cortex_m::interrupt::{Mutex, free};
use gridfall_app::Leds;
use microbit::display::nonblocking::{Display, GreyscaleImage};
use microbit::gpio::DisplayPins;
#[cfg(feature = "v1")]
use microbit::pac::GPIO as P0;
#[cfg(feature = "v2")]
use microbit::pac::P0;
use microbit::pac::{TIMER1, interrupt};

/// The rows' pins, all of port 0.
#[cfg(feature = "v1")]
const ROWS: [usize; 3] = [13, 14, 15];
#[cfg(feature = "v2")]
const ROWS: [usize; 5] = [21, 22, 15, 24, 19];

/// The timer's ticks for a row: 6 ms on the v1, and 3 ms on the v2.
const ROW_TICKS: u32 = 375;
/// Its ticks between two wakings in the dark: an eighth of a second.
const DARK_TICKS: u32 = if cfg!(feature = "v1") { 7812 } else { 15_625 };

static DISPLAY: Mutex<RefCell<Option<Display<TIMER1>>>> = Mutex::new(RefCell::new(None));
static IS_DARK: AtomicBool = AtomicBool::new(false);

// This and `show` are not inlined, so that their scratch does not stay on the stack.
#[inline(never)]
pub(crate) fn start(timer: TIMER1, pins: DisplayPins) {
    free(|cs| *DISPLAY.borrow(cs).borrow_mut() = Some(Display::new(timer, pins)));
    #[cfg(feature = "v2")]
    drive_high();
}

/// The v2's LEDs are dim without it. The v1's chip allows only three such pins.
#[cfg(feature = "v2")]
fn drive_high() {
    const COLUMNS_OF_P0: [usize; 4] = [28, 11, 31, 30];
    const COLUMN_OF_P1: usize = 5;
    // SAFETY: these pins are the display's, which has set them up and will not again.
    let (p0, p1) = unsafe { (&*P0::ptr(), &*microbit::pac::P1::ptr()) };
    for pin in ROWS.into_iter().chain(COLUMNS_OF_P0) {
        p0.pin_cnf[pin].write(|w| w.dir().output().drive().h0h1());
    }
    p1.pin_cnf[COLUMN_OF_P1].write(|w| w.dir().output().drive().h0h1());
}

#[inline(never)]
pub(crate) fn show(glow: &Leds) {
    with_display(|display| display.show(&GreyscaleImage::new(glow)));
}

/// Stops the scan with every LED off, or starts it again.
pub(crate) fn set_dark(is_dark: bool) {
    if IS_DARK.load(Relaxed) == is_dark {
        return;
    }
    free(|_| {
        IS_DARK.store(is_dark, Relaxed);
        // SAFETY: the display, which owns these, cannot run now, and sets the rows and the
        // dim LEDs' interrupt anew for each row.
        unsafe {
            let (timer, p0) = (&*TIMER1::ptr(), &*P0::ptr());
            p0.outclr.write(|w| w.bits(ROWS.iter().map(|pin| 1 << pin).sum()));
            timer.intenclr.write(|w| w.compare1().set_bit());
            timer.tasks_clear.write(|w| w.bits(1));
            timer.cc[0].write(|w| w.bits(if is_dark { DARK_TICKS } else { ROW_TICKS }));
        }
    });
}

fn with_display(job: impl FnOnce(&mut Display<TIMER1>)) {
    free(|cs| DISPLAY.borrow(cs).borrow_mut().as_mut().map(job));
}

/// Lights the next row, and its dim LEDs later.
#[interrupt]
fn TIMER1() {
    if !IS_DARK.load(Relaxed) {
        return with_display(Display::handle_display_event);
    }
    // SAFETY: the display is not using its timer.
    for event in &unsafe { &*TIMER1::ptr() }.events_compare[..2] {
        if event.read().bits() != 0 {
            event.reset();
        }
    }
}
