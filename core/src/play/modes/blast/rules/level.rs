//! The board that a seed and a level's number give.

use super::{Area, Content, Grid, Position, Power, SIDE};
use crate::diamond::{Gem, Random, Swap};
use crate::{Direction, Pos};

pub(crate) const LAST_LEVEL: u8 = 99;
const MOST_MOVES: u8 = 32;
const FEWEST_MOVES: u8 = 24;

const FIRST_WITH_HOLES: u8 = 3;
/// Until this level, holes keep out of the middle, which leaves room for frost that is easy to thaw.
const FIRST_WITH_HOLES_ANYWHERE: u8 = 12;
/// Random choices that are tried, before making do with what they have given.
const TRIES: usize = 100;

/// The moves that a level allows: one fewer with each level after the twentieth.
pub(crate) fn moves_at(level: u8) -> u8 {
    (MOST_MOVES + 20).saturating_sub(level).clamp(FEWEST_MOVES, MOST_MOVES)
}

/// What one of the first levels teaches.
pub(crate) struct Lesson {
    /// Gems that are put on the board from its second row and column, for [`Self::SWAP`] to
    /// show the lesson: red, green, a beam `-` and a bomb `@`.
    gems: &'static [&'static [u8]],
}

static LESSONS: [Lesson; 6] = [
    Lesson { gems: &[b"", b"..G", b"GRGRG", b"..R"] },
    Lesson { gems: &[b"", b"..G", b"GRGRRG", b"..R"] },
    Lesson { gems: &[] },
    Lesson { gems: &[b"..R", b"..R", b".GGRR", b"..R"] },
    Lesson { gems: &[b"", b"", b"RRGRR", b"..R"] },
    Lesson { gems: &[b"", b"..G", b".G-R", b".R@G", b"..R"] },
];

pub(crate) fn lesson(level: u8) -> Option<&'static Lesson> {
    LESSONS.get(usize::from(level) - 1)
}

impl Lesson {
    const SWAP: Swap = Swap(Pos::new(4, 3), Pos::new(3, 3));

    /// The move that shows it, if there is one.
    pub(crate) fn swap(&self) -> Option<Swap> {
        (!self.gems.is_empty()).then_some(Self::SWAP)
    }

    fn gem_at(&self, pos: Pos) -> Option<Content> {
        match self.gems.get(pos.row.checked_sub(1)?)?.get(pos.col.checked_sub(1)?)? {
            b'R' => Some(Content::Plain(Gem::Red)),
            b'G' => Some(Content::Plain(Gem::Green)),
            b'-' => Some(Content::Special(Gem::Blue, Power::Row)),
            b'@' => Some(Content::Special(Gem::Yellow, Power::Bomb)),
            _ => None,
        }
    }
}

impl Position {
    /// The start of a level, counted from 1.
    pub(crate) fn deal(seed: u32, level: u8) -> Self {
        let state = Random::new(seed).state ^ Random::new(level.into()).state.rotate_left(32);
        let mut random = Random { state };
        let planted = |pos| lesson(level)?.gem_at(pos);
        let taught = Area::from_iter(Grid::cells().filter(|&pos| planted(pos).is_some()));

        let middle = Area::rectangle(Pos::new(2, 2), 4, 4);
        let is_gentle = level < FIRST_WITH_HOLES_ANYWHERE;
        let open = shape(level, if is_gentle { taught | middle } else { taught }, &mut random);
        let frost = frost(level, open, &mut random);
        let mut board = Grid::new([[Content::Hole; SIDE]; SIDE]);
        open.cells().for_each(|pos| _ = board.set(pos, Content::Plain(Gem::Red)));

        let mut position = Self::new(board, frost, random);
        for _ in 0..TRIES {
            position.deal_gems();
            let mut board = position.board;
            taught.cells().for_each(|pos| _ = planted(pos).map(|gem| board.set(pos, gem)));
            if board.matches().next().is_none() {
                position.board = board;
                break;
            }
        }
        position
    }
}

/// The cells that are not holes, which include all of `needed`.
fn shape(level: u8, needed: Area, random: &mut Random) -> Area {
    let most_holes = match level {
        ..FIRST_WITH_HOLES => return Area::ALL,
        _ => (4 + u32::from(level) / 2).min(12),
    };
    let mut open = Area::ALL;
    for _ in 0..TRIES {
        let rest = open - patch(2, random).with_mirror_image();
        let holes = (Area::ALL - rest).count();
        if holes <= most_holes && rest & needed == needed && has_room_everywhere(rest) {
            open = rest;
            if holes + 2 >= most_holes {
                break;
            }
        }
    }
    open
}

/// Whether each cell is in an open block of two by three, where a swap can make a run on it.
fn has_room_everywhere(open: Area) -> bool {
    let mut with_room = Area::default();
    for (rows, cols) in [(2, 3), (3, 2)] {
        for corner in Area::rectangle(Pos::new(0, 0), SIDE + 1 - rows, SIDE + 1 - cols).cells() {
            let block = Area::rectangle(corner, rows, cols);
            if block & open == block {
                with_room = with_room | block;
            }
        }
    }
    with_room == open
}

fn frost(level: u8, open: Area, random: &mut Random) -> Area {
    let wanted = if level == 1 { 4 } else { (8 + u32::from(level)).min(40) };
    // Frost is hard to reach beside a hole or the board's edge, and near the top.
    let is_clear_of_holes =
        |pos: &Pos| Direction::ORTHOGONAL.iter().all(|&way| open.contains(pos.step(way)));
    let easy: Area =
        Area::rectangle(Pos::new(2, 1), 5, 6).cells().filter(is_clear_of_holes).collect();
    let most_hard = u32::from(level).saturating_sub(4);
    // A lesson's swap thaws some.
    let under_lesson = lesson(level).and_then(Lesson::swap).map(|swap| Area::of(swap.1));
    let mut frost = under_lesson.unwrap_or_default().with_mirror_image();
    for _ in 0..TRIES {
        for pos in (patch(3, random) & open).cells() {
            let more = frost | Area::of(pos).with_mirror_image();
            if (more - easy).count() <= most_hard {
                frost = more;
            }
            if frost.count() >= wanted {
                return frost;
            }
        }
    }
    frost
}

/// A rectangle in the left half of the board, with sides of up to `longest`.
fn patch(longest: u32, random: &mut Random) -> Area {
    let mut below = |n: usize| random.below(n as u32) as usize;
    let (rows, cols) = (1 + below(longest as usize), 1 + below(longest as usize));
    Area::rectangle(Pos::new(below(SIDE + 1 - rows), below(SIDE / 2 + 1 - cols)), rows, cols)
}
