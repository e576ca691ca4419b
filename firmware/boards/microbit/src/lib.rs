//! What both micro:bits share: pins, clocks and the loop.

#![no_std]

mod flash;
mod latch;
mod matrix;
#[cfg(feature = "v2")]
mod power;
#[cfg(feature = "v2")]
mod speaker;
mod uart;

use gridfall_app::{Console, PackedChain, packed_capacity};
use gridfall_runtime::{Flash, SLEEP_AFTER, log};
use microbit::hal::{Clocks, Rng, Timer};
use microbit::pac::{Interrupt, NVIC};

/// The longest side of a domino grid and the slots of its queue, which share the spare RAM.
#[cfg(feature = "v1")]
const LIMITS: (usize, usize) = (80, 683);
#[cfg(feature = "v2")]
const LIMITS: (usize, usize) = (448, 4096);

// A domino frees a slot and fills at most three, so no grid queues over two thirds of its cells.
const _: () = assert!(LIMITS.1 > 32 * 32 * 2 / 3, "every 32x32 grid must fit the queue");

/// The board's domino grid. Keep it in a `static`.
pub type Dominoes = PackedChain<{ packed_capacity(LIMITS.0, LIMITS.0) }, { LIMITS.1 }>;

/// Takes the whole board, and runs the console on it.
pub fn run(chain: &mut Dominoes) -> ! {
    let board = microbit::Board::take().unwrap();
    // The internal oscillator is too loose for a baud rate.
    let _clocks = Clocks::new(board.CLOCK).enable_ext_hfosc();
    let mut micros = Timer::periodic(board.TIMER0);
    micros.start(u32::MAX);
    let seed = Rng::new(board.RNG).random_u32();
    let buttons = [board.buttons.button_a.degrade(), board.buttons.button_b.degrade()];
    let latch = latch::Latch::new(board.GPIOTE, [buttons[0].pin(), buttons[1].pin()]);
    let port = uart::Uart::new(board.UART0, board.uart.into());
    #[cfg(feature = "v2")]
    let mut speaker = speaker::Speaker::new(board.PWM0, board.speaker_pin.degrade());
    #[cfg(feature = "v2")]
    let mut power_button =
        power::PowerButton::new(board.TWIM0, board.i2c_internal.into(), board.pins.p0_25.degrade());
    // SAFETY: no critical section is open, and what the handlers use is in place.
    unsafe {
        NVIC::unmask(Interrupt::GPIOTE);
        NVIC::unmask(uart::INTERRUPT);
    }

    let mut console = Console::with_no_game(port, buttons, chain, LIMITS.0);
    let flash = Flash::new(flash::Nvmc);
    let range = flash.range();
    let mut store = console.load_from(flash, range, seed, log).ok().unwrap();
    console.start_led_game(seed, micros.read(), log);
    console.rest_after(SLEEP_AFTER, micros.read());
    // The stack is deepest while a save is loaded, so the LEDs' interrupt starts only now.
    matrix::start(board.TIMER1, board.display_pins);
    // SAFETY: as above.
    unsafe { NVIC::unmask(Interrupt::TIMER1) };
    let mut shown = None;
    loop {
        latch.wake_on_next_press();
        let has_more = console.poll(micros.read(), log) == Ok(true);
        #[cfg(feature = "v2")]
        speaker.play(console.tone());
        console.keep(&mut store, micros.read(), |pin| latch.was_pressed(pin.pin()), log);
        if has_more {
            continue;
        }
        matrix::set_dark(console.is_resting());
        if !console.is_resting() {
            let glow = console.glow();
            if shown.replace(glow) != Some(glow) {
                matrix::show(&glow);
            }
        }
        #[cfg(feature = "v2")]
        power_button.poll(&|| micros.read());
        latch.sleep();
    }
}
