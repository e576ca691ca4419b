//! What a handheld must know of its board, checked before the handheld is built.

use embedded_graphics::prelude::DrawTarget;

use super::Refusal;
use crate::Key;
use crate::screen::{EVERY_SCALE, Plan, Scales, only_scale};

/// Keys and a display that can play, for [`Handheld::new`](crate::Handheld::new).
#[derive(Debug)]
pub struct Setup<'a> {
    pub(super) keys: &'a [Key],
    pub(super) plan: Plan,
    pub(super) scales: Scales,
}

impl<'a> Setup<'a> {
    /// The pages will be laid out for `display`, and will name only these keys.
    ///
    /// Four directions and `A` or `Centre` do everything but hint and undo. With no keys at
    /// all, the pages are worded for [`touch`](crate::Handheld::touch).
    ///
    /// # Errors
    ///
    /// If the display is too small, or there are keys and they cannot play.
    pub fn new(keys: &'a [Key], display: &impl DrawTarget) -> Result<Self, Refusal> {
        Self::with_scales(keys, display, EVERY_SCALE)
    }

    /// [`new`](Self::new), but it links the pictures and the fonts of one size of gem alone: 13,
    /// 24 or 36 pixels in colour, or 8 in one colour. Any other size stops the build.
    ///
    /// ```
    /// # use embedded_graphics::{pixelcolor::Rgb565, prelude::DrawTarget};
    /// use gridfall_app::{Classic, Handheld, Setup};
    ///
    /// fn at_240x240(display: &impl DrawTarget<Color = Rgb565>) -> Handheld<Classic> {
    ///     Handheld::new(Setup::with_gems_of::<24, _>(&[], display).expect("a large display"))
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// As for `new`.
    pub fn with_gems_of<const PIXELS: u32, D: DrawTarget>(
        keys: &'a [Key],
        display: &D,
    ) -> Result<Self, Refusal> {
        Self::with_scales(keys, display, const { only_scale::<D>(PIXELS) })
    }

    fn with_scales(
        keys: &'a [Key],
        display: &impl DrawTarget,
        scales: Scales,
    ) -> Result<Self, Refusal> {
        let can_select = keys.contains(&Key::A) || keys.contains(&Key::Centre);
        let can_move =
            [Key::Up, Key::Down, Key::Left, Key::Right].iter().all(|it| keys.contains(it));
        if !(keys.is_empty() || can_select && can_move) {
            return Err(Refusal::KeysCannotPlay);
        }
        Ok(Self { keys, plan: Plan::of(display, scales).map_err(Refusal::TooSmall)?, scales })
    }
}
