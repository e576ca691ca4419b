//! The speaker: a view in, a pitch out.

use gridfall_core::play::{Message, View};

use crate::{MILLISECOND, Micros};

const BEEP: Micros = 120 * MILLISECOND;
const ILLEGAL: u16 = 220;
const LEGAL: u16 = 880;
/// A pentatonic scale, which each wave climbs.
const WAVES: [u16; 6] = [1047, 1175, 1319, 1568, 1760, 2093];

/// The hertz to sound now. Only the LEDs' game has sound.
pub fn tone(view: &View<'_>) -> Option<u16> {
    if !view.is_on_leds || view.is_muted || view.age >= BEEP {
        None
    } else if view.is_swapping {
        Some(if view.verdict?.is_legal() { LEGAL } else { ILLEGAL })
    } else {
        let Some(Message::Wave { number, .. }) = view.message else { return None };
        let nth = (number as usize).min(WAVES.len());
        view.pieces().any(|piece| piece.fading.is_some()).then_some(WAVES[nth - 1])
    }
}
