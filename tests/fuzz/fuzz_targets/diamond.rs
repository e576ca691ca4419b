//! Whole input takes the fast paths and single bytes cannot, so the two must agree.

#![no_main]

use gridfall_tests::parse::{diamond, whole_and_bytewise};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    whole_and_bytewise(diamond, input);
});
