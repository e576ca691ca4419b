//! BBC micro:bit v1: pins, clocks and the LEDs' interrupt.

#![no_std]
#![no_main]

mod uart;

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use gridfall_app::{Console, ConsoleChain};
use gridfall_runtime::log;
use microbit::display::nonblocking::{GreyscaleImage, Display};
use microbit::hal::{Clocks, Rng, Timer};
use microbit::pac::{self, Interrupt, NVIC, interrupt};

static DISPLAY: Mutex<RefCell<Option<Display<pac::TIMER1>>>> = Mutex::new(RefCell::new(None));

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut CHAIN: ConsoleChain = ConsoleChain::new();

    let board = microbit::Board::take().unwrap();
    // The internal oscillator is too loose for a baud rate.
    let _clocks = Clocks::new(board.CLOCK).enable_ext_hfosc();
    let mut micros = Timer::periodic(board.TIMER0);
    micros.start(u32::MAX);
    let seed = Rng::new(board.RNG).random_u32();
    let buttons = [board.buttons.button_a.degrade(), board.buttons.button_b.degrade()];
    let port = uart::Port::new(board.UART0, board.uart.into());
    free(|cs| DISPLAY.borrow(cs).replace(Some(Display::new(board.TIMER1, board.display_pins))));
    // SAFETY: no critical section is open, and what the handlers use is in place.
    unsafe {
        NVIC::unmask(Interrupt::TIMER1);
        NVIC::unmask(Interrupt::UART0);
    }

    let mut console = Console::new(port, buttons, CHAIN, seed, log);
    console.start_led_game(seed, micros.read(), log);
    let mut shown = None;
    loop {
        let has_more = console.poll(micros.read(), log) == Ok(true);
        if !has_more {
            let leds = console.glow();
            if shown.replace(leds) != Some(leds) {
                with_display(|display| display.show(&GreyscaleImage::new(&leds)));
            }
            cortex_m::asm::wfi();
        }
    }
}

fn with_display(job: impl FnOnce(&mut Display<pac::TIMER1>)) {
    free(|cs| DISPLAY.borrow(cs).borrow_mut().as_mut().map(job));
}

/// Lights the next row every 6 ms, which also wakes the main loop to read the buttons.
#[interrupt]
fn TIMER1() {
    with_display(Display::handle_display_event);
}
