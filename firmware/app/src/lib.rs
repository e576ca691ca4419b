//! The firmware, for any board: parts that take and give values, round the
//! mid-end of [`gridfall_core::play`]. No part knows another.
//!
//! | Part | Takes | Gives |
//! |---|---|---|
//! | [`Keys`] | Levels and time | Commands |
//! | [`Port`] | Judge input | Answers, and received boards |
//! | [`Link`] | A [`Line`], such as USB | The port's answers, with flow control |
//! | [`Screen`] | A view | Pixels, laid out for the display |
//! | [`Store`] | A save | The last one, after power-off |
//! | [`leds()`] | A view | A 5x5 frame |
//! | [`tone()`] | A view | A pitch |
//!
//! [`Handheld`] (keys and a screen) and [`Console`] (two buttons, a serial line and
//! LEDs) join them for the usual boards, which supply pins and a clock, call `poll`
//! every few milliseconds, and log the [`Note`]s.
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

mod console;
mod handheld;
mod keys;
mod leds;
mod link;
mod port;
mod queues;
mod released;
mod screen;
mod store;
mod tone;

pub use console::Console;
pub use gridfall_core::play::{Micros, Note};
pub use handheld::Handheld;
pub use keys::{Key, Keys, levels};
pub use leds::{Leds, leds};
pub use link::{Line, Link};
pub use port::{ConsoleChain, Port};
pub use queues::{Overrun, SerialQueues};
pub use screen::{Screen, TooSmall};
pub use store::{AsyncStore, Store, StoreError};
pub use tone::tone;

const MILLISECOND: Micros = 1000;
