//! Levels, Dominoes and the menus, through the mid-end.

use gridfall_core::Direction::*;
use gridfall_core::diamond::Game;
use gridfall_core::play::Command::*;
use gridfall_core::play::{Button, Figure, Message, Mode, Note, Page, PageLine};
use gridfall_tests::diamond::{self as model, to_rows};
use gridfall_tests::modes::{Player, board, push_commands, pushes, wins};
use gridfall_tests::{Dice, lines, moves, rounds};

#[test]
fn a_hint_or_an_undo_costs_a_move_but_never_the_last() {
    let mut player = Player::dealt(Mode::Levels, 1);
    let start = board::<8>(&player.view());
    for (commands, moves_left) in [(&[Undo][..], 12), (&[Hint], 11), (&[Hint], 11)] {
        player.give(commands);
        assert_eq!(player.view().moves_left, Some(moves_left));
    }
    for moves_left in [9, 7, 5, 3, 1] {
        player.start_swap(start.legal_moves().next().unwrap());
        player.give(&[Undo]);
        let view = player.view();
        assert_eq!((view.moves_left, view.score, board(&view)), (Some(moves_left), 0, start));
    }
    player.give(&[Hint]);
    assert_eq!((player.view().moves_left, player.view().hint), (Some(1), None));
    assert_eq!(player.view().message, Some(Message::NoSpareMove));
}

#[test]
fn levels_score_climb_shuffle_and_end_by_their_rules() {
    /// Games in which the board is shuffled, which is rare.
    const SHUFFLED: [u32; 2] = [12, 114];
    for seed in SHUFFLED.into_iter().chain(0..rounds(2000) as u32) {
        let mut player = Player::dealt(Mode::Levels, seed);
        let (mut dice, mut shuffles) = (Dice::new(seed.into()), 0);
        while !player.view().has_ended {
            let (view, mut points) = (player.view(), 0);
            let (level, moves_left) = (view.level, view.moves_left.unwrap());
            let (so_far, goal) = (view.goal.unwrap().count, view.goal.unwrap().needed.unwrap());
            let before = board::<8>(&view);
            assert!(
                goal == 700 + 100 * u32::from(level)
                    && model::matched(&to_rows(&before)).is_empty()
            );
            player.start_swap(dice.pick(&Vec::from_iter(before.legal_moves())));
            let (mut wave, mut landed) = (0, before);
            while player.view().is_moving && player.view().page == Page::Board {
                let runs = model::matched(&to_rows(&landed)).len() as u32;
                match player.view().message {
                    Some(Message::Wave { points: shown, number }) if number > wave => {
                        let bonus = if number == 1 { 250 * (runs - 3) } else { 0 };
                        assert_eq!(shown, 10 * runs * number + bonus);
                        (wave, points) = (number, points + shown);
                    }
                    Some(Message::Shuffled) if wave > 0 => {
                        let sorted = |board| {
                            let mut gems = to_rows::<8, 8>(board).concat();
                            gems.sort();
                            gems
                        };
                        assert!(model::legal_moves(&to_rows(&landed)).is_empty());
                        assert_eq!(sorted(&board(&player.view())), sorted(&landed));
                        (wave, shuffles) = (0, shuffles + 1);
                    }
                    _ => {}
                }
                landed = board(&player.view());
                player.now += 1_000_000;
                player.wait(10);
            }
            let expected = if so_far + points >= goal {
                player.give(&[Select, Skip]);
                (level + 1, 12, 0)
            } else {
                (level, moves_left - 1, so_far + points)
            };
            let view = player.view();
            assert_eq!((view.level, view.moves_left.unwrap(), view.goal.unwrap().count), expected);
        }
        assert_eq!(
            (player.view().page, player.log.last()),
            (Page::GameOver, Some(&Note::GameOver))
        );
        assert!(shuffles > 0 || !SHUFFLED.contains(&seed), "seed {seed} had no shuffle");
    }
}

