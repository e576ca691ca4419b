//! The command from outside: one module for each of its jobs.

mod common;
mod solve;
