//! What the program's file tells of its memory, before it runs.

use std::fs::File;
use std::path::Path;

use object::{Object, ObjectSection, ObjectSymbol, ReadCache, SectionKind};

use super::runtime::is_runtime;

#[derive(Default)]
pub(super) struct Executable {
    /// The bytes of its global variables. ZOJ counts them even if they are never touched.
    pub static_data: u64,
    pub has_runtime: bool,
}

impl Executable {
    pub(super) fn of(program: &Path) -> Self {
        if is_runtime(program) {
            return Self { static_data: 0, has_runtime: true };
        }
        Self::of_elf(program).unwrap_or_default()
    }

    fn of_elf(program: &Path) -> Option<Self> {
        let cache = ReadCache::new(File::open(which::which(program).ok()?).ok()?);
        let elf = object::File::parse(&cache).ok()?;
        let is_data = |kind: SectionKind| kind == SectionKind::Data || kind.is_bss();
        let data = elf.sections().filter(|section| is_data(section.kind()));
        Some(Self {
            static_data: data.map(|section| section.size()).fold(0, u64::saturating_add),
            has_runtime: elf.dynamic_symbols().any(|symbol| symbol.name() == Ok("__asan_init")),
        })
    }
}
