//! The chain reaction against the naive model.

use gridfall_core::domino::{
    Cell, Chain, ChainIn, Error, Fixed, Layout, Packed, PackedChain, Text, capacity,
    packed_capacity,
};
use gridfall_core::{Direction, Pos};
use gridfall_tests::domino::Case;
use gridfall_tests::parse::text_of;
use gridfall_tests::{Dice, rounds};

type Roomy<L> = ChainIn<Fixed<{ capacity(40, 40) }, 1600>, L>;

macro_rules! in_both_layouts {
    ($($test:ident),*) => {$(
        mod $test {
            #[test]
            fn text() {
                super::$test::<super::Text>();
            }

            #[test]
            fn packed() {
                super::$test::<super::Packed>();
            }
        }
    )*};
}

in_both_layouts!(
    run_matches_the_model_on_one_reused_chain,
    trace_reports_the_models_waves_ties_and_peak,
    advance_moves_one_wave,
    run_finishes_a_fall_from_a_wave_with_a_tie,
    a_small_queue_fails_exactly_when_it_must_and_stays_whole
);

fn run_matches_the_model_on_one_reused_chain<L: Layout>() {
    let (mut dice, mut chain) = (Dice::new(1), Roomy::<L>::new());
    for side in [3, 40, 8].into_iter().cycle().take(rounds(6000)) {
        let case = Case::any(&mut dice, side);
        case.load(&mut chain);
        chain.run().unwrap();
        assert_eq!(text_of(&chain), case.solve().text.as_bytes(), "{}", case.input());
    }
}

fn trace_reports_the_models_waves_ties_and_peak<L: Layout>() {
    let (mut dice, mut chain, mut all_ties) = (Dice::new(2), Roomy::<L>::new(), 0);
    for _ in 0..rounds(2000) {
        let case = Case::any(&mut dice, 20);
        let model = case.solve();
        case.load(&mut chain);
        let mut waves = vec![Vec::new(); model.waves.len()];
        let stats = chain.trace(|wave, fall| {
            let cell = (fall.pos.row, fall.pos.col);
            assert_eq!(fall.tied, model.ties.contains(&cell));
            waves[wave - 1].push(cell);
        });
        let stats = stats.unwrap();
        assert_eq!(waves, model.waves);
        assert_eq!(
            (stats.fallen, stats.waves, stats.ties, stats.peak_queue),
            (waves.concat().len(), waves.len(), model.ties.len(), model.peak_queue)
        );
        assert_eq!(text_of(&chain), model.text.as_bytes());
        all_ties += stats.ties;
    }
    assert!(all_ties > rounds(1000));
}

fn advance_moves_one_wave<L: Layout>() {
    let case = Case { grid: vec![b".XX".into(), b"XX.".into()], push: (0, 2), direction: b'J' };
    let mut chain = Roomy::<L>::new();
    case.load(&mut chain);
    for (more, text) in [(true, b".WJ\nXJ.\n"), (true, b".WJ\nJJ.\n"), (false, b".WJ\nJJ.\n")] {
        assert_eq!((chain.advance(), &text_of(&chain)[..]), (Ok(more), &text[..]));
    }
    assert_eq!(chain.get(Pos::new(1, 0)), Some(Cell::Fallen(Direction::SouthWest)));
    assert_eq!(chain.get(Pos::new(0, 0)), Some(Cell::Empty));
    assert_eq!(chain.get(Pos::new(0, 3)), None);
}

fn run_finishes_a_fall_from_a_wave_with_a_tie<L: Layout>() {
    let (mut dice, mut chain, mut tied) = (Dice::new(4), Roomy::<L>::new(), 0);
    for _ in 0..rounds(2000) {
        let case = Case::any(&mut dice, 20);
        case.load(&mut chain);
        while chain.wave().all(|fall| !fall.tied) && chain.advance().unwrap() {}
        tied += chain.wave().filter(|fall| fall.tied).count();
        chain.run().unwrap();
        assert_eq!(text_of(&chain), case.solve().text.as_bytes(), "{}", case.input());
    }
    assert!(tied > rounds(200));
}

