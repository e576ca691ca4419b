//! Moves for the firmware tests to play, found with the engine on the host.

use gridfall_core::diamond::{Board, Game, Swap};
use gridfall_core::play::Command;
use gridfall_core::{Direction, Pos};

/// Plays `swap`, and returns what a board should log for it.
pub fn play_logged(game: &mut Game, swap: Swap) -> Vec<String> {
    let verdict = game.play(swap);
    let score = verdict.is_legal().then(|| format!("score {}", game.score()));
    let over = game.is_over().then(|| "game over".to_owned());
    [Some(format!("move {swap}: {}", verdict.answer())), score, over]
        .into_iter()
        .flatten()
        .collect()
}

/// The commands that take `cursor` to a swap across or down, and make it.
pub fn commands(cursor: &mut Pos, Swap(from, to): Swap) -> Vec<Command> {
    let steps = |way, from: usize, to: usize| vec![Command::Move(way); (to + 8 - from) % 8];
    let way = if from.row == to.row { Direction::East } else { Direction::South };
    let was = std::mem::replace(cursor, from);
    let (down, right) =
        (steps(Direction::South, was.row, from.row), steps(Direction::East, was.col, from.col));
    [down, right, vec![Command::Select, Command::Move(way)]].concat()
}

pub fn illegal(game: &Game) -> Swap {
    let mut down = Board::<8, 8>::cells().map(|pos| Swap(pos, pos.step(Direction::South)));
    down.find(|&swap| !game.board().check(swap).is_legal()).unwrap()
}

/// A few moves, of which the last has several waves and leaves the game open.
pub fn to_a_cascade(game: &Game) -> Vec<Swap> {
    search(game, |after, waves| waves > 1 && !after.is_over())
}

/// A short way to lose.
pub fn to_the_end(game: &Game) -> Vec<Swap> {
    search(game, |after, _| after.is_over())
}

/// A beam search that follows the games with the fewest moves left.
fn search(game: &Game, is_goal: impl Fn(&Game, usize) -> bool) -> Vec<Swap> {
    let mut beam = vec![(game.clone(), Vec::new())];
    loop {
        let mut next = Vec::new();
        for (game, path) in &beam {
            for swap in game.board().legal_moves() {
                let (mut after, path) = (game.clone(), [&path[..], &[swap]].concat());
                after.start(swap);
                let waves = std::iter::from_fn(|| after.step(|_| ())).count();
                if is_goal(&after, waves) {
                    return path;
                }
                next.push((after, path));
            }
        }
        assert!(!next.is_empty(), "every game ended first");
        next.sort_by_cached_key(|(game, _)| game.board().legal_moves().count());
        next.truncate(200);
        beam = next;
    }
}