#[test]
fn each_grid_grows_and_has_few_winning_pushes_of_which_one_has_no_tie() {
    let (mut most, mut all) = (0, Vec::new());
    for seed in 0..rounds(40) as u32 {
        let mut player = Player::dealt(Mode::Dominoes, seed);
        for level in 1..=15 {
            let (view, cases) = (player.view(), pushes(&player.view()));
            assert_eq!(
                (usize::from(view.level), cases.len() / 8),
                (level, (4 + 2 * level).min(30))
            );
            let winning = Vec::from_iter(cases.iter().filter(|case| wins(case)));
            assert!(winning.iter().any(|case| case.solve().ties.is_empty()));
            most = most.max(winning.len());
            all.push(winning.len());
            player.play_best();
        }
    }
    println!(
        "{} of {} grids have at most two; the most is {most}",
        all.iter().filter(|&&n| n <= 2).count(),
        all.len()
    );
    assert!(most <= 4);
}

#[test]
fn a_failed_push_falls_by_waves_shows_what_stands_and_can_be_tried_again() {
    let mut player = Player::dealt(Mode::Dominoes, 5);
    let (start, cases) = (player.seen(), pushes(&player.view()));
    let case = cases
        .iter()
        .filter(|case| !wins(case))
        .max_by_key(|case| case.solve().waves.len())
        .unwrap();
    let (model, cells_of) = (case.solve(), |player: &Player, is: fn(Figure) -> bool| {
        Vec::from_iter(
            player.view().pieces().filter(|piece| is(piece.figure)).map(|p| (p.pos.row, p.pos.col)),
        )
    });
    player.give(&push_commands(case));
    for waves in 1..=model.waves.len() {
        let mut fallen = model.waves[..waves].concat();
        fallen.sort();
        assert_eq!(cells_of(&player, |figure| matches!(figure, Figure::Fallen(_))), fallen);
        player.wait(160);
    }
    let standing = model.text.matches('X').count();
    assert_eq!(cells_of(&player, |figure| figure == Figure::Missed).len(), standing);
    assert_eq!(player.view().message, Some(Message::Standing(standing as u8)));

    player.give(&[Select]);
    assert_eq!(player.seen(), start.replace("count: 60", "count: 30"), "it is worth half");
    player.give(&[Hint]);
    let [hinted, _] = player.view().hint.unwrap();
    assert!(cases.iter().any(|case| wins(case) && case.push == (hinted.row, hinted.col)));
    player.play_best();
    assert_eq!((player.view().level, player.view().score), (2, 60 / 3), "a miss and a hint");
}

#[test]
fn four_keys_aim_a_domino_all_eight_ways() {
    let mut player = Player::dealt(Mode::Dominoes, 5);
    let pos = player.view().pieces().next().unwrap().pos;
    player.give(&[Point(pos)]);
    let keys =
        [East, North, North, North, West, West, South, East, East, South, West, North, North];
    let aims = keys.map(|way| (player.give(&[Move(way)]), player.view().aim.unwrap().letter()).1);
    assert_eq!(&aims, b"EYNNVWJSQSJWV");
}

fn says(player: &Player, words: &str) -> bool {
    player.view().lines().iter().any(|line| format!("{line:?}").contains(words))
}

#[test]
fn the_title_resumes_each_mode_and_shows_its_best() {
    let (mut player, mut seen) = (Player::default(), Vec::new());
    for row in 0..4 {
        player.give(&[Choose(row), Skip]);
        player.play_best();
        seen.push((player.seen(), player.view().score));
        player.give(&[Title]);
    }
    for (game, score) in seen {
        player.give(&[Move(South)]);
        if says(&player, "enter") {
            player.give(&[Move(South)]);
        }
        assert!(
            says(&player, &format!("best {score}\", true"))
                && player.view().lines().contains(&PageLine::Prompt("resume"))
        );
        player.give(&[Select]);
        assert_eq!(player.seen(), game);
        player.give(&[Title]);
    }
}

