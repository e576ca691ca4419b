//! A chain behind a view, copied, and changed after it has run.

use gridfall_core::domino::{Chain, ChainView, Error};
use gridfall_core::judge::Parser;
use gridfall_core::{Direction, Pos};

fn pushed_row(chain: &mut ChainView) {
    Parser::domino(chain, 8).feed(&mut &b"1 4\nXXXX\n1 1 E\n"[..]).unwrap().unwrap();
}

#[test]
fn views_of_any_capacity_are_one_type() {
    for chain in [&mut Chain::<5, 1>::new() as &mut ChainView, &mut Chain::<999, 99>::new()] {
        pushed_row(chain);
        assert_eq!((chain.run(), chain.text()), (Ok(()), &b"EEEE\n"[..]));
        assert_eq!(chain.reset(99, 99), Err(Error::TooLarge));
    }
}

#[test]
fn a_clone_goes_on_from_the_same_wave_by_itself() {
    let mut chain = Chain::<5, 1>::new();
    pushed_row(&mut chain);
    chain.advance().unwrap();
    let mut clone = chain.clone();
    clone.run().unwrap();
    assert_eq!([chain.text(), clone.text()], [b"EEXX\n", b"EEEE\n"]);
}

#[test]
fn a_domino_is_placed_only_while_none_is_falling() {
    let (mut chain, at) = (Chain::<5, 1>::new(), |col| Pos::new(0, col));
    chain.reset(1, 4).unwrap();
    (0..2).for_each(|col| chain.place(at(col)).unwrap());
    assert_eq!(chain.place(at(4)), Err(Error::OffGrid(at(4))));
    chain.push(at(0), Direction::East).unwrap();
    assert_eq!(chain.place(at(2)), Err(Error::Falling));
    chain.run().unwrap();
    chain.place(at(3)).unwrap();
    assert_eq!(chain.text(), b"EE.X\n");
}
