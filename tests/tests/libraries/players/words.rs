//! What the games tell a player, through the view.

use gridfall_core::Direction::*;
use gridfall_core::play::Command::*;
use gridfall_core::play::{Mark, Message, Mode, Page, PageLine, Price, View};
use gridfall_core::{Direction, Pos};
use gridfall_tests::diamond::{matched, to_rows};
use gridfall_tests::modes::{Player, board, push_commands, pushes, targets, wins};

fn page_of(player: &Player) -> String {
    format!("{:?}", player.view().lines())
}

fn keys_of(view: &View) -> Vec<String> {
    let price = |price: Option<Price>| price.map(|price| format!(" {price}")).unwrap_or_default();
    view.keys().map(|key| format!("{}{}", key.does, price(key.price))).collect()
}

#[test]
fn a_held_domino_marks_the_three_cells_that_it_will_hit() {
    let mut player = Player::dealt(Mode::Dominoes, 42);
    let held = player.view().cursor;
    assert!(player.view().pieces().any(|piece| piece.pos == held), "it starts on a domino");
    assert_eq!(targets(&player.view()), []);
    player.give(&[Drag(held, Some(SouthEast))]);
    assert_eq!(targets(&player.view()), [East, South, SouthEast].map(|way| held.step(way)));
}

#[test]
fn every_press_turns_the_aim_by_at_most_an_eighth() {
    let mut player = Player::dealt(Mode::Dominoes, 42);
    player.give(&[Select]);
    for way in [West, West, West, West, East, North, South, South, South, North] {
        let before = player.view().aim.unwrap() as usize;
        player.give(&[Move(way)]);
        let turn = (8 + player.view().aim.unwrap() as usize - before) % 8;
        assert!([1, 7].contains(&turn) || Direction::ALL[before] == way, "{turn} eighths");
    }
}

#[test]
fn dominoes_topple_over_time() {
    let mut player = Player::dealt(Mode::Dominoes, 42);
    player.start_best();
    player.wait(80);
    let toppling = Vec::from_iter(player.view().pieces().filter_map(|piece| piece.toppling));
    assert_eq!(toppling, [128]);
}

#[test]
fn a_price_stands_beside_its_key_and_is_told_when_it_is_paid() {
    let mut player = Player::dealt(Mode::Dominoes, 42);
    assert_eq!(keys_of(&player.view()), ["move", "pick", "hint -30 points"]);
    player.give(&[Hint]);
    assert_eq!(player.view().message.unwrap().to_string(), "Hint: -30");
    assert!(player.view().facts().any(|fact| fact.words == "Worth 30"));
    assert_eq!(keys_of(&player.view()), ["move", "pick"]);

    let mut player = Player::dealt(Mode::Levels, 42);
    assert_eq!(keys_of(&player.view()), ["move", "pick", "hint -1 move"]);
    player.start_swap(board::<8>(&player.view()).legal_moves().last().unwrap());
    player.give(&[Skip]);
    assert_eq!(keys_of(&player.view())[2..], ["hint -1 move", "undo -1 move"]);
    player.give(&[Undo]);
    assert_eq!(player.view().message, Some(Message::PaidForUndo(Price::Move)));
}

#[test]
fn every_key_that_is_offered_does_something() {
    for mode in Player::default().view().modes() {
        let mut player = Player::dealt(mode, 3);
        for turn in 0..40 {
            for command in
                player.view().keys().map(|key| key.command).filter(|&it| it != Directions)
            {
                let mut other = Player { midend: player.midend.clone(), ..Player::default() };
                let state = |it: &Player| (it.seen(), keys_of(&it.view()), it.view().page);
                let before = state(&other);
                other.give(&[command]);
                let after = state(&other);
                assert_ne!(before, after, "{command:?} in {mode:?} at turn {turn}");
            }
            match player.view().page {
                Page::GameOver => break,
                _ if turn % 5 == 4 => player.give(&[Hint]),
                _ => player.play_best(),
            }
            player.wait(1000);
        }
    }
}

#[test]
fn points_appear_where_they_were_made_and_a_bonus_is_named() {
    let mut bonuses = 0;
    for seed in 0..20 {
        let mut player = Player::dealt(Mode::Levels, seed);
        let before = board::<8>(&player.view());
        let swap = before.hint().unwrap();
        let run = matched(&to_rows(&before.swapped(swap).unwrap()));
        player.start_swap(swap);
        player.wait(160);
        let awards = Vec::from_iter(player.view().awards());
        let Pos { row, col } = awards[0].pos();
        assert!(
            run.contains(&(row, col)) && awards[0].to_string() == format!("+{}", 10 * run.len())
        );
        let bonus =
            (run.len() > 3).then(|| format!("{} at once +{}", run.len(), 250 * (run.len() - 3)));
        assert_eq!(awards.get(1).map(ToString::to_string), bonus);
        bonuses += awards.len() - 1;
        player.wait(20_000);
        assert_eq!((player.view().awards().count(), player.view().due_in), (0, None));
    }
    assert!(bonuses > 0);
}

