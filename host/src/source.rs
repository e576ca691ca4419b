//! A file or standard input, streamed through one of the core's parsers.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use gridfall_core::domino;
use gridfall_core::judge::strict::{Breach, Layout};
use gridfall_core::judge::{self, ErrorKind, Format, OUTPUT_HEADING_NOTE, Parser};

use crate::excerpt::Excerpt;
use crate::failure::{Failure, Result, printable_path, tell};
use crate::output::Flush;

const CHUNK: usize = 128 * 1024;

/// On AMD Zen 3, the kernel's copy is several times slower into a buffer that starts
/// just past a page boundary, as a large `Vec` does.
#[repr(align(64))]
struct Buffer([u8; CHUNK]);

pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The inputs that `path` stands for: itself, or a folder's `.in` files in the order of their names.
pub(crate) fn inputs_at(path: &Path) -> Result<Vec<PathBuf>> {
    if is_standard(path) || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let name = printable_path(path);
    let cannot_read = |error| Failure::Other(format!("cannot read {name}: {error}"));
    let mut inputs = Vec::new();
    for entry in fs::read_dir(path).map_err(cannot_read)? {
        inputs.push(entry.map_err(cannot_read)?.path());
    }
    inputs.retain(|input| input.extension() == Some("in".as_ref()));
    if inputs.is_empty() {
        return Err(Failure::Other(format!("the folder {name} has no .in files")));
    }
    inputs.sort();
    Ok(inputs)
}

pub(crate) struct Source {
    name: String,
    reader: Box<dyn Read>,
    buffer: Box<Buffer>,
    excerpt: Excerpt,
    layout: Option<Layout>,
}

impl Source {
    /// Opens `path`, or standard input for `-`. UTF-16 with a byte-order mark
    /// comes out as UTF-8.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let raw = Self::open_strict(path)?;
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw.reader);
        Ok(Self { reader: Box::new(decoded), layout: None, ..raw })
    }

    /// As `open`, but the bytes are taken as they are, and held to the statement's layout.
    pub(crate) fn open_strict(path: &Path) -> Result<Self> {
        let (name, reader): (_, Box<dyn Read>) = if is_standard(path) {
            ("<stdin>".to_owned(), Box::new(io::stdin().lock()))
        } else {
            let name = printable_path(path);
            match File::open(path) {
                Ok(file) => (name, Box::new(file)),
                Err(error) => return Err(Failure::Other(format!("cannot open {name}: {error}"))),
            }
        };
        let (buffer, layout) = (Box::new(Buffer([0; CHUNK])), Some(Layout::new()));
        Ok(Self { name, reader, buffer, excerpt: Excerpt::default(), layout })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Hands each case to `on_case` until that breaks. `output` is flushed before
    /// every read, since a read may wait for someone who waits for an answer.
    pub(crate) fn for_each_case<F: Format, O: Flush>(
        mut self,
        parser: &mut Parser<F>,
        output: &mut O,
        mut on_case: impl FnMut(F::Case, &mut Parser<F>, &mut O) -> Result<ControlFlow<()>>,
    ) -> Result {
        loop {
            output.flush()?;
            let len = self.read()?;
            // The parser reads up to a breach of the layout, so the earliest fault is reported.
            let (clean, breach) = self.check_layout(len);
            if len == 0 && breach.is_none() {
                return match parser.finish() {
                    Ok(case) => case.map_or(Ok(()), |case| on_case(case, parser, output).map(drop)),
                    Err(error) => Err(self.reject(&error, 0..0)),
                };
            }
            let mut rest = &self.buffer.0[..clean];
            loop {
                match parser.feed(&mut rest) {
                    Ok(Some(case)) => {
                        if on_case(case, parser, output)?.is_break() {
                            return Ok(());
                        }
                    }
                    Ok(None) => break,
                    Err(error) => {
                        output.flush()?;
                        let last_read = (clean - rest.len()).saturating_sub(1);
                        return Err(self.reject(&error, last_read..len));
                    }
                }
            }
            if let Some(line) = parser.output_line() {
                output.flush()?;
                tell(format_args!("{}:{line}: note: {OUTPUT_HEADING_NOTE}", self.name));
                parser.reset();
                return Ok(());
            }
            if let Some(breach) = breach {
                let report = self.report(breach.line(), breach.column(), breach, clean..len);
                return Err(Failure::Input(report));
            }
            self.excerpt.pass(&self.buffer.0[..len]);
        }
    }

    /// How many of the `len` bytes just read follow the layout, and what breaks it.
    fn check_layout(&mut self, len: usize) -> (usize, Option<Breach>) {
        let Some(layout) = &mut self.layout else { return (len, None) };
        let mut rest = &self.buffer.0[..len];
        let checked = if len == 0 { layout.finish() } else { layout.feed(&mut rest) };
        (len - rest.len(), checked.err())
    }

    fn read(&mut self) -> Result<usize> {
        loop {
            match self.reader.read(&mut self.buffer.0) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(Failure::Other(format!("cannot read {}: {error}", self.name)));
                }
                Ok(len) => return Ok(len),
            }
        }
    }

    fn reject(&mut self, error: &judge::Error, rest: Range<usize>) -> Failure {
        if error.kind() == ErrorKind::OutOfMemory {
            let cause = domino::Error::OutOfMemory;
            return Failure::Other(format!("{cause} at {}:{}", self.name, error.line()));
        }
        let help = error.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        Failure::Input(self.report(error.line(), error.column(), error, rest) + &help)
    }

    /// A compiler's report of a fault, found at the first byte of the buffer's `rest`.
    fn report(
        &mut self,
        line: usize,
        column: usize,
        cause: impl Display,
        mut rest: Range<usize>,
    ) -> String {
        self.excerpt.pass(&self.buffer.0[..rest.start]);
        while !rest.is_empty() && !self.excerpt.complete(&self.buffer.0[rest], column) {
            rest = 0..self.read().unwrap_or(0);
        }
        let quote = self.excerpt.quote(line, column);
        format!("{}:{line}:{column}: error: {cause}\n{quote}", self.name)
    }
}