#[test]
fn giving_up_asks_first_unless_nothing_is_at_stake() {
    for to_give_up in
        [&[NewGame][..], &[Title, Move(East), Select], &[Title, Digit(7), Select, Select]]
    {
        let mut player = Player::dealt(Mode::Levels, 3);
        player.give(to_give_up);
        assert!(player.view().page == Page::Board && player.view().seed != Some(3));

        player.play_best();
        let game = player.seen();
        player.give(to_give_up);
        assert_eq!(player.view().page, Page::Question);
        assert!(says(&player, if to_give_up.contains(&Digit(7)) { "a seed" } else { "restart" }));
        player.wait(1000);
        player.give(&[Select]);
        assert_eq!((player.view().page, player.seen()), (Page::Board, game), "no is chosen");
        player.give(&[to_give_up, &[Move(South), Select, Choose(1)]].concat());
        assert_eq!(player.view().page, Page::Question, "nobody can have read it yet");
        player.wait(1000);
        player.give(&[Select]);
        assert_eq!((player.view().mode, player.view().score), (Mode::Levels, 0));
    }
}

#[test]
fn a_seed_is_entered_by_digits_or_by_the_stick_and_must_fit() {
    let digits = |text: &str| Vec::from_iter(text.bytes().map(|digit| Digit(digit - b'0')));
    let by_stick = vec![Move(North), Select, Move(South), Move(West), Move(North), Move(North)];
    for (commands, seed) in [
        (by_stick, 29),
        (digits("4294967295"), u32::MAX),
        ([digits("20035"), vec![Erase]].concat(), 2003),
    ] {
        let mut player = Player::default();
        player.give(&[commands, vec![Select, Select]].concat());
        assert_eq!((player.view().page, player.view().seed), (Page::Board, Some(seed)));
    }
    let mut player = Player::default();
    player.give(&[digits("4294967296"), vec![Select]].concat());
    assert!(player.view().page == Page::Seed && says(&player, "At most 4294967295"));
}

#[test]
fn the_mode_that_was_chosen_stays_chosen_once_a_seed_is_entered() {
    let mut player = Player::default();
    let seed_row = player.view().modes().count() as u8;
    player.give(&[Move(South), Choose(seed_row), Digit(7), Select, Select]);
    assert_eq!((player.view().mode, player.view().seed), (Mode::Levels, Some(7)));
}

#[test]
fn a_newcomer_gets_each_modes_help_until_they_have_scored_in_it() {
    let ways_in = [
        Choose(0),
        Choose(1),
        Choose(2),
        Request(Mode::Levels, Some(7)),
        Request(Mode::Classic, None),
    ];
    for way_in in ways_in {
        let mut player = Player::default();
        player.midend.help_newcomers();
        player.give(&[way_in]);
        assert!(player.view().page == Page::Help && says(&player, player.view().mode.name()));
        player.give(&[Hint, Skip]);
        assert_eq!((player.view().page, player.view().hint), (Page::Board, None));
        player.play_best();
        player.give(&[Title, Select]);
        assert_eq!(player.view().page, Page::Board);
    }
}

#[test]
fn a_verdict_fades() {
    let mut player = Player::dealt(Mode::Classic, 1);
    player.give(&[Select, Move(North)]);
    player.wait(1500);
    let revision = player.view().revision;
    assert_eq!(player.view().message, Some(Message::Illegal));
    player.wait(500);
    assert!(player.view().message.is_none() && player.view().revision != revision);
}

/// Players keep seeds. `pinned-modes.txt` may gain games, but none may change.
#[test]
fn seeds_give_the_pinned_games() {
    let mut games = String::new();
    for seed in [0, 2003, u32::MAX] {
        let mut player = Player::dealt(Mode::Levels, seed);
        while !player.view().has_ended {
            player.play_best();
        }
        let view = player.view();
        games += &format!(
            "Levels {seed}: level {}, {} points\n{}",
            view.level,
            view.score,
            board::<8>(&view)
        );

        let mut player = Player::dealt(Mode::Dominoes, seed);
        for level in 1..=13 {
            if level % 6 == 1 {
                games += &format!(
                    "Dominoes {seed}: level {level}\n{}",
                    lines(&pushes(&player.view())[0].grid)
                );
            }
            player.play_best();
        }
    }
    assert_eq!(games, include_str!("../../samples/pinned-modes.txt"));
}

