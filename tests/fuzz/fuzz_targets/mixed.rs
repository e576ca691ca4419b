//! The serial line's parser must agree with itself in any chunks, and with the parser
//! of one problem on whatever that reads.

#![no_main]

use gridfall_tests::parse::{diamond, domino, mixed, whole_and_bytewise};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let both = whole_and_bytewise(mixed, input);
    for one in [domino, diamond].map(|problem| problem(&[input])) {
        assert!(one.error.is_some() || one == both);
    }
});
