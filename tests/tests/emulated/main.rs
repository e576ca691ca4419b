//! The shipped images in emulators, which are installed if they are missing.

mod costs;
mod example;
mod faults;
mod files;
mod film;
mod microbit;
mod pico;
mod port;
mod rig;
mod saves;
mod uf2;
mod universal_hex;
