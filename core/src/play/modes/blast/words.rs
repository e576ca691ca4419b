//! What Blast says: its help, its lessons, and the names of its pairs.

use super::rules::{Content, Power};
use crate::diamond::Gem;
use crate::play::{Figure, Ground, Help, Look, Sketch};

const KEY: &[(char, Look)] = &[
    ('~', Look { ground: Some(Ground::Frost), ..Look::of(Figure::Gem(Gem::Green)) }),
    ('-', Look::of(Figure::RowBeam(Gem::Red))),
    ('@', Look::of(Figure::Bomb(Gem::Blue))),
    ('*', Look::of(Figure::Prism)),
];

pub(super) const HELP: &[Help] = &[
    Help {
        picture: Sketch { rows: &["~.-.@.*"], key: KEY, held: None },
        text: &[
            "frost beam bomb prism",
            "",
            "Clear gems on frost to",
            "thaw it all, and win.",
            "Match 4 to make a beam.",
            "It clears a whole line.",
            "An L or T makes a bomb.",
            "It clears 3 by 3 gems.",
            "Match a beam or a bomb",
            "by colour to set it off.",
        ],
    },
    Help {
        picture: Sketch { rows: &["*-.*@.**"], key: KEY, held: None },
        text: &[
            "Match 5 to make a prism.",
            "Swap it with any gem to",
            "clear that gem's colour.",
            "Swap it with a beam or a",
            "bomb: that colour's gems",
            "become beams or bombs.",
            "Swap two prisms to clear",
            "the whole board.",
        ],
    },
    Help {
        picture: Sketch { rows: &["--.-@.@@"], key: KEY, held: None },
        text: &[
            "Swap two special gems,",
            "with no match needed.",
            "Two beams clear one row",
            "and one column.",
            "A beam and a bomb clear",
            "3 rows and 3 columns.",
            "Two bombs clear a square",
            "of 5 by 5 gems.",
        ],
    },
];

/// What the first levels say as they begin.
pub(super) const LESSONS: [[&str; 2]; 6] = [
    ["Match gems on frost", "to thaw all of it"],
    ["Line up four gems", "to make a beam"],
    ["Holes hold no gems.", "Gems fall past them"],
    ["Match an L or a T", "to make a bomb"],
    ["Line up five gems", "to make a prism"],
    ["Swap two specials", "for a bigger blast"],
];

/// How to set off this gem, if it is the one that this level's lesson makes.
pub(super) const fn how_to_use(made: Content, level: u8) -> Option<[&'static str; 2]> {
    match (made, level) {
        (Content::Special(_, Power::Row | Power::Column), 2) => {
            Some(["Match the beam to", "clear a whole line"])
        }
        (Content::Special(_, Power::Bomb), 4) => Some(["Match the bomb to", "clear 3 by 3 gems"]),
        (Content::Prism, 5) => Some(["Swap prism and gem", "to clear that colour"]),
        _ => None,
    }
}

/// What a swap of these two does, if they are a pair.
pub(super) const fn name_of_pair(pair: [Content; 2]) -> Option<&'static str> {
    use Content::{Plain, Prism, Special};
    use Power::Bomb;
    Some(match pair {
        [Prism, Prism] => "Two prisms: whole board",
        [Prism, Plain(_)] | [Plain(_), Prism] => "Prism: a whole colour",
        [Prism, Special(_, Bomb)] | [Special(_, Bomb), Prism] => "Prism: a colour of bombs",
        [Prism, Special(..)] | [Special(..), Prism] => "Prism: a colour of beams",
        [Special(_, Bomb), Special(_, Bomb)] => "Two bombs: 5 by 5 gems",
        [Special(_, Bomb), Special(..)] | [Special(..), Special(_, Bomb)] => {
            "Beam, bomb: 3 each way"
        }
        [Special(..), Special(..)] => "Two beams: row, column",
        _ => return None,
    })
}
