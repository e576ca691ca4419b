//! Classic: the game with nothing added.

use crate::play::Sketch;
use crate::play::game::{About, Help};
use crate::play::gems::Rules;
use crate::{Direction, Pos};

pub(super) const ABOUT: About = About { blurb: Some("Line up three or more"), help: HELP };
pub(super) const RULES: &dyn Rules = &Plain;

pub(super) const HELP: Help = Help {
    picture: Sketch {
        rows: &[b"RRG", b"BYR"],
        held: Pos::new(1, 2),
        aim: Direction::North,
        targets: &[],
    },
    text: &[
        "Swap two gems to",
        "line up 3 alike.",
        "10 points a gem.",
        "Chains score more.",
        "It ends when no",
        "swap is left. Hint",
        "and undo are free.",
    ],
};

struct Plain;

impl Rules for Plain {}
