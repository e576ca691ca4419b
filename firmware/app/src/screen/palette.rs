//! The screen's colours. A display of one colour lights those that are brighter than mid grey.

use embedded_graphics::pixelcolor::Rgb565;

pub(super) const fn rgb(red: u8, green: u8, blue: u8) -> Rgb565 {
    Rgb565::new(red >> 3, green >> 2, blue >> 3)
}

// Grounds, which one colour leaves dark.
pub(super) const NIGHT: Rgb565 = rgb(8, 8, 24);
pub(super) const DARK: Rgb565 = rgb(24, 28, 56);
pub(super) const LIGHT: Rgb565 = rgb(36, 40, 72);
pub(super) const RIM: Rgb565 = rgb(88, 96, 168);
pub(super) const HINT: Rgb565 = rgb(0, 120, 128);
pub(super) const HELD: Rgb565 = rgb(112, 88, 16);
pub(super) const TARGET: Rgb565 = rgb(104, 56, 24);
pub(super) const LOSS: Rgb565 = rgb(136, 16, 32);
pub(super) const PROGRESS: Rgb565 = rgb(16, 96, 48);

// Inks, which it lights.
pub(super) const WHITE: Rgb565 = rgb(255, 255, 255);
pub(super) const PALE: Rgb565 = rgb(200, 208, 232);
pub(super) const FLASH: Rgb565 = rgb(200, 200, 232);
pub(super) const GOLD: Rgb565 = rgb(255, 208, 64);
pub(super) const AMBER: Rgb565 = rgb(255, 200, 0);
pub(super) const PINK: Rgb565 = rgb(255, 40, 200);
pub(super) const GOOD: Rgb565 = rgb(80, 240, 120);
pub(super) const BAD: Rgb565 = rgb(255, 112, 112);
