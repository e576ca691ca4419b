//! The port alone, with a reader and a writer as slow as they like.

use gridfall_app::{ConsoleChain, Port};
use gridfall_tests::*;

#[test]
fn any_pace_of_reading_and_writing_gives_the_judges_answers() {
    let mut dice = Dice::new(14);
    let grids: Vec<_> = (0..rounds(200)).map(|_| domino::Case::any(&mut dice, 32)).collect();
    let boards: Vec<_> = (0..rounds(200)).map(|_| diamond::Case::any(&mut dice)).collect();
    for (input, answer) in [domino::judge(&grids), diamond::judge(&boards)] {
        for (end, answer_end) in [("\n", "\n"), ("\r", "\r\n")] {
            let (input, mut chain) = (input.replace('\n', end), ConsoleChain::new());
            let (mut port, mut input, mut output) =
                (Port::new(&mut chain), input.as_bytes(), Vec::<u8>::new());
            while !input.is_empty() || !port.pending().is_empty() {
                let offered = &input[..input.len().min(dice.below(100))];
                let mut rest = offered;
                port.receive(&mut rest, 0);
                input = &input[offered.len() - rest.len()..];

                let len = port.pending().len().min(dice.pick(&[0, 1, 7, 64, 1000]));
                output.extend(&port.pending()[..len]);
                port.consume(len);
            }
            assert!(output == answer.replace('\n', answer_end).as_bytes());
        }
    }
}
