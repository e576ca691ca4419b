//! What both micro:bits share: pins, clocks, the LEDs' interrupt and the loop.

#![no_std]

mod flash;
#[cfg(feature = "v2")]
mod speaker;
mod uart;

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use gridfall_app::{Console, Leds};
use gridfall_core::domino::{PackedChain, packed_capacity};
use gridfall_runtime::{Flash, log};
use microbit::display::nonblocking::{Display, GreyscaleImage};
use microbit::gpio::DisplayPins;
use microbit::hal::{Clocks, Rng, Timer};
use microbit::pac::{self, Interrupt, NVIC, interrupt};

/// The longest side of a domino grid and the slots of its queue, which share the spare RAM.
#[cfg(feature = "v1")]
const LIMITS: (usize, usize) = (80, 683);
#[cfg(feature = "v2")]
const LIMITS: (usize, usize) = (448, 4096);

// A domino frees a slot and fills at most three, so no grid queues over two thirds of its cells.
const _: () = assert!(LIMITS.1 > 32 * 32 * 2 / 3, "every 32x32 grid must fit the queue");

/// The board's domino grid. Keep it in a `static`.
pub type Dominoes = PackedChain<{ packed_capacity(LIMITS.0, LIMITS.0) }, { LIMITS.1 }>;

static DISPLAY: Mutex<RefCell<Option<Display<pac::TIMER1>>>> = Mutex::new(RefCell::new(None));

/// Takes the whole board, and runs the console on it.
pub fn run(chain: &mut Dominoes) -> ! {
    let board = microbit::Board::take().unwrap();
    // The internal oscillator is too loose for a baud rate.
    let _clocks = Clocks::new(board.CLOCK).enable_ext_hfosc();
    let mut micros = Timer::periodic(board.TIMER0);
    micros.start(u32::MAX);
    let seed = Rng::new(board.RNG).random_u32();
    let buttons = [board.buttons.button_a.degrade(), board.buttons.button_b.degrade()];
    let has_fallen = flash::latch(board.GPIOTE, [buttons[0].pin(), buttons[1].pin()]);
    let port = uart::Port::new(board.UART0, board.uart.into());
    #[cfg(feature = "v2")]
    let mut speaker = speaker::Speaker::new(board.PWM0, board.speaker_pin.degrade());
    start_display(board.TIMER1, board.display_pins);
    // SAFETY: no critical section is open, and what the handlers use is in place.
    unsafe {
        NVIC::unmask(Interrupt::TIMER1);
        NVIC::unmask(uart::INTERRUPT);
    }

    let mut console = Console::with_no_game(port, buttons, chain, LIMITS.0);
    let flash = Flash::new(flash::Nvmc);
    let range = flash.range();
    let mut store = console.load_from(flash, range, seed, log).unwrap();
    console.start_led_game(seed, micros.read(), log);
    let mut shown = None;
    loop {
        let has_more = console.poll(micros.read(), log) == Ok(true);
        #[cfg(feature = "v2")]
        speaker.play(console.tone());
        if !has_more {
            let glow = console.glow();
            if shown.replace(glow) != Some(glow) {
                show(&glow);
            }
            console.keep(&mut store, micros.read(), |pin| has_fallen(pin.pin()), log);
            cortex_m::asm::wfi();
        }
    }
}

// This and `show` are not inlined, so that their scratch does not stay on the stack.
#[inline(never)]
fn start_display(timer: pac::TIMER1, pins: DisplayPins) {
    free(|cs| *DISPLAY.borrow(cs).borrow_mut() = Some(Display::new(timer, pins)));
}

#[inline(never)]
fn show(glow: &Leds) {
    with_display(|display| display.show(&GreyscaleImage::new(glow)));
}

fn with_display(job: impl FnOnce(&mut Display<pac::TIMER1>)) {
    free(|cs| DISPLAY.borrow(cs).borrow_mut().as_mut().map(job));
}

/// Lights the next row, every 6 ms on the v1 and 3 ms on the v2, and its dim LEDs
/// later. That also wakes the loop to read the buttons.
#[interrupt]
fn TIMER1() {
    with_display(Display::handle_display_event);
}
