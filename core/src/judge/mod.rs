//! The two judge formats: a push parser that takes chunks of any size, and the
//! answers' writers.
//!
//! ```
//! use gridfall_core::domino::{Chain, capacity};
//! use gridfall_core::judge::{DominoWriter, Parser};
//!
//! let mut chain = Chain::<{ capacity(32, 32) }, 1024>::new();
//! let mut parser = Parser::domino(&mut chain, 32);
//! let mut writer = DominoWriter::new();
//! let mut output = Vec::new();
//! for mut chunk in [&b"2 4\n..XX\nX"[..], b"X..\n1 3 S\n"] {
//!     while parser.feed(&mut chunk)?.is_some() {
//!         parser.chain().run()?;
//!         output.extend(writer.answer(parser.chain()).concat());
//!     }
//! }
//! assert!(parser.finish()?.is_none());
//! assert_eq!(output, b"..SX\nWJ..\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diamond;
mod domino;
mod error;
mod fields;
mod gaps;
mod heading;
mod lexer;
mod mixed;
mod parser;
pub mod strict;

pub use diamond::{Diamond, DiamondCase};
pub use domino::{Domino, DominoCase, DominoWriter};
pub use error::{Error, ErrorKind};
pub use mixed::{Mixed, MixedCase};
pub use parser::{Format, Parser};

/// What to tell the user about the line that [`Parser::output_line`] gives.
pub const OUTPUT_HEADING_NOTE: &str = "the input ends here, at a heading of output";
/// What to tell the user about a case for which [`DiamondCase::is_on_board`] is false.
pub const OFF_BOARD_WARNING: &str =
    "a cell of this move is off the board; positions count from 1 to 8";
