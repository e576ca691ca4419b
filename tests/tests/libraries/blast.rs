//! Blast, as a player meets it through the mid-end. `tests/tests/blast` has its rules.

use gridfall_core::Direction::*;
use gridfall_core::Pos;
use gridfall_core::diamond::{Outcome, Swap, Verdict};
use gridfall_core::play::Command::*;
use gridfall_core::play::{
    Blast, Figure, Ground, Message, Midend, Mode, Note, Page, Piece, SAVE_LEN, Spread,
};
use gridfall_core::save::Error;
use gridfall_tests::blast::{Model, count, save_at};
use gridfall_tests::modes::{Player, is_between_levels};
use gridfall_tests::saves::resealed;
use gridfall_tests::{Dice, rounds};

/// With the gems at rest and any lesson put away.
fn resumed(save: &[u8]) -> Player {
    let mut player = Player::default();
    player.midend.load(save).unwrap();
    player.give(&[Resume(Mode::Blast, 0), Skip, Cancel]);
    player
}

fn at_level(seed: u32, level: u8) -> Player {
    resumed(&save_at(seed, level))
}

fn model(player: &Player) -> Model {
    Model::in_view(&player.view())
}

fn is_waiting(player: &Player) -> bool {
    is_between_levels(&player.view()) || player.view().has_ended
}

fn play(player: &mut Player, swap: Swap) {
    player.start_swap(swap);
    player.give(&[Skip, Cancel]);
}

fn play_level(player: &mut Player, choose: impl Fn(&Model) -> Swap) {
    while !is_waiting(player) {
        play(player, choose(&model(player)));
    }
}

fn worst(model: &Model) -> Swap {
    model.moves().into_iter().min_by_key(|&swap| model.gain(swap)).unwrap()
}

fn banner(player: &Player) -> String {
    player.view().banner().map(|banner| banner.lines.join(" / ")).unwrap_or_default()
}

/// All that a save must bring back.
fn state(player: &Player) -> String {
    let keys = Vec::from_iter(player.view().keys());
    format!("{} {:?} {keys:?}\n{}", player.seen(), player.view().hint, model(player))
}

#[test]
fn a_game_that_is_saved_in_mid_move_and_resumed_goes_on_as_one_that_was_not() {
    let (mut dice, mut shuffles, mut levels) = (Dice::new(32), 0, 0);
    for seed in 0..rounds(60) as u32 {
        let mut player = at_level(seed, [1, 5, 30][seed as usize % 3]);
        for _ in 0..60 {
            let mut woken = resumed(&player.midend.save());
            assert_eq!(state(&woken), state(&player));
            let board = model(&player);
            let swaps = [dice.pick(&board.moves()), board.greedy()];
            let Swap(from, to) = dice.pick(&swaps);
            let commands = match dice.below(12) {
                0 => vec![Hint],
                1 => vec![Undo],
                _ => vec![Point(from), Point(to)],
            };
            woken.give(&commands);
            woken.wait(10 * dice.below(80) as u32);
            let woken = resumed(&woken.midend.save());

            player.give(&[commands, vec![Skip, Cancel]].concat());
            shuffles += usize::from(player.view().message == Some(Message::Shuffled));
            if is_waiting(&player) {
                player.give(&[Select, Skip, Cancel]);
                levels += 1;
            }
            assert_eq!(state(&woken), state(&player));
        }
    }
    assert!(levels > rounds(60) && (shuffles > 0 || rounds(60) < 60), "{levels} {shuffles}");
}

#[test]
fn undo_and_a_hint_each_cost_a_move_and_the_last_move_buys_neither() {
    let mut player = at_level(1, 12);
    let (start, moves) = (model(&player), player.view().moves_left.unwrap());
    play(&mut player, worst(&start));
    let after = (model(&player), player.view().score);
    player.give(&[Undo, Undo]);
    assert_eq!((model(&player), player.view().score), (start, 0));
    play(&mut player, worst(&start));
    assert_eq!((model(&player), player.view().score), after, "undo cannot reroll");

    player.give(&[Hint, Hint]);
    let [from, to] = player.view().hint.unwrap();
    assert_eq!(after.0.gain(Swap(from, to)), after.0.gain(after.0.greedy()));
    assert_eq!(player.view().moves_left, Some(moves - 4));

    while player.view().moves_left > Some(1) {
        let swap = worst(&model(&player));
        play(&mut player, swap);
    }
    let last = state(&player);
    for command in [Hint, Undo] {
        player.give(&[command]);
        assert_eq!((player.view().message, &state(&player)), (Some(Message::NoSpareMove), &last));
    }
}

