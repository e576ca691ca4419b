//! Classic: the game with nothing added.

use crate::play::game::{About, Home};
use crate::play::gems::{Round, Rules, record_len};

pub(super) const ABOUT: About = About {
    name: "Classic",
    blurb: Some("Line up three or more"),
    home: Home::Both,
    record_len: Some(record_len(8)),
};

pub(super) type Classic<const UNDO: usize> = Round<Plain, 8, UNDO>;

#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct Plain;

impl Rules<8> for Plain {
    const AT_START: Self = Self;
}
