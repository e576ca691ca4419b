//! No bytes may make loading panic, or give a game that cannot be.

#![no_main]

use gridfall_tests::saves::{load_is_safe, sealed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    load_is_safe(input);
    load_is_safe(&sealed(input));
});