#[test]
fn a_loss_says_how_much_frost_is_left_and_the_level_can_be_tried_again() {
    let mut player = at_level(1, 12);
    let start = (model(&player), player.view().moves_left);
    play_level(&mut player, worst);
    player.wait(10_000);
    let frost = count(&model(&player).frost);
    assert_eq!(banner(&player), format!("Out of moves / {frost} frost left"));
    assert_eq!(player.view().keys().next().unwrap().does, "try again");
    let best = player.view().score;
    player.give(&[Undo, Hint, Move(East), Select, Skip]);
    assert_eq!((model(&player), player.view().moves_left), start);
    assert_eq!((player.view().score, player.view().best), (0, Some(best)));
}

/// Level 1 of seed 1, with its winning move just begun.
fn about_to_win() -> Player {
    let mut player = at_level(1, 1);
    loop {
        player.start_swap(model(&player).greedy());
        let under_way = Player { midend: player.midend.clone(), ..Player::default() };
        player.give(&[Skip]);
        if is_waiting(&player) {
            return under_way;
        }
    }
}

#[test]
fn spare_moves_score_however_little_of_the_last_move_is_seen() {
    let mut player = about_to_win();
    let woken = resumed(&player.midend.save());
    let mut before_bonus = 0;
    while player.view().is_moving {
        before_bonus = player.view().score;
        player.wait(10);
    }
    let spare = player.view().moves_left.unwrap();
    let bonus = 100 * u32::from(spare);
    assert_eq!(banner(&player), format!("Level 1 won! / Move bonus +{bonus}"));
    let score = before_bonus + bonus;
    assert_eq!(
        (player.view().score, woken.view().score, woken.view().best),
        (score, score, Some(score))
    );
}

#[test]
fn the_gesture_that_skips_to_a_win_stays_there_and_the_next_only_goes_on() {
    let drag = |way| Drag(Pos::new(4, 3), Some(way));
    for gesture in [&[drag(East), drag(North), Release][..], &[Select], &[Point(Pos::new(4, 3))]] {
        let mut player = about_to_win();
        player.give(gesture);
        assert!(banner(&player).starts_with("Level 1 won!"));
        player.give(gesture);
        let view = player.view();
        assert_eq!((view.level, view.moves_left, view.aim), (2, Some(32), None));
    }
}

#[test]
fn winning_the_last_level_ends_the_game() {
    let wins = |seed| {
        let mut player = at_level(seed, 99);
        play_level(&mut player, Model::greedy);
        player.view().has_ended.then_some(player)
    };
    let mut player = (0..200).find_map(wins).unwrap();
    player.wait(1000);
    assert!(format!("{:?}", player.view().lines()).contains("You won!"));
    assert_eq!(resumed(&player.midend.save()).view().level, 1);
}

#[test]
fn a_drag_leans_and_can_come_back_and_a_lesson_takes_the_first_swipe() {
    let mut player = Player::dealt(Mode::Blast, 1);
    assert_eq!(banner(&player), "Match gems on frost / to thaw all of it");
    let [from, _] = player.view().hint.unwrap();
    let drag = Drag(from, Some(North));
    player.give(&[drag, Release]);
    assert_eq!((banner(&player), player.view().moves_left), (String::new(), Some(32)));

    player.give(&[drag]);
    assert!(player.view().pieces().any(|piece| piece.pos == from && piece.down < 0));
    player.give(&[Drag(from, None), Release]);
    assert_eq!((player.view().aim, player.view().moves_left), (None, Some(32)));
    player.give(&[drag, Release]);
    assert_eq!(player.view().moves_left, Some(31));
}

