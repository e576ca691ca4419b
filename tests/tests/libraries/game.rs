//! The game against the naive model, and against the faults that match-3 games tend to have.

use std::collections::BTreeSet;

use gridfall_core::Pos;
use gridfall_core::diamond::{Board, DealError, Event, Game, Swap};
use gridfall_tests::diamond::{self as model, Cell, LETTERS, to_board, to_rows};
use gridfall_tests::{Dice, rounds};

fn cell(pos: Pos) -> Cell {
    (pos.row, pos.col)
}

fn swap(a: usize, b: usize, c: usize, d: usize) -> Swap {
    Swap(Pos::new(a, b), Pos::new(c, d))
}

fn game<const R: usize, const C: usize>(rows: [&[u8; C]; R]) -> Game<R, C> {
    Game::from_board(Board::from_letters(rows).unwrap(), 1, 7).unwrap()
}

/// Steps through a move, holding each wave and its events to the model.
fn check_waves<const R: usize, const C: usize>(game: &mut Game<R, C>, colours: usize) {
    for number in 1.. {
        let (before, score) = (to_rows(game.board()), game.score());
        let mut picture = before.clone();
        let wave = game.step(|event| {
            let mut change = |pos: Pos, old, new| {
                assert_eq!(std::mem::replace(&mut picture[pos.row][pos.col], new), old);
            };
            match event {
                Event::Cleared { pos, gem } => change(pos, gem.letter(), 0),
                Event::Fell { from, to, gem } => {
                    assert!(to.row > from.row && to.col == from.col);
                    change(from, gem.letter(), 0);
                    change(to, 0, gem.letter());
                }
                Event::Appeared { pos, gem, drop } => {
                    assert!(pos.row < drop && LETTERS[..colours].contains(&gem.letter()));
                    change(pos, 0, gem.letter());
                }
                _ => unreachable!(),
            }
        });
        assert_eq!(picture, to_rows(game.board()));
        let landed = model::collapsed(&before).concat();
        assert!(landed.iter().zip(picture.concat()).all(|(&kept, now)| kept == 0 || kept == now));

        let cleared = model::matched(&before).len() as u32;
        assert_eq!(wave.map(|w| (w.number, w.cleared)), (cleared > 0).then_some((number, cleared)));
        assert_eq!(game.score() - score, 10 * number * cleared);
        if wave.is_none() {
            return;
        }
    }
}

fn check_moves<const R: usize, const C: usize>(board: &Board<R, C>) -> Vec<Swap> {
    let (rows, moves): (_, Vec<_>) = (to_rows(board), board.legal_moves().collect());
    let mut expected = Vec::from_iter(model::legal_moves(&rows));
    expected.sort_by_key(|&(a, b)| a.1 == b.1);
    assert_eq!(Vec::from_iter(moves.iter().map(|m| (cell(m.0), cell(m.1)))), expected, "{board}");
    board.legal_moves().enumerate().for_each(|(i, swap)| assert_eq!(swap, moves[i]));
    assert_eq!(board.legal_moves().count(), moves.len());

    let clears = |m: Swap| model::matched(&model::swapped(&rows, cell(m.0), cell(m.1))).len();
    assert_eq!(board.hint().map(clears), moves.iter().copied().map(clears).max());
    moves
}

fn random_games<const R: usize, const C: usize>(games: usize) {
    let mut dice = Dice::new(6);
    for (seed, colours) in (0..).zip((3..=7).cycle()).take(rounds(games)) {
        // Every other game starts on any board at all, runs and foreign colours included.
        let mut game = if seed % 2 == 0 {
            Game::<R, C>::deal(seed, colours).unwrap()
        } else {
            let rows = model::random_rows(&mut dice, R, C, 2 + seed as usize % 6);
            Game::from_board(to_board(&rows), seed, colours).unwrap()
        };
        for _ in 0..12 {
            let moves = check_moves(game.board());
            assert_eq!(game.is_over(), moves.is_empty());
            if moves.is_empty() {
                break;
            }
            let (choice, mut at_once) = (dice.pick(&moves), game.clone());
            assert!(at_once.play(choice).is_legal() && game.start(choice).is_legal());
            assert!(!game.is_over());
            check_waves(&mut game, colours);
            assert_eq!(game, at_once);
        }
    }
}

#[test]
fn random_games_follow_the_model() {
    random_games::<8, 8>(200);
    random_games::<5, 7>(200);
    random_games::<8, 3>(200);
    random_games::<1, 8>(100);
    random_games::<8, 1>(100);
    random_games::<9, 8>(20);
    random_games::<16, 16>(5);
}

#[test]
fn both_arms_of_an_l_a_t_and_a_plus_clear_and_count_once() {
    for (rows, swap) in [
        ([b"RGBY", b"RBYG", b"WRRB", b"RGBY"], swap(2, 0, 3, 0)),
        ([b"GRBY", b"BRYG", b"RWRB", b"GRBY"], swap(2, 1, 3, 1)),
        ([b"GRBY", b"RRRG", b"BRYB", b"GYRR"], swap(1, 1, 1, 2)),
    ] {
        let mut game = game(rows);
        game.start(swap);
        assert_eq!((game.step(|_| ()).unwrap().cleared, game.score()), (5, 50));
    }
}

