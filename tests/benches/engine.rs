//! The engine beside microgames, on the same dealt 8x8 boards of six colours, and at other sizes.

use divan::{Bencher, black_box};
use gridfall_core::diamond::{Board, Game, Gem, Gravity, Match, Random, Swap, Tile};
use gridfall_tests::Dice;
use microgames::bejewled::{self, NoopEvents, SwapOutcome};
use microgames::{Lcg32, RandomSource};

/// Too many for a branch predictor to learn.
const BOARDS: u32 = 20_000;

type Ours = Game<8, 8, 1>;
type Theirs = bejewled::Game<8, 8>;

/// Makes microgames deal the gems it is given.
struct Stacked<I>(I);

impl<I: Iterator<Item = u32>> RandomSource for Stacked<I> {
    fn next_u32(&mut self) -> u32 {
        self.0.next().unwrap()
    }
}

/// Each game, with one of its legal moves.
fn deals<const SIDE: usize>() -> impl Iterator<Item = (Game<SIDE, SIDE, 1>, Swap)> {
    let mut dice = Dice::new(1);
    (0..BOARDS).map(move |seed| {
        let game = Game::deal(seed, 6).unwrap();
        let swap = dice.pick(&Vec::from_iter(game.board().legal_moves()));
        (game, swap)
    })
}

/// Each 8x8 board for both engines.
fn boards() -> Vec<(Ours, Theirs, Swap)> {
    let with_theirs = |(ours, swap): (Ours, _)| {
        let gems = ours.board().gems().as_flattened();
        let theirs = Theirs::new(&mut Stacked(gems.iter().map(|&gem| gem as u32)), &mut NoopEvents);
        assert!((0..64).all(|i| theirs.gem_at(i % 8, i / 8).unwrap() as u8 == gems[i] as u8));
        (ours, theirs, swap)
    };
    deals().map(with_theirs).collect()
}

/// Times `job` on a fresh copy of each board in turn. Copying is not timed.
fn time<T, R>(bencher: Bencher, pick: fn((Ours, Theirs, Swap)) -> T, job: impl Fn(&mut T) -> R) {
    let mut boards = boards().into_iter().cycle();
    bencher.with_inputs(|| pick(boards.next().unwrap())).bench_local_refs(job);
}

#[divan::bench_group(sample_size = 500, sample_count = 400)]
mod moves {
    use super::*;

    #[divan::bench]
    fn gridfall_lists_all(bencher: Bencher) {
        time(
            bencher,
            |(ours, ..)| *ours.board(),
            |board| {
                board.legal_moves().for_each(|swap| _ = black_box(swap));
            },
        );
    }

    #[divan::bench]
    fn microgames_has_any(bencher: Bencher) {
        time(bencher, |(_, theirs, _)| theirs, |game| game.has_any_valid_move());
    }
}

#[divan::bench_group(sample_size = 500, sample_count = 400)]
mod whole_move {
    use super::*;

    /// With the check for a move left, which microgames' `swap` makes too.
    #[divan::bench]
    fn gridfall(bencher: Bencher) {
        time(
            bencher,
            |(ours, _, swap)| (ours, swap),
            |(game, swap)| {
                assert!(game.play(*swap).is_legal());
                game.is_over()
            },
        );
    }

    #[divan::bench]
    fn microgames(bencher: Bencher) {
        let with_seed =
            |(ours, theirs, swap): (Ours, _, _)| (theirs, swap, Lcg32::new(ours.seed().unwrap()));
        time(bencher, with_seed, |(game, Swap(a, b), random)| {
            let outcome = game.swap(a.col, a.row, b.col, b.row, random, &mut NoopEvents);
            assert!(matches!(outcome, SwapOutcome::Matched(_)));
        });
    }
}

/// The same boards with a tile that has no bit planes, played by the public steps, and 9x9 ones.
#[divan::bench_group(sample_size = 500, sample_count = 100)]
mod own_tiles {
    use super::*;

    /// A colour, or one of the two numbers below. No board here has those, but the
    /// compiler cannot know that, so the engine tests for them as it would in a real game.
    #[derive(Clone, Copy)]
    struct Piece(u8);

    const WALL: u8 = 254;
    const HOLE: u8 = 255;

    impl Tile for Piece {
        type Colour = u8;

        fn colour(self) -> Option<u8> {
            (self.0 < WALL).then_some(self.0)
        }

        fn gravity(self) -> Gravity {
            match self.0 {
                WALL => Gravity::Fixed,
                HOLE => Gravity::Hole,
                _ => Gravity::Falls,
            }
        }
    }

    /// As the other `time`, on boards of pieces.
    fn time<const SIDE: usize, R>(
        bencher: Bencher,
        job: impl Fn(&mut (Board<SIDE, SIDE, Piece>, Swap, Random)) -> R,
    ) {
        let boards = deals::<SIDE>().map(|(game, swap)| {
            let pieces = game.board().gems().map(|row| row.map(|gem| Piece(gem as u8)));
            (Board::new(pieces), swap, Random::new(!game.seed().unwrap()))
        });
        let mut boards = Vec::from_iter(boards).into_iter().cycle();
        bencher.with_inputs(|| boards.next().unwrap()).bench_local_refs(job);
    }

    #[divan::bench(consts = [8, 9])]
    fn lists_all<const SIDE: usize>(bencher: Bencher) {
        time::<SIDE, _>(bencher, |(board, ..)| {
            board.legal_moves().for_each(|swap| _ = black_box(swap));
        });
    }

    /// With the check for a move left.
    #[divan::bench(consts = [8, 9])]
    fn whole_move<const SIDE: usize>(bencher: Bencher) {
        time::<SIDE, _>(bencher, |(board, swap, random)| {
            assert!(board.check(*swap).is_legal());
            *board = board.swapped(*swap).unwrap();
            while board.matches().next().is_some() {
                let mut gaps = board.clear(board.matches().flat_map(Match::cells), drop);
                board.fall(&mut gaps, drop);
                board.refill(gaps, |_| Piece(random.below(6) as u8), drop);
            }
            board.legal_moves().next().is_none()
        });
    }
}

/// Each is linear in cells if its cells a second stay level as the side grows.
#[divan::bench_group(sample_count = 5)]
mod hint {
    use super::*;

    const SIDES: [usize; 3] = [16, 64, 256];

    #[divan::bench(consts = SIDES)]
    fn dealt<const SIDE: usize>(bencher: Bencher) {
        let game = Game::<SIDE, SIDE, 1>::deal(1, 6).unwrap();
        bencher.counter(SIDE * SIDE).bench(|| black_box(game.board()).hint());
    }

    /// Every swap is legal, and every run as long as can be.
    #[divan::bench(consts = SIDES)]
    fn one_colour<const SIDE: usize>(bencher: Bencher) {
        let board = Board::new([[Gem::Red; SIDE]; SIDE]);
        bencher.counter(SIDE * SIDE).bench(|| black_box(&board).hint());
    }
}

fn main() {
    divan::main();
}