#[test]
fn a_hole_has_no_piece_and_takes_no_swap() {
    let mut player = at_level(1, 3);
    let is_hole = |pos| player.view().ground(pos) == Some(Ground::Hole);
    let gem = player.view().pieces().map(|piece| piece.pos).find(|pos| is_hole(pos.step(East)));
    let (gem, hole) = gem.map(|gem| (gem, gem.step(East))).unwrap();
    for command in [Point(hole), Drag(hole, Some(West))] {
        player.give(&[command]);
        assert_eq!((player.view().cursor, player.view().aim), (hole, None));
    }
    play(&mut player, Swap(gem, hole));
    assert_eq!(
        (player.view().message, player.view().moves_left),
        (Some(Message::Illegal), Some(32))
    );
    assert_eq!(player.view().ground(Pos::new(8, usize::MAX)), None);
}

#[test]
fn a_special_gem_grows_in_its_cell_and_a_beam_sweeps_outward() {
    let (from, to) = (Pos::new(4, 3), Pos::new(3, 3));
    let (mut player, mut sizes) = (at_level(1, 2), Vec::new());
    player.start_swap(Swap(from, to));
    for _ in 0..50 {
        player.wait(10);
        let is_beam = |piece: &Piece| piece.figure.to_string() == "red row beam";
        sizes.extend(player.view().pieces().find(is_beam).and_then(|piece| piece.fading));
    }
    assert!(sizes.len() > 10 && sizes.is_sorted() && sizes[0] < 20, "{sizes:?}");

    let (mut player, mut lit) = (at_level(1, 6), Vec::new());
    assert_eq!(Figure::Prism.to_string(), "prism");
    player.start_swap(Swap(from, to));
    assert_eq!(
        player.log.last(),
        Some(&Note::Did(Outcome::Tried(Swap(from, to), Verdict::Allowed)))
    );
    for _ in 0..40 {
        player.wait(10);
        let flare = |col| player.view().flare(Pos::new(3, col)).map(|flare| flare.spread);
        lit.extend((5..8).rfind(|&col| flare(col) == Some(Spread::Across)));
    }
    lit.dedup();
    assert_eq!(lit, [5, 6, 7]);
}

#[test]
fn a_pair_is_named_in_place_of_ok_and_a_lesson_says_how_to_use_what_it_made() {
    let swap = Swap(Pos::new(4, 3), Pos::new(3, 3));
    let mut player = at_level(1, 6);
    player.start_swap(swap);
    while player.view().is_moving {
        player.wait(10);
        let words = player.view().message.map(|message| message.to_string());
        assert!(words.is_none_or(|words| words == "Beam, bomb: 3 each way"));
    }
    assert!(player.view().message.is_some());

    for (level, words) in [(2, "Match the beam"), (4, "Match the bomb"), (5, "Swap prism and gem")]
    {
        let mut player = at_level(1, level);
        player.start_swap(swap);
        player.give(&[Skip]);
        assert!(banner(&player).starts_with(words), "{}", banner(&player));
        player.give(&[Hint]);
        assert_eq!((banner(&player), player.view().moves_left), (String::new(), Some(31)));
    }
}

#[test]
fn a_restart_offers_the_level_again_and_says_that_it_would_go_back_to_the_first() {
    for (choice, level) in [(1, 1), (2, 12)] {
        let mut player = at_level(1, 12);
        let start = model(&player);
        play(&mut player, worst(&start));
        player.give(&[Title]);
        assert!(format!("{:?}", player.view().lines()).contains("Blast L12 "));
        player.give(&[NewGame, Choose(choice)]);
        let question = format!("{:?}", player.view().lines());
        assert!(question.contains("Back to level 1") && question.contains("Try level again"));
        player.wait(1000);
        player.give(&[Choose(choice), Skip]);
        assert_eq!((player.view().level, player.view().moves_left), (level, Some(32)));
        assert_eq!(model(&player) == start, level == 12);
        assert_eq!(resumed(&player.midend.take_save().unwrap()).seen(), player.seen());
    }
}

