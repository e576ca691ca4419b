//! A grid that branches: an H-tree with rounded forks, whose tips all fall in one wave.
//!
//! The tests' crate compiles this file too, for chips as well, so it uses only the core.

use gridfall_core::{Direction, Pos};

/// The most forks deep that a tree fits the statement's 500x500.
pub(super) const JUDGES_LEVELS: u32 = 13;

/// Places a tree with `2^levels` tips on a square grid, and returns its push.
pub(super) fn plant(levels: u32, side: usize, place: &mut dyn FnMut(Pos)) -> (Pos, Direction) {
    let push = (Pos::new(side - 1, side / 2), Direction::North);
    branch(push, 0..levels, side, place);
    push
}

fn branch(
    (mut pos, heading): (Pos, Direction),
    mut levels: core::ops::Range<u32>,
    side: usize,
    place: &mut dyn FnMut(Pos),
) {
    place(pos);
    let Some(level) = levels.next() else { return };
    for _ in 2..side >> (level.div_ceil(2) + 1) {
        pos = pos.step(heading);
        place(pos);
    }
    let turned = |eighths| Direction::ALL[(heading as usize + eighths) % 8];
    for turn in [1, 7] {
        branch((pos.step(turned(turn)), turned(2 * turn)), levels.clone(), side, place);
    }
}
