//! What a debug probe would see: the defmt log, and how deep the stack has been.

use std::collections::HashMap;
use std::path::Path;

use defmt_decoder::{DecodeError, Table};
use gridfall_xtask::emulator::Emulator;
use object::{Object, ObjectSymbol};

/// What cortex-m-rt fills the stack with.
const PAINT: u8 = 0xcc;

pub struct Probe {
    table: Table,
    symbols: HashMap<String, u32>,
    /// The start of a frame that the board was still writing.
    partial: Vec<u8>,
}

impl Probe {
    pub fn new(elf: &Path) -> Self {
        let bytes = std::fs::read(elf).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        let symbols = file.symbols().map(|s| (s.name().unwrap().into(), s.address() as u32));
        let table = Table::parse(&bytes).unwrap().unwrap();
        Self { table, symbols: symbols.collect(), partial: Vec::new() }
    }

    pub fn address(&self, name: &str) -> u32 {
        self.symbols[name]
    }

    /// The address of the symbol with `part` in its name.
    pub fn symbol(&self, part: &str) -> Option<u32> {
        self.symbols.iter().find(|(name, _)| name.contains(part)).map(|(_, &address)| address)
    }

    /// The lines logged since the last call.
    pub fn log(&mut self, memory: &mut dyn Emulator) -> Vec<String> {
        // The up channel follows a 24-byte header: name, buffer, size, write, read.
        let channel = self.symbols["_SEGGER_RTT"] + 24;
        let words = memory.read(channel + 4, 16).unwrap();
        let [buffer, size, write, read] =
            [0, 1, 2, 3].map(|i| u32::from_le_bytes(words.as_chunks().0[i]));
        let ring = memory.read(buffer, size).unwrap();
        memory.write(channel + 16, write).unwrap();
        let fresh = (0..(write + size - read) % size).map(|i| ring[((read + i) % size) as usize]);
        self.partial.extend(fresh);

        let whole = self.partial.iter().rposition(|&byte| byte == 0).map_or(0, |end| end + 1);
        let mut decoder = self.table.new_stream_decoder();
        decoder.received(self.partial.drain(..whole).as_slice());
        let next = || match decoder.decode() {
            Err(DecodeError::UnexpectedEof) => None,
            frame => Some(frame.unwrap().display_message().to_string()),
        };
        std::iter::from_fn(next).collect()
    }

    pub fn peak_stack(&self, memory: &mut dyn Emulator) -> u64 {
        let (bottom, top) = (self.symbols["_stack_end"], self.symbols["_stack_start"]);
        let stack = memory.read(bottom, top - bottom).unwrap();
        stack.iter().skip_while(|&&byte| byte == PAINT).count() as u64
    }
}
