//! The Pico-LCD-1.3's panel.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use mipidsi::Display;
use mipidsi::interface::Interface;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, Orientation, Rotation};

/// What mipidsi has sent once already, 10 ms after Sleep Out. On a cold start, the controller
/// is reported to lose commands that come so early.
const MODES: [(u8, &[u8]); 3] = [
    (0x36, &[0x60]), // Rotated by 90 degrees
    (0x21, &[]),     // Colours inverted
    (0x3a, &[0x55]), // 16 bits a pixel
];

/// The values that Waveshare gives this glass. mipidsi leaves the controller's defaults.
const TUNING: [(u8, &[u8]); 11] = [
    (0xb2, &[0x0c, 0x0c, 0x00, 0x33, 0x33]), // Porches
    (0xb7, &[0x35]),                         // Gate voltages
    (0xbb, &[0x19]),                         // VCOM
    (0xc0, &[0x2c]),                         // LCM control
    (0xc2, &[0x01]),                         // Take VRH and VDV from the next two
    (0xc3, &[0x12]),                         // VRH
    (0xc4, &[0x20]),                         // VDV
    (0xc6, &[0x0f]),                         // 60 frames a second
    (0xd0, &[0xa4, 0xa1]),                   // Supply voltages
    // Gamma, positive and negative
    (0xe0, &[0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23]),
    (0xe1, &[0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23]),
];

/// Wakes the panel, with the keys on its right.
pub(crate) fn start<I: Interface<Word = u8>, R: OutputPin>(
    interface: I,
    reset: R,
    delay: &mut impl DelayNs,
) -> Option<Display<I, ST7789, R>> {
    let mut display = mipidsi::Builder::new(ST7789, interface)
        .reset_pin(reset)
        .display_size(240, 240)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(delay)
        .ok()?;
    for (command, values) in MODES.iter().chain(&TUNING) {
        // SAFETY: `MODES` agree with the options above, and mipidsi has no copy of the others.
        unsafe { display.dcs() }.send_command(*command, values).ok()?;
    }
    Some(display)
}

/// Puts the backlight out and the panel to sleep, or the reverse. Its picture is retained, and
/// either change takes it 120 ms.
pub(crate) fn set_dark<I: Interface<Word = u8>, R: OutputPin>(
    display: &mut Display<I, ST7789, R>,
    backlight: &mut impl OutputPin,
    is_dark: bool,
    delay: &mut impl DelayNs,
) -> Option<()> {
    if is_dark {
        backlight.set_low().ok()?;
        display.sleep(delay).ok()
    } else {
        display.wake(delay).ok()?;
        backlight.set_high().ok()
    }
}
