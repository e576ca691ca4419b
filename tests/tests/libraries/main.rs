//! The tests of both libraries, as one program, so that it is linked once.

// The rules, the parsers, the saves and the pinned games. These also run with no fast
// paths, and on other processors.
mod blast;
mod chain_view;
mod deals;
mod diamond;
mod domino;
mod dropped_case;
mod fast_paths;
mod game;
mod hint;
mod judge;
mod modes;
mod old_saves;
mod own_tiles;
mod port;
mod portable;
mod saves;
mod session;
mod store;
mod store_faults;
mod tiles;
mod windows;

// What players see and press, which is the same code on every processor.
#[cfg(feature = "players")]
mod players;
