//! gridfall's games and judges for any board: parts that take and give values, round the
//! games of [`gridfall_core::play`]. It has no `std`, no allocation and no `unsafe`.
//!
//! [`Handheld`] is the whole game on a screen. Tell it which keys are down and what time it
//! is, and lend it any embedded-graphics display. The crate's README has the loop.
//!
//! [`Console`] is the same for two buttons, a serial line and 25 LEDs. For another mix, join
//! the parts yourself.
//!
//! | Part | Takes | Gives |
//! |---|---|---|
//! | [`Keys`] | Levels and time | Commands |
//! | [`Port`] | Judge input | Answers, and received boards |
//! | [`Link`] | A [`Line`], such as USB | The port's answers, with flow control |
//! | [`Screen`] | A view | Pixels, laid out for the display |
//! | [`Store`], [`AsyncStore`] | A save | The last one, after power-off |
//! | [`leds()`] | A view | A 5x5 frame |
//! | [`tone()`] | A view | A pitch |
//!
//! # With an executor
//!
//! A handheld borrows neither the display nor the flash, so its keys can be read while those
//! are awaited. `Board` stands for your own code, and `select` is that of embassy-futures.
//!
//! ```
//! use embassy_futures::select::{Either, select};
//! use embedded_graphics::{pixelcolor::BinaryColor, prelude::DrawTarget};
//! use embedded_storage_async::nor_flash::NorFlash;
//! use gridfall_app::{AsyncStore, Handheld, Key, Micros, Setup};
//!
//! trait Board {
//!     fn now(&self) -> Micros;
//!     fn is_down(&self, key: Key) -> bool;
//!     /// Ends when a key changes, or after this long.
//!     async fn sleep(&self, wait: Option<Micros>);
//! }
//!
//! /// A buffer in RAM, as an SSD1306's driver has.
//! trait Display: DrawTarget<Color = BinaryColor, Error = core::convert::Infallible> {
//!     async fn flush(&mut self);
//! }
//!
//! /// Awaits `job`, and reads the keys meanwhile.
//! async fn beside<T>(handheld: &mut Handheld, board: &impl Board, job: impl Future<Output = T>) -> T {
//!     let read_keys = async {
//!         loop {
//!             board.sleep(Some(5_000)).await;
//!             handheld.read_keys(|key| board.is_down(key), board.now(), drop);
//!         }
//!     };
//!     let (Either::First(done) | Either::Second(done)) = select(job, read_keys).await;
//!     done
//! }
//!
//! async fn run(board: impl Board, mut display: impl Display, flash: impl NorFlash) -> ! {
//!     let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Centre];
//!     let mut handheld = Handheld::new(Setup::new(&keys, &display).expect("usable keys and display"));
//!     let saves = 0x1f_8000..0x20_0000;
//!     let store = AsyncStore::open_in(flash, saves, |save| handheld.restore(save)).await;
//!     let mut store = store.expect("a range of whole sectors");
//!     loop {
//!         let Ok(polled) = handheld.update(|key| board.is_down(key), &mut display, board.now(), drop);
//!         // A key may act during either of these, so the handheld is then updated again.
//!         if polled.has_drawn {
//!             beside(&mut handheld, &board, display.flush()).await;
//!         }
//!         if let Some(save) = handheld.take_save() {
//!             let saved = beside(&mut handheld, &board, store.save(&save)).await;
//!             handheld.set_saving_failed(saved.is_err());
//!         } else if !polled.has_drawn {
//!             board.sleep(polled.wait).await;
//!         }
//!     }
//! }
//! ```

#![no_std]

mod autosave;
mod console;
mod handheld;
mod keys;
mod leds;
mod link;
mod port;
mod queues;
mod screen;
mod serial;
mod serial_screen;
mod store;
mod tone;

pub use console::Console;
pub use gridfall_core;
pub use gridfall_core::domino::{PackedChain, packed_capacity};
pub use gridfall_core::play::{
    Blast, Classic, Command, Dominoes, Levels, Micros, Mode, Modes, Note, Page, Received, SAVE_LEN,
    Save, View,
};
pub use handheld::{Handheld, Polled, Refusal, Setup};
pub use keys::{Key, Keys, is_down, levels};
pub use leds::{Leds, leds};
pub use link::{Line, Link};
pub use port::{ConsoleChain, Port};
pub use queues::{Overrun, SerialQueues};
pub use screen::{Screen, TooSmall};
pub use store::{AsyncStore, Store, StoreError, Taken};
pub use tone::tone;

const MILLISECOND: Micros = 1000;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
