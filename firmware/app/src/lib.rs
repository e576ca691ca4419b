//! The firmware, for any board. A board supplies pins, a clock and a display or a
//! serial port, calls `poll` every few milliseconds, and logs the [`Note`]s.
//!
//! - [`Handheld`]: the game on a 240x240 colour screen, with nine keys.
//! - [`Console`]: both judges on a serial line, and the game on two buttons.
//!
//! ```
//! use embedded_graphics::{pixelcolor::Rgb565, prelude::DrawTarget};
//! use embedded_hal::digital::InputPin;
//! use gridfall_app::{Handheld, Key, Micros};
//!
//! fn main_loop<D: DrawTarget<Color = Rgb565>>(
//!     keys: [(Key, impl InputPin); 9],
//!     display: D,
//!     (now, sleep): (fn() -> Micros, fn()),
//! ) -> Result<(), D::Error> {
//!     let mut handheld = Handheld::new(keys, display);
//!     loop {
//!         if !handheld.poll(now(), |note| println!("{note:?}"))? {
//!             sleep();
//!         }
//!     }
//! }
//! ```

#![no_std]

mod button;
mod console;
mod handheld;
mod note;

pub use console::{Console, ConsoleChain, Leds, Overrun, SerialQueues};
pub use handheld::{Handheld, Key};
pub use note::Note;

/// A reading of a free-running microsecond counter. It may wrap.
pub type Micros = u32;

const MILLISECOND: Micros = 1000;
