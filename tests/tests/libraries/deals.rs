//! The public generator, deal and shuffle, and gems against another tile.

use gridfall_core::Pos;
use gridfall_core::diamond::{Board, DealError, Game, Gem, Match, Random};
use gridfall_tests::tiles::{self as model, Piece, drawn, to_grid};
use gridfall_tests::{Dice, rounds};

fn kinds(colours: usize) -> Vec<Piece> {
    (0..colours).map(|colour| Piece::plain(0, colour as u8)).collect()
}

/// It has a move and no run, and only loose tiles differ from those of `shape`.
fn assert_playable<const R: usize, const C: usize>(
    board: &Board<R, C, Piece>,
    shape: &Board<R, C, Piece>,
) {
    let (grid, swap) = (to_grid(board), board.legal_moves().next().unwrap());
    assert_eq!(model::matches(&grid), []);
    assert!(model::is_legal(&grid, (swap.0.row, swap.0.col), (swap.1.row, swap.1.col)));
    for (now, was) in board.gems().as_flattened().iter().zip(shape.gems().as_flattened()) {
        assert!(if was.is_loose() { now.is_loose() } else { now == was });
    }
}

fn shaped_boards<const R: usize, const C: usize>(boards: usize) {
    let mut dice = Dice::new(31);
    for (seed, colours) in (0..).zip((3..=7).cycle()).take(rounds(boards)) {
        let shape =
            Board::new([[(); C]; R].map(|row| row.map(|()| Piece::any(&mut dice, 0, 7, 20))));
        let (mut board, mut random) = (shape, Random::new(seed));
        if board.deal(&kinds(colours), &mut random).is_err() {
            let staying = |piece: Piece| Some(piece).filter(|piece| !piece.is_loose());
            let staying = shape.gems().iter().map(|row| row.map(staying).to_vec()).collect();
            assert_ne!(model::matches(&staying), [], "only a run that stays is an excuse");
            continue;
        }
        assert_playable(&board, &shape);

        for (id, pos) in Board::<R, C>::cells().enumerate() {
            board.set(pos, Piece { id, ..board.get(pos).unwrap() });
        }
        let dealt = board;
        board.shuffle(&mut random).unwrap();
        assert_playable(&board, &dealt);
        assert_ne!(board, dealt);
        let mut tiles = board.gems().concat();
        tiles.sort_by_key(|piece| piece.id);
        assert_eq!(tiles, dealt.gems().concat());
    }
}

#[test]
fn a_deal_and_a_shuffle_leave_the_shape_a_move_and_no_run() {
    shaped_boards::<4, 6>(200);
    shaped_boards::<8, 8>(200);
    shaped_boards::<16, 16>(50);
}

#[test]
fn a_shape_with_room_for_only_one_move_is_dealt() {
    for seed in (0..).take(rounds(300)) {
        for shape in [drawn([b"000", b".0.", b"..."]), drawn([b".0#", b".0.", b"00o"])] {
            let mut board = shape;
            board.deal(&kinds(7), &mut Random::new(seed)).unwrap();
            assert_playable(&board, &shape);
        }
    }
}

#[test]
fn wild_tiles_that_are_dealt_or_that_stay_are_in_no_run() {
    let wild = Piece::drawn(b'*');
    // So many that chance alone would hardly ever keep them out of runs.
    let mut shape = Board::new([[Piece::plain(0, 0); 12]; 12]);
    for pos in Board::<12, 12>::cells().filter(|pos| pos.row % 3 == 1 && pos.col % 3 == 1) {
        shape.set(pos, Piece { outlives_deal: true, ..wild });
    }
    for seed in (0..).take(rounds(20)) {
        let (mut board, mut random) = (shape, Random::new(seed));
        board.deal(&[kinds(7), vec![wild]].concat(), &mut random).unwrap();
        assert_playable(&board, &shape);

        board.deal(&kinds(7), &mut random).unwrap();
        (0..5).for_each(|col| _ = board.set(Pos::new(0, col), wild));
        board.shuffle(&mut random).unwrap();
        assert_playable(&board, &shape);
    }
}

#[test]
fn what_cannot_be_dealt_or_shuffled_is_refused_and_unchanged() {
    let random = &mut Random::new(1);
    for (shape, colours) in [(b"12.12", 5), (b"11111", 1), (b"12345", 0), (b"..#oo", 5)] {
        let mut board = drawn([shape]);
        assert_eq!(board.deal(&kinds(colours), random), Err(DealError::NotFound));
        assert_eq!(board.shuffle(random), Err(DealError::NotFound));
        assert_eq!(board, drawn([shape]));
    }
}

#[test]
fn the_generator_scales_pcg32_alike_for_any_limit() {
    for seed in [0, 2003, u32::MAX] {
        let (mut ours, mut pcg) = (Random::new(seed), oorandom::Rand32::new(seed.into()));
        for n in [0, 1, 7, 256, 257, 1 << 24, u32::MAX].repeat(20) {
            let fraction = f64::from(pcg.rand_u32() >> 8) / f64::from(1 << 24);
            assert_eq!(ours.below(n), (fraction * f64::from(n)) as u32);
            assert_eq!(ours.state, pcg.state().0);
        }
    }
}

/// Plays each game twice: with gems, which have bit planes, and by the public steps with
/// a tile that has none.
fn planes_and_steps<const R: usize, const C: usize>(games: usize) {
    let as_pieces = |board: &Board<R, C>| {
        Board::new(board.gems().map(|row| row.map(|gem: Gem| Piece::plain(0, gem as u8))))
    };
    let mut dice = Dice::new(32);
    for (seed, colours) in (0..).zip((3..=7).cycle()).take(rounds(games)) {
        let mut game = Game::<R, C, 1>::deal(seed, colours).unwrap();
        let (mut board, mut random) = (Board::new([[Piece::plain(0, 0); C]; R]), Random::new(seed));
        board.deal(&kinds(colours), &mut random).unwrap();
        for _ in 0..10 {
            assert_eq!(board, as_pieces(game.board()));
            let moves = Vec::from_iter(board.legal_moves());
            assert_eq!(moves, Vec::from_iter(game.board().legal_moves()));
            if moves.is_empty() {
                break;
            }
            let swap = dice.pick(&moves);
            game.play(swap);
            board = board.swapped(swap).unwrap();
            while board.matches().next().is_some() {
                let mut gaps = board.clear(board.matches().flat_map(Match::cells), drop);
                board.fall(&mut gaps, drop);
                board.refill(gaps, |_| Piece::plain(0, random.below(colours as u32) as u8), drop);
            }
        }
    }
}

#[test]
fn the_public_steps_on_another_tile_play_the_game_that_the_bit_planes_play() {
    planes_and_steps::<8, 8>(200);
    planes_and_steps::<5, 7>(200);
}
