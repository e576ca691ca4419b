//! The save format.

use gridfall_core::diamond::{Board, Game};
use gridfall_core::play::{Button, Command, DefaultModes, Midend, Mode, Modes, Note, Page, View};
use gridfall_core::save::Error;
use gridfall_core::{Direction, Pos};
use gridfall_tests::modes::{OnLeds, Player, board};
use gridfall_tests::saves::{checksum, load_is_safe, sealed};
use gridfall_tests::{Dice, moves, rounds};

const PINNED: &str = include_str!("../../samples/pinned-saves.txt");
const MODES: [Mode; 3] = [Mode::Classic, Mode::Levels, Mode::Dominoes];

fn game_save() -> Vec<u8> {
    let (mut game, mut bytes) = (Game::new(2003), vec![0; <Game>::SAVE_LEN]);
    game.start(game.board().hint().unwrap());
    game.save(&mut bytes).unwrap();
    bytes
}

fn with_three_games() -> Player {
    let mut player = Player::default();
    for mode in MODES {
        player.give(&[Command::Deal(mode, 2003), Command::Skip]);
        (0..3).for_each(|_| player.play_best());
    }
    player
}

fn led_game() -> Midend<OnLeds> {
    let mut midend = Midend::<OnLeds>::new();
    let swaps = [Command::Hold(Button::A), Command::Hold(Button::B), Command::Tap(Button::A)];
    for command in [vec![Command::Deal(Mode::Leds, 2003), Command::Mute], swaps.repeat(5)].concat()
    {
        midend.press(command, 0, &mut drop);
    }
    midend.press(Command::Skip, 0, &mut drop);
    assert!(midend.view().score > 0);
    midend
}

fn led_save() -> Vec<u8> {
    led_game().save().to_vec()
}

/// Users keep saves. Whatever the format becomes, these bytes must load as these games.
#[test]
fn the_pinned_bytes_load_as_their_games() {
    let pinned = Vec::from_iter(PINNED.lines().map(|line| hex::decode(line).unwrap()));

    let mut game = Game::new(2003);
    game.play(game.board().hint().unwrap());
    let mut restored: Game = Game::restore(&pinned[0]).unwrap();
    for _ in 0..3 {
        assert_eq!((restored.board(), restored.score()), (game.board(), game.score()));
        let swap = game.board().hint().unwrap();
        assert_eq!(restored.play(swap), game.play(swap));
    }

    let (mut played, mut woken) = (with_three_games(), Player::default());
    woken.midend.load(&pinned[1]).unwrap();
    for mode in MODES {
        for player in [&mut played, &mut woken] {
            player.give(&[Command::Resume(mode, 0), Command::Skip]);
            player.play_best();
        }
        assert_eq!(woken.seen(), played.seen());
    }

    let (played, mut woken) = (led_game(), Midend::<OnLeds>::new());
    woken.load(&pinned[2]).unwrap();
    let seen = |view: View| (board::<5>(&view), view.score, view.moves_left, view.is_muted);
    assert_eq!(seen(woken.view()), seen(played.view()));
}

#[test]
fn the_bytes_are_pinned() {
    let saves = [game_save(), with_three_games().midend.save().to_vec(), led_save()];
    // The second and the third line are of version 1, which is no longer written.
    let pinned = Vec::from_iter(PINNED.lines());
    assert_eq!(saves.map(hex::encode), [pinned[0], pinned[3], pinned[4]]);
    assert_eq!(checksum(b"123456789"), 0xcbf4_3926);
}

fn plays_on<const R: usize, const C: usize>(mut game: Game<R, C>) {
    let mut bytes = vec![0; Game::<R, C>::SAVE_LEN];
    let mut restored = game.clone();
    for _ in 0..10 {
        restored.save(&mut bytes).unwrap();
        restored = Game::restore(&bytes).unwrap();
        assert_eq!(
            (restored.board(), restored.score(), restored.seed()),
            (game.board(), game.score(), game.seed())
        );
        let Some(swap) = game.board().hint() else { break };
        assert_eq!(restored.start(swap), game.play(swap));
    }
}

