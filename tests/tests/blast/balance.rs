//! Simulated players, to whose results Blast is tuned. `--nocapture` prints them, and
//! `SEEDS=1000` sets how many games each plays.

use gridfall_tests::blast::{Kind, Model, all, count};
use gridfall_tests::{Dice, rounds};

use crate::diamond::Swap;
use crate::rules::{Grid, LAST_LEVEL, Position, moves_at};
use crate::{model_of, step};

/// The levels at which the games were first lost.
struct Results {
    levels: Vec<u8>,
    moves_a_special: f32,
}

impl Results {
    fn of(name: &str, seeds: usize, mut choose: impl FnMut(&Model) -> Swap) -> Self {
        let (mut levels, mut moves, mut specials) = (Vec::new(), 0, 0);
        let seeds = std::env::var("SEEDS").map_or(rounds(seeds), |text| text.parse().unwrap());
        for seed in 0..seeds as u32 {
            let mut is_won = |level| {
                let mut position = Position::deal(seed, level);
                (0..moves_at(level)).any(|_| {
                    position.start(choose(&model_of(&position)));
                    moves += 1;
                    while let Some(wave) = step(&mut position) {
                        specials += Grid::cells().filter_map(|pos| wave.made_at(pos)).count();
                    }
                    position.shuffle_if_stuck();
                    position.frost.count() == 0
                })
            };
            levels.push((1..LAST_LEVEL).find(|&level| !is_won(level)).unwrap_or(LAST_LEVEL));
        }
        levels.sort();
        let results = Self { levels, moves_a_special: moves as f32 / specials as f32 };
        println!(
            "Blast, {name}: level {:?}; {:?}% pass levels 1 and 5; a special gem in {:.1} moves",
            [5, 50, 95].map(|percent| results.percentile(percent)),
            [1, 5].map(|level| results.percent_past(level)),
            results.moves_a_special,
        );
        results
    }

    fn percentile(&self, percent: usize) -> u8 {
        self.levels[self.levels.len() * percent / 100]
    }

    fn percent_past(&self, level: u8) -> usize {
        100 * self.levels.iter().filter(|&&last| last > level).count() / self.levels.len()
    }
}

/// Follows each swap as far as the gems in view decide it, and weighs the board that is left.
fn plan(model: &Model) -> Swap {
    let worth = |&swap: &Swap| {
        let mut after = model.swapped(swap);
        let mut effect = after.effect(Some(swap));
        // The gems to come are unknown, so each gets a colour that matches nothing.
        let mut unknown = (128..=255).cycle();
        while count(&effect.cleared) > 0 {
            after.apply(&effect, || unknown.next().unwrap());
            effect = after.effect(None);
        }
        if count(&after.frost) == 0 {
            return i32::MAX;
        }
        let next = after.moves().into_iter().map(|swap| after.gain(swap).0).max().unwrap_or(0);
        all().map(|at| worth_of_cell(&after, at)).sum::<i32>() + 6 * next as i32
    };
    let mut moves = model.moves();
    // The way round matters only to two special gems.
    moves.retain(|&Swap(a, b)| a < b || model.cells[a.row][a.col].is_special());
    moves.into_iter().max_by_key(worth).unwrap()
}

/// Frost counts against a board, and more so at its edge. A special gem counts for it.
fn worth_of_cell(model: &Model, (row, col): (usize, usize)) -> i32 {
    let edges = i32::from(row % 7 == 0) + i32::from(col % 7 == 0);
    let frost = if model.frost[row][col] { 10 + 8 * edges } else { 0 };
    let special = match model.cells[row][col].kind {
        Kind::Hole | Kind::Plain => 0,
        Kind::Row | Kind::Column | Kind::Bomb => 9,
        Kind::Prism => 18,
    };
    special - frost
}

#[test]
fn a_random_player_usually_passes_the_first_level_and_seldom_the_fifth() {
    let mut dice = Dice::new(32);
    let random = Results::of("random", 1000, |model| dice.pick(&model.moves()));
    assert!(random.percent_past(1) >= 70 && random.percent_past(5) <= 15);
}

#[test]
fn a_greedy_player_gets_about_ten_levels_in_and_one_who_plans_clearly_further() {
    let mut dice = Dice::new(33);
    let greedy = Results::of("greedy", 300, |model| {
        let (most, mut moves) = (model.gain(model.greedy()), model.moves());
        moves.retain(|&swap| model.gain(swap) == most);
        dice.pick(&moves)
    });
    let planner = Results::of("planner", 60, plan);
    assert!((8..=12).contains(&greedy.percentile(50)));
    assert!(planner.percentile(50) >= greedy.percentile(50) + 3);
    assert!((4.0..=6.0).contains(&greedy.moves_a_special));
}
