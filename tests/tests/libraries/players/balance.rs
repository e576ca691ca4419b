//! Simulated players, to whose results the modes are tuned. `--nocapture` prints them.

use gridfall_core::diamond::{Board, Swap};
use gridfall_core::play::{Button, Command, Midend, Mode, Page};
use gridfall_tests::Dice;
use gridfall_tests::modes::{OnLeds, Player, board, is_between_levels};

const GAMES: u32 = 1000;

/// A game on the LEDs: its score, and its seconds if each press takes half a second
/// and each move four of thought.
fn led_game(seed: u32, mut choose: impl FnMut(&Board<5, 5>) -> Swap) -> (u32, u32) {
    let (mut midend, mut now): (Midend<OnLeds>, _) = (Midend::new(), 0);
    midend.command(Command::Deal(Mode::Leds, seed), now, &mut drop);
    loop {
        while midend.view().is_moving {
            now += 20_000;
            midend.tick(now, &mut drop);
        }
        if midend.view().page == Page::GameOver {
            return (midend.view().score, now / 1_000_000);
        }
        let (Swap(from, to), cursor) = (choose(&board(&midend.view())), midend.view().cursor);
        let taps = |button, from: usize, to: usize| vec![Command::Tap(button); (to + 5 - from) % 5];
        let hold = vec![Command::Hold(if from.row == to.row { Button::A } else { Button::B })];
        now += 4_000_000;
        for command in
            [taps(Button::A, cursor.col, from.col), taps(Button::B, cursor.row, from.row), hold]
                .concat()
        {
            now += 500_000;
            midend.command(command, now, &mut drop);
        }
    }
}

/// The 5th, 50th and 95th of a hundred.
fn spread(values: impl IntoIterator<Item = u32>) -> [u32; 3] {
    let mut values = Vec::from_iter(values);
    values.sort();
    [5, 50, 95].map(|percent| values[values.len() * percent / 100])
}

#[test]
fn on_the_leds_skill_beats_luck_and_a_game_takes_minutes() {
    let mut dice = Dice::new(16);
    let mut any = |board: &Board<5, 5>| dice.pick(&Vec::from_iter(board.legal_moves()));
    let random = spread((0..GAMES).map(|seed| led_game(seed, &mut any).0));
    let (scores, seconds): (Vec<_>, Vec<_>) =
        (0..GAMES).map(|seed| led_game(seed, |board| board.hint().unwrap())).unzip();
    let (greedy, seconds) = (spread(scores), spread(seconds));
    println!("LEDs: random {random:?}, greedy {greedy:?}, seconds {seconds:?}");
    assert!(greedy[0] > random[2] && seconds[0] >= 120 && seconds[2] <= 360);
}

/// The level at which a game of Levels ends.
fn last_level(seed: u32, mut choose: impl FnMut(&Board) -> Swap) -> u32 {
    let mut player = Player::dealt(Mode::Levels, seed);
    while !player.view().has_ended {
        player.start_swap(choose(&board(&player.view())));
        player.give(&[Command::Skip]);
        if is_between_levels(&player.view()) {
            player.give(&[Command::Select]);
        }
    }
    player.view().level.into()
}

#[test]
fn in_levels_a_random_player_gets_started_and_a_greedy_one_twice_as_far() {
    let mut dice = Dice::new(17);
    let mut any = |board: &Board| dice.pick(&Vec::from_iter(board.legal_moves()));
    let random = Vec::from_iter((0..GAMES).map(|seed| last_level(seed, &mut any)));
    let greedy =
        Vec::from_iter((0..GAMES).map(|seed| last_level(seed, |board| board.hint().unwrap())));
    let passed = 100 * random.iter().filter(|&&level| level > 1).count() / random.len();
    let [by_luck, by_skill] =
        [&random, &greedy].map(|levels| levels.iter().sum::<u32>() as f32 / GAMES as f32);
    println!("Levels: random {by_luck} {:?}, {passed}% pass the first", spread(random));
    println!("Levels: greedy {by_skill} {:?}", spread(greedy));
    assert!(passed >= 70 && by_skill >= 2.0 * by_luck);
}
