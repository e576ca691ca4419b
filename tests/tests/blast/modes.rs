//! Our match-3 modes, compiled here again. That proves that they use nothing of the core but what
//! a user's own mode could.

#![allow(dead_code, unused_imports, reason = "they only have to compile")]

#[path = "../../../core/src/play/modes/blast/mod.rs"]
mod blast;
#[path = "../../../core/src/play/modes/classic.rs"]
mod classic;
#[path = "../../../core/src/play/modes/leds.rs"]
mod leds;
#[path = "../../../core/src/play/modes/levels.rs"]
mod levels;
#[path = "../../../core/src/play/modes/received.rs"]
mod received;
