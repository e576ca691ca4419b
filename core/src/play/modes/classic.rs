//! Classic: the game with nothing added.

use crate::play::Sketch;
use crate::play::game::{About, Help, Home};
use crate::play::gems::{Round, Rules, record_len};
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About {
    name: "Classic",
    blurb: Some("Line up three or more"),
    help: HELP,
    home: Home::Both,
    record_len: Some(record_len(8)),
};

pub(super) const HELP: Help = Help {
    picture: Sketch {
        rows: &[b"RRG", b"BYR"],
        held: Pos::new(1, 2),
        aim: Direction::North,
        targets: &[],
    },
    text: &[
        "Swap two neighbours",
        "to line up 3 alike,",
        "until no swap can.",
        "10 points a gem; x2",
        "then x3.. if a fall",
        "lines up more.",
        "Hint and undo: free",
    ],
};

pub(super) type Classic<const UNDO: usize> = Round<Plain, 8, UNDO>;

#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct Plain;

impl Rules<8> for Plain {
    const AT_START: Self = Self;
}
