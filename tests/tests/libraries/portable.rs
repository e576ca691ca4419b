//! The cases that run on the chips as well as here. `tests/chip` takes in this file.
//!
//! Each must fit a Cortex-M0's 16 KB, as `tests/chip` shares it between stack and heap.

#[cfg_attr(target_os = "none", embedded_test::tests)]
mod cases {
    extern crate alloc;

    use alloc::{format, string::ToString, vec::Vec};

    use gridfall_core::Pos;
    use gridfall_core::diamond::{Game, Swap};
    use gridfall_core::domino::{Chain, Error, PackedChain, capacity, packed_capacity};
    use gridfall_core::judge::Parser;
    use gridfall_tests::parse::{self, Problem};
    use gridfall_tests::*;

    /// Of the largest grid whose model fits the heap.
    const SIDE: usize = 12;
    const CELLS: usize = capacity(SIDE, SIDE);

    #[track_caller]
    fn assert_answers(problem: Problem, input: &str, answer: &str) {
        let parsed = parse::whole_and_bytewise(problem, input.as_bytes());
        assert_eq!((parsed.output.as_str(), parsed.error), (answer, None), "{input}");
    }

    #[test]
    fn the_domino_sample_whole_and_bytewise() {
        assert_answers(parse::domino_within::<CELLS>, DOMINO_IN, DOMINO_ANS);
    }

    #[test]
    fn the_diamond_sample_whole_and_bytewise() {
        assert_answers(parse::diamond, DIAMOND_IN, DIAMOND_ANS);
    }

    #[test]
    fn both_parsers_give_the_models_answers_whole_and_bytewise() {
        let mut dice = Dice::new(20);
        for _ in 0..rounds(1000) {
            let (input, answer) = domino::judge(&[(); 2].map(|()| domino::Case::any(&mut dice, 8)));
            assert_answers(parse::domino_within::<CELLS>, &input, &answer);
            let (input, answer) = diamond::judge(&[(); 2].map(|()| diamond::Case::any(&mut dice)));
            assert_answers(parse::diamond, &input, &answer);
        }
    }

    #[test]
    fn the_chain_matches_the_model() {
        let (mut dice, mut chain) = (Dice::new(21), Chain::<CELLS, CELLS>::new());
        for _ in 0..rounds(4000) {
            let case = domino::Case::any(&mut dice, SIDE);
            case.load(&mut chain);
            chain.run().unwrap();
            assert_eq!(chain.text(), case.solve().text.as_bytes(), "{}", case.input());
        }
    }

    #[test]
    fn the_packed_chain_is_parsed_and_falls_as_the_model_does() {
        const QUEUE: usize = 12;
        let (mut dice, mut failures) = (Dice::new(23), 0);
        let mut chain = PackedChain::<{ packed_capacity(SIDE, SIDE) }, QUEUE>::new();
        for _ in 0..rounds(4000) {
            let case = domino::Case::any(&mut dice, SIDE);
            Parser::domino(&mut chain, SIDE).feed(&mut case.input().as_bytes()).unwrap().unwrap();
            let model = case.solve();
            if model.peak_queue <= QUEUE {
                assert_eq!((chain.run(), parse::text_of(&chain)), (Ok(()), model.text.into()));
            } else {
                assert_eq!(chain.run(), Err(Error::QueueFull));
                failures += 1;
            }
        }
        assert!(failures > 0);
    }

    #[test]
    fn the_swap_rule_and_the_legal_moves_match_the_model() {
        let mut dice = Dice::new(22);
        for _ in 0..rounds(4000) {
            let diamond::Case { rows, a, b } = diamond::Case::any(&mut dice);
            let (board, is_legal) =
                (diamond::to_board::<8, 8>(&rows), diamond::is_legal(&rows, a, b));
            let [from, to] = [a.min(b), a.max(b)].map(|(row, col)| Pos::new(row, col));
            let swap = Swap(from, to);
            assert_eq!(board.check(swap).is_legal(), is_legal, "{board}{swap}");
            assert_eq!(board.legal_moves().any(|other| other == swap), is_legal, "{board}{swap}");
        }
    }

    #[test]
    fn a_small_queue_fails_exactly_when_it_must_and_stays_whole() {
        const QUEUE: usize = 9;
        let (mut dice, mut failures) = (Dice::new(3), 0);
        let mut chain = Chain::<{ capacity(SIDE, SIDE) }, QUEUE>::new();
        for _ in 0..rounds(2000) {
            let case = domino::Case::any(&mut dice, SIDE);
            let model = case.solve();
            case.load(&mut chain);
            if model.peak_queue <= QUEUE {
                assert_eq!((chain.run(), chain.text()), (Ok(()), model.text.as_bytes()));
                continue;
            }
            failures += 1;
            assert_eq!(chain.run(), Err(Error::QueueFull));
            let (text, queued): (_, Vec<_>) = (chain.text().to_vec(), chain.wave().collect());

            // What fell is a prefix of the model's order, and the queue is that prefix's end.
            let fallen = text.iter().filter(|byte| !b"X.\n".contains(byte)).count();
            let cells: Vec<_> = queued.iter().map(|fall| (fall.pos.row, fall.pos.col)).collect();
            assert!(cells.len() >= QUEUE - 1 && model.waves.concat()[..fallen].ends_with(&cells));
            assert!(
                text.iter().zip(model.text.bytes()).all(|(&now, end)| now == end || now == b'X')
            );

            assert_eq!(chain.advance(), Err(Error::QueueFull));
            assert_eq!((chain.text().to_vec(), chain.wave().collect()), (text, queued));
        }
        assert!(failures > rounds(100));
    }

    /// Plays by the hints, and takes the game's three lines off the front of `pinned`.
    fn replay<const R: usize, const C: usize, const UNDO: usize>(
        pinned: &mut core::str::Lines,
        mut game: Game<R, C, UNDO>,
        limit: usize,
    ) {
        let flat = |game: &Game<R, C, UNDO>| game.board().to_string().trim_end().replace('\n', " ");
        let (dealt, mut moves) = (flat(&game), 0);
        while let Some(choice) = game.board().hint().filter(|_| moves < limit) {
            game.play(choice);
            moves += 1;
        }
        for line in [dealt, flat(&game), format!("{moves} moves, {} points", game.score())] {
            assert_eq!(Some(line.as_str()), pinned.next());
        }
    }

    /// Players keep seeds. `pinned-games.txt` may gain games, but none may change.
    #[test]
    fn seeds_give_the_pinned_games() {
        let pinned = &mut include_str!("../../samples/pinned-games.txt").lines();
        for seed in [0, 1, 2003, u32::MAX] {
            replay(pinned, <Game>::standard(seed), 1000);
        }
        // With little undo, or a chip's stack would not hold these too.
        replay(pinned, Game::<8, 8, 1>::deal(5, 3).unwrap(), 200);
        replay(pinned, Game::<12, 12, 1>::deal(5, 3).unwrap(), 20);
        replay(pinned, Game::<2, 3, 1>::deal(5, 7).unwrap(), 20);
        assert_eq!(pinned.next(), None);
    }
}