#[test]
fn a_branching_wave_is_far_wider_than_the_perimeter() {
    static CHAIN: std::sync::Mutex<Chain<{ capacity(2560, 2560) }, 70_000>> =
        std::sync::Mutex::new(Chain::new());
    let (case, mut chain) = (Case::branching(16), CHAIN.lock().unwrap());
    case.load(&mut *chain);
    let stats = chain.trace(|_, _| ()).unwrap();
    assert!(stats.peak_queue > 6 * 4 * case.grid.len(), "{stats:?}");
    assert!(!chain.text().contains(&b'X'));

    let traced = chain.text().to_vec();
    case.load(&mut *chain);
    chain.run().unwrap();
    assert!(chain.text() == traced);
}

#[test]
fn a_full_size_packed_grid_runs_a_wave_of_8192() {
    let case = Case::wide_wave();
    let model = case.solve();
    assert_eq!((model.ties.len(), model.waves.iter().map(Vec::len).max()), (0, Some(8192)));
    let mut chain = PackedChain::<{ packed_capacity(500, 500) }, 8192>::new();
    case.load(&mut chain);
    chain.run().unwrap();
    assert!(text_of(&chain) == model.text.as_bytes());
}

fn a_small_queue_fails_exactly_when_it_must_and_stays_whole<L: Layout>() {
    const QUEUE: usize = 9;
    let (mut dice, mut failures) = (Dice::new(3), 0);
    let mut chain = ChainIn::<Fixed<{ capacity(16, 16) }, QUEUE>, L>::new();
    for _ in 0..rounds(2000) {
        let case = Case::any(&mut dice, 16);
        let model = case.solve();
        case.load(&mut chain);
        if model.peak_queue <= QUEUE {
            assert_eq!((chain.run(), &text_of(&chain)[..]), (Ok(()), model.text.as_bytes()));
            continue;
        }
        failures += 1;
        assert_eq!(chain.run(), Err(Error::QueueFull));
        let (text, queued): (_, Vec<_>) = (text_of(&chain), chain.wave().collect());

        // What fell is a prefix of the model's order, and the queue is that prefix's end.
        let fallen = text.iter().filter(|byte| !b"X.\n".contains(byte)).count();
        let cells: Vec<_> = queued.iter().map(|fall| (fall.pos.row, fall.pos.col)).collect();
        assert!(cells.len() >= QUEUE - 1 && model.waves.concat()[..fallen].ends_with(&cells));
        assert!(text.iter().zip(model.text.bytes()).all(|(&now, end)| now == end || now == b'X'));

        assert_eq!(chain.advance(), Err(Error::QueueFull));
        assert_eq!((text_of(&chain), chain.wave().collect()), (text, queued));
    }
    assert!(failures > rounds(100));
}

#[test]
fn refused_calls_change_nothing() {
    let mut chain = Chain::<{ capacity(2, 2) }, 4>::new();
    let (corner, outside) = (Pos::new(0, 0), Pos::new(0, 2));
    assert_eq!(chain.place(corner), Err(Error::OffGrid(corner)));
    assert_eq!(chain.run(), Ok(()));
    chain.reset(2, 2).unwrap();
    assert_eq!(chain.push(corner, Direction::East), Err(Error::NoDomino(corner)));
    chain.place(corner).unwrap();
    for (rows, cols) in [(2, 3), (usize::MAX, usize::MAX), (0, usize::MAX)] {
        assert_eq!(chain.reset(rows, cols), Err(Error::TooLarge));
    }
    assert_eq!(chain.push(outside, Direction::East), Err(Error::OffGrid(outside)));
    assert_eq!(chain.text(), b"X.\n..\n");
    chain.push(corner, Direction::East).unwrap();
    assert_eq!(chain.place(corner), Err(Error::Falling));
}