#[test]
fn the_top_row_is_refilled() {
    let (mut game, mut appeared) = (game([b"RRGR", b"GBYB"]), Vec::new());
    game.start(swap(0, 2, 0, 3));
    game.step(|event| {
        if let Event::Appeared { pos, drop, .. } = event {
            appeared.push((cell(pos), drop));
        }
    });
    assert_eq!(appeared, [((0, 0), 1), ((0, 1), 1), ((0, 2), 1)]);
}

#[test]
fn nothing_wraps_round_an_edge() {
    let mut game = game([b"GBYWPORR", b"RWGBYWPO", b"RPOGBYWG"]);
    assert_eq!(game.board().runs().count(), 0);
    assert!(game.is_over());
    for swap in [swap(0, 7, 1, 0), swap(0, 0, 0, 7), swap(0, 0, 2, 0), swap(0, 7, 0, 8)] {
        assert!(!game.play(swap).is_legal());
    }
}

#[test]
fn a_line_that_forms_in_mid_fall_does_not_score() {
    // The top left G falls three rows, past the two in the second row.
    let mut game = game([b"GBY", b"RGG", b"RYB", b"WRP"]);
    game.start(swap(3, 0, 3, 1));
    assert_eq!(game.step(|_| ()).unwrap().cleared, 3);
    assert_eq!((game.step(|_| ()), game.score()), (None, 30));
}

#[test]
fn an_illegal_swap_changes_nothing() {
    let mut game: Game = Game::standard(8);
    game.play(game.board().hint().unwrap());
    let before = game.clone();
    for (a, b) in Board::<9, 9>::cells().flat_map(|a| Board::<9, 9>::cells().map(move |b| (a, b))) {
        if !before.board().check(Swap(a, b)).is_legal() {
            assert!(!game.play(Swap(a, b)).is_legal() && game == before);
        }
    }
}

fn deals<const R: usize, const C: usize>() {
    for (seed, colours) in (0..).zip((3..=7).cycle()).take(rounds(300)) {
        let game = Game::<R, C>::deal(seed, colours).unwrap();
        let rows = to_rows(game.board());
        assert!(game.score() == 0 && model::matched(&rows).is_empty(), "{}", game.board());
        let first = game.board().legal_moves().next().unwrap();
        assert!(model::is_legal(&rows, cell(first.0), cell(first.1)));
        assert!(rows.concat().iter().all(|gem| LETTERS[..colours].contains(gem)));
    }
}

#[test]
fn a_deal_has_a_move_and_no_run_or_is_refused() {
    for deal in [deals::<1, 4>, deals::<4, 1>, deals::<2, 3>, deals::<3, 2>, deals::<3, 3>] {
        deal();
    }
    deals::<8, 8>();
    deals::<20, 33>();
    let refusals = [
        Game::<0, 5>::deal(1, 3).err(),
        Game::<1, 1>::deal(1, 3).err(),
        Game::<1, 3>::deal(1, 3).err(),
        Game::<3, 1>::deal(1, 3).err(),
        Game::<2, 2>::deal(1, 3).err(),
    ];
    assert_eq!(refusals, [Some(DealError::TooSmall); 5]);
    for colours in [0, 2, 8] {
        assert_eq!(Game::<8, 8>::deal(1, colours), Err(DealError::Colours));
    }
}

#[test]
fn three_colours_on_a_large_board_come_to_rest() {
    for seed in (0..).take(rounds(10)) {
        let mut game = Game::<48, 48, 1>::deal(seed, 3).unwrap();
        for _ in 0..4 {
            game.start(game.board().legal_moves().last().unwrap());
            assert!((0..2000).any(|_| game.step(|_| ()).is_none()));
        }
    }
}

#[test]
fn undo_goes_back_as_far_as_it_may_and_cannot_reroll() {
    let mut game = Game::<8, 8, 3>::deal(9, 5).unwrap();
    assert!(!game.undo());
    let view = |game: &Game<8, 8, 3>| (*game.board(), game.score());
    let mut seen = vec![view(&game)];
    for _ in 0..5 {
        let choice = game.board().hint().unwrap();
        game.play(choice);
        seen.push(view(&game));
        assert!(game.undo());
        game.start(choice);
        game.step(|_| ());
        assert!(game.undo() && game.step(|_| ()).is_none());
        game.play(choice);
        assert_eq!(Some(&view(&game)), seen.last());
    }
    for expected in [4, 3, 2] {
        assert!(game.undo() && view(&game) == seen[expected]);
    }
    assert!(!game.undo());
}

#[test]
fn a_standard_game_has_seven_colours_and_differs_by_seed() {
    assert_eq!(Game::<8, 8>::deal(1, 7), Ok(Game::standard(1)));
    let firsts: BTreeSet<_> =
        (0..100).map(|s| Game::<8, 8>::standard(s).board().to_string()).collect();
    assert_eq!(firsts.len(), 100);
}
