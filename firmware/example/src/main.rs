//! The diamond check on a BBC micro:bit v2: does this swap line up three gems?
//! Button A chooses the next pair of gems, and button B checks their swap.

#![no_std]
#![no_main]

use defmt_rtt as _; // Carries the log to the computer, through the debug probe.
use embedded_hal::digital::InputPin;
use gridfall_core::Pos;
use gridfall_core::diamond::Gem::{Blue as B, Red as R};
use gridfall_core::diamond::{Board, Swap};
use microbit::display::blocking::Display;
use microbit::hal::Timer;
use panic_probe as _; // Logs a panic, and stops.

/// There are only two colours, so that an LED can show a gem: red is lit, and blue is dark.
const BOARD: Board<5, 5> = Board::new([
    [R, B, R, R, B], // Swapping the first two gems lines up three reds.
    [B, R, B, R, R],
    [R, B, R, B, B],
    [B, R, B, B, R],
    [R, R, B, R, B],
]);

/// The LEDs, row by row. A 1 is lit.
type Image = [[u8; 5]; 5];
const TICK: Image = [[0; 5], [0, 0, 0, 0, 1], [0, 0, 0, 1, 0], [1, 0, 1, 0, 0], [0, 1, 0, 0, 0]];
const CROSS: Image = [[0; 5], [0, 1, 0, 1, 0], [0, 0, 1, 0, 0], [0, 1, 0, 1, 0], [0; 5]];

#[cortex_m_rt::entry]
fn main() -> ! {
    let microbit = microbit::Board::take().unwrap();
    let mut timer = Timer::new(microbit.TIMER1);
    let mut display = Display::new(microbit.display_pins);
    let mut button_a = Button::new(microbit.buttons.button_a);
    let mut button_b = Button::new(microbit.buttons.button_b);

    let mut swap = Swap(Pos::new(0, 0), Pos::new(0, 1));
    let mut verdict = None;
    let mut frame = 0;
    loop {
        if button_a.was_pressed() {
            swap = next_swap(swap);
            verdict = None;
        }
        if button_b.was_pressed() {
            let checked = BOARD.check(swap);
            defmt::info!("{}: {}", swap, checked);
            verdict = Some(checked);
        }
        let image = match verdict {
            Some(verdict) if verdict.is_legal() => TICK,
            Some(_) => CROSS,
            None => board_image(swap, frame < 20),
        };
        // This takes 10 ms, and so also sets how often the buttons are sampled.
        display.show(&mut timer, image, 10);
        frame = (frame + 1) % 40;
    }
}

/// The next pair of neighbours in a row, in reading order. After the last comes the first.
fn next_swap(Swap(_, right): Swap) -> Swap {
    let left = if right.col < 4 { right } else { Pos::new((right.row + 1) % 5, 0) };
    Swap(left, Pos::new(left.row, left.col + 1))
}

/// The board, with both cells of the swap lit or both dark, so that they can blink.
fn board_image(Swap(left, right): Swap, is_swap_lit: bool) -> Image {
    let mut image = BOARD.gems().map(|row| row.map(|gem| u8::from(gem == R)));
    image[left.row][left.col] = u8::from(is_swap_lit);
    image[right.row][right.col] = u8::from(is_swap_lit);
    image
}

/// A button that pulls its pin low. It works on any chip whose HAL implements `InputPin`.
struct Button<P> {
    pin: P,
    last_sample: bool,
    is_down: bool,
}

impl<P: InputPin> Button<P> {
    fn new(pin: P) -> Self {
        Self { pin, last_sample: false, is_down: false }
    }

    /// Samples the pin, and returns `true` once for each press. Contacts bounce for a few
    /// milliseconds, so a change counts only when two samples in a row agree.
    fn was_pressed(&mut self) -> bool {
        let was_down = self.is_down;
        let sample = self.pin.is_low().unwrap();
        if sample == self.last_sample {
            self.is_down = sample;
        }
        self.last_sample = sample;
        self.is_down && !was_down
    }
}