#[test]
fn a_restored_game_brings_the_same_gems() {
    for seed in 0..rounds(100) as u32 {
        plays_on(Game::new(seed));
        plays_on(Game::<3, 5>::deal(seed, 4).unwrap());
        plays_on(
            Game::from_board(Board::from_letters([b"RRRW", b"GPGG"]).unwrap(), seed, 3).unwrap(),
        );
    }
}

#[test]
fn a_save_in_mid_move_resumes_each_mode_after_that_move() {
    for mode in MODES {
        let (mut player, mut woken) = (with_three_games(), Player::default());
        player.give(&[Command::Resume(mode, 0)]);
        player.midend.save();
        player.give(&[Command::Move(Direction::East)]);
        assert!(!player.midend.wants_saving());
        player.start_best();
        assert!(player.midend.wants_saving());
        woken.midend.load(&player.midend.save()).unwrap();
        assert_eq!(woken.view().page, Page::Title);
        woken.give(&[Command::Select, Command::Skip]);

        player.give(&[Command::Skip]);
        if mode == Mode::Dominoes {
            player.give(&[Command::Select]);
        }
        for _ in 0..3 {
            assert_eq!(woken.seen(), player.seen());
            woken.play_best();
            player.play_best();
        }
    }
}

#[test]
fn a_hint_is_saved_with_its_price() {
    for (mode, has_price) in MODES.into_iter().zip([false, true, true]) {
        let mut player = Player::dealt(mode, 1);
        let before = player.midend.save();
        player.give(&[Command::Hint]);
        assert_eq!([player.midend.wants_saving(), player.midend.save() != before], [has_price; 2]);

        let mut woken = Player::default();
        woken.midend.load(&player.midend.save()).unwrap();
        woken.give(&[Command::Select, Command::Skip]);
        assert_eq!(woken.view().hint, player.view().hint.filter(|_| has_price));
        woken.give(&[Command::Hint]);
        assert_eq!(woken.midend.save(), player.midend.save(), "asking again is free");
    }
}

#[test]
fn a_finished_game_leaves_only_its_best_score() {
    let (mut player, mut woken) = (Player::dealt(Mode::Classic, 2003), Player::default());
    moves::to_the_end(&Game::new(2003)).into_iter().for_each(|swap| player.start_swap(swap));
    woken.midend.load(&player.midend.save()).unwrap();
    player.give(&[Command::Skip]);
    woken.give(&[Command::Select]);
    assert_eq!((woken.view().score, woken.view().best), (0, Some(player.view().score)));
}

#[test]
fn the_best_score_does_not_depend_on_how_much_of_a_move_was_shown() {
    let mut whole = Player::dealt(Mode::Classic, 2003);
    whole.play_best();
    for ms in [0, 100, 200, 5000] {
        let (mut player, mut woken) = (Player::dealt(Mode::Classic, 2003), Player::default());
        player.start_best();
        assert_eq!(player.view().best, Some(0), "the screen gives nothing away");
        player.wait(ms);
        player.give(&[Command::Undo]);
        woken.midend.load(&player.midend.save()).unwrap();
        assert_eq!([player.view().best, woken.view().best], [Some(whole.view().score); 2]);
    }
}

#[test]
fn each_refusal_has_its_cause() {
    let bytes = game_save();
    let body = &bytes[..bytes.len() - 4];
    assert_eq!(Game::new(1).save(&mut [0; 10]), Err(Error::NoRoom));
    assert_eq!(<Game>::restore(&sealed(b"GF\x02 and anything")), Err(Error::Newer(2)));
    assert_eq!(Game::<4, 16>::restore(&bytes), Err(Error::Unfit));
    assert_eq!(<Game>::restore(&sealed(&[body, &[0]].concat())), Err(Error::Unfit));
    assert_eq!(<Midend>::new().load(&bytes), Err(Error::Unfit));
    for at in 0..8 * bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at / 8] ^= 1 << (at % 8);
        assert_eq!(
            [&flipped, &bytes[..at / 8]].map(<Game>::restore),
            [Err(Error::Damaged), Err(Error::Damaged)]
        );
    }
}

