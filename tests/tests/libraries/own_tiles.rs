//! The manual's page on tiles of your own shows the example's real code and real output.

use std::cell::RefCell;

const PAGE: &str = include_str!("../../../docs/own-tiles.md");
const SOURCE: &str = include_str!("../../../core/examples/own_tiles.rs");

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

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_page_has_the_whole_example_and_what_it_prints() {
    let (_comment, code) = SOURCE.split_once("\n\n").unwrap();
    assert_eq!(blocks("rust").join("\n"), code);
    example::main().unwrap();
    assert_eq!(blocks("text"), [PRINTED.take()]);
}