#[test]
fn with_one_colour_it_is_left_out_and_its_game_is_kept_whole() {
    let mut player = at_level(1, 7);
    player.start_best();
    let save = player.midend.save();
    for before in [&[][..], &[NewGame], &[Help], &[Title], &[Title, Help]] {
        let mut player = Player { midend: player.midend.clone(), ..Player::default() };
        player.give(before);
        player.midend.set_colour(false);
        for command in [
            Skip,
            Resume(Mode::Blast, 1),
            Deal(Mode::Blast, 1),
            Request(Mode::Blast, Some(2)),
            Cancel,
        ] {
            player.give(&[command]);
            assert_eq!((player.view().page, player.view().mode), (Page::Title, Mode::Classic));
        }
        assert!(player.view().modes().eq([Mode::Classic, Mode::Levels, Mode::Dominoes]));
        assert_eq!(player.midend.save(), save);

        player.midend.load(&save).unwrap();
        player.give(&[Select]);
        assert_eq!((player.view().page, player.view().mode), (Page::Board, Mode::Classic));
        player.give(&[Resume(Mode::Blast, 1)]);
        assert_eq!((player.view().page, player.view().mode), (Page::Board, Mode::Classic));
        player.midend.set_colour(true);
        player.give(&[Title, Choose(3), Skip]);
        assert_eq!(state(&player), state(&resumed(&save)));
    }

    let mut alone = Midend::<Blast>::new();
    alone.set_colour(false);
    alone.start(Some(1), 0, &mut drop);
    for command in [Select, Select, Select, Move(North), Cancel, Title] {
        alone.command(command, 0, &mut drop);
        assert_eq!(alone.view().pieces().count(), 0);
    }
}

#[test]
fn no_record_under_a_good_checksum_gives_an_impossible_game() {
    let mut player = at_level(1, 12);
    (0..5).for_each(|_| player.play_best());
    let (save, mut dice, mut refused) = (player.midend.save(), Dice::new(3), 0);
    for _ in 0..rounds(1000) {
        let mut body = save[..save.len() - 4].to_vec();
        let at = 14 + dice.below(body.len() - 14);
        let any = dice.below(256) as u8;
        body[at] = dice.pick(&[0, 1, 0xff, body[at] ^ 1, any]);
        match Player::default().midend.load(&resealed(&body)) {
            Ok(()) => resumed(&resealed(&body)).play_best(),
            Err(error) => refused += usize::from(error == Error::Unfit),
        }
    }
    assert!((rounds(300)..rounds(1000)).contains(&refused), "{refused}");
}

#[test]
fn a_save_of_every_mode_fits_with_blasts_longest_record() {
    let mut player = at_level(1, 12);
    while player.view().moves_left > Some(1) {
        let swap = worst(&model(&player));
        play(&mut player, swap);
    }
    for mode in [Mode::Classic, Mode::Levels, Mode::Dominoes] {
        player.give(&[Deal(mode, 1)]);
    }
    assert!((210..=SAVE_LEN).contains(&player.midend.save().len()));
    assert_eq!(resumed(&player.midend.save()).view().moves_left, Some(1));
}

/// Players keep seeds and saves. `pinned-blast.txt` may gain entries, but none may change.
#[test]
fn seeds_give_the_pinned_games_and_the_pinned_save_gives_its_own() {
    let pinned = include_str!("../../samples/pinned-blast.txt");
    let mut player = at_level(2003, 12);
    (0..6).for_each(|_| player.play_best());
    player.give(&[Undo, Hint]);
    let mut text = format!("{}\n", hex::encode(player.midend.save()));
    text += &format!("{} points\n{}", player.view().score, model(&player));
    for seed in [0, 2003, u32::MAX] {
        for level in [1, 2, 3, 4, 5, 6, 11, 12, 40, 99] {
            let mut player = at_level(seed, level);
            if [3, 12, 99].contains(&level) {
                text += &format!("Seed {seed}, level {level}\n{}", model(&player));
            }
            play_level(&mut player, Model::greedy);
            let view = player.view();
            let (frost, spare) = (count(&model(&player).frost), view.moves_left.unwrap());
            let ending = match frost {
                0 => format!("Level {level} won! / {spare} spare: +{}", 100 * u32::from(spare)),
                _ => format!("Out of moves / {frost} frost left"),
            };
            text += &format!("Seed {seed}: {ending}, {} points\n", view.score);
        }
    }
    assert_eq!(text, pinned);
    let save = hex::decode(pinned.lines().next().unwrap()).unwrap();
    assert_eq!(state(&resumed(&save)), state(&player));
}