#[test]
fn no_bytes_under_a_good_checksum_give_an_impossible_game() {
    let (mut dice, mut loaded) = (Dice::new(19), 0);
    for save in [game_save(), with_three_games().midend.save().to_vec(), led_save()] {
        for _ in 0..rounds(1000) {
            let mut body = save[..save.len() - 4].to_vec();
            let at = dice.below(body.len());
            let any = dice.below(256) as u8;
            body[at] = dice.pick(&[0, 1, 0xff, body[at] ^ 1, body[at] ^ 0x10, any]);
            loaded += usize::from(load_is_safe(&sealed(&body)));
        }
    }
    assert!((rounds(300)..rounds(2500)).contains(&loaded), "{loaded}");
}

/// Any command of the API at all, for a board of this side.
fn any_command(dice: &mut Dice, side: usize) -> Command {
    use Command::*;
    let modes =
        [Mode::Classic, Mode::Levels, Mode::Dominoes, Mode::Leds, Mode::Received, Mode::Blast];
    let (mode, seed) = (dice.pick(&modes), dice.below(1000) as u32);
    let (way, button) = (dice.pick(&Direction::ALL), dice.pick(&[Button::A, Button::B]));
    let pos = Pos::new(dice.below(side + 1), dice.below(side + 1));
    let digit = dice.below(12) as u8;
    match dice.below(100) {
        0 => dice.pick(&[
            Deal(mode, seed),
            Resume(mode, seed),
            Request(mode, Some(seed)),
            NewGame,
            Title,
            Back,
            Switch,
        ]),
        1..5 => {
            dice.pick(&[Hint, Undo, Mute, Erase, Digit(digit), Choose(digit), Cancel, Skip, Retry])
        }
        5..15 => dice.pick(&[Drag(pos, Some(way)), Drag(pos, None), Release, Choose(1)]),
        _ => dice.pick(&[Move(way), Repeat(way), Select, Point(pos), Tap(button), Hold(button)]),
    }
}

type Give<M> = fn(&mut Midend<M>, Command, u32, &mut dyn FnMut(Note));

fn whatever_is_saved_loads<M: Modes>(give: Give<M>) {
    let (mut dice, mut midend, mut saves) = (Dice::new(31), Midend::<M>::new(), 0);
    for step in 0..rounds(60_000) as u32 {
        let now = step * 50_000;
        let command = any_command(&mut dice, midend.view().side);
        give(&mut midend, command, now, &mut drop);
        midend.tick(now, &mut drop);
        if midend.wants_saving() {
            let (bytes, mut woken) = (midend.save(), Midend::<M>::new());
            assert_eq!(woken.load(&bytes), Ok(()), "at step {step}");
            assert_eq!(woken.save(), bytes, "at step {step}");
            saves += 1;
        }
    }
    assert!(saves > rounds(600), "{saves}");
}

#[test]
fn whatever_is_saved_after_any_commands_loads() {
    whatever_is_saved_loads::<DefaultModes>(Midend::command);
    whatever_is_saved_loads::<OnLeds>(Midend::press);
}

#[test]
fn the_leds_have_no_hint_but_load_a_save_that_paid_for_one() {
    let mut midend = Midend::<OnLeds>::new();
    for command in [Command::Deal(Mode::Leds, 1), Command::Hint] {
        midend.command(command, 0, &mut drop);
    }
    assert_eq!((midend.view().hint, midend.view().moves_left), (None, Some(20)));

    // The moves left come before the game's own score, the hint and the checksum.
    let mut save = midend.save();
    let len = save.len();
    save[len - 10] = 19;
    midend.load(&sealed(&save[..len - 4])).unwrap();
    assert_eq!(midend.view().moves_left, Some(19));
}
