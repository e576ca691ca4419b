//! The boards that seeds give.

use std::collections::HashSet;

use gridfall_tests::blast::{Cell, Kind, Model, all, count};
use gridfall_tests::rounds;

use crate::model_of;
use crate::rules::{Position, lesson};

/// Whether three gems can be lined up on this cell, with the last swapped in from beside.
fn can_be_cleared(model: &Model, (row, col): (usize, usize)) -> bool {
    let is_open = |(row, col): (i32, i32)| {
        let cell = model.cells.get(row as usize).and_then(|cells| cells.get(col as usize));
        cell.is_some_and(|&cell| cell != Cell::HOLE)
    };
    [(0, 1), (1, 0)].into_iter().any(|(down, right)| {
        (-2..=0).any(|first| {
            let run = [0, 1, 2]
                .map(|i| (row as i32 + (first + i) * down, col as i32 + (first + i) * right));
            let has_side = |(row, col)| {
                is_open((row + right, col + down)) || is_open((row - right, col - down))
            };
            run.into_iter().all(is_open) && run.into_iter().any(has_side)
        })
    })
}

#[test]
fn every_level_has_a_move_no_run_and_frost_that_can_be_cleared() {
    for seed in 0..rounds(100) as u32 {
        for level in (1..=30).chain([99]) {
            let model = model_of(&Position::deal(seed, level));
            assert!(!model.has_run() && !model.moves().is_empty(), "{model}");
            assert!(count(&model.frost) >= 4, "{model}");
            let mut frost = all().filter(|&(row, col)| model.frost[row][col]);
            assert!(frost.all(|at| can_be_cleared(&model, at)), "{model}");
            assert_eq!(model.cells.concat().contains(&Cell::HOLE), level >= 3, "{model}");
        }
    }
}

#[test]
fn shapes_differ_from_level_to_level_and_from_seed_to_seed() {
    let shape = |seed, level| {
        let model = model_of(&Position::deal(seed, level));
        (model.cells.map(|row| row.map(|cell| cell == Cell::HOLE)), model.frost)
    };
    assert_eq!(HashSet::<_>::from_iter((1..=99).map(|level| shape(7, level))).len(), 99);
    for (level, least) in [(1, 10), (3, 90), (10, 70), (12, 100)] {
        let shapes = HashSet::<_>::from_iter((0..100).map(|seed| shape(seed, level)));
        assert!(shapes.len() >= least, "{} at level {level}", shapes.len());
    }
}

#[test]
fn each_lesson_has_a_swap_that_shows_it() {
    for seed in 0..rounds(300) as u32 {
        for (level, made) in [
            (1, None),
            (2, Some(Kind::Row)),
            (4, Some(Kind::Bomb)),
            (5, Some(Kind::Prism)),
            (6, None),
        ] {
            let model = model_of(&Position::deal(seed, level));
            let swap = lesson(level).unwrap().swap().unwrap();
            let effect = model.swapped(swap).effect(Some(swap));
            let on_swap = effect.made.iter().find(|made| made.0 == (swap.1.row, swap.1.col));
            assert_eq!(on_swap.map(|made| made.1.kind), made, "{model}");
            assert!(effect.thawed > 0 && (level < 6 || count(&effect.cleared) > 30), "{model}");
        }
    }
}