#[test]
fn two_buttons_swap_nothing_once_levels_is_over() {
    let mut player = Player::dealt(Mode::Levels, 0);
    while !player.view().has_ended {
        player.play_best();
    }
    let (over, mut dice) = (player.seen(), Dice::new(32));
    player.log.clear();
    for _ in 0..rounds(2000) {
        let button = dice.pick(&[Button::A, Button::B]);
        player.give(&[dice.pick(&[Tap(button), Hold(button)])]);
    }
    assert_eq!((player.seen(), &player.log[..]), (over, &[][..]));
}

#[test]
fn classic_undoes_its_last_sixteen_moves_as_the_engine_does() {
    let (mut player, mut game) = (Player::dealt(Mode::Classic, 1), Game::new(1));
    for _ in 0..24 {
        let swap = game.board().hint().unwrap();
        player.start_swap(swap);
        game.play(swap);
    }
    for undone in 0..20 {
        player.give(&[Undo]);
        assert_eq!(game.undo(), undone < 16);
        assert_eq!((board(&player.view()), player.view().score), (*game.board(), game.score()));
    }
}

#[test]
fn among_the_menus_a_link_is_to_the_chosen_game() {
    let mut player = Player::dealt(Mode::Classic, 1);
    player.give(&[Deal(Mode::Levels, 2), Title]);
    for (way, link) in [
        (North, (Mode::Classic, Some(1))),
        (South, (Mode::Levels, Some(2))),
        (South, (Mode::Dominoes, None)),
    ] {
        player.give(&[Move(way)]);
        assert_eq!(player.view().link(), link);
    }
}

#[test]
fn a_game_that_is_undone_to_its_start_still_has_a_stake() {
    let mut player = Player::dealt(Mode::Classic, 1);
    player.play_best();
    player.give(&[Undo, NewGame]);
    assert_eq!((player.view().page, player.view().score), (Page::Question, 0));
}

/// A player with a Classic game in progress, and all that can be seen of that.
fn with_a_classic_game() -> (Player, String) {
    let mut player = Player::dealt(Mode::Classic, 1);
    player.play_best();
    let seen = player.seen();
    (player, seen)
}

#[test]
fn playing_a_received_board_again_brings_that_board_and_costs_no_game() {
    let (mut player, own) = with_a_classic_game();
    let sent = *Game::new(2003).board();
    player.midend.receive(sent, &mut drop);
    for swap in moves::to_the_end(&Game::from_board(sent, 0, 7).unwrap()) {
        player.start_swap(swap);
    }
    player.wait(20_000);
    assert_eq!(player.view().page, Page::GameOver);
    player.give(&[Select, Skip]);
    let view = player.view();
    assert_eq!((view.page, view.score, board(&view)), (Page::Board, 0, sent));
    player.give(&[Title, Select]);
    assert_eq!(player.seen(), own);
}

#[test]
fn a_received_board_with_no_move_says_so() {
    let mut player = Player::default();
    player.midend.receive(model::to_board(&model::with_no_move()), &mut drop);
    player.wait(1000);
    assert!(player.view().page == Page::GameOver && says(&player, "no legal move"));
}

#[test]
fn a_seed_or_a_link_over_a_saved_game_asks_and_says_why() {
    for reason in ["a seed", "A link"] {
        let (mut player, own) = with_a_classic_game();
        match reason {
            "a seed" => player.midend.start(Some(7), 0, &mut drop),
            _ => player.give(&[Request(Mode::Classic, Some(7))]),
        }
        assert!(says(&player, reason) && player.seen() == own);
        let best = player.view().best;
        player.say_yes();
        let mut woken = Player::default();
        woken.midend.load(&player.midend.save()).unwrap();
        assert_eq!((woken.view().seed, woken.view().best), (Some(7), best));
    }
}
