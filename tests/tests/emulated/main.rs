//! The shipped images in emulators. `tests/run` installs what these need.

mod microbit;
mod pico;