/// Levels, with the move that wins its first level just begun.
pub fn about_to_win() -> Player {
    let mut player = Player::dealt(Mode::Levels, 42);
    loop {
        player.start_best();
        let under_way = Player { midend: player.midend.clone(), ..Player::default() };
        player.give(&[Skip]);
        if player.view().banner().is_some() {
            return under_way;
        }
    }
}

#[test]
fn help_costs_nothing_once_a_level_is_being_won_and_its_banner_only_goes_on() {
    for command in [Hint, Undo] {
        let mut player = about_to_win();
        player.give(&[command, command]);
        player.wait(5000);
        assert_eq!(player.view().banner().unwrap().lines, ["Level 1 won!", "Next goal 900"]);
        player.give(&[Point(Pos::new(3, 3))]);
        let view = player.view();
        assert_eq!((view.level, view.moves_left, view.hint, view.aim), (2, Some(12), None, None));
    }
}

#[test]
fn the_banner_of_dominoes_goes_by_itself_to_show_how_they_fell() {
    let mut player = Player::dealt(Mode::Dominoes, 42);
    player.give(&push_commands(&pushes(&player.view()).into_iter().find(wins).unwrap()));
    player.give(&[Skip]);
    assert_eq!(player.view().banner().unwrap().lines[0], "All down!");
    player.wait(1600);
    assert_eq!(player.view().banner(), None);
}

#[test]
fn a_move_that_is_skipped_marks_what_it_cleared_for_a_moment() {
    let mut player = Player::dealt(Mode::Classic, 2003);
    let before = board::<8>(&player.view());
    let run = matched(&to_rows(&before.swapped(before.hint().unwrap()).unwrap()));
    player.play_best();
    let marks = |player: &Player| {
        Vec::from_iter(run.iter().map(|&(row, col)| player.view().cell(Pos::new(row, col)).mark))
    };
    assert!(!marks(&player).contains(&Mark::Plain) && marks(&player).contains(&Mark::Cleared));
    player.wait(800);
    assert!(!marks(&player).contains(&Mark::Cleared));
}

fn play_to_the_end(player: &mut Player) {
    while !player.view().has_ended {
        player.play_best();
    }
    player.wait(1000);
}

#[test]
fn the_result_says_how_short_a_loss_fell_and_whether_it_is_a_record() {
    let mut player = Player::dealt(Mode::Levels, 0);
    play_to_the_end(&mut player);
    let (goal, page) = (player.view().goal.unwrap(), page_of(&player));
    let short = format!("\"{} points short", goal.needed.unwrap() - goal.count);
    assert!(
        ["Out of moves", &short, "New best!"].iter().all(|words| page.contains(words)),
        "{page}"
    );

    // The same score again is no record.
    player.give(&[Deal(Mode::Levels, 0), Skip]);
    play_to_the_end(&mut player);
    assert!(!page_of(&player).contains("New best"));
}

#[test]
fn winning_the_last_level_says_so() {
    // A save of level 99, with its goal of 10,600 points all but reached.
    let mut body = Player::dealt(Mode::Levels, 1).midend.save().to_vec();
    body.truncate(body.len() - 4);
    let record = 8 + 6;
    body[record + 9..][..4].copy_from_slice(&10_590u32.to_le_bytes());
    body[record + 54] = 99;
    let mut player = Player::default();
    player.midend.load(&gridfall_tests::saves::sealed(&body)).unwrap();
    player.give(&[Select, Skip]);
    play_to_the_end(&mut player);
    assert!(page_of(&player).contains("You won!"), "{}", page_of(&player));
}

#[test]
fn each_mode_has_help_from_the_title_and_from_its_game() {
    for (mode, row) in Player::default().view().modes().zip(0..) {
        let mut player = Player::default();
        player.give(&[vec![Move(South); row], vec![Move(West), Repeat(West)]].concat());
        let lines = player.view().lines();
        assert_eq!(
            (player.view().page, &lines[0]),
            (Page::Help, &PageLine::Heading(mode.name().try_into().unwrap()))
        );
        assert!(lines.iter().any(|line| matches!(line, PageLine::Picture(_))));
        let widest = if mode == Mode::Blast { 24 } else { 19 };
        assert!(
            lines.iter().all(|line| !matches!(line, PageLine::Small(text) if text.len() > widest))
        );

        player.give(&[Cancel, Select, Skip]);
        let game = player.seen();
        player.give(&[Help]);
        assert_eq!(player.view().lines().split_last().unwrap().1, lines.split_last().unwrap().1);
        // Any key turns the page.
        player.give(&vec![Hint; if mode == Mode::Blast { 3 } else { 1 }]);
        assert_eq!((player.view().page, player.seen()), (Page::Board, game));
    }
}
