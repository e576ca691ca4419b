//! The example of tiles of one's own plays as it says.

use std::cell::RefCell;

thread_local!(static PRINTED: RefCell<String> = const { RefCell::new(String::new()) });

// These stand in for the standard macros within the example.
macro_rules! print {
    ($($argument:tt)*) => {
        super::PRINTED.with_borrow_mut(|text| text.push_str(&format!($($argument)*)))
    };
}
macro_rules! println {
    () => { print!("\n") };
    ($($argument:tt)*) => { print!("{}\n", format_args!($($argument)*)) };
}

#[path = "../../../core/examples/own_tiles.rs"]
mod example;

#[test]
fn the_example_prints_the_game_that_it_always_has() {
    example::main().unwrap();
    assert_eq!(PRINTED.take(), include_str!("../../samples/own-tiles.txt"));
}
